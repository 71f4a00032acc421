"""The attributes in a part's designation, such as the grade in "DIN 912 - M6 x 16 - A2-70".

An attribute changes neither the type of part nor its size, and the names of CAD models often omit it.
"""

import re

_STANDARD = r"(?<![a-z])(?:din|en|iso|ansi|asme|bs|jis|gb)(?![a-z])[ _/-]?[a-z]? ?\d"
_THREAD = r"(?<![a-z])m ?\d|\d/\d\d?-\d\d?(?!\d)|#\d\d?-\d\d"
_ANY_SIZE = rf"{_STANDARD}|{_THREAD}|\d ?x ?\d"
_NUT = r"\bnuts?\b|mutter|(?:din ?(?:439|93[4-7]|98[025]|1587|692[3-7])|iso ?(?:403[2-6]|4161|704[0-4]|867[3-5]))(?!\d)"
_AFTER_THREAD = r"(?<![a-z])m ?[\d.,]+(?: ?x ?[\d.,]+)*[ ,_-]+"

# Each row has a pattern that the query must contain, one that precedes the attribute, and those of the attribute.
_RULES = (
    (
        _ANY_SIZE,
        "",
        (
            r"[acf][1-8](?:[ -](?:0?[2-57]5|0?[24-8]0|1[01]0|[12][12]h))?",  # stainless grades of ISO 3506
            r"(?:(?:property )?class|grade|gr\.?) ?(?:\d\d?(?:[.,]\d)?|b[78]m?|2h|[a-c])",
            r"\d{3} ?hv|hv ?\d{3}|(?:14|22|33|45)h",  # hardness
            r"(?:nbr|fkm|epdm) ?\d0|\d0 ?(?:nbr|fkm|epdm|shore(?: a)?)",
            r"[123]\.\d{4}|(?:aisi|sus|ss) ?[34]\d\dl?|3(?:04|16)l?|18-8|v[24]a|s[23]\d5(?:j[r02])?|[67]0\d\d-t\d+",
            r"(?:(?:stainless|carbon|alloy|spring) )?steel|stainless|inox|ss|st|brass|edelstahl|stahl",
            r"(?:zinc|nickel|chrome)(?:[ -]plated)?|(?:hot[ -]dip )?galvani[sz]ed",
            r"black(?:[ -]oxide)?|passivated|verzinkt",
            r"a[1-5][a-u]|(?:fe/+|t|fl)?zn(?:ni)?\d{0,2}|bzp|hdg",  # coatings of ISO 4042, 10683 and 10684
        ),
    ),
    (_THREAD, "", (r"[4-8][gh](?:[4-8][gh])?|[1-3][ab]",)),  # thread tolerance classes
    (_THREAD, rf"(?:{_THREAD}).*?", (r"[3-689][.,]8|[345][.,]6|1[02][.,]9",)),  # property classes of ISO 898-1
    (_THREAD, rf"(?:{_THREAD}).*- ", (r"[hz]$",)),  # cross recess types
    (_NUT, _AFTER_THREAD, (r"0[45]|[5689]|1[02]",)),  # property classes of ISO 898-2
    (_STANDARD, r"\d ?: ?", (r"(?:19|20)\d\d(?:-\d\d)?",)),  # a standard's edition
)
# An attribute is neither part of a longer code or number, nor a dimension.
_START = r"(?<![^\W_])(?<!\d[.,/])(?<!\dx )(?<!\d x )(?<!\bm )(?<!\bdin )(?<!\biso )(?<!\ben )"
_STOP = r"(?![^\W_]|[.,]\d| ?x ?\d| ?mm)"
_PATTERNS = [
    (re.compile(context, re.IGNORECASE), re.compile(f"{prefix}{_START}({pattern}){_STOP}", re.IGNORECASE))
    for context, prefix, patterns in _RULES
    for pattern in patterns
]


def find_attribute_spans(text: str) -> list[tuple[int, int]]:
    """Return the character ranges of the attributes in `text`, longest first. It needs a standard or a size."""
    spans = {
        match.span(1) for context, pattern in _PATTERNS if context.search(text) for match in pattern.finditer(text)
    }
    return sorted(spans, key=lambda span: (span[0] - span[1], span))


def count_standards(text: str) -> int:
    """Return the number of standards that `text` names, such as "ISO 4762"."""
    return len(re.findall(_STANDARD, text, re.IGNORECASE))
