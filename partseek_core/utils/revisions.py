"""The sort order of revisions."""

import re


def compute_revision_key(revision: str | None) -> list[tuple[bool, int, str]]:
    """Return a sort key under which None < 2 < 10 < A < A.1 < B < Z < AA.

    Numbers compare by value and letters as spreadsheet columns do. A leading "rev" or "revision" is ignored.
    """
    text = re.sub(r"^rev(ision)?", "", (revision or "").casefold())
    key = []
    for token in re.findall(r"[0-9]+|[^\W\d_]+", text):
        significant = token.lstrip("0")
        key.append((not token.isdigit(), len(significant), significant))
    return key
