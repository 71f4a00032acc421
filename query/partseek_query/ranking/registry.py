"""The registry of ranking methods, by the names that `--method` takes."""

from collections.abc import Mapping

from partseek_core.utils.errors import InputError
from partseek_query.ranking.bag_of_features import BagOfFeatures
from partseek_query.ranking.class_ensemble import ClassEnsemble
from partseek_query.ranking.fusion import FusedMatching
from partseek_query.ranking.manifold import EmbeddingManifold, HistogramManifold
from partseek_query.ranking.method import RankingMethod
from partseek_query.ranking.shortlist import ShortlistParameters
from partseek_query.ranking.view_matching import ViewMatchingParameters

type RankingMethods = Mapping[str, RankingMethod]

METHODS: RankingMethods = {
    "default": FusedMatching(),
    "annoy": FusedMatching(ViewMatchingParameters(shortlist=ShortlistParameters(use_annoy=True))),
    "manifold": EmbeddingManifold(),
    "ensemble": ClassEnsemble(),
    "bof": BagOfFeatures(),
    "lle": HistogramManifold("lle", index_extra="lle"),
    "cv-lle": HistogramManifold("cv-lle", index_extra="bof"),
    "anc-lle": HistogramManifold("anc-lle", index_extra="bof"),
}


def get_method(name: str, methods: RankingMethods = METHODS) -> RankingMethod:
    """Return the method `name` of `methods`. Raises `InputError` if there is none."""
    if name not in methods:
        raise InputError(f"there is no method {name!r}; choose from {', '.join(methods)}")
    return methods[name]
