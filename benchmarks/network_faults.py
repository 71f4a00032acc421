"""Kill a node and cut a link in each phase of indexing and serving, with every node in its own network namespace."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measurement import print_result
from tests.support.cluster.faults import Fault
from tests.support.cluster.network import find_namespace_error
from tests.support.cluster.trials import run_trials

_OUTAGE_SECONDS = 17  # longer than s3fs waits for a response, so that it repeats the request

# The faults of the service need a new snapshot, so each shares the trial of an indexing fault.
TRIALS = [
    [Fault("listing", "kill")],
    [Fault("listing", "cut", peer="s3", seconds=_OUTAGE_SECONDS), Fault("searching", "kill")],
    [Fault("extraction", "kill"), Fault("snapshot loading", "cut")],
    [Fault("extraction", "cut"), Fault("searching", "cut")],
    [Fault("extraction", "kill", host="s3"), Fault("searching", "cut", host="s3")],
    [Fault("shard writing", "kill"), Fault("snapshot loading", "kill")],
    [Fault("shard writing", "cut", peer="head"), Fault("gateway loading", "cut", peer="s3", seconds=2)],
    [Fault("model fitting", "kill")],
    [Fault("model fitting", "cut", peer="head")],
    [Fault("publishing", "cut", peer="s3", seconds=_OUTAGE_SECONDS)],
    [Fault("publishing", "kill")],
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", type=int, nargs="*", choices=range(len(TRIALS)), help="by default, all of them")
    parser.add_argument("--log-directory", type=Path, help="a new directory in which to keep the logs and the stores")
    options = parser.parse_args()
    if error := find_namespace_error():
        sys.exit(f"cannot create namespaces: {error}")

    indices = options.trials or range(len(TRIALS))
    violation_count = 0
    with nullcontext(options.log_directory) if options.log_directory else TemporaryDirectory() as directory:
        for index, result in zip(indices, run_trials([TRIALS[index] for index in indices], directory), strict=True):
            violations = [*result.snapshot_errors, *result.failed_requests, *result.wrong_responses]
            if len(result.faults) < len(TRIALS[index]):
                violations.append("a fault was not injected")
            if result.exit_codes[-1]:
                violations.append("the run after the fault failed")
            violation_count += len(violations)
            print_result(
                trial=index,
                faults=result.faults,
                exit_codes=result.exit_codes,
                requests=result.request_count,
                slowest_request_s=result.slowest_request_seconds,
                seconds=result.seconds,
                violations=violations,
            )
            if result.exit_codes[0]:
                print(result.driver_log, file=sys.stderr)
    if violation_count:
        sys.exit(f"{violation_count} violations")


if __name__ == "__main__":
    main()
