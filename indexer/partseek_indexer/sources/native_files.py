"""Removal of the backup copies and superseded versions that CAD systems save beside their files."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from partseek_core.utils.tables import replace_column

# Inventor's backup directory, and the prefixes of SolidWorks' backup and recovery files in several languages.
_BACKUP_REGEX = (
    r"(?i)(?:^|/)(?:OldVersions/[^/]*|(?:(?:Backup|AutoRecover)(?: \(\d+\))? of|Sicherung(?:skopie)?(?: \(\d+\))? von|"
    r"Copie de sauvegarde(?: \(\d+\))? de|Copia de seguridad(?: \(\d+\))? de|Backup(?: \(\d+\))? di) [^/]*)$"
)
_NUMBERED_REGEX = r"(?i)\.(prt|asm)\.\d+$"
_CREO_NAME = re.compile(r"(?is)(?P<stem>.*\.(?:prt|asm))\.(?P<version>\d+)")


def split_creo_version(path: str) -> tuple[str, int]:
    """Return `path` without a Creo version number, and that number. It is 0 if there is none."""
    match = _CREO_NAME.fullmatch(path)
    return (match["stem"], int(match["version"])) if match else (path, 0)


def add_unversioned_aliases(files: pa.Table) -> pa.Table:
    """Return the listing `files` with `bracket.prt` as an alias of `bracket.prt.3`, so that restrictions match it."""
    is_numbered = pc.match_substring_regex(files["path"], _NUMBERED_REGEX)
    numbered = files.filter(is_numbered)
    if len(numbered) == 0:
        return files
    rows = [
        sorted({*(aliases or ()), *(split_creo_version(name)[0] for name in (path, *(aliases or ())))})
        for path, aliases in zip(numbered["path"].to_pylist(), numbered["aliases"].to_pylist(), strict=True)
    ]
    numbered = replace_column(numbered, "aliases", pa.chunked_array([rows], numbered["aliases"].type))
    return pa.concat_tables([files.filter(pc.invert(is_numbered)), numbered])


def remove_backups(files: pa.Table, native_formats: Collection[str]) -> tuple[pa.Table, int]:
    """Return the listing `files` without the outdated copies of files in `native_formats`, and their number."""
    is_native = pc.is_in(files["format"], pa.array(native_formats, pa.string())).to_numpy()
    if not is_native.any():
        return files, 0
    is_outdated = is_native & pc.match_substring_regex(files["path"], _BACKUP_REGEX).to_numpy()

    numbered = np.flatnonzero(is_native & pc.match_substring_regex(files["path"], _NUMBERED_REGEX).to_numpy())
    versions = [split_creo_version(path.casefold()) for path in files["path"].take(numbered).to_pylist()]
    latest_versions = dict(sorted(versions))
    is_outdated[numbered] |= np.array([version < latest_versions[stem] for stem, version in versions], bool)
    return files.filter(~is_outdated), int(np.count_nonzero(is_outdated))
