"""Finding the model files that a STEP file refers to, in linear time and without OpenCascade."""

import gzip
import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from partseek_core.formats.registry import NATIVE_SUFFIXES, find_reader, get_suffix
from partseek_core.utils.errors import TooLargeError

MAX_DECOMPRESSED_BYTES = 2**30

# Each alternative succeeds once it has started, so no byte is scanned twice. Strings and comments are matched so that
# their content is skipped.
_RECORD = re.compile(
    rb"'[^']*+'?|/\*(?:[^*]++|\*(?!/))*+"
    rb"|\#(\d++)\s*+=\s*+"
    rb"(?:(DOCUMENT_FILE|DOCUMENT|APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT|APPLIED_DOCUMENT_REFERENCE"
    rb"|PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS)\s*+\(((?:[^';]++|'[^']*+'?)*+))?"
)
_STRING = re.compile(rb"'((?:[^']++|'')*+)'")
_ENTITY_ID = re.compile(rb"#(\d{1,18})")
_ESCAPE = re.compile(
    r"\\(?:X2\\(?P<utf16>(?:[0-9A-F]{4})++)\\X0\\|X4\\(?P<utf32>(?:[0-9A-F]{8})++)\\X0\\"
    r"|X\\(?P<latin1>[0-9A-F]{2})|S\\(?P<shifted>[ -~])|\\)"
)
_ESCAPE_ENCODINGS = {"utf16": "utf-16-be", "utf32": "utf-32-be", "latin1": "latin-1"}


class ExternalReference(NamedTuple):
    """A model file that a STEP file names."""

    name: str
    product_positions: tuple[int, ...]  # of the products that it is attached to, among the entities, counting from 1


class _Record(NamedTuple):
    entity_id: int
    entity_type: bytes  # empty for the types that are irrelevant to references, whose parameters are not parsed
    strings: list[str]
    linked_ids: list[int]


def list_step_references(data: bytes) -> list[str]:
    """Return the names of the model files that a STEP file refers to."""
    return list(dict.fromkeys(reference.name for reference in find_external_references(data)))


def list_compressed_step_references(data: bytes) -> list[str]:
    """Return the names of the model files that a `.stpz` file refers to."""
    return list_step_references(decompress_step(data))


def find_external_references(data: bytes) -> list[ExternalReference]:
    """Return the references of a STEP file. Documents that are not models, such as PDF files, are left out."""
    if b"DOCUMENT_FILE" not in data and b"ASSOCIATED_DOCUMENTS" not in data:
        return []
    names: dict[int, list[str]] = {}  # the candidate file names of each document, best first
    assigned_names: dict[int, list[str]] = {}
    product_ids: dict[int, list[int]] = {}
    file_ids = set()
    positions: dict[int, int] = {}
    for position, (entity_id, entity_type, strings, linked_ids) in enumerate(_iter_records(data), 1):
        positions[entity_id] = position
        if entity_type in (b"DOCUMENT_FILE", b"DOCUMENT"):
            names[entity_id] = strings[:2]
            if entity_type == b"DOCUMENT_FILE":
                file_ids.add(entity_id)
        elif entity_type == b"APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT":
            assigned_names |= dict.fromkeys(linked_ids[2:], strings[:1])  # after its role and its source
        elif entity_type == b"APPLIED_DOCUMENT_REFERENCE" and linked_ids:
            product_ids.setdefault(linked_ids[0], []).extend(linked_ids[1:])
        elif entity_type == b"PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS":
            for document_id in linked_ids[2:]:  # after its formation and its context
                product_ids.setdefault(document_id, []).append(entity_id)
    references = []
    for document_id, own_names in names.items():
        name = next(filter(_is_model_name, assigned_names.get(document_id, []) + own_names), None)
        if name is not None and (document_id in file_ids or document_id in product_ids):
            products = [
                positions[product_id] for product_id in product_ids.get(document_id, ()) if product_id in positions
            ]
            references.append(ExternalReference(name, tuple(products)))
    return references


def decompress_step(data: bytes) -> bytes:
    """Return the content of a `.stpz` file. The standard specifies zip, and some systems write gzip."""
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            member = max(archive.infolist(), key=lambda member: member.file_size)
            content = archive.open(member).read(MAX_DECOMPRESSED_BYTES + 1)
    else:
        content = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_DECOMPRESSED_BYTES + 1)
    if len(content) > MAX_DECOMPRESSED_BYTES:
        raise TooLargeError(
            f"the decompressed file is over the limit of {MAX_DECOMPRESSED_BYTES // 2**20:,} MB; "
            "export it with less detail"
        )
    return content


def decode_text(data: bytes) -> str:
    """Decode the bytes of a STEP string. Exporters write UTF-8, which the standard allows, or Windows-1252."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _iter_records(data: bytes) -> Iterator[_Record]:
    for match in _RECORD.finditer(data):
        entity_id, entity_type, parameters = match.groups()
        if entity_type is not None:
            strings = [_decode_string(string) for string in _STRING.findall(parameters)]
            linked_ids = [int(number) for number in _ENTITY_ID.findall(_STRING.sub(b"", parameters))]
            yield _Record(int(entity_id), entity_type, strings, linked_ids)
        elif entity_id is not None:
            yield _Record(int(entity_id), b"", [], [])


def _decode_string(literal: bytes) -> str:
    return _ESCAPE.sub(_decode_escape, decode_text(literal.translate(None, b"\r\n").replace(b"''", b"'")))


def _decode_escape(match: re.Match[str]) -> str:
    match match.lastgroup:
        case None:
            return "\\"
        case "shifted":
            return chr(ord(match["shifted"]) + 128)
        case group:
            return bytes.fromhex(match[group]).decode(_ESCAPE_ENCODINGS[group], errors="replace")


def _is_model_name(name: str) -> bool:
    reader = find_reader(name)
    return reader.kind == "model" if reader else get_suffix(name) in NATIVE_SUFFIXES
