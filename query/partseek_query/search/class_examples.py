"""Selection of the part that pictures each class for a query."""

from collections.abc import Sequence

from partseek_query.catalogue.classes import ClassExample
from partseek_query.inputs.queries import QueryInput
from partseek_query.ranking.method import QueryContext
from partseek_query.schemas import PartClass, Result
from partseek_query.search.shards import ShardRequest
from partseek_query.search.view import SnapshotView

_METHOD = "default"
# One search finds the best match of many classes. The next covers only those that it missed.
_MAX_SEARCHES = 3
_SEARCH_DEPTH = 300


def picture_classes(
    view: SnapshotView,
    query: QueryInput,
    classes: dict[int, PartClass],
    results: Sequence[Result],
    *,
    is_lines_only: bool,
) -> list[PartClass]:
    """Return `classes`, which are keyed by index, each with its best match for `query` as its example.

    That is its first among the ranked `results`, if there is one. A class that `_MAX_SEARCHES` searches do not reach
    is far from the query, and keeps its most typical part.
    """
    first_results = {result.class_name: result for result in reversed(results)}
    examples = {
        index: {"example": result.path, "example_part": result.part}
        for index, part_class in classes.items()
        if (result := first_results.get(part_class.name))
    }
    matches = _find_best_matches(view, query, classes.keys() - examples.keys(), is_lines_only=is_lines_only)
    examples |= {index: {"example": match.path, "example_part": match.part_id} for index, match in matches.items()}
    return [part_class.model_copy(update=examples.get(index)) for index, part_class in classes.items()]


def _find_best_matches(
    view: SnapshotView, query: QueryInput, class_indices: set[int], *, is_lines_only: bool
) -> dict[int, ClassExample]:
    if not class_indices:
        return {}
    catalogue = view.catalogue
    context = QueryContext(view.snapshot, catalogue, is_lines_only=is_lines_only)
    encoded_query = view.methods[_METHOD].encode_query(query, context)
    examples: dict[int, ClassExample] = {}
    for _ in range(_MAX_SEARCHES):
        if not (remaining := sorted(class_indices - examples.keys())):
            break
        selection = catalogue.select_rows(class_indices=remaining)
        request = ShardRequest(_METHOD, encoded_query, _SEARCH_DEPTH, is_exact=False, selection=selection)
        if (candidates := view.shards.search(request)) is None:
            break
        examples |= catalogue.find_class_examples(candidates.shards, candidates.rows)
    return examples
