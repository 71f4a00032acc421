"""Writers of minimal JT documents, and of the NX parts that embed them."""

import struct
import zlib

import numpy as np

from tests.support.native_containers import create_image, pack_uint32, pack_utf16, write_compound_file

END_MARKER = pack_uint32(16) + b"\xff" * 16
# Wound outwards by the connectivity that `pack_tetrahedron` writes. Its volume is 1000.
TETRAHEDRON = np.array([[0, 0, 0], [0, 20, 0], [10, 0, 0], [0, 0, 30]], float)


def pack_bits(bits):
    """Return a string of binary digits as bytes, padded with zeros."""
    return np.packbits(np.array(list(map(int, bits)), np.uint8)).tobytes()


def pack_code_words(bits):
    return np.frombuffer(pack_bits(bits + "0" * (-len(bits) % 32)), ">u4").astype("<u4").tobytes()


def pack_plain_packet(values):
    """Return a JT 9 packet with the null codec."""
    if not len(values):
        return pack_uint32(0)
    return struct.pack("<IBI", len(values), 0, 4 * len(values)) + np.asarray(values).astype("<u4").tobytes()


def encode_arithmetic(indices, counts):
    """Return the binary digits that a textbook 16-bit arithmetic coder emits for `indices` into `counts`."""
    bounds = [0, *np.cumsum(counts).tolist()]
    low = pending = 0
    high = 0xFFFF
    bits = ""
    for index in indices:
        span = high - low + 1
        high = low + span * bounds[index + 1] // bounds[-1] - 1
        low += span * bounds[index] // bounds[-1]
        while True:
            if low >> 15 == high >> 15:
                bits += str(low >> 15) + str(1 - (low >> 15)) * pending
                pending = 0
            elif low & 0x4000 and not high & 0x4000:
                pending += 1
                low &= 0x3FFF
                high |= 0x4000
            else:
                break
            low = low << 1 & 0xFFFF
            high = (high << 1 | 1) & 0xFFFF
    last = low >> 14 & 1
    return bits + str(last) + str(1 - last) * (pending + 1)


def pack_tetrahedron(vertices=TETRAHEDRON):
    """Return a JT 9 shape with lossless coordinates."""
    degrees = [[3, 3, 3], [3], *[[]] * 6]
    packets = [*degrees, [3] * 4, [0] * 4, *[[]] * 14]
    data = bytes(24) + b"".join(map(pack_plain_packet, packets)) + struct.pack("<16xI36x", 4)
    for column in vertices.astype("<f4").view("<u4").T:
        data += pack_plain_packet(column >> 23) + pack_plain_packet(column & 0x7FFFFF)
    return data


def pack_strips(body):
    """Return a JT 8 shape with lossless coordinates."""
    starts = np.cumsum([0, *map(len, body)])
    residuals = np.concatenate([starts[:4], np.diff(starts, 2)[2:]]).astype("<i4")
    points = np.concatenate(body).astype("<f4").tobytes()
    compressed = zlib.compress(points)
    packet = struct.pack("<BI", 0, len(residuals)) + residuals.tobytes()
    return bytes(21) + packet + pack_uint32(len(points), len(compressed)) + compressed


def write_jt_document(shape, version=9, unit="Millimeters", translation=(0, 0, 0), file_name=None):
    """Return a document that places `shape`, and also the file `file_name`, at `translation`."""
    prefix = b"\x01\0" if version >= 9 else b""

    def pack_element(type_id, object_id, body):
        return struct.pack("<2I13xI", 21 + len(body), type_id, object_id) + body

    def pack_group(type_id, object_id, attribute_ids, child_ids, suffix=b""):
        node = prefix + pack_uint32(0, len(attribute_ids), *attribute_ids)
        return pack_element(type_id, object_id, node + prefix + pack_uint32(len(child_ids), *child_ids) + suffix)

    graph = b"".join(
        [
            pack_group(0x10DD103E, 0, [], [1]),
            pack_group(0xCE357244, 1, [4], [2, 5] if file_name else [2]),
            pack_group(0x10DD104C, 2, [], [3, 99]),  # the coarser level of detail must not be read
            pack_element(0x10DD1077, 3, prefix + bytes(8)),
            pack_element(0x10DD1083, 4, prefix + bytes(5) + prefix + struct.pack("<H3f", 0b1110, *translation)),
            pack_group(0x10DD103E, 5, [], [], bytes(4) + pack_utf16(file_name or "")),
            END_MARKER,
        ]
    )
    shape_id = b"S" * 16
    strings = ["JT_LLPROP_SHAPEIMPL", "JT_PROP_MEASUREMENT_UNITS", unit, "JT_PROP_NAME", "wedge.part;0;1:"]
    for atom_id, text in enumerate(strings, 10):
        graph += pack_element(0x10DD106E, atom_id, prefix + bytes(4) + prefix + pack_utf16(text))
    graph += pack_element(0xE0B05BE5, 20, prefix + bytes(4) + prefix + shape_id) + END_MARKER
    graph += b"\x01\0" + pack_uint32(2, 3, 10, 20, 0, 1, 11, 12, 13, 14, 0)
    compressed = zlib.compress(graph)
    segments = {
        b"G" * 16: struct.pack("<2IB", 2, len(compressed) + 1, 2) + compressed,
        shape_id: struct.pack("<2I13x", 17 + len(shape), 0x10DD10AB) + shape,
    }
    header = f"Version {version}.0 JT".encode().ljust(80) + struct.pack("<5xI16s", 105, b"G" * 16) + pack_uint32(2)
    table = body = b""
    for segment_id, payload in segments.items():
        table += struct.pack("<16s2I4x", segment_id, len(header) + 56 + len(body), 24 + len(payload))
        body += bytes(24) + payload
    return header + table + body


def write_nx_part(body_count=1, write_container=write_compound_file, references=b""):
    return write_container(
        {
            "UG_PART/ExternalReferences": references,
            "UG_PART/JT": bytes(20) + write_jt_document(pack_tetrahedron(TETRAHEDRON / 1000)) * body_count,
            "part/attrs": b'<UgAttributes><Attribute owner="part" title="DB_PART_NO" value="A-1"/></UgAttributes>\0',
            "images/preview": create_image("JPEG"),
        }
    )
