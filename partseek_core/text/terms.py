"""The terms of the text index, which the indexer derives from a part's text and a search from a query.

A term is a token, a *pair* of adjacent tokens, or a whole part number. Pairs take the place of token positions: "M8x30"
has the pairs "+m8" and "+8|30", so it matches neither "M30x8" nor "M8x35".
"""

import re
from collections.abc import Iterator, Sequence

from partseek_core.text.tokens import normalise_characters

PAIR_PREFIX = "+"
PART_NUMBER_PREFIX = "="

_DIMENSION_SEPARATORS = frozenset({"x", "by", "mm", "l"})  # as in "8 mm x L30"
_COARSE_THREAD = re.compile(  # ISO 261: the nominal diameter and the coarse pitch, in millimetres
    r"1\.6x0\.35|2x0\.4|2\.5x0\.45|3x0\.5|4x0\.7|5x0\.8|6x1|8x1\.25|10x1\.5|12x1\.75"
    r"|(14|16)x2|(18|20|22)x2\.5|(24|27)x3|(30|33)x3\.5|(36|39)x4|(42|45)x4\.5|(48|52)x5|(56|60)x5\.5|64x6"
)
_THREAD_WITH_LENGTH = re.compile(r"([Mm](\d+(?:\.\d)?)) ?[Xx-] ?(\d(?:\.\d+)?)(?= ?[Xx] ?\d)")
_SUBSTITUTE_DECIMAL_POINT = re.compile(r"[_-](?<=\d.)(?=\d\d?(?![\d.]))")
_PUNCTUATION = re.compile(r"[\W_]+")
_PUNCTUATION_BESIDE_LETTER = re.compile(r"-(?:(?<!\d-)|(?!\d))")


def iter_pairs(tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the two indices and the term of each pair in `tokens`.

    Adjacent tokens form a pair, and so do numbers with only "x", "mm" or the like between them.
    """
    numbers: list[int] = []  # the indices of the current run of numbers
    for index, token in enumerate(tokens):
        is_number = token[0].isdecimal()
        if index and not (is_number and numbers[-1:] == [index - 1]):
            yield index - 1, index, PAIR_PREFIX + tokens[index - 1] + token
        if is_number:
            if numbers:
                # The second pair of "20x20x20" differs from the first, or it would match "20x20x3".
                is_repeat = [tokens[other] for other in numbers[-2:]] == [token, token]
                yield numbers[-1], index, create_number_pair_term(tokens[numbers[-1]], token) + "*" * is_repeat
            numbers.append(index)
        elif token not in _DIMENSION_SEPARATORS:
            numbers = []


def create_number_pair_term(first: str, second: str) -> str:
    """Return the term for the number `first` followed by the number `second`."""
    return f"{PAIR_PREFIX}{first}|{second}"


def create_part_number_term(text: str) -> str:
    """Return the term for the whole of `text`, in which only the presence of punctuation between digits matters."""
    hyphenated = _PUNCTUATION.sub("-", normalise_characters(text).casefold())
    return PART_NUMBER_PREFIX + _PUNCTUATION_BESIDE_LETTER.sub("", hyphenated)


def remove_coarse_pitches(text: str) -> str:
    """Rewrite "M8x1.25x30" as "M8x30", which designates the same thread and length. A fine pitch is kept."""
    return _THREAD_WITH_LENGTH.sub(
        lambda match: match[1] if _COARSE_THREAD.fullmatch(f"{match[2]}x{float(match[3]):g}") else match[0], text
    )


def list_variants(text: str) -> list[str]:
    """Return `text` and its other interpretations: without coarse pitches, and with "2_5" as "2.5"."""
    return list(dict.fromkeys([text, remove_coarse_pitches(text), _SUBSTITUTE_DECIMAL_POINT.sub(".", text)]))
