"""A grid of numbered pictures as a JPEG. The word cards' looks and symbols become frames."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from engines.pictures.deck import GLYPHS, SMALL_SIDE, Deck
from render.grid import TABLE_COLOUR, TAG_LENGTH, Look, Symbol, symbol_mask
from render.lettering import fitted, letterable

WIDTH, GAP = 966, 6
PHOTO_SHAPE, GLYPH_SHAPE = 0.76, 0.84  # a picture's height over its width
MOST_CROPPED = 0.25  # of a photo, to fill its picture; one that would lose more is shown whole
BADGE, TAG = 44, 30  # heights, which stay legible at a third of the size
FRAME = 12
BANNER, BANNER_TITLE = 230, 64  # heights
REMEMBERED_PICTURES = 768  # the whole built-in deck; 10 to 30 kB each
QUALITY, REMEMBERED_QUALITY = 85, 95
# How much of its frame's colour washes over a picture: enough to tell, not so much as to hide it.
WASH = {Look.SPENT: 0.7, Look.BLACK: 0.0, Look.FATAL: 0.3} | dict.fromkeys(
    (Look.RED, Look.BLUE, Look.GREEN, Look.GREY), 0.3
)
PALE = (Look.PALE_RED, Look.PALE_BLUE, Look.PALE_GREEN)


@dataclass(frozen=True)
class PictureTile:
    """A card as it is drawn."""

    card_id: str
    badge: str
    look: Look = Look.PLAIN
    symbol: Symbol | None = None
    tag: str = ""


@dataclass(frozen=True)
class Banner:
    """A picture and its title, right across the top of a grid."""

    card_id: str
    title: str
    look: Look


def draw_picture_grid(deck: Deck, columns: int, tiles: Sequence[PictureTile | None]) -> bytes:
    return _jpeg(_grid(deck, columns, tiles))


def draw_under_banner(
    deck: Deck, columns: int, parts: tuple[Banner, *tuple[PictureTile, ...]]
) -> bytes:
    banner, grid = parts[0], _grid(deck, columns, parts[1:])
    paper, ink = banner.look.value
    image = Image.new("RGB", (WIDTH, BANNER + grid.height), paper)
    image.paste(grid, (0, BANNER))
    height = BANNER - 2 * FRAME
    picture = ImageOps.contain(deck.image(banner.card_id, SMALL_SIDE), (WIDTH // 3, height))
    image.paste(picture, (FRAME, (BANNER - picture.height) // 2))
    left = picture.width + 2 * FRAME
    title = fitted(banner.title, WIDTH - left - FRAME, height, BANNER_TITLE)
    image.paste(ink, ((left + WIDTH - title.width) // 2, (BANNER - title.height) // 2), title)
    return _jpeg(image)


def _grid(deck: Deck, columns: int, tiles: Sequence[PictureTile | None]) -> Image.Image:
    width = (WIDTH - GAP) // columns - GAP
    height = round(width * (GLYPH_SHAPE if deck.pictures == GLYPHS else PHOTO_SHAPE))
    rows = -(-len(tiles) // columns)
    image = Image.new("RGB", (WIDTH, rows * (height + GAP) + GAP), TABLE_COLOUR)
    for index, tile in enumerate(tiles):
        if tile:
            row, column = divmod(index, columns)
            picture = _framed(_picture(deck, tile.card_id, width, height), tile)
            image.paste(picture, (GAP + column * (width + GAP), GAP + row * (height + GAP)))
    return image


def draw_one(deck: Deck, side: int, card_ids: Sequence[str], wide: bool = True) -> bytes:
    """A single picture, whole."""
    [card_id] = card_ids
    picture = deck.image(card_id, side)
    if (
        wide and deck.pictures == GLYPHS
    ):  # on a wide card, a phone shows it at less than a screenful
        picture = ImageOps.expand(picture, (picture.width // 2, 0), "white")
    return _jpeg(picture)


def _picture(deck: Deck, card_id: str, width: int, height: int) -> Image.Image:
    return Image.open(io.BytesIO(_cached_jpeg(deck, card_id, width, height)), formats=["JPEG"])


@lru_cache(REMEMBERED_PICTURES)
def _cached_jpeg(deck: Deck, card_id: str, width: int, height: int) -> bytes:
    """Compressed, which takes a tenth of the room, and a tenth of the time of drawing it anew."""
    picture = _cropped_or_padded(deck, card_id, width, height)
    return _jpeg(picture, REMEMBERED_QUALITY, subsampling="4:4:4")


def _cropped_or_padded(deck: Deck, card_id: str, width: int, height: int) -> Image.Image:
    if deck.pictures == GLYPHS:
        return ImageOps.pad(deck.image(card_id, height), (width, height), color="white")
    photo = deck.image(card_id, SMALL_SIDE)
    shapes = sorted([photo.height / photo.width, height / width])
    if shapes[0] / shapes[1] >= 1 - MOST_CROPPED:
        return ImageOps.fit(photo, (width, height), Image.Resampling.BILINEAR)
    return ImageOps.pad(photo, (width, height), Image.Resampling.BILINEAR, "#3a3c42")


def _framed(picture: Image.Image, tile: PictureTile) -> Image.Image:
    paper, ink = tile.look.value
    if wash := WASH.get(tile.look):
        picture = Image.blend(picture, Image.new("RGB", picture.size, paper), wash)
    (width, height), pen = picture.size, ImageDraw.Draw(picture)
    if tile.look in WASH or tile.look is Look.MARKED:
        pen.rectangle((0, 0, width - 1, height - 1), None, paper, FRAME)
    if tile.look is Look.PLAIN or tile.look in PALE:
        paper, ink = ink, paper  # pale labels would not show on a white picture
    if tile.badge:
        label = _label(tile.badge, width // 2, BADGE)
        pen.rectangle((0, 0, label.width + 13, BADGE - 1), paper)
        picture.paste(ink, (7, (BADGE - label.height) // 2), label)
    if tile.symbol:
        side = BADGE + 8
        pen.rectangle((width - side, 0, width - 1, side - 1), paper)
        picture.paste(ink, (width - side + 6, 6), symbol_mask(tile.symbol, side - 12))
    if tag := tile.tag or ("ASSASSIN" if tile.look is Look.BLACK else ""):
        name = letterable(tag, TAG_LENGTH) or "marked"
        label = _label(name, width - 2 * FRAME, TAG)
        pen.rectangle((0, height - TAG, width - 1, height - 1), paper)
        picture.paste(ink, ((width - label.width) // 2, height - (TAG + label.height) // 2), label)
    return picture


@lru_cache(256)
def _label(text: str, width: int, height: int) -> Image.Image:
    return fitted(text, width, height, height - 6)


def _jpeg(image: Image.Image, quality: int = QUALITY, **options: str) -> bytes:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=quality, **options)
    return jpeg.getvalue()
