from . import snapshots
from .api.errors import InputError, PartseekError, ServiceError, StoreError, VaultError
from .api.indexing import Report, index, report
from .api.results import Comparison, Face, FaceList, Hole, MatchedView, Part, PartClass, Result, SimilarPart, Twin
from .api.searching import CheckResult, Index, SearchResults, compare, connect, open
from .deduplication import Group, Member, duplicates
from .evaluation.run import Evaluation, evaluate
from .standardisation import Money, Standardisation, StandardisationGroup, StandardisationMember, standardize

__all__ = [
    "CheckResult",
    "Comparison",
    "Evaluation",
    "Face",
    "FaceList",
    "Group",
    "Hole",
    "Index",
    "InputError",
    "MatchedView",
    "Member",
    "Money",
    "Part",
    "PartClass",
    "PartseekError",
    "Report",
    "Result",
    "SearchResults",
    "ServiceError",
    "SimilarPart",
    "Standardisation",
    "StandardisationGroup",
    "StandardisationMember",
    "StoreError",
    "Twin",
    "VaultError",
    "compare",
    "connect",
    "duplicates",
    "evaluate",
    "index",
    "open",
    "report",
    "snapshots",
    "standardize",
]
