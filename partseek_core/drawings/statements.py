"""Statements of a sheet's scale and unit, anywhere in its text."""

import re

from partseek_core.drawings.labels import find_field, fold_text
from partseek_core.drawings.sheet import Sheet

_NUMBER = r"\d{1,4}(?:[.,]\d{1,3})?"
_RATIO = re.compile(rf"(?<![\d:/])({_NUMBER}) ?[:/=] ?({_NUMBER})(?![\d:/])")
_UNITS = {
    "mm": r"mm|mill?imet\w*|мм|毫米",
    "in": r"in|inch(?:es)?|zoll|pouces|pulgadas|pollici|英寸|インチ",
}
_DIMENSION_WORDS = (
    r"dimension\w*|dims|units?|masse|bemassung\w*|cotes|cotas|medidas|quote|maten|размеры|尺寸|寸法|单位|単位"
)
_UNIT_STATEMENT = re.compile(
    rf"(?:{_DIMENSION_WORDS})[\s:.]*(?:(?:are|sind|sont|son|se|expresan|sono|shown|given|in|en|em|в)\s+)*+"
    rf"({'|'.join(_UNITS.values())})(?![a-z])"
)


def parse_scale(text: str) -> str | None:
    """Return the ratio at the start of `text` in the form "1:2.5", if there is one."""
    match = _RATIO.match(fold_text(text))
    terms = [float(term.replace(",", ".")) for term in match.groups()] if match else [0.0]
    return "{:g}:{:g}".format(*terms) if all(terms) else None


def parse_unit(text: str) -> str | None:
    """Return "mm" or "in" if `text` is a name of that unit."""
    return next((unit for unit, names in _UNITS.items() if re.fullmatch(names, fold_text(text).strip(" .[]()"))), None)


def find_scale(sheet: Sheet) -> str | None:
    """Return the ratio that follows the word for "scale" within a line of `sheet`, unless several differ."""
    scales = {
        parse_scale(match[0])
        for text, _ in sheet.texts
        for match in _RATIO.finditer(text)
        if find_field("".join(text[: match.start()].rstrip(": ").split()[-1:])) == "scale"
    }
    return scales.pop() if len(scales) == 1 else None


def find_unit(sheet: Sheet) -> str | None:
    """Return "mm" or "in" if a line of `sheet` states the unit of its dimensions."""
    matches = (_UNIT_STATEMENT.search(fold_text(text)) for text, _ in sheet.texts)
    return next((parse_unit(match[1]) for match in matches if match), None)
