"""JT scene graphs and codecs."""

import struct
from contextlib import suppress

import numpy as np
import pytest

from partseek_core.formats.native.binary import ByteReader
from partseek_core.formats.native.jt import topology, version8, version9
from partseek_core.formats.native.jt.arithmetic import decode_arithmetic
from partseek_core.formats.registry import READERS
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError
from tests.support.jt_files import (
    encode_arithmetic,
    pack_bits,
    pack_code_words,
    pack_plain_packet,
    pack_tetrahedron,
    write_jt_document,
)

READER = READERS["jt"]


def pack_version9_packet(count, codec, bits):
    return struct.pack("<IBI", count, codec, len(bits)) + pack_code_words(bits)


def pack_version8_code_text(count, bits):
    return struct.pack("<3I", len(bits), count, -(-len(bits) // 32)) + pack_code_words(bits)


def pack_version8_context(counts):
    """Return one probability context whose values are 10, 11 and so on, and no out-of-band values."""
    entries = "".join(f"{index + 2:08b}{count:08b}{index:08b}" for index, count in enumerate(counts))
    return b"\x01" + pack_bits(f"{len(counts):032b}{8:06b}{8:06b}{8:06b}{0:06b}{10:032b}{entries}") + bytes(4)


def test_shape_is_named_placed_and_converted_to_millimetres():
    document = READER.parse(write_jt_document(pack_tetrahedron(), unit="Centimeters", translation=(1, 2, 3)))
    assert [body.name for body in document.bodies] == ["wedge"]
    assert document.mesh.vertices.min(axis=0) == pytest.approx([10, 20, 30])
    assert np.linalg.det(document.mesh.vertices[document.mesh.faces]).sum() / 6 == pytest.approx(1e6)


def test_document_without_a_known_unit_is_unitless():
    assert READER.parse(write_jt_document(pack_tetrahedron(), unit="")).is_unitless


def test_partition_in_another_file_is_placed_or_reported():
    data = write_jt_document(pack_tetrahedron(), file_name="./parts/pin.jt")
    assert READER.list_references(data) == ["./parts/pin.jt"]
    assert READER.parse(data).missing_references == ("./parts/pin.jt",)
    document = READER.parse(data, {"./parts/pin.jt": Source(write_jt_document(pack_tetrahedron()))})
    assert sorted(body.name for body in document.bodies) == ["pin", "wedge"]


def test_unsupported_version_is_named():
    assert "JT 10" in READER.parse(write_jt_document(b"", version=10)).missing_geometry_reason


def test_version9_arithmetic_packet_with_escaped_values():
    counts = [3, 200, 40, 1]
    indices = np.random.default_rng(0).choice(4, 2000, p=np.divide(counts, sum(counts)))
    entries = "".join(f"{index:08b}{count:08b}{index:08b}" for index, count in enumerate(counts))
    packet = pack_version9_packet(len(indices), 3, encode_arithmetic(indices, counts))
    packet += pack_bits(f"{4:016b}{8:06b}{8:06b}{8:06b}{10:032b}{entries}")
    packet += pack_plain_packet([777] * int((indices == 0).sum()))
    assert version9.read_packet(ByteReader(packet)).tolist() == np.where(indices, indices + 10, 777).tolist()


@pytest.mark.parametrize(
    "bits",
    [
        "0 000010 000011 11 010 00 11 01",
        f"1 {0:032b} 011 010 011 000 11 111 010 000",
    ],
    ids=["fixed width", "variable width"],
)
def test_version9_bit_length_packet(bits):
    assert version9.read_packet(ByteReader(pack_version9_packet(3, 1, bits.replace(" ", "")))).tolist() == [-1, 2, 0]


def test_version9_run_beyond_the_declared_count_is_rejected():
    bits = f"1 {0:032b} 011 010 011 000 11 111 010 000".replace(" ", "")
    with pytest.raises(InputError, match="runs"):
        version9.read_packet(ByteReader(pack_version9_packet(2, 1, bits)))


def test_random_connectivity_is_decoded_or_rejected():
    rng = np.random.default_rng(0)
    for _ in range(500):
        degrees = list(rng.integers(7, size=(topology.DEGREE_CONTEXT_COUNT, 4)))
        valences = rng.integers(2, 6, size=rng.integers(1, 12))
        with suppress(InputError):
            corners = topology.decode_polygons(degrees, valences, *rng.integers(-2, 5, size=(2, 4)))
            assert len(corners) == valences.sum()
            assert corners.max() < np.count_nonzero(degrees)


def test_random_arithmetic_code_is_decoded_or_rejected():
    rng = np.random.default_rng(0)
    for _ in range(500):
        counts = rng.integers(2 ** rng.integers(1, 63), size=5)
        with suppress(InputError):
            entries = decode_arithmetic(rng.bytes(20), 30, [3, 2], counts, rng.integers(2, size=5))
            assert entries.max() < len(counts)


def test_version9_chopper_packet():
    packet = struct.pack("<IBBiB", 2, 4, 4, 1, 8) + pack_plain_packet([1, 2]) + pack_plain_packet([3, 4])
    assert version9.read_packet(ByteReader(packet)).tolist() == [0x14, 0x25]


def test_count_beyond_what_the_segment_can_hold_is_rejected():
    with pytest.raises(InputError, match="declares"):
        version9.read_packet(ByteReader(pack_version9_packet(2**31, 1, "0" * 13)))


@pytest.mark.parametrize(
    "packet",
    [
        b"\x01" + pack_version8_code_text(3, "11110 001010 0 001100 0 001011".replace(" ", "")),
        b"\x02" + pack_version8_context([1, 2, 4]) + pack_version8_code_text(3, "11010"),
        b"\x03"
        + pack_version8_context([1, 2, 4])
        + pack_version8_code_text(3, encode_arithmetic([0, 2, 1], [1, 2, 4])),
    ],
    ids=["bit length", "huffman", "arithmetic"],
)
def test_version8_packet(packet):
    assert version8.read_packet(ByteReader(packet)).tolist() == [10, 12, 11]
