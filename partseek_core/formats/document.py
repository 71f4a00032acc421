"""The content of a file, in the form that every reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from partseek_core.geometry.mesh import Body, Mesh
from partseek_core.geometry.surfaces import Brep

if TYPE_CHECKING:  # a process that parses only models does not import OpenCV
    from partseek_core.drawings.sheet import Sheet
    from partseek_core.imaging.page import Page

type DocumentKind = Literal["model", "drawing"]


class Component(NamedTuple):
    """A node of an assembly's tree: one instance of a body, a part or a subassembly."""

    name: str
    transform: np.ndarray  # (4, 4), from its coordinates to its parent's; it maps column vectors, in millimetres
    body_index: int | None = None  # into `Document.bodies`
    children: tuple[Component, ...] = ()
    reference: str | None = None  # the file that defines it, as its parent's file names it


@dataclass(frozen=True)
class Document:
    """A model, which has a `mesh` or else a `missing_geometry_reason`, a drawing, or an image."""

    mesh: Mesh | None = None  # all instances of all bodies, in millimetres unless `is_unitless`
    bodies: tuple[Body, ...] = ()  # they are indexed separately if they have several instances in all
    brep: Brep | None = None  # the exact geometry of `mesh`
    components: tuple[Component, ...] = ()  # the top level of its tree, if the format has one
    is_unitless: bool = False
    sheets: tuple[Sheet, ...] = ()  # of a drawing: one for each page or layout
    pages: tuple[Page, ...] = ()  # of an image
    missing_references: tuple[str, ...] = ()  # other files that this one needs, as it names them
    name: str = ""  # of the first product in the file
    # Those of `part_number`, `material`, `description` and `revision` that are saved in the file.
    properties: Mapping[str, str] = field(default_factory=dict)
    preview_image: bytes | None = None  # the image that is saved in a file without geometry, as PNG
    missing_geometry_reason: str = ""  # the cause and the remedy, if a valid model file has no usable geometry
