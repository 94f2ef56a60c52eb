"""A palette PNG, joined from horizontal strips that were each compressed alone.

A move changes one row of a board, so the other rows need not be compressed again. Pillow can only
encode a whole image.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
EIGHT_BIT_PALETTE = bytes([8, 3, 0, 0, 0])
ZLIB_HEADER, LAST_BLOCK = b"\x78\x01", b"\x03\x00"
ADLER_BASE = 65521


class Strip(NamedTuple):
    width: int
    height: int
    deflated: bytes
    adler: int


def strip_of(image: Image.Image) -> Strip:
    """`image` holds palette indexes."""
    # Cropping from outside adds the zero that starts each line, and says that it is unfiltered.
    lines = image.crop((-1, 0, *image.size)).tobytes()
    packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS, memLevel=5)  # quicker, and as small
    deflated = packer.compress(lines) + packer.flush(zlib.Z_FULL_FLUSH)
    return Strip(*image.size, deflated, zlib.adler32(lines))


def png_of(strips: Sequence[Strip], palette: bytes) -> bytes:
    size = struct.pack(">II", strips[0].width, sum(strip.height for strip in strips))
    pixels = (ZLIB_HEADER, *(strip.deflated for strip in strips), LAST_BLOCK, _checksum(strips))
    chunks = (
        b"IHDR" + size + EIGHT_BIT_PALETTE,
        b"PLTE" + palette,
        b"IDAT" + b"".join(pixels),
        b"IEND",
    )
    return SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _checksum(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of the whole from those of its parts, which Python 3.13's zlib cannot give."""
    total, weighted = 1, 0
    for strip in strips:
        own_weighted, own_total = divmod(strip.adler, 1 << 16)
        weighted += own_weighted + (strip.width + 1) * strip.height * (total - 1)
        total += own_total - 1
    return struct.pack(">HH", weighted % ADLER_BASE, total % ADLER_BASE)
