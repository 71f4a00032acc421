"""The queries that only the deep encoder can read: photos of a part, and words for what it looks like."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from partseek_core.features.appearance.images import prepare_photo
from partseek_core.imaging.object_photos import find_object_box
from partseek_core.utils.errors import InputError, prefix_errors
from partseek_query.crop_boxes import parse_crop_box
from partseek_query.schemas import QueryPhoto
from partseek_query.snapshot import Snapshot

type AppearanceQuery = PhotoQuery | DescriptionQuery

_WHOLE_IMAGE = (0, 0, 1, 1)
_INDEXING_REMEDY = "run `partseek index --encoder deep`"


class PhotoQuery:
    """Photos of one part, as names and uint8 `images`. `crops` has the text of each one's crop box, or is empty."""

    kind: ClassVar[Literal["photo"]] = "photo"

    def __init__(self, images: Sequence[tuple[str, np.ndarray]], crops: Sequence[str], snapshot: Snapshot) -> None:
        if not snapshot.has_appearance:
            raise InputError(
                f"{images[0][0]}: it is a photo or a shaded view of an object, and search by photo needs the deep "
                f"encoder; {_INDEXING_REMEDY} or, if it is a sketch, give --input-type sketch"
            )
        if crops and len(crops) != len(images):
            raise InputError(
                f"{len(crops)} crop boxes were given for {len(images)} photos; give a box or auto for each"
            )
        self._snapshot = snapshot
        self._images: list[np.ndarray] = []
        self.photos: list[QueryPhoto] = []
        for (name, pixels), crop in zip(images, crops or ["auto"] * len(images), strict=True):
            given_box = parse_crop_box(crop)
            box = given_box or find_object_box(pixels)
            with prefix_errors(name):
                self._images.append(prepare_photo(pixels, box))
                if not given_box:  # the detected box may cut off a faint part of the object
                    self._images.append(prepare_photo(pixels, _WHOLE_IMAGE)[:1])
            self.photos.append(QueryPhoto(name=name, crop=box))

    @cached_property
    def appearance(self) -> np.ndarray:
        """The int8 appearance vector."""
        return self._snapshot.encoders.appearance.encode_photos(self._images)


class DescriptionQuery:
    """Words for what a part looks like."""

    kind: ClassVar[Literal["description"]] = "description"

    def __init__(self, description: str, snapshot: Snapshot) -> None:
        if not snapshot.has_appearance:
            raise InputError(f"describe needs the deep encoder; {_INDEXING_REMEDY}, or search names with --text")
        if not any(character.isalnum() for character in description):
            raise InputError("describe has no words; say what the part looks like, as in 'bracket with slotted holes'")
        self._description = description
        self._snapshot = snapshot

    @cached_property
    def appearance(self) -> np.ndarray:
        """The int8 appearance vector."""
        return self._snapshot.encoders.appearance.encode_description(self._description)
