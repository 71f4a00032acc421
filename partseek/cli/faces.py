"""The command `partseek faces`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from partseek.cli.config import JsonOption, SnapshotOption
from partseek.cli.output import print_json, print_stderr, print_stdout, print_table
from partseek.cli.search_options import OptionalStoreOption, ServerOption, open_index

if TYPE_CHECKING:
    from partseek_query.schemas import Face, Hole


def list_faces(
    path: Annotated[str, typer.Argument(metavar="PATH", help="The path or ID of an indexed part.", show_default=False)],
    store: OptionalStoreOption = None,
    server: ServerOption = None,
    snapshot: SnapshotOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the faces and holes of a part, with the IDs that `search --face-ids` and `--hole-ids` accept."""
    listing = open_index(store, server, snapshot).faces(path)
    if as_json:
        print_json(listing.model_dump())
        return
    print_table([">Face", "Type", "Size", ">Area (mm2)", "Centre", "Axis"], map(_format_face, listing.faces))
    if len(listing.faces) < listing.face_count:
        print_stderr(f"These are the largest {len(listing.faces):,} of {listing.face_count:,} faces.")
    if listing.holes:
        print_stdout()
        print_table([">Hole", ">Diameter", ">Depth", "Type", "Position", "Axis"], map(_format_hole, listing.holes))


def _format_face(face: Face) -> list[object]:
    size = ""
    if face.radius is not None:
        size = f"R{round(face.radius, 3):g}"
    elif face.angle is not None:
        size = f"{face.angle:g} degrees"
    face_type = f"concave {face.type}" if face.concave else face.type
    return [face.id, face_type, size, f"{face.area:.2f}", _format_vector(face.centre), _format_vector(face.axis or ())]


def _format_hole(hole: Hole) -> list[object]:
    properties = ["through" if hole.through else "blind"]
    if hole.counterbore_diameter:
        properties.append(f"counterbore {hole.counterbore_diameter:g} x {hole.counterbore_depth:g}")
    if hole.countersink_diameter:
        properties.append(f"countersink {hole.countersink_diameter:g}")
    sizes = [f"{hole.diameter:g}", f"{hole.depth:g}"]
    return [hole.id, *sizes, ", ".join(properties), _format_vector(hole.position), _format_vector(hole.axis)]


def _format_vector(vector: Sequence[float]) -> str:
    return ", ".join(f"{round(component, 3) + 0.0:g}" for component in vector)
