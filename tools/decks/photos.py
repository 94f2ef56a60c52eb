"""The owner's image, as a deck stores it: upright, small, in sRGB and without metadata."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps

from engines.pictures.deck import SMALL_SIDE
from tools.decks.report import Reason, Unusable

MOST_PIXELS = 50_000_000
SIDE = 640  # as large as a player ever sees a picture
QUALITY = 85
# Pillow knows many more, some of which it opens by running another program.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
QUARTER_TURNS = (5, 6, 7, 8)  # EXIF orientations


def fills_a_card(width: float, height: float) -> bool:
    """Pbatch's filter."""
    return 0.6 < height / width < 0.8


def check_shape(width: float, height: float) -> None:
    if not fills_a_card(width, height):
        raise Unusable(Reason.SHAPE, f"{width:.0f} by {height:.0f}")


def stored_photo(file: Path, any_shape: bool) -> tuple[bytes, bytes]:
    """A large JPEG and a small one, or `Unusable`."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Unusable(Reason.OVERSIZE, f"{image.width} by {image.height}")
            photo = _upright(image, any_shape)
    except Image.DecompressionBombError as error:
        raise Unusable(Reason.OVERSIZE) from error
    except Unusable:
        raise
    except Exception as error:  # Pillow's decoders raise almost anything for a damaged file
        raise Unusable(Reason.CORRUPT, _detail(file, error)) from error
    large = _jpeg(photo)
    photo.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
    return large, _jpeg(photo)


def _jpeg(photo: Image.Image) -> bytes:
    stored = io.BytesIO()
    photo.save(stored, "JPEG", quality=QUALITY)
    return stored.getvalue()


def _upright(image: Image.Image, any_shape: bool) -> Image.Image:
    width, height = image.size
    orientation = _orientation(image)
    if not any_shape:
        # Pillow turns a TIFF by itself.
        turned = orientation in QUARTER_TURNS and image.format != "TIFF"
        check_shape(*((height, width) if turned else (width, height)))
    image.draft(None, (SIDE, SIDE))
    image.load()
    photo = _eight_bit(image)
    photo.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    photo = _on_white(_in_srgb(photo, image.info.get("icc_profile")))
    if image.format != "TIFF":
        photo.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(photo)


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError):  # damaged metadata need not cost the photo
        return 1


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # `convert` would clip these to white
        levels = np.asarray(image)
        white = 65535 if image.mode.startswith("I;16") else max(float(levels.max()), 1.0)
        return Image.fromarray(np.clip(levels * np.float32(255 / white), 0, 255).astype(np.uint8))
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile:
        return image
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    try:
        source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    except ImageCms.PyCMSError:
        return image


def _on_white(image: Image.Image) -> Image.Image:
    """A new image, so none of the metadata comes along."""
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image.convert("RGB"), mask=image if image.mode == "RGBA" else None)
    return flat


def _detail(file: Path, error: Exception) -> str:
    if file.suffix.lower() in (".heic", ".heif"):
        return "export HEIC photos as JPEG"
    if isinstance(error, MemoryError):
        return "not enough memory"
    return (isinstance(error, OSError) and error.strerror) or ""
