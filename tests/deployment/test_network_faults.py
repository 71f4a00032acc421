"""One trial of `benchmarks.network_faults` with four faults, on nine hosts that are network namespaces."""

import shutil

import pytest

from tests.support.cluster.faults import Fault
from tests.support.cluster.network import find_namespace_error
from tests.support.cluster.trials import SYSTEM_PATH, run_trials
from tests.support.helpers import require_tool

pytestmark = [pytest.mark.ray, pytest.mark.s3]

FAULTS = [
    Fault("extraction", "cut"),
    Fault("publishing", "cut", peer="s3", seconds=1),
    Fault("snapshot loading", "kill"),
    Fault("searching", "cut"),
]


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    if error := find_namespace_error():
        pytest.skip(f"cannot create user, network and PID namespaces: {error}")
    require_tool(shutil.which("weed"), "SeaweedFS (`weed`) as its S3 server")
    require_tool(shutil.which("ip", path=SYSTEM_PATH), "`ip` from iproute2")
    (result,) = run_trials([FAULTS], tmp_path_factory.mktemp("network"))
    return result


def test_every_fault_is_injected(result):
    assert [description.partition(":")[0] for description in result.faults] == [fault.phase for fault in FAULTS]


def test_run_succeeds_at_its_first_attempt(result):
    assert result.exit_codes == [0], result.driver_log


def test_no_snapshot_is_lost_or_corrupt(result):
    assert result.snapshot_errors == []


def test_no_request_fails(result):
    assert result.failed_requests == []


def test_responses_equal_those_of_a_fault_free_run(result):
    assert result.wrong_responses == []
