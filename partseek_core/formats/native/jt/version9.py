"""The compressed shapes of JT 9."""

import numpy as np
from numba import njit

from partseek_core.formats.native.binary import ByteReader, create_corruption_error
from partseek_core.formats.native.jt.arithmetic import decode_arithmetic
from partseek_core.formats.native.jt.bits import (
    BitReader,
    check_value_count,
    read_code_words,
    read_signed_field,
    read_unsigned_field,
    undo_lag_prediction,
)
from partseek_core.formats.native.jt.topology import DEGREE_CONTEXT_COUNT, decode_polygons
from partseek_core.geometry.mesh import Mesh

_SHAPE_HEADER_BYTES = 20
_ATTRIBUTE_MASK_PACKET_COUNT = 10
_NULL_CODEC = 0
_BIT_LENGTH_CODEC = 1
_ARITHMETIC_CODEC = 3
_CHOPPER_CODEC = 4
_ESCAPE_SYMBOL = 0
_MAX_PACKET_DEPTH = 8
_MANTISSA_BITS = 23


def read_shape(reader: ByteReader) -> Mesh:
    """Return the mesh of the triangle set whose element header precedes the cursor, in the document's unit."""
    reader.skip_bytes(_SHAPE_HEADER_BYTES)
    degrees = [read_packet(reader) for _ in range(DEGREE_CONTEXT_COUNT)]
    valences = read_packet(reader)
    groups = read_packet(reader)
    for _ in range(1 + _ATTRIBUTE_MASK_PACKET_COUNT):  # flags, and masks that assign normals
        read_packet(reader, is_skipped=True)
    reader.read_array("<u4", reader.read_uint())  # the masks of vertices of high degree
    split_offsets = undo_lag_prediction(read_packet(reader))
    split_slots = read_packet(reader)
    (vertex_count,) = reader.read_fields("<16xI")  # after a hash, the bindings and the quantisation parameters
    if vertex_count == 0:
        return Mesh(np.empty((0, 3)), np.empty((0, 3), np.int64))

    corner_count = int(valences.sum())
    check_value_count(corner_count, reader)
    is_consistent = sum(map(np.count_nonzero, degrees)) == vertex_count and sum(map(np.sum, degrees)) == corner_count
    if not is_consistent or min(values.min(initial=0) for values in (*degrees, valences)) < 0:
        raise create_corruption_error("the vertex degrees of a JT shape do not match its polygons")
    corners = decode_polygons(degrees, valences, split_offsets, split_slots)
    # Polygons of a negative group only close the holes of an open surface, for the coder's sake.
    first_corners = np.repeat(np.cumsum(valences) - valences, valences)
    (last_corners,) = np.nonzero((np.arange(corner_count) - first_corners >= 2) & np.repeat(groups >= 0, valences))
    faces = corners[np.column_stack([first_corners[last_corners], last_corners - 1, last_corners])]
    return Mesh(_read_coordinates(reader, vertex_count), faces)


def _read_coordinates(reader: ByteReader, vertex_count: int) -> np.ndarray:
    reader.skip_bytes(9)  # the counts of attributes, vertices and components
    quantisers = [reader.read_fields("<2fB") for _ in "xyz"]
    vertices = np.empty((vertex_count, 3))
    for axis, (minimum, maximum, bit_count) in enumerate(quantisers):
        codes = undo_lag_prediction(read_packet(reader))
        if bit_count:
            values = minimum + codes * ((maximum - minimum) / (2**bit_count - 1))
        else:  # the sign and exponent of a float32, and then its mantissa
            mantissas = undo_lag_prediction(read_packet(reader)) % 2**_MANTISSA_BITS
            values = (codes << _MANTISSA_BITS | mantissas).astype(np.uint32).view(np.float32)
        if len(values) != vertex_count:
            raise create_corruption_error(f"a JT shape has {len(values):,} of {vertex_count:,} coordinates")
        with np.errstate(invalid="ignore"):  # the caller rejects NaN
            vertices[:, axis] = values
    return vertices


def read_packet(reader: ByteReader, depth: int = 0, *, is_skipped: bool = False) -> np.ndarray:
    """Return the int64 values of an Int32 Compressed Data Packet Mk. 2. If `is_skipped`, only advance the cursor."""
    count = reader.read_uint()
    check_value_count(count, reader)
    if count == 0:
        return np.empty(0, np.int64)
    codec = reader.read_uint(1)
    if depth > _MAX_PACKET_DEPTH or codec not in (_NULL_CODEC, _BIT_LENGTH_CODEC, _ARITHMETIC_CODEC, _CHOPPER_CODEC):
        raise create_corruption_error(f"a JT packet has codec {codec} at depth {depth}")
    if codec == _NULL_CODEC:
        return reader.read_array("<i4", reader.read_uint() // 4).astype(np.int64)
    if codec == _CHOPPER_CODEC:
        chopped_bits = reader.read_uint(1)
        if chopped_bits == 0:
            return read_packet(reader, depth + 1, is_skipped=is_skipped)
        bias, span_bits = reader.read_fields("<iB")
        upper, lower = (read_packet(reader, depth + 1, is_skipped=is_skipped) for _ in range(2))
        return (lower | upper << (span_bits - chopped_bits)) + bias

    code_text = read_code_words(reader, (reader.read_uint() + 31) // 32)
    if codec == _BIT_LENGTH_CODEC:
        return np.empty(0, np.int64) if is_skipped else _decode_bit_lengths(code_text, count)
    entries = _read_probability_context(reader)
    escaped_values = read_packet(reader, depth + 1, is_skipped=is_skipped)
    if is_skipped or (not code_text and len(escaped_values) == count):
        return escaped_values
    decoded = entries[
        decode_arithmetic(code_text, count, [len(entries)], entries[:, 1], np.zeros(len(entries), np.int64))
    ]
    is_escaped = decoded[:, 0] == _ESCAPE_SYMBOL
    if is_escaped.sum() != len(escaped_values):
        raise create_corruption_error("a JT packet has the wrong number of out-of-band values")
    decoded[is_escaped, 2] = escaped_values
    return decoded[:, 2]


def _read_probability_context(reader: ByteReader) -> np.ndarray:
    """Return the symbol, occurrence count and value (n, 3) of each entry."""
    bits = BitReader(reader.data, reader.offset)
    entry_count = bits.read_unsigned(16)
    widths = [bits.read_unsigned(6) for _ in range(3)]
    minimum = bits.read_signed(32)
    entries = bits.read_records(entry_count, widths)
    reader.offset = bits.get_byte_offset()
    return entries + np.array([0, 0, minimum])


def _decode_bit_lengths(code_text: bytes, count: int) -> np.ndarray:
    bits = BitReader(code_text)
    if bits.read_unsigned(1) == 0:  # every value has the same width
        widths = [bits.read_unsigned(6) for _ in range(2)]
        minimum, maximum = map(bits.read_signed, widths)
        width = max(maximum - minimum, 0).bit_length()
        return bits.read_records(count, [width])[:, 0] + minimum

    mean = bits.read_signed(32)
    delta_bits = bits.read_unsigned(3)
    run_bits = bits.read_unsigned(3)
    if delta_bits == 0 or run_bits == 0:
        raise create_corruption_error("a JT packet has a field width of zero")
    try:
        return _decode_runs(np.frombuffer(code_text, np.uint8), bits.bit_offset, count, delta_bits, run_bits) + mean
    except IndexError as error:
        raise create_corruption_error("the runs of a JT packet do not match its size") from error


@njit(cache=True, nogil=True, boundscheck=True)
def _decode_runs(code_text: np.ndarray, bit_offset: int, count: int, delta_bits: int, run_bits: int) -> np.ndarray:
    """Return `count` values from runs, each of which starts with the change of their width and with their number."""
    values = np.empty(count, np.int64)
    max_delta = (1 << delta_bits - 1) - 1
    width = 0
    start = 0
    while start < count:
        delta = read_signed_field(code_text, bit_offset, delta_bits)
        bit_offset += delta_bits
        width += delta
        if -max_delta <= delta < max_delta:  # the two extreme deltas are followed by another
            run_length = read_unsigned_field(code_text, bit_offset, run_bits)
            bit_offset += run_bits
            for index in range(start, start + run_length):
                values[index] = read_signed_field(code_text, bit_offset, width)
                bit_offset += width
            start += run_length
    return values
