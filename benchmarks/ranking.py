"""An ablation study of the default ranking method: its accuracy with one component disabled at a time."""

import argparse
from pathlib import Path

from benchmarks.measurement import print_result
from partseek.api.local_backend import LocalBackend
from partseek.api.query_files import read_queries
from partseek.api.searching import Index
from partseek.evaluation.retrieval import evaluate_method
from partseek_core.storage.repository import SnapshotRepository
from partseek_query.ranking.view_matching import ViewMatching, ViewMatchingParameters
from partseek_query.search.view import create_local_view
from partseek_query.snapshot import Snapshot

_RESULT_COUNT = 1000
_PARAMETERS_BY_DISABLED_COMPONENT = {
    "nothing": ViewMatchingParameters(),
    "the soft maximum": ViewMatchingParameters(temperature=1e-4),
    "the upright bonus": ViewMatchingParameters(upright_bonus=0.0),
    "straightening": ViewMatchingParameters(use_straightening=False),
    "perpendicular views": ViewMatchingParameters(perpendicular_weight=0.0),
    "diffusion": ViewMatchingParameters(use_diffusion=False),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("query_files", type=Path, nargs="+")
    options = parser.parse_args()

    repository = SnapshotRepository(options.store)
    snapshot = Snapshot(repository, repository.load_manifest())
    for component, parameters in _PARAMETERS_BY_DISABLED_COMPONENT.items():
        index = Index(LocalBackend(create_local_view(snapshot, {"default": ViewMatching(parameters)})))
        for path in options.query_files:
            retrieval = evaluate_method(index, read_queries(path), "default", _RESULT_COUNT, lambda *_: None)
            means = {name: retrieval.measures[name].mean for name in ("nn", "ft", "map")}
            print_result(without=component, queries=path.stem, **means)


if __name__ == "__main__":
    main()
