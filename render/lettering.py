"""Fitting text into a box, as a greyscale mask."""

import textwrap
from functools import cache, lru_cache
from pathlib import Path

import font_roboto
from PIL import Image, ImageDraw, ImageFont

FONT_FILE = Path(font_roboto.__file__).parent / "files" / "Roboto-Bold.ttf"
NARROWEST = 0.64  # letters squeezed to this are still easier to read than smaller ones
SMALLEST = 12
MOST_LINES = 3
LONGEST_UNBROKEN = 13  # a longer word is clearer on two lines than on one tiny one


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, size)


@lru_cache(4096)
def can_draw(char: str) -> bool:
    """Whether the font has a glyph for the character, and not just its empty box."""
    missing = bytes(font(SMALLEST).getmask("\U0010ffff"))
    return char == " " or bytes(font(SMALLEST).getmask(char)) != missing


def can_letter(text: str) -> bool:
    """Whether the whole text will be drawn properly."""
    return all(map(can_draw, text))


def fitted(text: str, width: int, height: int, size: int) -> Image.Image:
    """The text as large as fits, up to `size`: squeezed first, then wrapped, then shrunk."""
    for smaller in range(size, SMALLEST - 1, -2):
        for lines in _wrappings(text):
            widest = max(map(font(smaller).getlength, lines))
            if widest * NARROWEST <= width and len(lines) * smaller <= height:
                return _draw(lines, smaller, width)
    return _draw(_wrappings(text)[-1], SMALLEST, width)


def _wrappings(text: str) -> list[list[str]]:
    """The most even way to set the text on one line, on two, and so on."""
    by_count = {1: [text]}
    longest = max(map(len, text.split()), default=1)
    narrowest = longest if longest <= LONGEST_UNBROKEN else LONGEST_UNBROKEN // 2
    for columns in range(len(text), narrowest - 1, -1):
        lines = textwrap.wrap(text, columns)
        if 1 < len(lines) <= MOST_LINES:
            by_count[len(lines)] = lines
    return [by_count[count] for count in sorted(by_count)]


def _draw(lines: list[str], size: int, width: int) -> Image.Image:
    natural = int(max(map(font(size).getlength, lines))) + 2
    headroom = size // 4  # for accents above capitals and tails below
    mask = Image.new("L", (natural, size * len(lines) + 2 * headroom))
    pen = ImageDraw.Draw(mask)
    for row, line in enumerate(lines):
        centre = (natural / 2, headroom + size * (row + 0.5))
        pen.text(centre, line, fill=255, font=font(size), anchor="mm")
    if natural > width:
        return mask.resize((width, mask.height), Image.Resampling.LANCZOS)
    return mask
