"""Reading a file as bytes or as text."""

import codecs

from partseek_core.utils.errors import InputError
from partseek_core.utils.locations import Location, wrap_io_errors

_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def read_bytes(url: str) -> bytes:
    """Return the contents of the local file or object at `url`."""
    with wrap_io_errors(f"cannot read {url}", InputError):
        location = Location(url)
        return bytes(location.fs.cat_file(location.root))


def read_text(url: str, *, encoding: str | None = None) -> str:
    """Return the contents of `url`, decoded as by `decode_text`."""
    return decode_text(url, read_bytes(url), encoding)


def decode_text(url: str, data: bytes, encoding: str | None) -> str:
    """Decode `data` as its byte-order mark declares, otherwise as `encoding`, otherwise as UTF-8.

    Byte-order marks are removed, including those between concatenated files. `url` names the file in errors.
    """
    declared = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    encoding = next(declared, encoding or "utf-8")
    try:
        return data.decode(encoding).replace("\ufeff", "")
    except LookupError as error:
        raise InputError(f"--encoding {encoding} is not a text encoding; use a name such as windows-1252") from error
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{url}, line {line}: byte 0x{data[error.start]:02X} is not valid {encoding}; save the file as UTF-8, "
            "or name its encoding with --encoding, for example --encoding windows-1252"
        ) from error
