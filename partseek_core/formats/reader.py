"""The extension point for file formats."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any

from partseek_core.formats.document import Document, DocumentKind
from partseek_core.formats.source import Source
from partseek_core.utils.errors import InputError, wrap_parser_errors
from partseek_core.utils.limits import MAX_FILE_BYTES, check_file_size
from partseek_core.utils.sandbox import SandboxProcess


@dataclass(frozen=True)
class Reader:
    """Describes one file format, and reads its files."""

    name: str  # part IDs depend on it
    suffixes: tuple[str, ...]  # in lower case
    # "MODULE:FUNCTION" in this package. It is imported on first use, and maps the file's bytes to a `Document`, or to
    # the `Page` of a one-page drawing.
    parser: str
    # For a format that can refer to other files: "MODULE:FUNCTION" that maps the file's bytes to their names. The
    # parser then takes a `Source` instead of bytes.
    reference_scanner: str | None = None
    kind: DocumentKind = "model"
    version: int = 1  # incrementing it makes the indexer read and extract every file of the format again
    is_unitless: bool = False  # whether the format has no length unit
    is_sandboxed: bool = True  # False only for a parser that cannot hang or crash
    max_bytes: int = MAX_FILE_BYTES
    # The approximate cost of indexing a file on one core, which the indexer uses to schedule its work.
    seconds_per_file: float = 0.04
    seconds_per_megabyte: float = 0.0625

    def read(self, data: bytes, sandbox: SandboxProcess, references: Mapping[str, Source] | None = None) -> Document:
        """Parse the content of a file, in `sandbox` if the format requires it. Raise `InputError` if it is invalid.

        `references` holds the resolved files among those that `list_references` names.
        """
        return self.run(Reader.parse, data, sandbox, references)

    def run[Result](
        self, function: Callable[..., Result], data: bytes, sandbox: SandboxProcess, *arguments: Any
    ) -> Result:
        """Return `function(self, data, *arguments)`, computed in `sandbox` if the format requires it."""
        check_file_size(len(data), self.max_bytes)
        return sandbox.run(function, self, data, *arguments) if self.is_sandboxed else function(self, data, *arguments)

    def parse(self, data: bytes, references: Mapping[str, Source] | None = None) -> Document:
        """Parse the content of a trusted file in this process."""
        if not data:
            raise InputError("the file is empty; export it again")
        with wrap_parser_errors(self.name):
            content = _load_function(self.parser)(Source(data, references or {}) if self.reference_scanner else data)
        document = content if isinstance(content, Document) else Document(pages=(content,))
        return replace(document, is_unitless=True) if self.is_unitless else document

    def list_references(self, data: bytes) -> list[str]:
        """Return the names of the model files that a file refers to. Call it in a sandbox for an untrusted file."""
        if self.reference_scanner is None:
            return []
        with wrap_parser_errors(self.name):
            return _load_function(self.reference_scanner)(data)


def _load_function(name: str) -> Callable[..., Any]:
    return resolve_name(f"{__package__}.{name}")
