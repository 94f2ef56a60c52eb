"""A grid of numbered pictures as a JPEG. The word cards' looks and symbols become frames."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from engines.pictures.deck import GLYPHS, SMALL_SIDE, Deck
from render.grid import TABLE_COLOUR, TAG_LENGTH, Look, Symbol, symbol_mask
from render.lettering import fitted, letterable

# A phone 390 points wide shows an attached image 302 wide, so a point is 3.2 of these pixels.
WIDTH, GAP = 966, 6
COLUMNS = 3  # of a board: with four, a card would be 74 points wide
TALLEST = 1980  # which leaves a phone room for a menu and a row of buttons
PHOTO_SHAPE, GLYPH_SHAPE = 0.76, 0.84  # a picture's height over its width, where there is room
MOST_CROPPED = 0.25  # of a photo, to fill its picture; one that would lose more is shown whole
BADGE, TAG = 54, 38  # heights, which stay legible at a third of the size
BADGE_WIDTH = 70  # with two digits
FRAME, CLUE_FRAME = 12, 20
GLYPH_MARGIN = 8
BANNER, BANNER_TITLE, CLUE_WORD = 76, 54, 84  # heights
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
    """The clue, which takes a corner of the board and a strip along its edge."""

    clue: str  # a card's id, or a word, or nothing
    title: str
    look: Look
    is_word: bool = False


def draw_picture_grid(
    deck: Deck, columns: int, tiles: Sequence[PictureTile | None], tallest: int | None = None
) -> bytes:
    return _jpeg(_grid(deck, columns, tiles, tallest))


def draw_board(
    deck: Deck, parts: tuple[Banner, *tuple[PictureTile, ...]], tallest: int = TALLEST
) -> bytes:
    """The clue comes first. With 25 cards it is also last, as a phone may cut off the top."""
    banner, tiles = parts[0], (None, *parts[1:])
    twice = len(tiles) % COLUMNS != 0
    strips = BANNER * (1 + twice)
    grid, (paper, ink) = _grid(deck, COLUMNS, tiles, tallest - strips), banner.look.value
    image = Image.new("RGB", (WIDTH, grid.height + strips), paper)
    image.paste(grid, (0, BANNER))
    width, height = _tile_size(deck, COLUMNS, len(tiles), tallest - strips)
    corner = Image.new("RGB", (width + GAP, height + GAP + BANNER), paper)
    if banner.clue:
        clue = _clue(deck, banner, *(side - 2 * CLUE_FRAME for side in corner.size))
        corner.paste(clue, (CLUE_FRAME, CLUE_FRAME))
    title = fitted(banner.title, WIDTH - corner.width - 2 * FRAME, BANNER, BANNER_TITLE)
    margin = (BANNER - title.height) // 2
    image.paste(corner)
    image.paste(ink, (corner.width + FRAME, margin), title)
    if twice:
        left = WIDTH - corner.width
        image.paste(corner, (left, image.height - corner.height))
        image.paste(ink, (left - FRAME - title.width, image.height - BANNER + margin), title)
    return _jpeg(image)


def _clue(deck: Deck, banner: Banner, width: int, height: int) -> Image.Image:
    if not banner.is_word:
        return _picture(deck, banner.clue, width, height)
    paper, ink = Look.PLAIN.value
    card = Image.new("RGB", (width, height), paper)
    word = fitted(banner.clue, width - FRAME, height, CLUE_WORD)
    card.paste(ink, ((width - word.width) // 2, (height - word.height) // 2), word)
    return card


def _tile_size(deck: Deck, columns: int, tiles: int, tallest: int | None) -> tuple[int, int]:
    width, rows = (WIDTH - GAP) // columns - GAP, -(-tiles // columns)
    height = round(width * (GLYPH_SHAPE if deck.pictures == GLYPHS else PHOTO_SHAPE))
    return width, min(height, (tallest - GAP) // rows - GAP) if tallest else height


def _grid(
    deck: Deck, columns: int, tiles: Sequence[PictureTile | None], tallest: int | None
) -> Image.Image:
    width, height = _tile_size(deck, columns, len(tiles), tallest)
    rows = -(-len(tiles) // columns)
    image = Image.new("RGB", (WIDTH, rows * (height + GAP) + GAP), TABLE_COLOUR)
    for index, tile in enumerate(tiles):
        if tile:
            row, column = divmod(index, columns)
            picture = _framed(_picture(deck, tile.card_id, width, height), tile)
            image.paste(picture, (GAP + column * (width + GAP), GAP + row * (height + GAP)))
    return image


def draw_one(deck: Deck, side: int, card_ids: Sequence[str]) -> bytes:
    """A single picture, whole."""
    [card_id] = card_ids
    picture = deck.image(card_id, side)
    if deck.pictures == GLYPHS:  # on a wide card, a phone shows it at less than a screenful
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
        glyph = deck.image(card_id, SMALL_SIDE)
        drawn = glyph.crop(ImageChops.invert(glyph).getbbox())  # without the white around it
        picture = _padded(drawn, width, height, GLYPH_MARGIN)
        under_the_number = ImageChops.invert(picture.crop((0, 0, BADGE_WIDTH, BADGE))).getbbox()
        return _padded(drawn, width, height, BADGE_WIDTH) if under_the_number else picture
    photo = deck.image(card_id, SMALL_SIDE)
    shapes = sorted([photo.height / photo.width, height / width])
    if shapes[0] / shapes[1] >= 1 - MOST_CROPPED:
        return ImageOps.fit(photo, (width, height), Image.Resampling.BILINEAR)
    return ImageOps.pad(photo, (width, height), Image.Resampling.BILINEAR, "#3a3c42")


def _padded(drawn: Image.Image, width: int, height: int, left: int) -> Image.Image:
    room = width - left - GLYPH_MARGIN, height - 2 * GLYPH_MARGIN
    margins = (left, GLYPH_MARGIN, GLYPH_MARGIN, GLYPH_MARGIN)
    return ImageOps.expand(ImageOps.pad(drawn, room, color="white"), margins, "white")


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
