"""`deck list` and `deck remove`."""

import shutil
from pathlib import Path

from engines.game import Refusal
from engines.pictures.deck import GLYPHS, INDEX, NO_PICTURES, PHOTOS, DeckGone
from engines.pictures.decks import Decks, own_deck_name
from tools.decks import coco
from tools.decks.installing import changing, uninstall

KINDS = {GLYPHS: "built in", PHOTOS: "photos", NO_PICTURES: "captions only"}


def list_decks(home: Path) -> None:
    decks = Decks(home)
    names = decks.names()
    width = max(map(len, names))
    for name in names:
        try:
            deck = decks.get(name)
        except DeckGone as fault:
            print(f"{name:{width}}  {fault}")
        else:
            kind = KINDS[deck.pictures]
            print(
                f"{name:{width}}  {len(deck.cards):6,} pictures  {kind:13}  {deck.credit}".strip()
            )


def remove_deck(typed: str, home: Path) -> None:
    name = own_deck_name(typed)
    folder = Decks(home).folder / name
    downloads = coco.download_folder(home)
    has_downloads = name == coco.COCO and downloads.exists()
    try:
        with changing(folder):
            if not ((folder / INDEX).exists() or has_downloads):
                raise Refusal(f"There is no deck called {name}: `parlour deck list` names them.")
            uninstall(folder)
            if has_downloads:
                shutil.rmtree(downloads)
    except OSError as error:
        raise Refusal(f"Cannot remove the deck {name}: {error.strerror}.") from error
    print(f"Removed the deck {name}{' and its downloads' if has_downloads else ''}.")
