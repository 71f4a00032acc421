"""Writers of minimal native CAD files. A body is a list of triangle strips, each (n, 3) in millimetres."""

import struct
import zlib
from io import BytesIO
from pathlib import PureWindowsPath
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_ZSTANDARD, ZipFile

import numpy as np

from tests.support.native_containers import (
    compress_chunks,
    create_image,
    pack_uint32,
    pack_utf16,
    write_block_file,
    write_compound_file,
    write_property_set,
)


def create_box(size=(10, 20, 30), origin=(0, 0, 0)):
    """Return the six faces of a box as strips that are wound outwards."""
    square = np.array([[0, 0, 1], [1, 0, 1], [0, 1, 1], [1, 1, 1]])
    faces = (square, square[:, [1, 0, 2]] * [1, 1, 0])
    return [np.roll(face, axis, axis=1) * np.array(size, float) + origin for face in faces for axis in range(3)]


def list_triangles(strip):
    return [(index + index % 2, index + 1 - index % 2, index + 2) for index in range(len(strip) - 2)]


def pack_display_face(strips, *, header_bytes=8):
    """Return a SolidWorks face. With `header_bytes=0` it is the table of a cosmetic thread."""
    points = np.concatenate(strips) / 1000
    header = pack_uint32(len(points) - 2 * len(strips), len(strips)).ljust(header_bytes, b"\0")[:header_bytes]
    tables = pack_uint32(4, 8, 2, len(strips), *map(len, strips), 12, 100, 2, len(points))
    return header + tables + points.astype("<f4").tobytes()


def pack_display_body(body, *, declared_count=None, header_bytes=8):
    faces = [pack_display_face([strip], header_bytes=header_bytes) for strip in body]
    declaration = b"\xff\xff\x01\0\x14\0uoTempFaceTessData_c"
    return struct.pack("<2H", 0x8035, declared_count or len(body)) + declaration + b"\x37\x80".join(faces)


def pack_mfc_string(text):
    return b"\xff\xfe\xff" + bytes([len(text)]) + text.encode("utf-16-le")


def pack_embedded_part(path, body, configuration="Default", stamps=(0, 0)):
    name = PureWindowsPath(path).stem
    strings = pack_mfc_string(f"{name}-1@root") + pack_mfc_string(configuration) + pack_uint32(0, *stamps)
    return strings + pack_mfc_string(name) + pack_mfc_string(path) + pack_display_body(body)


def write_solidworks_part(display_lists, properties=(), *, is_ole=False, configuration="Default", extra_streams=()):
    features = (
        '<swSolidWorks xmlns="urn:sw"><swFile id="1" swPath="C:\\cad\\bracket.SLDPRT"/>'
        f'<swConfiguration swID="2" swName="{configuration}" swMostRecentConfiguration="YES"/></swSolidWorks>'
    )
    streams = {"Contents/CMgr": b"0", "PreviewPNG": create_image(), **dict(extra_streams)}
    compressed = {"Contents/DisplayLists": display_lists, "swXmlContents/Features": features.encode()}
    if is_ole:
        streams |= {f"{name}__ZLB": bytes(16) + compress_chunks(data) for name, data in compressed.items()}
        return write_compound_file(streams | {"Config-2-Properties": write_property_set(dict(properties))})
    streams["docProps/Config-2-Properties.xml"] = pack_xml_properties(properties)
    return write_block_file(streams | compressed)


def pack_xml_properties(properties):
    elements = (
        f"<property name={quoteattr(name)}><lpstr>{escape(value)}</lpstr></property>"
        for name, value in dict(properties).items()
    )
    return f"<Properties>{''.join(elements)}</Properties>".encode()


def write_solidworks_assembly(models, display_lists=b""):
    """`models` maps paths, the root's first, to instances: (path, (4, 4) transform in millimetres, attributes).

    The modification stamp of each is 7, and its creation time is 1000 plus its index.
    """
    paths = list(dict.fromkeys([*models, *(path for instances in models.values() for path, _, _ in instances)]))
    xml = '<swSolidWorks xmlns="urn:sw"><swConfiguration swMostRecentConfiguration="YES" swModelRef="0"/>'
    for index, path in enumerate(paths):
        document_type = "ASSEMBLY" if path.endswith("SLDASM") else "PART"
        xml += f'<swFile id="f{index}" swDocType="{document_type}" swCreationTime="{1000 + index}" swPath="{path}"/>'
        xml += f'<swModel id="{index}" swFileRef="f{index}" swConfigurationName="Default" swLastModifiedStamp="7">'
        for child, transform, attributes in models.get(path, ()):
            matrix = transform.T.copy()
            matrix[3, :3] /= 1000
            text = " ".join(map(str, matrix.ravel()))
            xml += f'<swReference swModelRef="{paths.index(child)}" swTransform="{text}" {attributes}/>'
        xml += "</swModel>"
    tree = xml.replace("<swConfiguration ", '<swConfiguration swName="Default" ') + "</swSolidWorks>"
    return write_block_file(
        {
            "PreviewPNG": create_image(),
            "Contents/DisplayLists": display_lists,
            "swXmlContents/COMPINSTANCETREE": tree.encode(),
        }
    )


def write_inventor_file(
    bodies=(), properties=(), paths=(), *, version=8, trailer=b"\0", compress=zlib.compress, omitted_count=0
):
    """`properties` are by design tracking ID. The first `omitted_count` faces have no facets."""

    def pack_list(array, dtype):
        return b"\x02\0\0\x30" + pack_uint32(len(array), len(array), 0) + np.asarray(array, dtype).tobytes()

    padding = bytes(8 if version == 7 else 0)
    records = []
    face_count = 0
    for body in bodies:
        faces = range(face_count, face_count + len(body))
        face_count += len(body)
        records.append((1, struct.pack("<8xH16x", 0x1000) + padding + pack_list(faces, "<u4")))
        for face, strip in zip(faces, body, strict=True):
            points = np.pad(strip / 10, [(0, 0), (0, int(version == 7))])
            lists = pack_list(points, "<f4") + pack_list(np.ravel(list_triangles(strip)), "<u4")
            if face >= omitted_count:
                records.append((0, padding + struct.pack("<18xI4x", face) + lists))
    types = ("f3d39ad77547afda0ca83a8b8b4c69c0", "cfac9ea7d11181c26000a38ab46bceb0")
    tables = bytes(14) + pack_uint32(len(records) + 1, 9, *(len(payload) | 1 << 31 for _, payload in records), 0)
    tables += bytes(16) + pack_uint32(2) + b"".join(bytes.fromhex(guid) + bytes(12) for guid in types) + bytes(4)
    bulk = b"".join(pack_uint32(index) + payload + pack_uint32(len(payload)) + trailer for index, payload in records)
    header = pack_uint32(3) + b"RSe" + struct.pack("<H16x", version) + pack_utf16("PmGraphicsSegment") + bytes(37)
    return write_compound_file(
        {
            "RSeStorage/Mabc": header + compress(tables),
            "RSeStorage/Babc": bytes(18) + compress(bulk),
            "\x05Tracking": write_property_set(dict(properties), "32853f0f-3444-11d1-9e93-0060b03c1ca6"),
            "\x05Summary": bytes(7) + create_image(),
            "UFRxDoc": bytes(3) + b"".join(map(pack_utf16, paths)),
        }
    )


def write_solid_edge_file(body=(), properties=()):
    streams = {
        "\x05Project": write_property_set(dict(properties)),
        "\x05Extended": bytes(7) + create_image("DIB", (8, 8)),
    }
    if body:
        separator = np.full((1, 3), 1.7e308)
        points = np.concatenate([part for strip in body for part in (strip / 1000, separator)][:-1])
        face = b"\x02\0\x03\x02" + pack_uint32(points.nbytes + 12, len(points), len(body) - 1, 0) + points.tobytes()
        streams["Display/Cache0"] = write_compound_file({"L0-T1": compress_chunks(face)})
    return write_compound_file(streams)


def pack_catia_mesh(body, *, omitted_count=0):
    """Return a mesh whose faces are strips, fans and separate triangles in turn. Each strip has four vertices."""

    def pack_count(count):
        return bytes([count]) if count < 0xFF else b"\xff" + pack_uint32(count)

    vertices = np.concatenate(body)
    codes = [0]
    for is_equal in vertices[1:] == vertices[:-1]:
        codes.append(1 if is_equal.all() else 2 if is_equal[:2].all() else 3 if is_equal[0] else 0)
    values = np.concatenate([vertex[(0, 3, 2, 1)[code] :] for vertex, code in zip(vertices, codes, strict=True)])
    data = (
        b"\xff\xff\x02\0\x01"
        + pack_count(len(vertices))
        + bytes(5)
        + bytes((np.reshape(codes, (-1, 4)) @ [1, 4, 16, 64]).tolist())
    )
    data += pack_count(len(values)) + values.astype("<f4").tobytes() + b"\x01\x41 normals"
    packets = [
        (b"\x01\x4a\x01\xff" + pack_uint32(4) + bytes(12) + b"\x04", [0, 1, 2, 3]),
        (b"\x01\x44\x01\xff" + pack_uint32(4) + b"\x04", [0, 1, 3, 2]),
        (b"\x01\x41\x02\xff" + pack_uint32(6), [0, 1, 2, 2, 1, 3]),
    ]
    for face in range(len(body) - omitted_count):
        header, corners = packets[face % 3]
        data += header + (np.array(corners) + 4 * face).astype("u1" if len(vertices) < 256 else ">u2").tobytes()
    return data


def write_catia_part(stream):
    def pack_container(body, directory):
        return b"V5_CFV2\0" + struct.pack(">2I", 16 + len(body), len(directory)) + body + directory

    half = len(stream) // 2  # the two extents are stored in reverse order
    extents = struct.pack(">2I12x2I12x", 16 + len(stream) - half, half, 16, len(stream) - half)
    directory = "MainDataStream".encode("utf-16-le") + bytes(3) + struct.pack(">12xI64xI", len(stream), 2) + extents
    return pack_container(pack_container(stream[half:] + stream[:half], directory) + create_image("JPEG"), b"directory")


def write_creo_file(kind="PART"):
    return (
        f"#UGC:2 {kind} 1\n#-END_OF_UGC_HEADER\n".encode()
        + b"#NeuPrtSld\n\xe3PTC_MASTER_MATERIAL\0\xe2\x33STEEL\0#THMB_IMG_MAIN\n"
        + create_image("JPEG")
    )


def write_fusion_archive():
    output = BytesIO()
    with ZipFile(output, "w", ZIP_ZSTANDARD) as archive:
        archive.writestr("FusionAssetName[Active]/Previews/small.png", create_image())
    return output.getvalue()


def create_rhino_mesh(body):
    import rhino3dm

    mesh = rhino3dm.Mesh()
    for strip in body:
        first, second, third, fourth = (mesh.Vertices.Add(*point) for point in strip.tolist())
        mesh.Faces.AddFace(first, second, fourth, third)
    return mesh


def create_rhino_model(body=(), unit="Millimeters"):
    import rhino3dm

    model = rhino3dm.File3dm()
    model.Settings.ModelUnitSystem = getattr(rhino3dm.UnitSystem, unit)
    if body:
        model.Objects.AddMesh(create_rhino_mesh(body))
    return model
