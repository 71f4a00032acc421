"""The input of a reader whose format can refer to other files."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Source:
    """The content of a file, and of the referenced files that the caller has resolved. A parser opens no others."""

    data: bytes
    references: Mapping[str, Source] = field(default_factory=dict)  # by the name that `data` uses
