"""The tokeniser, which splits names and queries into words and numbers."""

import re
import unicodedata
from typing import NamedTuple

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # kana and Han, which are written without spaces
_LETTER = rf"[^\W\d_{_IDEOGRAPHS}]"
_TOKEN = re.compile(
    r"(?<!\d\.)\d+(?:\.\d+|,\d\d?(?!\d))(?![.,]?\d)"  # a decimal number; "1.2.3" is three integers
    r"|\d+"
    r"|[A-Z]+(?=[A-Z][a-z]{2})"  # an acronym before a capitalised word, as in "USBPort"
    r"|(?:[A-Za-z][a-z]+|x)(?=[A-Z])"  # a word before a capital; a unit such as "uF" stays whole
    rf"|{_LETTER}+|[{_IDEOGRAPHS}]"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_DIAMETER_SIGN = re.compile(r"[Øø](?= ?\d)")
_VULGAR_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_MULTIPLICATION_SIGN = re.compile(r"\N{MULTIPLICATION SIGN}|(?<=\d) ?[*\N{CYRILLIC SMALL LETTER HA}] ?(?=\d)")
_FILE_SUFFIX = re.compile(r"\.(?<=..)(?:[a-z][a-z0-9_]{0,9}|3mf|3d[a-z]{1,3})(?:\.\d+)?$", re.IGNORECASE)


class Token(NamedTuple):
    """A case-folded word or a number, and its range in the result of `normalise_characters`."""

    text: str
    start: int
    stop: int

    @property
    def is_number(self) -> bool:
        return self.text[0].isdecimal()


def normalise_characters(text: str) -> str:
    """Return `text` without accents, compatibility characters and diameter signs, and with "x" for multiplication."""
    if text.isascii() and "*" not in text:
        return text
    text = _VULGAR_FRACTION.sub(" ", _DIAMETER_SIGN.sub(" ", text))
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return _MULTIPLICATION_SIGN.sub("x", text)


def find_tokens(text: str) -> list[Token]:
    """Return the tokens of `text`, which is a result of `normalise_characters`."""
    return [Token(_normalise_token(match[0]), *match.span()) for match in _TOKEN.finditer(text)]


def split_tokens(text: str) -> list[str]:
    """Split `text` at punctuation, changes of case and digits: "HexNut_M2,50" gives "hex", "nut", "m" and "2.5"."""
    return list(map(_normalise_token, _TOKEN.findall(normalise_characters(text))))


def split_path(path: str) -> tuple[str, str, str]:
    """Return the directory of `path`, the file's name without its suffix, and that suffix with any Creo version."""
    directory, _, filename = path.rpartition("/")
    suffix = _FILE_SUFFIX.search(filename)
    return (directory, filename[: suffix.start()], suffix[0]) if suffix else (directory, filename, "")


def singularise_word(word: str) -> str:
    """Return the singular of a regular English plural in lower case, and any other `word` unchanged."""
    if len(word) <= len("gas") or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > len("ties"):
        return word.removesuffix("ies") + "y"
    return word.removesuffix("es" if word.endswith(("sses", "xes", "ches", "shes")) else "s")


def _normalise_token(token: str) -> str:
    """Leading zeros are kept, because they are significant in part numbers."""
    if token.isalnum():
        return token.casefold()
    return token.replace(",", ".").rstrip("0").removesuffix(".")
