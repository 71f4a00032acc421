"""What the paths and part numbers of a drawing and a model say about a link between them.

Every judgement depends on the two files alone, so that a file which a caller may not see changes no other link.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

from partseek_core.formats.registry import get_suffix
from partseek_core.text.part_numbers import is_same_number, iter_named_numbers, normalise_name, remove_separators
from partseek_indexer.duplicates.access_partitions import AccessLabels

_MAX_MODELS_PER_KEY = 50  # a key that more models of one access partition have is no evidence
_MIN_NUMBER_DIGITS = 5  # of a part number that a file's name gives
_MIN_UNIQUE_LENGTH = 4  # without leading zeros; a shorter part number is unique only within a project
_MIN_CONTAINED_FRACTION = 0.5  # of the longer name's words, for a name that has all the words of another
_DISTANCE_STEPS = 50
_WORD = re.compile(r"[^\W\d_]+|\d+")
_REVISION = re.compile(r" (?:rev|revision|issue|iss) ?([a-z]{1,2}|\d{1,3})(?= )")
# Words that describe the file and not the part, as in "bracket rev B sheet 2 drawing" or Creo's "bracket_prt".
_QUALIFIER = re.compile(
    rf"{_REVISION.pattern}| (?:(?:v|ver|version|sh|sht|sheet|page|blatt) ?\d{{1,3}}(?: of \d{{1,3}})?"
    r"|drawings?|dwg|drw|dxf|pdf|2d|3d|inch|imperial|metric|zeichnung|dessin|plano|disegno|prt|asm)(?= )"
)
# Weaker than `_REVISION`: a drawing and its model may count versions separately, and a letter may be any code.
_VERSION = re.compile(r"(?:\b(?:v|ver|version) ?(?=\d)|(?<=\d) ?(?=[a-z]\b))(\d{1,3}|[a-z])\b")
# Directories that sort the files of one project by their type. A long number before the type names a project.
_TYPE_DIRECTORY = re.compile(
    r"(?:\d\d? )?(?:(?:pdf|dxf|dwg|svg|tiff?|scan|step|stp|stl|iges|3mf|obj|mesh|meshe|cad|2d|3d|drawing|model|part|"
    r"export|native|source|file|technical|solidworks|inventor|freecad|catia|creo|zeichnungen|modelle)s? ?)+"
)
_IDENTIFIER = re.compile(r"[a-z]{0,2} ?(?!(?:19|20)\d\d(?:[01]\d[0-3]\d)?\b)(\d{4,})")  # not a year or a date
_SIGNIFICANT_WORD = re.compile(r"[^\W\d_]{3,}|\d{2,}|\b\d\b")
_LEFT_HAND, _RIGHT_HAND = re.compile(r"(?<![a-z])lh?\b"), re.compile(r"(?<![a-z])rh?\b")
_REVISION_LETTER = re.compile(r"(?<=\d) ?[a-z]\b")
# CAD systems save a file's default name as its part number.
_DEFAULT_NAME = re.compile(r"(?:part|assembly|assem|product|body|model|drawing|draw|teil|pieza|pièce)\d*|\D*")


class NameMatch(IntEnum):
    """The evidence of names, strongest first."""

    SAME_NAME = 0  # in one project
    SAME_BASE_NAME = auto()  # in one project, apart from a revision or a word such as "drawing"
    SAME_PART_NUMBER = auto()
    SAME_NAME_OTHER_NUMBER = auto()  # as the first two, but the files state different numbers
    SAME_IDENTIFIER = auto()  # in one project, both names start with one long number and differ only in short codes
    SIMILAR_NAME = auto()  # equal in different projects, or one has all the words of the other
    NONE = auto()
    CONFLICT = auto()  # the names state different revisions, or nothing matches and the part numbers differ


class FileName(NamedTuple):
    """The normalised forms of a file's path and part numbers."""

    project: str  # its directory, without the directories that name a file type
    name: str  # without the suffix
    base_name: str  # also without qualifiers
    words: frozenset[str]  # of `base_name`, without revision letters
    identifier: str  # the long number at the start of `base_name`, or ""
    stated_numbers: frozenset[str]  # the part and drawing numbers in its metadata
    number_words: frozenset[str]  # the words of those numbers
    part_numbers: frozenset[str]  # those numbers, and its name if that is mostly digits
    named_revision: str  # as in "rev B", or ""
    revision: str  # that one, or else the one in its metadata, or else a version in its name


def parse_file_name(path: str, numbers: Iterable[str | None] = (), revision: str | None = None) -> FileName:
    """Return the normalised forms of a file's `path`, and of the `numbers` and the `revision` in its metadata."""
    *directories, filename = path.split("/")
    name = normalise_name(filename[: filename.lower().rfind(get_suffix(filename))])
    base_name = _QUALIFIER.sub("", f" {name} ").strip() or name
    identifier = _IDENTIFIER.match(base_name)
    normalised_numbers = [normalise_name(number) for number in numbers if number]
    stated_numbers = frozenset(
        number for number in normalised_numbers if not _DEFAULT_NAME.fullmatch(remove_separators(number))
    )
    named_revision = _find_code(_REVISION, f" {name} ")
    compact_name = remove_separators(base_name)
    is_number = sum(map(str.isdigit, compact_name)) >= max(_MIN_NUMBER_DIGITS, len(compact_name) / 2)
    return FileName(
        project="/".join(text for text in map(normalise_name, directories) if not _TYPE_DIRECTORY.fullmatch(text)),
        name=name,
        base_name=base_name,
        words=frozenset(_WORD.findall(_REVISION_LETTER.sub("", base_name))),
        identifier=identifier[1] if identifier else "",
        stated_numbers=stated_numbers,
        number_words=frozenset(_WORD.findall(" ".join(normalised_numbers))),
        part_numbers=stated_numbers | {base_name} if is_number else stated_numbers,
        named_revision=named_revision,
        revision=named_revision or _normalise_code(revision or "") or _find_code(_VERSION, name),
    )


def compare_names(drawing: FileName, model: FileName) -> NameMatch:
    """Return the strongest evidence that `drawing` shows `model`."""
    if _are_different_revisions(drawing.named_revision, model.named_revision):
        return NameMatch.CONFLICT
    is_same_project = drawing.project == model.project
    has_same_number = _have_same_number(drawing, model)
    has_other_number = bool(drawing.stated_numbers and model.stated_numbers) and not has_same_number
    if is_same_project and drawing.base_name == model.base_name:
        if has_other_number:
            return NameMatch.SAME_NAME_OTHER_NUMBER
        return NameMatch.SAME_NAME if drawing.name == model.name else NameMatch.SAME_BASE_NAME
    if has_same_number or (is_same_project and _is_named_after(model, drawing)):
        return NameMatch.SAME_PART_NUMBER
    if is_same_project and _have_same_identifier(drawing, model):
        return NameMatch.SAME_IDENTIFIER
    if has_other_number:
        return NameMatch.CONFLICT
    if drawing.base_name == model.base_name or (is_same_project and _is_contained(drawing.words, model.words)):
        return NameMatch.SIMILAR_NAME
    return NameMatch.NONE


def rank_link(match: NameMatch, drawing: FileName, model: FileName) -> int:
    """Return the rank of a link with the evidence `match`. Among equal evidence, a closer name or revision is lower."""
    distance = 0.0
    if match == NameMatch.SAME_PART_NUMBER:
        distance = float(not _have_same_number(drawing, model))  # the model's name only contains the number
    elif match == NameMatch.SAME_NAME_OTHER_NUMBER:
        distance = float(drawing.name != model.name)
    elif match in (NameMatch.SAME_IDENTIFIER, NameMatch.SIMILAR_NAME):
        distance = 1 - len(drawing.words & model.words) / max(len(drawing.words | model.words), 1)
    is_other_revision = match != NameMatch.SAME_NAME and _are_different_revisions(drawing.revision, model.revision)
    return 2 * (match * _DISTANCE_STEPS + round(distance * (_DISTANCE_STEPS - 1))) + is_other_revision


class NameIndex:
    """Finds the models whose names may match a drawing's."""

    def __init__(self, models: Sequence[FileName], access: AccessLabels) -> None:
        self._access = access
        self._split_models = cache(self._split_models_by_access)
        self._models_by_key: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, model in enumerate(models):
            for key in _iter_keys(model):
                self._models_by_key[key].append(index)

    def find_models(self, drawing: FileName, group_set: int) -> set[int]:
        """Return the indices of the models that share a distinctive key with `drawing`, whose label is `group_set`."""
        groups: list[list[int]] = []
        for key in _iter_keys(drawing):
            groups.append(self._models_by_key.get(key, []))
            if len(groups[-1]) > _MAX_MODELS_PER_KEY:
                by_partition, by_group_set = self._split_models(key)
                groups += [*by_partition.values(), by_group_set.get(group_set, [])]
        return {index for group in groups if len(group) <= _MAX_MODELS_PER_KEY for index in group}

    def _split_models_by_access(self, key: tuple[str, ...]) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        by_partition, by_group_set = defaultdict(list), defaultdict(list)
        for index in self._models_by_key[key]:
            by_partition[self._access.partitions[index]].append(index)
            by_group_set[self._access.group_sets[index]].append(index)
        return by_partition, by_group_set


def _iter_keys(file: FileName) -> Iterator[tuple[str, ...]]:
    yield "name", remove_separators(file.base_name)
    yield from (("name", file.project, remove_separators(text)) for text in file.stated_numbers | {file.base_name})
    yield from (("part number", remove_separators(number)) for number in file.part_numbers)
    words = file.words | file.number_words
    yield from (("word", file.project, word) for word in words if len(word) > 1)


def _find_code(pattern: re.Pattern[str], name: str) -> str:
    """Return the last revision or version that `pattern` captures in `name`, or an empty string."""
    return _normalise_code(["", *pattern.findall(name)][-1])


def _normalise_code(code: str) -> str:
    code = normalise_name(code)
    return code.lstrip("0") or code[:1]


def _are_different_revisions(first: str, second: str) -> bool:
    """A letter and a number belong to different schemes, so they do not conflict."""
    return bool(first and second) and first != second and first.isdigit() == second.isdigit()


def _have_same_number(drawing: FileName, model: FileName) -> bool:
    is_same_project = drawing.project == model.project
    return any(
        is_same_number(first, second)
        and (is_same_project or len(remove_separators(first).lstrip("0")) >= _MIN_UNIQUE_LENGTH)
        for first, second in product(drawing.part_numbers, model.part_numbers)
    ) or (is_same_project and any(is_same_number(number, model.base_name) for number in drawing.stated_numbers))


def _is_named_after(model: FileName, drawing: FileName) -> bool:
    """Return whether the name of `model` contains a long number of `drawing`.

    The number must start the name if the model states another, as "fixture for 47110" does.
    """
    return any(
        is_same_number(number, named_number)
        for number in drawing.stated_numbers
        if len(remove_separators(number)) >= _MIN_NUMBER_DIGITS
        for named_number in iter_named_numbers(model.base_name, is_prefix=bool(model.stated_numbers))
    )


def _have_same_identifier(drawing: FileName, model: FileName) -> bool:
    """The other numbers must be equal, because "4711", "4711-01" and "4711-02" share only that of their product."""
    if not drawing.identifier or drawing.identifier != model.identifier or _are_opposite_hands(drawing, model):
        return False
    first, second = (set(_SIGNIFICANT_WORD.findall(file.base_name)) for file in (drawing, model))
    return (first <= second or second <= first) and not any(map(str.isdigit, first ^ second))


def _are_opposite_hands(*files: FileName) -> bool:
    hands = {(bool(_LEFT_HAND.search(file.base_name)), bool(_RIGHT_HAND.search(file.base_name))) for file in files}
    return hands == {(True, False), (False, True)}


def _is_contained(first: frozenset[str], second: frozenset[str]) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return bool(shorter) and shorter <= longer and len(shorter) >= _MIN_CONTAINED_FRACTION * len(longer)
