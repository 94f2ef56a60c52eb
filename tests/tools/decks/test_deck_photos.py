import io
import struct
import unicodedata
import zlib

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from tests.tools.decks.deck_sources import shows
from tools.decks.finder import Finder
from tools.decks.photos import stored_photo
from tools.decks.report import Reason, Unusable

RED, WHITE = (255, 0, 0), (255, 255, 255)
# By EXIF orientation, how a camera stored the upright picture.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}


def stored(image, file, any_shape=False, **options):
    image.save(file, **options)
    return Image.open(io.BytesIO(stored_photo(file, any_shape)[0]))


def reason(action, *arguments, **options):
    with pytest.raises(Unusable) as raised:
        action(*arguments, **options)
    return raised.value.reason


def exif(orientation):
    tags = Image.Exif()
    tags.update({ExifTags.Base.Orientation: orientation, ExifTags.Base.Artist: "private"})
    return tags


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "avif"])
@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_is_turned_upright_before_its_shape_is_judged(tmp_path, suffix, orientation):
    upright = Image.new("RGB", (80, 60), WHITE)
    upright.paste(RED, (0, 0, 40, 30))
    sideways = upright.transpose(STORED[orientation])
    photo = stored(sideways, tmp_path / f"a.{suffix}", exif=exif(orientation))
    assert photo.size == (80, 60)
    assert shows(photo, RED, (10, 10)) and shows(photo, WHITE, (70, 10))


def test_a_portrait_stored_on_its_side_is_the_wrong_shape(tmp_path):
    image = Image.new("RGB", (80, 60))
    assert reason(stored, image, tmp_path / "a.jpg", exif=exif(6)) is Reason.SHAPE
    assert stored(image, tmp_path / "a.jpg", any_shape=True, exif=exif(6)).size == (60, 80)


@pytest.mark.parametrize("height", [60, 80])
def test_the_filter_s_own_bounds_are_left_out(tmp_path, height):
    assert reason(stored, Image.new("RGB", (100, height)), tmp_path / "a.png") is Reason.SHAPE


def test_a_photo_is_stored_small_and_without_metadata(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    details = {"exif": exif(1), "comment": "private", "xmp": b"private", "icc_profile": profile}
    Image.new("RGB", (2000, 1500), RED).save(tmp_path / "a.jpg", **details)
    copies = stored_photo(tmp_path / "a.jpg", False)
    assert [Image.open(io.BytesIO(copy)).size for copy in copies] == [(640, 480), (320, 240)]
    assert not any(mark in b"".join(copies) for mark in (b"private", b"Exif", b"ICC_PROFILE"))


@pytest.mark.parametrize(
    ("image", "suffix", "options", "expected"),
    [
        (Image.new("RGBA", (80, 60), (0, 0, 0, 0)), "png", {}, WHITE),
        (Image.new("LA", (80, 60), (0, 128)), "png", {}, (127, 127, 127)),
        (Image.new("P", (80, 60), RED), "gif", {}, RED),
        (Image.new("P", (80, 60), RED), "png", {"transparency": 0}, WHITE),
        (Image.new("CMYK", (80, 60), (0, 255, 255, 0)), "jpg", {}, RED),
        (Image.fromarray(np.full((60, 80), 0x4000, np.uint16)), "png", {}, (64, 64, 64)),
        (Image.new("F", (80, 60), 0.5), "tiff", {}, (127, 127, 127)),
        (Image.new("1", (80, 60), 1), "bmp", {}, WHITE),
        (Image.new("RGB", (80, 60), RED), "jpg", {"icc_profile": b"junk"}, RED),
        (Image.new("RGB", (80, 60), RED), "jpg", {"exif": b"Exif\0\0junk"}, RED),
    ],
)
def test_every_kind_of_image_keeps_its_look(tmp_path, image, suffix, options, expected):
    assert shows(stored(image, tmp_path / f"a.{suffix}", **options), expected)


@pytest.mark.parametrize("size", [(8200, 6100), (12_000, 9000), (80_000, 60_000)])
def test_an_oversize_image_is_known_from_its_header_alone(tmp_path, size):
    header = b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0)
    start = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
    (tmp_path / "a.png").write_bytes(start + b"\0\0\0\x09IDAT")
    assert reason(stored_photo, tmp_path / "a.png", False) is Reason.OVERSIZE


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["JPEG", "PNG", "GIF", "WEBP"]), st.floats(0, 1), st.binary(max_size=4))
def test_a_damaged_image_is_stored_or_reported(tmp_path, form, where, junk):
    file = io.BytesIO()
    Image.radial_gradient("L").resize((40, 30)).save(file, form, exif=exif(3))
    file.seek(int(where * file.tell()))
    file.write(junk) if junk else file.truncate()
    (tmp_path / "a").write_bytes(file.getvalue())
    try:
        assert stored_photo(tmp_path / "a", True)[0].startswith(b"\xff\xd8")
    except Unusable as fault:
        assert fault.reason in (Reason.CORRUPT, Reason.OVERSIZE)


@pytest.fixture
def images(tmp_path):
    names = ["Dog.JPG", unicodedata.normalize("NFD", "café.jpg"), "Trips/boat.png"]
    for name in [*names, "a/twin.jpg", "b/twin.jpg", "../secret.jpg"]:
        (file := tmp_path / "images" / name).parent.mkdir(exist_ok=True, parents=True)
        file.write_text(name)
    return tmp_path / "images"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dog.jpg", "Dog.JPG"),
        ("dog", "Dog.JPG"),
        ("images/dog.jpg", "Dog.JPG"),
        ("CAFÉ.jpg", unicodedata.normalize("NFD", "café.jpg")),
        ("trips/boat.png", "Trips/boat.png"),
        ("boat.png", "Trips/boat.png"),
        ("b/twin.jpg", "b/twin.jpg"),
        ("{images}/Dog.JPG", "Dog.JPG"),
    ],
)
def test_a_file_is_found_however_its_name_was_typed(images, name, expected):
    assert Finder(images).find(name.format(images=images)).samefile(images / expected)


@pytest.mark.parametrize(
    "name",
    ["../secret.jpg", "a/../../secret.jpg", "{home}/secret.jpg", "C:/Dog.JPG", "link.jpg", "LINK",
     "up/secret.jpg"],
)  # fmt: skip
def test_no_name_or_link_reaches_outside_the_folder(images, name):
    (images / "link.jpg").symlink_to(images.parent / "secret.jpg")
    (images / "up").symlink_to(images.parent)
    assert reason(Finder(images).find, name.format(home=images.parent)) is Reason.OUTSIDE


@pytest.mark.parametrize("name", ["secret.jpg", "Trips", "", "x" * 999, "loop.jpg"])
def test_what_is_no_file_in_the_folder_is_missing(images, name):
    (images / "loop.jpg").symlink_to(images / "loop.jpg")
    (images / "up").symlink_to(images.parent)
    assert reason(Finder(images).find, name) is Reason.MISSING


def test_a_name_that_fits_two_files_is_not_guessed(images):
    assert reason(Finder(images).find, "twin.jpg") is Reason.AMBIGUOUS
