"""Writers of the containers that native CAD files use."""

import struct
import zlib
from io import BytesIO
from uuid import UUID

from PIL import Image

SECTOR_BYTES = 512
MINI_SECTOR_BYTES = 64
MINI_STREAM_CUTOFF = 4096
END_OF_CHAIN = 0xFFFFFFFE
FREE = 0xFFFFFFFF
FAT_SECTOR = 0xFFFFFFFD


def pack_uint32(*values):
    return struct.pack(f"<{len(values)}I", *values)


def pack_utf16(text):
    return pack_uint32(len(text)) + text.encode("utf-16-le")


def create_image(image_format="PNG", size=(1024, 256)):
    output = BytesIO()
    Image.new("RGB", size, "red").save(output, image_format)
    return output.getvalue()


def compress_chunks(data, chunk_bytes=200):
    chunks = [data[start : start + chunk_bytes] for start in range(0, len(data), chunk_bytes)]
    compressed = map(zlib.compress, chunks)
    records = (pack_uint32(len(chunk), len(body)) + body for chunk, body in zip(chunks, compressed, strict=True))
    return b"".join(records) + bytes(8)


class SectorAllocator:
    def __init__(self, sector_bytes):
        self.sector_bytes = sector_bytes
        self.data = b""
        self.table = []

    def add_chain(self, data):
        """Append `data`, and return its first sector."""
        if not data:
            return END_OF_CHAIN
        first = len(self.table)
        self.data += data + bytes(-len(data) % self.sector_bytes)
        self.table += [*range(first + 1, len(self.data) // self.sector_bytes), END_OF_CHAIN]
        return first


def write_compound_file(streams):
    """Return an OLE file with `streams`, by slash-separated path. Its allocation table is first, as is usual."""
    sectors = SectorAllocator(SECTOR_BYTES)
    table_sectors = sum(map(len, streams.values())) // 60_000 + 2
    sectors.table = [FAT_SECTOR] * table_sectors
    sectors.data = bytes(SECTOR_BYTES * table_sectors)
    mini_sectors = SectorAllocator(MINI_SECTOR_BYTES)
    entries = {"": {"name": "Root Entry", "type": 5}}
    for path, data in streams.items():
        parent = ""
        for name in path.split("/"):
            key = f"{parent}/{name}"
            if key not in entries:
                entries[key] = {"name": name, "type": 1, "sibling": entries[parent].get("child", FREE)}
                entries[parent]["child"] = len(entries) - 1
            parent = key
        allocator = mini_sectors if len(data) < MINI_STREAM_CUTOFF else sectors
        entries[parent] |= {"type": 2, "start": allocator.add_chain(data), "size": len(data)}
    entries[""] |= {"start": sectors.add_chain(mini_sectors.data), "size": len(mini_sectors.data)}
    directory = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ",
            *(entry["name"].encode("utf-16-le"), 2 * len(entry["name"]) + 2, entry["type"], 1),
            *(FREE, entry.get("sibling", FREE), entry.get("child", FREE), entry.get("start", 0), entry.get("size", 0)),
        )
        for entry in entries.values()
    )
    mini_table = pack_uint32(*mini_sectors.table)
    header = struct.pack(
        "<8s16x5H10x8I",
        *(bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6, table_sectors, sectors.add_chain(directory), 0),
        *(MINI_STREAM_CUTOFF, sectors.add_chain(mini_table), -(-len(mini_table) // SECTOR_BYTES), END_OF_CHAIN, 0),
    )
    header = (header + pack_uint32(*range(table_sectors))).ljust(SECTOR_BYTES, b"\xff")
    table = pack_uint32(*sectors.table).ljust(SECTOR_BYTES * table_sectors, b"\xff")
    return header + table + sectors.data[len(table) :]


def write_property_set(values, format_id="d5cdd505-2e9c-101b-9397-08002b2cf9ae"):
    """Return a UTF-16 property stream. The keys of `values` are property IDs, or names for its dictionary."""
    records = {1: pack_uint32(2, 1200)}
    names = []
    for property_id, (key, value) in enumerate(values.items(), 100):
        if isinstance(key, str):
            names.append(pack_uint32(property_id) + pack_utf16(key + "\0") + bytes(2 * ((len(key) + 1) % 2)))
        records[property_id if isinstance(key, str) else key] = pack_uint32(31) + pack_utf16(value + "\0")
    records[0] = pack_uint32(len(names)) + b"".join(names)
    table = body = b""
    for property_id, record in records.items():
        table += pack_uint32(property_id, 8 + 8 * len(records) + len(body))
        body += record
    header = struct.pack("<H22xI16sI", 0xFFFE, 1, UUID(format_id).bytes_le, 48)
    return header + pack_uint32(8 + len(table) + len(body), len(records)) + table + body


def write_block_file(streams):
    """Return the container of SolidWorks 2015 and later."""
    data = bytes(8)
    directory = b""
    for name, stream in streams.items():
        compressed = zlib.compress(stream, wbits=-15)
        data += bytes.fromhex("140006000800") + pack_uint32(
            0, zlib.crc32(stream), len(compressed), len(stream), len(name)
        )
        encoded_name = bytes((byte >> 4 | byte << 4) & 0xFF for byte in name.encode())
        data += encoded_name + compressed
        directory += encoded_name
    return data + directory


def write_master_storage(streams):
    """Return the container of recent NX versions."""
    header_bytes = 35
    directory = body = b""
    for name, stream in streams.items():
        path = f"/Root/{name}".encode()
        directory += pack_uint32(len(path)) + path + struct.pack("<2Q", header_bytes + len(body), len(stream))
        body += stream
    header = b"SPLMSSTR\x06" + bytes(8) + struct.pack("<Q", header_bytes + len(body)) + b"HEADER" + pack_uint32(0)
    return header + body + b"FOOTER" + pack_uint32(len(streams)) + directory + bytes(4)
