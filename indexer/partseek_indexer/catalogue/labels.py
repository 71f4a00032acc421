"""Reading a table of class labels and joining it to the files of the vaults."""

import pyarrow as pa

from partseek_core.utils.errors import InputError
from partseek_core.utils.table_files import LINE_COLUMN, get_column, read_table
from partseek_indexer.catalogue.table_join import join_table

_PATH_KEYS = ("path", "file", "filename", "file_name")
_CLASS_KEYS = ("class", "label", "category", "family")


def read_labels(url: str, *, encoding: str | None = None, data: bytes | None = None) -> dict[str, str]:
    """Return the class of each path in the table at `url`, whose content is `data` if that is given.

    Class names that differ only in letter case are one class, which keeps its first spelling.
    """
    table = read_table(url, [_PATH_KEYS, _CLASS_KEYS], encoding=encoding, data=data)
    columns = [get_column(table, keys).to_pylist() for keys in ([LINE_COLUMN], _PATH_KEYS, _CLASS_KEYS)]
    labels: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for line, path, class_name in zip(*columns, strict=True):
        if path and class_name:
            label = spellings.setdefault(class_name.casefold(), class_name)
            if labels.setdefault(path, label) != label:
                raise InputError(f"{url}, line {line}: {path} is both {labels[path]!r} and {label!r}; keep one class")
    if not labels:
        raise InputError(f"{url} labels no file; add rows with a path and a class")
    return labels


def join_labels(
    paths: pa.ChunkedArray, labels: dict[str, str], url: str, vaults: dict[str, str]
) -> tuple[pa.Array, list[str]]:
    """Return the label, or null, of each of the files `paths`, and notes on the `labels` that were not joined.

    `url` names the table in messages, and `vaults` maps each path prefix to the URL of its vault.
    """
    table = pa.table({"path": pa.array(labels, pa.string()), "label": pa.array(labels.values(), pa.string())})
    joined = join_table(paths, table, url, vaults)
    return joined.rows["label"].combine_chunks(), joined.notes
