"""The subcommands. Each is imported and built on first use, so that a command does not pay for the others."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

# "MODULE:NAME" in this package, of a function or of a `typer.Typer` that has subcommands.
_COMMANDS = {
    "demo": "demo:run_demo",
    "index": "index:index_vaults",
    "search": "search:search_parts",
    "part": "part:show_part",
    "classify": "browse:classify_files",
    "classes": "browse:list_classes",
    "fields": "browse:list_fields",
    "faces": "faces:list_faces",
    "duplicates": "duplicates:find_duplicates",
    "standardize": "standardize:standardize_parts",
    "check": "duplicates:check_model",
    "compare": "compare:compare_parts",
    "serve": "serve:serve",
    "token": "serve:token",
    "evaluate": "evaluate:evaluate_store",
    "report": "index:show_report",
    "submit": "jobs:submit_job",
    "snapshots": "snapshots:app",
    "jobs": "jobs:app",
}


class RootGroup(TyperGroup):
    """The command `partseek`."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.commands = _LazyCommands(_COMMANDS)


class _LazyCommands(UserDict[str, Any]):
    """Replaces an entry of `_COMMANDS` by its command when it is read."""

    def __getitem__(self, name: str) -> Any:
        if isinstance(self.data[name], str):
            self.data[name] = _build_command(name, resolve_name(f"{__package__}.{self.data[name]}"))
        return self.data[name]


def _build_command(name: str, definition: Any) -> Any:
    parent = typer.Typer()
    if isinstance(definition, typer.Typer):
        parent.add_typer(definition, name=name)
    else:
        parent.command(name)(definition)
    return typer.main.get_group(parent).commands[name]
