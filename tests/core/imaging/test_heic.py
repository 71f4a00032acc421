import sys
from importlib.util import find_spec
from io import BytesIO

import numpy as np
import pytest
from PIL import AvifImagePlugin, ExifTags, Image

from partseek_core.formats.registry import find_reader
from partseek_core.imaging.sketches import extract_sketches
from partseek_core.utils.errors import InputError
from tests.support.documents import read_page
from tests.support.helpers import encode_image, require_tool
from tests.support.sketch_points import compute_similarity


@pytest.fixture(scope="module")
def pillow_heif():
    require_tool(find_spec("pillow_heif"), "the `heic` extra")
    import pillow_heif

    return pillow_heif


@pytest.fixture(scope="module")
def heic_data(pillow_heif, sketch_image):
    return encode_heic(pillow_heif, sketch_image)


@pytest.fixture
def missing_extra(monkeypatch):
    """Make `import pillow_heif` raise `ImportError`."""
    monkeypatch.setitem(sys.modules, "pillow_heif", None)


def encode_heic(pillow_heif, pixels, **options):
    buffer = BytesIO()
    heif_file = pillow_heif.from_pillow(Image.fromarray(pixels).convert("RGB"))
    heif_file.save(buffer, quality=90, enc_params={"preset": "ultrafast"}, **options)
    return buffer.getvalue()


def read_points(filename, data):
    return extract_sketches(read_page(filename, data), max_views=3)[0]


def forbid_decoder(monkeypatch, decoder_class):
    monkeypatch.setattr(decoder_class, "__init__", lambda *_: pytest.fail(f"{decoder_class.__name__} was called"))


@pytest.mark.parametrize("filename", ["a.heic", "a.HEIC", "a.heif"])
def test_heic_is_decoded(heic_data, expected_points, filename):
    assert heic_data[4:12] == b"ftypheic"
    assert compute_similarity(read_points(filename, heic_data), expected_points) > 0.97


def test_heic_orientation_is_applied_once(pillow_heif, sketch_image, expected_points):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # display rotated clockwise by 90 degrees
    data = encode_heic(pillow_heif, np.rot90(sketch_image).copy(), exif=exif.tobytes())

    assert compute_similarity(read_points("a.heic", data), expected_points) > 0.97


def test_corrupt_heic_is_rejected(pillow_heif):
    with pytest.raises(InputError, match="not a readable HEIC"):
        read_page("a.heic", b"not a photo")


def test_heic_without_the_extra_is_rejected_with_the_remedy(missing_extra):
    with pytest.raises(InputError, match=r"install partseek with its `heic` extra.*convert the photo to JPEG"):
        read_page("a.heic", b"\0\0\0\x18ftypheic")


def test_jpeg_with_heic_suffix_is_decoded_without_the_extra(missing_extra, sketch_image, expected_points):
    data = encode_image(sketch_image, "JPEG", quality=90)

    assert compute_similarity(read_points("a.HEIC", data), expected_points) > 0.97


@pytest.mark.parametrize("filename", ["a.heic", "a.HEIC", "a.heif"])
def test_heic_suffix_is_sandboxed(filename):
    assert find_reader(filename).is_sandboxed


@pytest.mark.parametrize("filename", ["a.png", "a.jpg", "a.hif", "a.heic.png", "a"])
def test_heic_with_another_suffix_reaches_no_decoder(pillow_heif, heic_data, monkeypatch, filename):
    pillow_heif.register_heif_opener()  # as an application that embeds partseek may do
    forbid_decoder(monkeypatch, pillow_heif.HeifImageFile)
    forbid_decoder(monkeypatch, AvifImagePlugin.AvifImageFile)

    with pytest.raises(InputError, match="not a readable image"):
        read_page(filename, heic_data)


@pytest.mark.parametrize("filename", ["a.png", "a.jpg", "a.avif"])
def test_avif_reaches_no_decoder(monkeypatch, filename):
    data = encode_image(Image.new("RGB", (16, 16)), "AVIF")
    forbid_decoder(monkeypatch, AvifImagePlugin.AvifImageFile)

    with pytest.raises(InputError, match="not a readable image"):
        read_page(filename, data)
