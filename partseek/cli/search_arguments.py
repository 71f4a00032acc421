"""The arguments of `partseek search`, each of which is either a file or words."""

import re
from collections.abc import Sequence
from pathlib import Path

from partseek_core.text.tokens import split_path

_PATH_START = re.compile(r"[.~]*[\\/]|[A-Za-z]:[\\/]")
_MIN_SUFFIX_LENGTH = len(".jt")  # a shorter one is usually a revision, as in "1234.B"


def split_arguments(arguments: Sequence[Path]) -> tuple[list[Path], str]:
    """Return those of `arguments` that are files or are written like one, and the others joined as words."""
    files = [argument for argument in arguments if _is_file_argument(argument)]
    return files, " ".join(argument.as_posix() for argument in arguments if argument not in files)


def _is_file_argument(argument: Path) -> bool:
    """A misspelt file name must cause an error, not a search for its words."""
    _, _, suffix = split_path(argument.name)
    is_in_directory = len(argument.parts) > 1 and argument.parent.is_dir()
    return (
        argument.is_file()
        or is_in_directory
        or len(suffix) >= _MIN_SUFFIX_LENGTH
        or bool(_PATH_START.match(str(argument)))
    )
