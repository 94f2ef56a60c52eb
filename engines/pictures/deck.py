"""A picture deck, as it is read from its folder and written to it.

`deck.json` lists the cards. Each `NAME.npy` is a table of scores with a row for each card, and
`pictures/ROW.jpg` is a card's photo. In the owner's decks, the tables and photos lie in a subfolder
named for the edition, so replacing `deck.json` changes the whole deck in one step.
"""

import hashlib
import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from tokenize import TokenError

import numpy as np
from PIL import Image

from engines.game import Json, Refusal
from engines.pictures.glyphs import draw_glyph, draw_mashup

BUILT_IN = "openmoji"  # OpenMoji's pictures, one to a card
MASHUPS = "mashups"  # built in too: two or three of those to a card
FORMAT = 1
INDEX = "deck.json"
SMALL_SIDE = 320  # of a second copy of each photo, which a board reads sooner
PHOTOS, GLYPHS, NO_PICTURES = "photos", "glyphs", "none"
OF_MASHUPS = ("parts", "joins", "short")


class DeckGone(Refusal):
    """The deck was removed or damaged, or no longer has a card."""


@dataclass(frozen=True)
class Card:
    id: str  # for a glyph, its code point in hex; for a mashup, its parts' with hyphens between
    name: str  # what it shows, in a few words
    captions: tuple[str, ...]
    credit: str = ""
    parts: tuple[str, ...] = ()  # of a mashup: ids in the deck BUILT_IN
    joins: tuple[str, ...] = ()  # how each of the parts is placed
    short: str = ""  # a name that still has every part, for where there is little room


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    edition: str  # differs whenever the cards or their pictures do
    pictures: str  # PHOTOS, GLYPHS or NO_PICTURES
    credit: str
    cards: tuple[Card, ...]
    folder: Path  # of its tables and photos
    tables: tuple[str, ...] = ()

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.cards)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {card_id: row for row, card_id in enumerate(self.ids)}

    def card(self, card_id: str) -> Card:
        return self.cards[self._row(card_id)]

    def rows_of(self, card_ids: Iterable[str]) -> list[int]:
        """Raises `DeckGone` if the deck has lost one of them."""
        return [self._row(card_id) for card_id in card_ids]

    def table(self, name: str) -> np.ndarray:
        try:
            table: np.ndarray = np.load(self.folder / f"{name}.npy", mmap_mode="r")
        except (OSError, ValueError, EOFError, SyntaxError, TokenError) as error:
            raise _damaged(self.name) from error
        return table

    def image(self, card_id: str, side: int) -> Image.Image:
        """The whole picture in RGB, with its longer side at most `side`."""
        row = self._row(card_id)
        if (card := self.cards[row]).parts:
            return draw_mashup(card.parts, card.joins, side)
        if self.pictures == GLYPHS:
            return draw_glyph(card_id, side)
        if self.pictures == NO_PICTURES:
            raise DeckGone(f"The deck {self.name} has captions but no pictures.")
        small = photo_file(self.folder, row, small=True)
        file = small if side <= SMALL_SIDE and small.exists() else photo_file(self.folder, row)
        try:
            with Image.open(file, formats=["JPEG"]) as photo:
                photo.thumbnail((side, side), Image.Resampling.HAMMING, reducing_gap=1.0)
                return photo.convert("RGB")
        except (OSError, Image.DecompressionBombError) as error:
            raise _damaged(self.name) from error

    def _row(self, card_id: str) -> int:
        if card_id not in self.rows:
            raise DeckGone(f"The deck {self.name} no longer has that picture.")
        return self.rows[card_id]


def photo_file(folder: Path, row: int, small: bool = False) -> Path:
    return folder / "pictures" / f"{row}{'-small' if small else ''}.jpg"


def read_deck(name: str, folder: Path) -> Deck:
    """Raises `DeckGone` unless the cards and every table can be read."""
    try:
        data = json.loads((folder / INDEX).read_bytes())
        if data.get("format", FORMAT) > FORMAT:
            raise DeckGone(f"The deck {name} was built by a newer release of Parlour.")
        cards = tuple(map(_read_card, data["cards"]))
        edition, tables = data["edition"], tuple(data.get("tables", ()))
        files = folder / edition if (folder / edition).is_dir() else folder
        deck = Deck(name, edition, data["pictures"], data["credit"], cards, files, tables)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(name) from error
    for table in tables:
        deck.table(table)
    if deck.pictures == PHOTOS and not photo_file(files, 0).parent.is_dir():
        raise _damaged(name)
    return deck


def _read_card(card: Json) -> Card:
    parts, joins = tuple(card.get("parts", ())), tuple(card.get("joins", ()))
    captions, credit = tuple(card["captions"]), card.get("credit", "")
    return Card(card["id"], card["name"], captions, credit, parts, joins, card.get("short", ""))


def _written(card: Card) -> Json:
    return {key: value for key, value in asdict(card).items() if value or key not in OF_MASHUPS}


def _damaged(name: str) -> DeckGone:
    return DeckGone(f"The deck {name} was removed or rebuilt, or is damaged.")


def write_deck(
    folder: Path,
    cards: Sequence[Card],
    tables: Mapping[str, np.ndarray],
    pictures: str,
    credit: str,
) -> str:
    """Returns the edition, a hash of the content. Photos must be in the folder already."""
    folder.mkdir(parents=True, exist_ok=True)
    head = {"format": FORMAT, "pictures": pictures, "credit": credit, "tables": sorted(tables)}
    lines = ",\n".join(json.dumps(_written(card), ensure_ascii=False) for card in cards)
    content = hashlib.sha256(f"{head}{lines}".encode())
    for name in sorted(tables):
        # Given a real file, numpy reports a full disk without its error number.
        table = io.BytesIO()
        np.save(table, tables[name], allow_pickle=False)
        write_durably(folder / f"{name}.npy", table.getbuffer())
        content.update(table.getbuffer())
    if pictures == PHOTOS:
        for row in range(len(cards)):
            if (photo := photo_file(folder, row)).exists():
                content.update(photo.read_bytes())
    edition = content.hexdigest()[:16]
    opening = json.dumps({"edition": edition, **head}, ensure_ascii=False).removesuffix("}")
    write_durably(folder / INDEX, f'{opening}, "cards": [\n{lines}\n]}}\n'.encode())
    return edition


def write_durably(file: Path, content: bytes | memoryview) -> None:
    """On the disk before it returns, so that a power cut cannot leave a deck of empty files."""
    with file.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
