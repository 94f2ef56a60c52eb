"""A grid of word cards as a PNG.

Each look has its own run of the palette, from paper to ink, so a tile is drawn once, cached,
and pasted as it is. That is several times quicker than encoding RGB, and a fifth the size.
Only a board with emoji for cards needs full colour.
"""

import io
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageDraw

from render.emoji import emoji_picture
from render.lettering import fitted, letterable

COLUMNS = 5
WIDTH, HEIGHT, GAP = 154, 114, 6  # the whole is 4:3, the most that an embed shows uncropped
MARGIN = 5
WORD_SIZE, LETTER_SIZE, TAG_SIZE, SYMBOL_SIZE = 36, 30, 24, 30
EMOJI_SIZE = 80
BANNER_HEIGHT, BANNER_SIZE = 96, 68
TAG_LENGTH = 12
SHADES = 16
TABLE_COLOUR = "#232428"
REMEMBERED_TILES = 512  # 18 kB each


class Look(Enum):
    """Paper and ink, each pair with a contrast of at least 4.5 to 1 but for SPENT."""

    PLAIN = ("#f6efdf", "#17181b")
    MARKED = ("#ffd83d", "#17181b")
    RED = ("#c62828", "#ffffff")
    BLUE = ("#1560c4", "#ffffff")
    GREY = ("#9d9a92", "#17181b")
    BLACK = ("#000000", "#ffffff")
    PALE_RED = ("#fbdcd8", "#a11616")
    PALE_BLUE = ("#d9e8fc", "#0d4796")
    PALE_GREY = ("#ece9e1", "#4b4944")
    GREEN = ("#17773a", "#ffffff")
    PALE_GREEN = ("#d6f2dc", "#0f5a2a")
    FATAL = ("#ff7a1a", "#000000")
    SPENT = ("#35373c", "#8b8e96")


TABLE_INDEX = len(Look) * SHADES


class Symbol(Enum):
    CIRCLE = auto()
    DIAMOND = auto()
    SQUARE = auto()
    SKULL = auto()
    TICK = auto()


class Tile(NamedTuple):
    word: str
    look: Look = Look.PLAIN
    symbol: Symbol | None = None
    letter: str = ""  # its reaction
    tag: str = ""  # who marked it


def draw_grid(tiles: Sequence[Tile], banner: str = "") -> bytes:
    """A `banner` is written large, under the cards."""
    rows = -(-len(tiles) // COLUMNS)
    width, height = COLUMNS * (WIDTH + GAP) + GAP, rows * (HEIGHT + GAP) + GAP
    image = Image.new("P", (width, height + (BANNER_HEIGHT if banner else 0)), TABLE_INDEX)
    image.putpalette(_palette())
    if banner:
        image.paste(_draw_banner(banner, width), (0, height))
    for index, tile in enumerate(tiles):
        image.paste(_draw_tile(tile), _corner(index))
    if any(map(_emoji, tiles)):
        image = image.convert("RGB")
        for index, tile in enumerate(tiles):
            _paste_emoji(image, tile, _corner(index))
    return as_png(image)


def as_png(image: Image.Image) -> bytes:
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _draw_banner(words: str, width: int) -> Image.Image:
    ink = Image.new("L", (width, BANNER_HEIGHT))
    _stamp(ink, fitted(words, width - 2 * GAP, BANNER_HEIGHT, BANNER_SIZE), BANNER_HEIGHT // 2)
    return Image.frombytes("P", ink.size, ink.tobytes().translate(_shades(Look.MARKED)))


def _corner(index: int) -> tuple[int, int]:
    row, column = divmod(index, COLUMNS)
    return GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)


def _word_room(tile: Tile) -> tuple[int, int]:
    """The top and the bottom of what the symbol and the tag leave."""
    top = SYMBOL_SIZE + MARGIN if tile.symbol or tile.letter else MARGIN
    return top, HEIGHT - (TAG_SIZE + MARGIN if tile.tag else MARGIN)


def _emoji(tile: Tile) -> Image.Image | None:
    top, bottom = _word_room(tile)
    return emoji_picture(tile.word, WIDTH - 4 * MARGIN, min(EMOJI_SIZE, bottom - top - 3 * MARGIN))


def _paste_emoji(image: Image.Image, tile: Tile, corner: tuple[int, int]) -> None:
    if (picture := _emoji(tile)) is None:
        return
    left = corner[0] + (WIDTH - picture.width) // 2
    top = corner[1] + (sum(_word_room(tile)) - picture.height) // 2 + 2
    if tile.look is not Look.PLAIN:  # or a red emoji would be lost on a red card
        paper = tile.look.value[1] if tile.look is Look.SPENT else Look.PLAIN.value[0]
        plate = (left - 4, top - 3, left + picture.width + 3, top + picture.height + 2)
        ImageDraw.Draw(image).rounded_rectangle(plate, 8, paper)
    image.paste(picture, (left, top), picture)


@lru_cache(REMEMBERED_TILES)
def _draw_tile(tile: Tile) -> Image.Image:
    """The tile in palette indexes."""
    ink = Image.new("L", (WIDTH, HEIGHT))
    room = WIDTH - 2 * MARGIN
    top, bottom = _word_room(tile)
    word = fitted("" if _emoji(tile) else tile.word, room, bottom - top, WORD_SIZE)
    # One line sits at the same height on every card, so that the eye can run along a row.
    _stamp(ink, word, (top + bottom) // 2 if word.height > 1.5 * WORD_SIZE else HEIGHT // 2 + 4)
    if tile.symbol:
        _stamp(ink, symbol_mask(tile.symbol), MARGIN + 2 + SYMBOL_SIZE // 2)
    elif tile.letter:
        _stamp(ink, _badge(tile.letter), MARGIN + 2 + SYMBOL_SIZE // 2)
    if tile.tag:
        name = letterable(tile.tag, TAG_LENGTH) or "marked"
        _stamp(ink, fitted(name, room, TAG_SIZE, TAG_SIZE), HEIGHT - MARGIN - TAG_SIZE // 2)
    if tile.look is Look.BLACK:
        ImageDraw.Draw(ink).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 10, None, 255, 3)
    card = Image.frombytes("P", ink.size, ink.tobytes().translate(_shades(tile.look)))
    card.paste(TABLE_INDEX, mask=_corners())
    return card


@cache
def _shades(look: Look) -> bytes:
    """The palette's index for each amount of ink."""
    first = list(Look).index(look) * SHADES
    return bytes(first + level * SHADES // 256 for level in range(256))


def _stamp(ink: Image.Image, mask: Image.Image, middle: int) -> None:
    ink.paste(255, ((ink.width - mask.width) // 2, middle - mask.height // 2), mask)


@cache
def symbol_mask(symbol: Symbol, side: int = SYMBOL_SIZE) -> Image.Image:
    mask = Image.new("L", (100, 100))  # drawn large and scaled down, for smooth edges
    pen = ImageDraw.Draw(mask)
    match symbol:
        case Symbol.CIRCLE:
            pen.ellipse((8, 8, 92, 92), 255)
        case Symbol.DIAMOND:
            pen.polygon([(50, 0), (100, 50), (50, 100), (0, 50)], 255)
        case Symbol.SQUARE:
            pen.rectangle((14, 14, 86, 86), None, 255, 12)
        case Symbol.TICK:
            pen.line([(8, 52), (38, 82), (92, 14)], 255, 22, "curve")
        case Symbol.SKULL:
            pen.ellipse((4, 0, 96, 78), 255)
            pen.rectangle((26, 60, 74, 99), 255)
            for left in (18, 56):
                pen.ellipse((left, 30, left + 26, 58), 0)
            for left in (39, 56):
                pen.rectangle((left, 80, left + 5, 99), 0)
    return mask.resize((side, side), Image.Resampling.LANCZOS)


@cache
def _badge(letter: str) -> Image.Image:
    """A letter cut out of a rounded square, as on its reaction."""
    side = SYMBOL_SIZE + 4
    square, glyph = Image.new("L", (side + 6, side)), Image.new("L", (side + 6, side))
    ImageDraw.Draw(square).rounded_rectangle((0, 0, side + 5, side - 1), 7, 255)
    mask = fitted(letter, side, side, LETTER_SIZE)
    glyph.paste(mask, ((glyph.width - mask.width) // 2, (side - mask.height) // 2))
    return ImageChops.subtract(square, glyph)


@cache
def _corners() -> Image.Image:
    mask = Image.new("1", (WIDTH, HEIGHT), 1)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 10, 0)
    return mask


@cache
def _palette() -> bytes:
    channels = [
        round(paper + (ink - paper) * shade / (SHADES - 1))
        for look in Look
        for shade in range(SHADES)
        for paper, ink in zip(*map(ImageColor.getrgb, look.value), strict=True)
    ]
    return bytes([*channels, *ImageColor.getrgb(TABLE_COLOUR)])
