"""The triangle strips of JT 8."""

from typing import NamedTuple

import numpy as np

from partseek_core.formats.native.binary import ByteReader, create_corruption_error, inflate_stream
from partseek_core.formats.native.display_mesh import EXPORT_REMEDY, MissingGeometryError, triangulate_strips
from partseek_core.formats.native.jt.arithmetic import decode_arithmetic
from partseek_core.formats.native.jt.bits import (
    PRIMER_COUNT,
    BitReader,
    check_value_count,
    read_code_words,
    undo_lag_prediction,
)
from partseek_core.formats.native.jt.huffman import decode_huffman
from partseek_core.geometry.mesh import Mesh

_SHAPE_HEADER_BYTES = 14
_NULL_CODEC = 0
_BIT_LENGTH_CODEC = 1
_HUFFMAN_CODEC = 2
_ARITHMETIC_CODEC = 3
_ESCAPE_SYMBOL = 0
_MAX_PACKET_DEPTH = 8
_WIDTH_STEP = 2
_MAX_STRIP_STRIDE = 8
_NORMAL_PACKET_COUNT = 4


class _Entry(NamedTuple):
    """One symbol of a probability context."""

    symbol: int
    occurrence_count: int
    value: int
    next_context: int


def read_shape(reader: ByteReader) -> Mesh:
    """Return the mesh of the triangle set whose element header precedes the cursor, in the document's unit."""
    reader.skip_bytes(_SHAPE_HEADER_BYTES)
    has_normals, has_texture, has_colours, coordinate_bits = reader.read_fields("<4B3x")
    strip_starts = _undo_stride_prediction(read_packet(reader))
    if coordinate_bits == 0:
        size_bytes, compressed_bytes = reader.read_fields("<Ii")
        data = reader.read_bytes(abs(compressed_bytes))
        records = np.frombuffer(inflate_stream(data, size_bytes) if compressed_bytes > 0 else data, "<f4")
        vertices = records.reshape(strip_starts[-1], -1)[:, -3:]  # after any texture coordinates, colour and normal
        indices = np.arange(len(vertices))
    else:
        if has_texture or has_colours:
            raise MissingGeometryError(
                f"JT 8 shapes with vertex colours or textures are not supported; {EXPORT_REMEDY}"
            )
        quantisers = [reader.read_fields("<2fB") for _ in "xyz"]
        reader.skip_bytes(4)  # the vertex count
        columns = [
            minimum + undo_lag_prediction(read_packet(reader)) * ((maximum - minimum) / (2**bit_count - 1))
            for minimum, maximum, bit_count in quantisers
        ]
        vertices = np.stack(columns, axis=1)
        if has_normals:
            reader.skip_bytes(5)
            for _ in range(_NORMAL_PACKET_COUNT):
                read_packet(reader, is_skipped=True)
        indices = _undo_strip_prediction(read_packet(reader))
    strip_lengths = np.diff(strip_starts)
    if strip_starts[0] != 0 or strip_starts[-1] != len(indices) or (strip_lengths < 0).any():
        raise create_corruption_error("the strips of a JT shape do not match its vertices")
    return Mesh(vertices, indices[triangulate_strips(strip_lengths)])


def _undo_stride_prediction(residuals: np.ndarray) -> np.ndarray:
    values = residuals.tolist()
    for index in range(PRIMER_COUNT, len(values)):
        values[index] += 2 * values[index - 1] - values[index - 2]
    return np.array(values, np.int64)


def _undo_strip_prediction(residuals: np.ndarray) -> np.ndarray:
    values = residuals.tolist()
    for index in range(PRIMER_COUNT, len(values)):
        stride = values[index - 2] - values[index - 4]
        values[index] += values[index - 2] + (stride if abs(stride) < _MAX_STRIP_STRIDE else 2)
    return np.array(values, np.int64)


def read_packet(reader: ByteReader, depth: int = 0, *, is_skipped: bool = False) -> np.ndarray:
    """Return the int64 values of an Int32 Compressed Data Packet. If `is_skipped`, only advance the cursor."""
    codec = reader.read_uint(1)
    if depth > _MAX_PACKET_DEPTH or codec > _ARITHMETIC_CODEC:
        raise create_corruption_error(f"a JT packet has codec {codec} at depth {depth}")
    if codec == _NULL_CODEC:
        return reader.read_array("<i4", reader.read_uint()).astype(np.int64)
    contexts = []
    escaped_values = []
    if codec != _BIT_LENGTH_CODEC:
        contexts = _read_probability_contexts(reader)
        if reader.read_uint():
            escaped_values = read_packet(reader, depth + 1, is_skipped=is_skipped).tolist()
    bit_count, value_count = reader.read_fields("<2I")
    symbol_count = reader.read_uint() if len(contexts) > 1 else value_count
    check_value_count(symbol_count, reader)
    code_text = read_code_words(reader, reader.read_uint())
    if is_skipped:
        return np.empty(0, np.int64)
    if codec == _BIT_LENGTH_CODEC:
        return np.array(_decode_bit_lengths(BitReader(code_text), value_count), np.int64)

    if codec == _HUFFMAN_CODEC:
        counts = [entry.occurrence_count for entry in contexts[0]]
        entries = [contexts[0][index] for index in decode_huffman(code_text, bit_count, counts, symbol_count)]
    else:
        entries = _decode_arithmetic(code_text, contexts, symbol_count)
    is_escaped = np.array([entry.symbol == _ESCAPE_SYMBOL for entry in entries], bool)
    if len(entries) != value_count or is_escaped.sum() != len(escaped_values):
        raise create_corruption_error(f"a JT packet does not decode to its {value_count:,} values")
    values = np.array([entry.value for entry in entries], np.int64)
    values[is_escaped] = escaped_values
    return values


def _read_probability_contexts(reader: ByteReader) -> list[list[_Entry]]:
    context_count = reader.read_uint(1)
    bits = BitReader(reader.data, reader.offset)
    contexts: list[list[_Entry]] = []
    values: dict[int, int] = {}  # by symbol; only the first context stores them
    minimum = 0
    for _ in range(context_count):
        entry_count = bits.read_unsigned(32)
        symbol_bits = bits.read_unsigned(6)
        count_bits = bits.read_unsigned(6)
        value_bits = 0 if contexts else bits.read_unsigned(6)
        next_context_bits = bits.read_unsigned(6)
        if not contexts:
            minimum = bits.read_signed(32)
        if entry_count > 8 * len(reader.data):
            raise create_corruption_error(f"a JT probability context declares {entry_count:,} entries")
        entries = []
        for _ in range(entry_count):
            symbol, count, value, next_context = map(
                bits.read_unsigned, (symbol_bits, count_bits, value_bits, next_context_bits)
            )
            if not contexts:
                values[symbol] = value + minimum
            entries.append(_Entry(symbol, count, values.get(symbol, 0), next_context))
        contexts.append(entries)
    reader.offset = bits.get_byte_offset()
    return contexts


def _decode_arithmetic(code_text: bytes, contexts: list[list[_Entry]], symbol_count: int) -> list[_Entry]:
    entries = [entry for context in contexts for entry in context]
    occurrence_counts = np.array([entry.occurrence_count for entry in entries], np.int64)
    next_contexts = np.array([entry.next_context for entry in entries], np.int64)
    indices = decode_arithmetic(code_text, symbol_count, list(map(len, contexts)), occurrence_counts, next_contexts)
    # An escape symbol outside the first context only returns to it.
    return [
        entries[index]
        for index in indices.tolist()
        if entries[index].symbol != _ESCAPE_SYMBOL or index < len(contexts[0])
    ]


def _decode_bit_lengths(bits: BitReader, count: int) -> list[int]:
    values = []
    width = 0
    for _ in range(count):
        if bits.read_unsigned(1):  # a run of equal bits changes the width: ones increase it
            direction = bits.read_unsigned(1)
            step = _WIDTH_STEP if direction else -_WIDTH_STEP
            width += step
            while bits.read_unsigned(1) == direction:
                width += step
        values.append(bits.read_signed(width))
    return values
