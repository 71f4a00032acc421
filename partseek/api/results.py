"""The public result types. lazy-loader can export only the names of modules within `partseek`."""

from partseek_query.schemas import Comparison, Face, FaceList, Hole, MatchedView, Part, PartClass, Result, SimilarPart
from partseek_query.schemas import DuplicateMatch as Twin

__all__ = [
    "Comparison",
    "Face",
    "FaceList",
    "Hole",
    "MatchedView",
    "Part",
    "PartClass",
    "Result",
    "SimilarPart",
    "Twin",
]
