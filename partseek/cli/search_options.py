"""The options of the commands that query a store or a service."""

from typing import Annotated

import typer

import partseek
from partseek.cli.config import STORE_HELP

FILES_ARGUMENT = typer.Argument(
    metavar="FILE", help="One to three sketches or photos, a drawing, or a 3D model.", show_default=False
)
METHODS_HELP = "The ranking method: default, annoy, manifold, ensemble, bof, lle, cv-lle or anc-lle."

OptionalStoreOption = Annotated[str | None, typer.Option("--store", metavar="URL", help=STORE_HELP)]
ServerOption = Annotated[
    str | None,
    typer.Option(
        "--server", metavar="URL", help="Query this service instead of a store, with the token in PARTSEEK_TOKEN."
    ),
]
UnitOption = Annotated[str, typer.Option(help="The length unit of a model whose format has none: mm, cm, m or in.")]
ToleranceOption = Annotated[
    float, typer.Option("--tolerance-mm", metavar="N", help="The largest deviation between parts that are the same.")
]
UNVERIFIED_NOTE = "Unverified: the store has only previews of its parts. Run `partseek index` to add their geometry."


def open_index(store: str | None, server: str | None, snapshot: int | None) -> partseek.Index:
    """Connect to `server` if it is given, and otherwise open `snapshot` of `store`."""
    if server and snapshot:
        raise partseek.InputError(
            "--snapshot cannot be used with --server, which serves the live snapshot; use --store"
        )
    if server:
        return partseek.connect(server)
    if store:
        return partseek.open(store, snapshot)
    raise partseek.InputError("nothing to search; give --store or --server")
