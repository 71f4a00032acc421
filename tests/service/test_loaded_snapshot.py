"""What a service does once for each snapshot: checking the access rules, and sharing the encoders."""

import shutil

import pytest

from partseek_core.storage.repository import SnapshotRepository
from partseek_query.catalogue.access_scope import UNRESTRICTED
from partseek_query.service.loaded_snapshot import LoadedSnapshot
from tests.support.republishing import republish_snapshot
from tests.support.service import create_bearer_header, format_access_file, serve_in_process

TOKENS = {"ada": ["design"], "bo": ["defence"]}


@pytest.fixture
def repository(pdm, tmp_path):
    return SnapshotRepository(shutil.copytree(pdm / "store", tmp_path / "store"))


def write_rule(path, pattern):
    path.write_text(format_access_file(TOKENS, {"*": ["*"], pattern: ["defence"]}))
    return path


def browse_as_everyone(service):
    return [service.http.get("/v1/parts", headers=create_bearer_header(token)) for token in TOKENS]


def test_rule_that_cannot_be_interpreted_gives_503_and_logs_the_cause(pdm, tmp_path, caplog):
    with serve_in_process(pdm / "store", access=write_rule(tmp_path / "access.toml", "Q:\\Nightjar")) as service:
        responses = browse_as_everyone(service)

    assert [response.status_code for response in responses] == [503, 503]
    assert not any("Nightjar" in response.text for response in responses)
    assert any("Nightjar" in record.fields["cause"] for record in caplog.records if record.levelname == "ERROR")


def test_unmatched_pattern_is_logged_once_per_snapshot_and_policy(repository, tmp_path, caplog):
    access_path = write_rule(tmp_path / "access.toml", "/typo/")
    with serve_in_process(repository.url, access=access_path) as service:
        browse_as_everyone(service)
        write_rule(access_path, "/other/")
        browse_as_everyone(service)
        republish_snapshot(repository)
        service.poll()
        browse_as_everyone(service)

    warnings = [record.fields for record in caplog.records if "matches no file" in record.message]
    assert [(fields["snapshot"], fields["pattern"]) for fields in warnings] == [
        (1, "/typo/"),
        (1, "/other/"),
        (2, "/other/"),
    ]


def test_snapshots_with_equal_feature_settings_share_their_encoders(repository):
    first = LoadedSnapshot(repository, None, 1, None)

    second = LoadedSnapshot(repository, None, republish_snapshot(repository), first)

    assert second.open_view(UNRESTRICTED).snapshot.encoders is first.open_view(UNRESTRICTED).snapshot.encoders
