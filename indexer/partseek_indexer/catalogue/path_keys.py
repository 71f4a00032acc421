"""Normalised forms under which the paths in a table are compared with the paths in a vault."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from posixpath import normpath

from partseek_core.formats.registry import NATIVE_SUFFIXES, get_suffix, list_suffixes

# By default, Creo exports foot.prt as foot_prt.stp.
_CREO_STEM_ENDINGS = ("_prt", "_asm")
# The drawings of SolidWorks, Inventor, CATIA, Creo and Solid Edge. A row for one describes the PDF exported from it.
NATIVE_DRAWING_SUFFIXES = frozenset((".slddrw", ".idw", ".catdrawing", ".drw", ".dft"))


@cache
def list_cad_suffixes() -> frozenset[str]:
    """Return the suffixes of readable model files and of native CAD files, each with its dot."""
    return frozenset((*list_suffixes("model"), *NATIVE_SUFFIXES))


def has_cad_suffix(path: str) -> bool:
    """Return whether `path` ends in one of `list_cad_suffixes`, or in a Creo version after one."""
    return get_suffix(path) in list_cad_suffixes()


def normalise_path(path: str) -> str:
    """Return `path` case-folded and in Unicode NFC, with forward slashes and without `.` or `..` segments."""
    return normpath(unicodedata.normalize("NFC", path).casefold().replace("\\", "/"))


def split_paths(paths: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the stems and the CAD suffixes of the normalised `paths`.

    A stem includes the directories. The suffix is "" if it is not a CAD suffix, and omits a Creo version number.
    A native drawing has the stem of its PDF file, which includes ".pdf".
    """
    cad_suffixes = {suffix[1:]: suffix for suffix in list_cad_suffixes()}
    stems = []
    suffixes = []
    for path in map(normalise_path, paths):
        stem, _, extension = path.rpartition(".")
        if extension.isdigit() and has_cad_suffix(path):
            stem, _, extension = stem.rpartition(".")
        suffix = cad_suffixes.get(extension, "") if stem else ""
        if stem and f".{extension}" in NATIVE_DRAWING_SUFFIXES:
            stem, suffix = f"{stem}.pdf", f".{extension}"
        stems.append(stem if suffix else path)
        suffixes.append(suffix)
    return stems, suffixes


class FileIndex:
    """The files of the vaults, by stem and by the trailing segments of the stem. A file is an index into `paths`."""

    def __init__(self, paths: list[str]) -> None:
        self.paths = paths
        self.stems, self.suffixes = split_paths(paths)
        self.files_by_stem: dict[str, list[int]] = {}
        self._files_by_tail: dict[int, dict[str, list[int]]] = {}  # by the number of directories in the tail
        for file, stem in enumerate(self.stems):
            self.files_by_stem.setdefault(stem, []).append(file)
            if stem.endswith(_CREO_STEM_ENDINGS):
                self.files_by_stem.setdefault(stem.rpartition("_")[0], []).append(file)

    def find_by_tail(self, tail: str) -> list[int]:
        """Return the files whose stem is `tail` preceded by at least one directory."""
        depth = tail.count("/")
        if depth not in self._files_by_tail:
            files_by_tail = self._files_by_tail[depth] = {}
            for stem, files in self.files_by_stem.items():
                segments = stem.rsplit("/", depth + 1)
                if len(segments) > depth + 1:
                    files_by_tail.setdefault(stem[len(segments[0]) + 1 :], []).extend(files)
        return self._files_by_tail[depth].get(tail, [])

    def get_creo_suffix(self, file: int) -> str | None:
        """Return `.prt` or `.asm` if `file` has the name that Creo gives to an export of such a file."""
        stem = self.stems[file]
        return "." + stem.rpartition("_")[2] if stem.endswith(_CREO_STEM_ENDINGS) else None
