"""Option values from partseek.toml and the environment."""

from pathlib import Path

import pytest

import partseek
from partseek.cli import serve
from tests.support.cli import invoke_cli


def write_config(*lines):
    Path("partseek.toml").write_text("\n".join(['vaults = "vault"', 'store = "store"', *lines]))


def test_file_provides_arguments_and_options(parse_index_command):
    write_config("read-timeout = 5", 'with = ["bof"]', "refit = false", 'converter = ""')

    expected = {"vaults": ["vault"], "store": "store", "read_timeout": 5, "bof": True, "converter": ""}
    assert parse_index_command("index") == expected


def test_config_option_selects_another_file(parse_index_command):
    write_config("workers = 1")
    Path("other.toml").write_text("workers = 2")

    assert parse_index_command("--config", "other.toml", "index", "vault", "--store", "store")["workers"] == 2


def test_environment_overrides_the_file(parse_index_command, monkeypatch):
    write_config('include = "a.*"')
    monkeypatch.setenv("PARTSEEK_INCLUDE", "b.*,c.*")

    assert parse_index_command("index")["include"] == ["b.*", "c.*"]


def test_empty_environment_variable_is_ignored(parse_index_command, monkeypatch):
    write_config('metadata = "export.csv"')
    monkeypatch.setenv("PARTSEEK_METADATA", "")

    assert parse_index_command("index")["metadata"] == "export.csv"


def test_command_line_overrides_the_environment(parse_index_command, monkeypatch):
    write_config('include = "a.*"')
    monkeypatch.setenv("PARTSEEK_INCLUDE", "b.*")

    assert parse_index_command("index", "--include", "c.*")["include"] == ["c.*"]


@pytest.mark.parametrize(
    ("variable", "options", "expected_patterns"),
    [
        ("", [], ["a.*"]),
        ("b.*,c.*", [], ["a.*", "b.*", "c.*"]),
        ("b.*", ["--exclude", "c.*"], ["a.*", "b.*", "c.*"]),
        ("b.*", ["--exclude", ""], ["a.*", "b.*", ""]),
    ],
)
def test_exclusions_accumulate(parse_index_command, monkeypatch, variable, options, expected_patterns):
    write_config('exclude = "a.*"')
    monkeypatch.setenv("PARTSEEK_EXCLUDE", variable)

    assert parse_index_command("index", *options)["exclude"] == expected_patterns


def test_run_applies_the_exclusions_of_every_source(monkeypatch):
    Path("vault").mkdir()
    for filename in ("a.txt", "b.doc", "c.xls", "d.ppt"):
        Path("vault", filename).touch()
    write_config('exclude = ["a.*"]')
    monkeypatch.setenv("PARTSEEK_EXCLUDE", "b.*")

    invoke_cli("index", "--exclude", "c.*")

    assert list(partseek.report("store").skipped_types) == [".ppt"]


def test_store_setting_applies_to_nested_commands(store):
    Path("partseek.toml").write_text(f'store = "{store}"')

    assert len(invoke_cli("snapshots", "list", "--json").parse_json_lines()) == 1


def test_session_store_is_a_setting(monkeypatch):
    calls = []
    monkeypatch.setattr(serve, "run_service", lambda store, **settings: calls.append(settings))
    write_config('session-store = "sessions"')

    invoke_cli("serve")

    assert calls[0]["session_store"] == "sessions"


@pytest.mark.parametrize("key", ["stroe", "job-id"])
def test_unknown_setting_is_rejected(key):
    write_config(f'{key} = "value"')

    assert f"unknown setting '{key}'" in invoke_cli("report", check=False).stderr
