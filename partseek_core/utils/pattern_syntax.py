"""Parsing of path patterns, and their translation to regular expressions that both `re` and RE2 accept.

The syntax is that of `.gitignore`, extended with what users paste from a shell or a file manager: backslashes as
separators, `./`, quotes and absolute paths. That makes some patterns ambiguous; see `Strictness`.
"""

import os
import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from partseek_core.utils.errors import InputError

_QUOTE_PAIRS = ('""', "''", "\u201c\u201d", "\u2018\u2019")
_VAULT_QUALIFIER = re.compile(r"<vault (.+?)>(?=[/\\]|$)", re.DOTALL)
# A URL, a drive letter, or a UNC path. A UNC path has a single separator after the host, unlike `//a//b`.
_ABSOLUTE_START = re.compile(r"[a-z][a-z0-9+]*://|[a-z]:(?:[/\\]|$)|[/\\]{2}[^/\\]+[/\\][^/\\]", re.IGNORECASE)
_DOUBLED_UNC_START = "\\" * 4
# The characters that `.gitignore` or a shell's completion escapes. A backslash before one may also be a separator.
_ESCAPABLE = r"#!\[ (){}&$',;"
_SEPARATOR_BACKSLASH = re.compile(rf"\\(?![{_ESCAPABLE}\]])|(?<=^\.)\\|(?<=[/\\]\.)\\|(?<=\*\*)\\(?!\])")
_SEGMENT_START = re.compile(rf"(?=/)|(?<!/)(?=\\[{_ESCAPABLE}])")
_TOKEN = re.compile(r"\\.|\[[!^]?\]?[^\]]*\]|\*+|ss|.", re.DOTALL | re.IGNORECASE)
_CLASS_MEMBER = re.compile(r"(.)(?:-(.))?", re.DOTALL)
# Case variants that `(?i)` does not cover: the German sharp s, and the Turkish dotted and dotless i.
_CASE_VARIANTS = {"ss": "(?:ss|\u00df)"} | dict.fromkeys(("i", "i\u0307", "\u0131"), "[i\u0130\u0131]")
_MAX_ENUMERATED_MEMBERS = 3

RECURSIVE_WILDCARD = "/**"


class Strictness(Enum):
    r"""How to translate brackets (a character class or text) and `\` before one of `_ESCAPABLE`."""

    LITERAL = auto()  # brackets are text, and the backslash is an escape
    LIKELY = auto()  # also `rev[AB]` and `[0-9]` as classes, but not `[ITAR]`; also the backslash as a separator
    BROAD = auto()  # every interpretation


class PathPattern(NamedTuple):
    r"""A parsed pattern.

    Each segment starts with `/`, or with a backslash that may be a separator or an escape: `a/b\[c]` has the
    segments `/a`, `/b` and `\[c]`.
    """

    text: str  # as typed
    segments: tuple[str, ...]
    is_negated: bool
    is_anchored: bool  # it matches from the start of a path, not at any depth
    is_directory_only: bool
    is_absolute: bool  # a URL, or a path with a drive letter or a UNC host
    has_leading_separator: bool  # it may be an absolute POSIX path
    vault_segment_count: int  # how many leading segments name a vault, written `<vault east>/secret/`


def parse_pattern(text: str) -> PathPattern:
    """Parse `text`, or raise `InputError` if it has no interpretation."""
    body = _strip_quotes(unicodedata.normalize("NFC", escape_undecodable(text)))
    is_negated = body.startswith("!")
    body = _strip_quotes(body.removeprefix("!"))
    qualifier = _VAULT_QUALIFIER.match(body)
    if qualifier:
        body = qualifier[1] + body[qualifier.end() :]
    elif re.match("~/[^/]", body):
        body = os.path.expanduser(body)  # noqa: PTH111 - pathlib drops the trailing separator
    is_absolute = not qualifier and (body.startswith(_DOUBLED_UNC_START) or bool(_ABSOLUTE_START.match(body)))
    body = _SEPARATOR_BACKSLASH.sub("/", body.removeprefix("file://"))
    segments = _split_segments(body)
    if not segments:
        raise InputError(f"the pattern '{text}' is empty; name a file or directory, or write * to match every file")
    if "/.." in segments:
        raise InputError(f"the pattern '{text}' contains '..'; write the path from the vault's root instead")
    if re.search(r"\[\[:\w+:\]", body):
        raise InputError(f"the pattern '{text}' has a POSIX character class; write a range such as [0-9] instead")
    return PathPattern(
        text=text,
        segments=segments,
        is_negated=is_negated,
        is_anchored=is_absolute or "/" in body.rstrip("/"),
        is_directory_only=body.endswith(("/", "/.")),
        is_absolute=is_absolute,
        has_leading_separator=not qualifier and body.startswith("/"),
        vault_segment_count=len(_split_segments(_SEPARATOR_BACKSLASH.sub("/", qualifier[1]))) if qualifier else 0,
    )


def format_pattern(pattern: PathPattern) -> str:
    """Return the canonical, lower-case spelling of a relative pattern, which never parses as an absolute path."""
    segments = list(pattern.segments)
    if pattern.vault_segment_count:
        segments[pattern.vault_segment_count - 1] += ">"
    body = "".join(segments).removeprefix("/")
    if pattern.is_anchored and len(segments) == 1:
        body = f"/{body}"
    elif pattern.is_anchored and not re.match(r"[\w*][^/:]*/", body):
        body = f"./{body}"
    if pattern.vault_segment_count:
        body = f"<vault {body}"
    if pattern.is_directory_only:
        body += "/"
    if pattern.is_negated:
        body = f"!{body}"
    # The lower case of U+0130 is two code points, which would not match the original.
    return "".join(character if character == "\u0130" else character.lower() for character in body)


def escape_undecodable(name: str) -> str:
    r"""Return `name` with bytes that are not UTF-8, which file systems allow, written as `\xe9`."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")


def translate_segments(segments: Sequence[str], strictness: Strictness) -> str:
    """Return a regular expression for the relative paths that `segments` match, without anchors or flags."""
    # A name can contain a backslash, and an object key can contain consecutive slashes.
    separator = r"[/\\]+" if strictness is Strictness.BROAD else "/"
    regex = ""
    pending_separator = ""
    for index, segment in enumerate(segments):
        if segment == RECURSIVE_WILDCARD and index < len(segments) - 1:
            regex += f"{pending_separator}(?:.*/)?"
            pending_separator = ""
            continue
        name = ".+" if segment == RECURSIVE_WILDCARD else _translate_name(segment[1:], strictness)
        if segment.startswith("/") or index == 0:
            regex += pending_separator + name
        elif strictness is Strictness.LITERAL:
            regex += _translate_name(segment, strictness)
        else:
            regex += f"(?:{_translate_name(segment, strictness)}|{separator}{name})"
        pending_separator = separator
    return regex


def _strip_quotes(text: str) -> str:
    text = text.strip()
    while len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS:
        text = text[1:-1].strip()
    return text


def _split_segments(body: str) -> tuple[str, ...]:
    return tuple(segment for segment in _SEGMENT_START.split(f"/{body}") if segment not in ("", "/", "/."))


def _translate_name(name: str, strictness: Strictness) -> str:
    if not name.strip("*"):
        return "[^/]+"
    return "".join(_translate_token(token, strictness) for token in _TOKEN.finditer(name))


def _translate_token(token: re.Match[str], strictness: Strictness) -> str:
    text = token[0]
    if text.startswith("*"):
        return "[^/]*"
    if text == "?":
        return "[^/]"
    if text.startswith("[") and len(text) > 1:
        return _translate_brackets(token, strictness)
    if strictness is Strictness.BROAD and text.casefold() in _CASE_VARIANTS:
        return _CASE_VARIANTS[text.casefold()]
    return re.escape(text.removeprefix("\\"))


def _translate_brackets(token: re.Match[str], strictness: Strictness) -> str:
    literal = r"\[" + _translate_name(token[0][1:], strictness)
    content = token[0][1:-1]
    is_complement = content.startswith(("!", "^"))
    members = _CLASS_MEMBER.findall(content[1:] if is_complement else content)
    is_valid_class = members and "\\" not in content and all(first <= last for first, last in members if last)
    if not is_valid_class or strictness is Strictness.LITERAL:
        return literal
    if strictness is Strictness.LIKELY and not _is_likely_class(token, members):
        return literal
    ranges = "".join(f"{re.escape(first)}-{re.escape(last or first)}" for first, last in members)
    return f"(?:{literal}|[^/{ranges}])" if is_complement else f"(?:{literal}|[{ranges}])"


def _is_likely_class(token: re.Match[str], members: list[tuple[str, str]]) -> bool:
    """Return whether brackets hold only ranges, or a few alternatives within a word, unlike a tag such as `[HR]`."""
    if all(last for _, last in members):
        return True
    neighbours = token.string[: token.start()][-1:] + token.string[token.end() :][:1]
    return 1 < len(members) <= _MAX_ENUMERATED_MEMBERS and re.search(r"\w", neighbours) is not None
