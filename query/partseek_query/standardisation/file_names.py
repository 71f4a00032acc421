"""The part number and the revision that a file name implies."""

import re
import unicodedata
from typing import NamedTuple

_SUFFIX = re.compile(r"(?:\.(?:prt|asm)\.\d+|(?:_prt|_asm)?\.[^.]*)$", re.IGNORECASE)  # with Creo's additions
_COPY_MARK = re.compile(
    r"^(?:copy of|kopie von) |(?: ?\(\d{1,2}\)|[ _-]+(?:copy|kopie|copie|copia|old|new|final|backup|export)(?: \d)?)+$",
    re.IGNORECASE,
)
_REVISION = re.compile(
    r"(?:[ _.,-]+[(\[]?|(?<=\d))rev(?:ision)?(?:[ _.-]*(?P<number>\d+(?:\.\d+)*)|[ _.-]*(?P<letter>[a-z]\d*))"
    r"[)\]]?(?![^\W_])"
    r"|[ _-]+v(?P<version>\d{1,2}(?:\.\d+)*)$",
    re.IGNORECASE,
)
# A leading code such as 100-2345 or PRT004711, unless it is a date, a standard or the start of a size. A single letter
# after it is a revision. A hand, such as L or right, is part of the number.
_LEADING_NUMBER = re.compile(
    r"(?!(?:19|20)\d\d-?[01]\d-?[0-3]\d(?!\d)|(?:din|iso|en|bs|ansi|asme|astm|jis|gb|uni|nf|sae)[ _-]?\d)"
    r"(?P<number>(?:[a-z]{1,4}[_-]?)?\d+(?:[._-]\d+)*)"
    r"(?:[ _.-](?P<revision>[a-km-qs-z]))?(?:$|[ _-]+(?!left|right|links|rechts)[^\W\d_]{3})",
    re.IGNORECASE,
)
_MIN_NUMBER_DIGITS = 5  # shorter codes are usually sizes or series, such as 2020 or 6204
_SEPARATORS = re.compile(r"[\s_.,-]+")
_REDUNDANT_SPACE = re.compile(r"(?<!\d) | (?!\d)")


class ParsedName(NamedTuple):
    """What a file name says about its part."""

    number: str
    revision: str | None


def parse_file_name(path: str) -> ParsedName:
    """Return the number and the revision in the last segment of `path`.

    The number is a leading code of five or more digits. Without one, it is the whole name without its suffix, its
    revision (`rev B`, `v2`) and the marks of a copy (`- Copy`, `(2)`, `_old`).
    """
    file_name = path.rpartition("/")[2]
    name = _COPY_MARK.sub("", _SUFFIX.sub("", file_name))
    revision = None
    if match := _REVISION.search(name):
        revision = match["number"] or match["letter"] or match["version"]
        name = name[: match.start()] + name[match.end() :]
    match = _LEADING_NUMBER.match(name)
    if match and sum(map(str.isdigit, match["number"])) >= _MIN_NUMBER_DIGITS:
        return ParsedName(match["number"], revision or match["revision"])
    return ParsedName(name.strip() or file_name, revision)


def normalise_number(number: str) -> str:
    """Return a key that ignores letter case and separators, except that `M1.6` remains distinct from `M16`."""
    return _REDUNDANT_SPACE.sub("", _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", number).casefold()))
