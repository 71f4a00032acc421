"""Vectorised parsing of the numbers in text formats."""

import codecs
import re

import numpy as np

from partseek_core.utils.errors import InputError

PADDING_BYTES = b"\0\x1a \t\r\n"  # 0x1A is the end-of-file mark of DOS
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def normalise_encoding(data: bytes) -> bytes:
    """Return `data` in an ASCII-compatible encoding, without a byte-order mark or final padding."""
    if data.startswith(UTF16_MARKS):
        data = data.decode("utf-16").encode()
    return data.removeprefix(codecs.BOM_UTF8).rstrip(PADDING_BYTES)


def normalise_text(data: bytes) -> bytes:
    """Return the result of `normalise_encoding`, with LF line endings."""
    text = normalise_encoding(data)
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def remove_comments(text: bytes) -> bytes:
    """Remove everything from each `#` to the end of its line."""
    return re.sub(rb"#.*", b"", text) if b"#" in text else text


def parse_numbers(text: bytes, dtype: type[np.number] = np.float64) -> np.ndarray:
    """Return the whitespace-separated numbers of `text`. A comma is a decimal separator."""
    if text.isspace():  # NumPy parses this as one number
        return np.empty(0, dtype)
    try:
        return np.fromstring(text.replace(b",", b"."), dtype, sep=" ")
    except ValueError as error:
        raise InputError("a coordinate or vertex index is not a valid number; export the file again") from error


def count_fields_per_line(text: bytes) -> np.ndarray:
    """Return the number of whitespace-separated fields on each line of `text`, including blank lines."""
    characters = np.frombuffer(text + b"\n", np.uint8)
    is_field = characters > ord(" ")
    field_ends = np.flatnonzero(is_field[:-1] > is_field[1:])
    line_ends = np.flatnonzero(characters == ord("\n"))
    return np.diff(np.searchsorted(field_ends, line_ends), prepend=0)
