"""Options that many commands share."""

from typing import Annotated

import typer

STORE_HELP = "The store: a directory or an s3:// prefix."

StoreOption = Annotated[str, typer.Option("--store", metavar="URL", help=STORE_HELP, show_default=False)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SnapshotOption = Annotated[int | None, typer.Option(min=1, help="The snapshot number (default: the live snapshot).")]
