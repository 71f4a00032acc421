from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image, TiffImagePlugin

from partseek_core.formats.raster_image import iter_further_pages, read_image_page
from partseek_core.utils.errors import InputError, TooLargeError
from tests.support.helpers import encode_image
from tests.support.sketch_points import compute_similarity, read_sketch


def encode_tiff(*frames):
    """Return a TIFF file of `frames`, each an image and its NewSubfileType."""
    file = BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as writer:
        for image, subfile_type in frames:
            image.save(writer, "TIFF", tiffinfo={ExifTags.Base.NewSubfileType: subfile_type})
            writer.newFrame()
    return file.getvalue()


def test_further_tiff_pages_exclude_thumbnails():
    data = encode_tiff(
        (Image.new("L", (80, 60)), 0),
        (Image.new("L", (8, 6)), 1),
        (Image.new("1", (50, 70)), 2),
        (Image.new("RGB", (30, 20)), 0),
    )

    assert [page.pixels.shape for page in iter_further_pages(data)] == [(70, 50), (20, 30, 3)]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_further_tiff_page_over_the_pixel_limit_is_rejected():
    data = encode_tiff((Image.new("1", (8, 8)), 0), (Image.new("1", (10_000, 9000)), 0))

    with pytest.raises(TooLargeError, match="10000 x 9000 image exceeds"):
        list(iter_further_pages(data))


def test_frames_of_an_animation_are_not_pages():
    data = encode_image(Image.new("L", (8, 8)), "GIF", save_all=True, append_images=[Image.new("L", (8, 8), 200)])

    assert list(iter_further_pages(data)) == []


def test_16_bit_image_is_rescaled(sketch_image, expected_points):
    data = encode_image(sketch_image.astype(np.uint16) * 200 + 5000)

    assert compute_similarity(read_sketch(data), expected_points) > 0.97


def test_exif_orientation_is_applied(sketch_image, expected_points):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # display rotated clockwise by 90 degrees
    data = encode_image(np.rot90(sketch_image).copy(), "JPEG", exif=exif, quality=90)

    assert compute_similarity(read_sketch(data), expected_points) > 0.97


@pytest.mark.parametrize("byte_count", [0, 300])
def test_truncated_image_is_rejected(sketch_image, byte_count):
    with pytest.raises(InputError, match="not a readable image"):
        read_image_page(encode_image(sketch_image)[:byte_count])


def test_image_over_the_pixel_limit_is_rejected():
    with pytest.raises(TooLargeError, match="10000 x 9000 image exceeds the limit of 80,000,000 pixels"):
        read_image_page(encode_image(Image.new("1", (10_000, 9000))))
