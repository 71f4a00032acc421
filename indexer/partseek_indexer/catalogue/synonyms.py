"""The file of `--synonyms`, which is stored with the snapshot."""

import pyarrow as pa

from partseek_core.storage.catalogue import read_table, write_table
from partseek_core.storage.layout import BundleKind
from partseek_core.storage.manifest import Bundle, Manifest
from partseek_core.text.synonyms import SYNONYMS_ARTEFACT, SYNONYMS_FILENAME, parse_synonym_rules
from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files.text import read_text
from partseek_indexer.context import RunContext
from partseek_indexer.settings import IndexSettings


def read_synonym_lines(settings: IndexSettings) -> list[str] | None:
    """Return the validated lines of the file `settings.synonyms`, or None to keep the stored ones."""
    if settings.synonyms is None:
        return None
    lines = read_text(settings.synonyms, encoding=settings.encoding).splitlines() if settings.synonyms else []
    parse_synonym_rules(lines, settings.synonyms)
    return lines


def write_synonyms(context: RunContext, lines: list[str] | None, parent: Manifest | None) -> dict[str, Bundle]:
    """Return the artefact with `lines`, which is the parent's if they are None or unchanged, unless it is empty."""
    stored = parent.artefacts.get(SYNONYMS_ARTEFACT) if parent else None
    is_intact = stored is not None and not context.store.find_corruption(stored)
    if stored and not is_intact and lines is None:
        raise InputError(
            f"the synonyms in {context.store.url} are corrupt; give --synonyms with --rebuild, using '' for none"
        )
    if stored and is_intact and lines in (None, read_table(context.store, stored)["line"].to_pylist()):
        return {SYNONYMS_ARTEFACT: stored}
    if not lines:
        return {}
    directory = context.lease.allocate_name(BundleKind.ARTEFACT)
    return {SYNONYMS_ARTEFACT: write_table(context.store, directory, pa.table({"line": lines}), SYNONYMS_FILENAME)}
