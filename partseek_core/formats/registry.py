"""The registry of readers."""

from functools import partial
from os.path import splitext

from partseek_core.formats.document import DocumentKind
from partseek_core.formats.reader import Reader

_create_scene_reader = partial(Reader, seconds_per_megabyte=1.0)
# `--converter` reads these formats as version 1, so their files are read again when it is added or removed.
_create_native_reader = partial(Reader, version=2)
_create_native_scene_reader = partial(_create_native_reader, seconds_per_megabyte=1.0)
_create_drawing_reader = partial(Reader, kind="drawing", max_bytes=32 * 2**20)

READERS: dict[str, Reader] = {
    reader.name: reader
    for reader in (
        Reader("stl", (".stl",), "meshes.stl:read_stl", is_unitless=True),
        Reader("off", (".off",), "meshes.off:read_off", is_unitless=True),
        Reader("obj", (".obj",), "meshes.obj:read_obj", is_unitless=True),
        Reader("ply", (".ply",), "meshes.ply:read_ply", is_unitless=True),
        _create_scene_reader("3mf", (".3mf",), "meshes.threemf:read_3mf"),
        _create_scene_reader("glb", (".glb",), "meshes.gltf:read_gltf", "meshes.gltf_asset:list_buffer_references"),
        _create_scene_reader("gltf", (".gltf",), "meshes.gltf:read_gltf", "meshes.gltf_asset:list_buffer_references"),
        _create_scene_reader(
            "step", (".step", ".stp"), "brep.step:read_step", "brep.step_references:list_step_references"
        ),
        _create_scene_reader(
            "stpz", (".stpz",), "brep.step:read_compressed_step", "brep.step_references:list_compressed_step_references"
        ),
        _create_scene_reader("iges", (".iges", ".igs"), "brep.iges:read_iges"),
        _create_native_scene_reader(
            "fcstd", (".fcstd",), "brep.fcstd:read_fcstd", "brep.fcstd_archive:list_fcstd_references"
        ),
        _create_native_reader("sldprt", (".sldprt",), "native.solidworks.part:read_part"),
        _create_native_reader(
            "sldasm",
            (".sldasm",),
            "native.solidworks.assembly:read_assembly",
            "native.solidworks.assembly:list_assembly_references",
        ),
        _create_native_reader("ipt", (".ipt",), "native.inventor:read_part"),
        _create_native_reader(
            "iam", (".iam",), "native.inventor:read_assembly", "native.inventor:list_assembly_references"
        ),
        _create_native_reader("par", (".par",), "native.solid_edge:read_part"),
        _create_native_reader("psm", (".psm",), "native.solid_edge:read_part"),
        _create_native_reader("catpart", (".catpart",), "native.catia:read_part"),
        _create_native_reader("prt", (".prt",), "native.shared_suffixes:read_prt"),
        _create_native_reader("asm", (".asm",), "native.shared_suffixes:read_asm"),
        _create_native_reader("f3d", (".f3d",), "native.fusion:read_archive"),
        _create_native_scene_reader("3dm", (".3dm",), "native.rhino:read_model"),
        _create_native_scene_reader("jt", (".jt",), "native.jt.model:read_model", "native.jt.model:list_references"),
        _create_drawing_reader("dxf", (".dxf",), "autocad.dxf:read_dxf", max_bytes=64 * 2**20),
        _create_drawing_reader("dwg", (".dwg",), "autocad.dwg:read_dwg"),
        _create_drawing_reader("svg", (".svg",), "svg.reader:read_svg"),
        _create_drawing_reader("pdf", (".pdf",), "pdf:read_pdf"),
        _create_drawing_reader("heic", (".heic", ".heif"), "heic:read_heic_page"),
        Reader(
            "image",
            (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".gif"),
            "raster_image:read_image_page",
            kind="drawing",
            is_sandboxed=False,
        ),
    )
}
_READERS_BY_SUFFIX = {suffix: reader for reader in READERS.values() for suffix in reader.suffixes}

# The proprietary CAD formats that are read through `--converter`.
NATIVE_SUFFIXES = {
    *(".sldprt", ".sldasm", ".catpart", ".catproduct", ".ipt", ".iam", ".prt", ".asm", ".par", ".psm"),
    *(".x_t", ".x_b", ".sat", ".jt", ".fcstd", ".f3d", ".3dm"),
}


def get_suffix(filename: str) -> str:
    """Return the suffix of `filename` in lower case, ignoring a Creo version number as in `bracket.prt.3`."""
    stem, suffix = splitext(filename.lower())  # noqa: PTH122 - this runs once for each of millions of files
    return stem[-4:] if suffix[1:].isdigit() and stem.endswith((".prt", ".asm")) else suffix


def find_reader(filename: str) -> Reader | None:
    """Return the reader for the suffix of `filename`, if there is one."""
    return _READERS_BY_SUFFIX.get(get_suffix(filename))


def list_suffixes(kind: DocumentKind) -> list[str]:
    """Return the suffixes of all formats of one kind."""
    return [suffix for suffix, reader in _READERS_BY_SUFFIX.items() if reader.kind == kind]
