"""`deck add`, `deck list` and `deck remove`, once their arguments are checked."""

import shutil
import sys
from argparse import Namespace
from pathlib import Path

from engines.files.fetching import Interrupted
from engines.game import Refusal
from engines.pictures.captions.coco import COCO_CREDIT
from engines.pictures.captions.entries import CaptionFile, tidy
from engines.pictures.deck import GLYPHS, INDEX, NO_PICTURES, PHOTOS, DeckGone
from engines.pictures.decks import Decks, own_deck_name
from tools.decks import coco
from tools.decks.building import Recipe, build_deck, photos_alone, require_models
from tools.decks.finder import Finder
from tools.decks.installing import changing, uninstall

KINDS = {GLYPHS: "built in", PHOTOS: "photos", NO_PICTURES: "captions only"}


def add_deck(order: Namespace, captions: CaptionFile | None, home: Path) -> None:
    """With neither captions nor images, it downloads COCO's."""
    name = own_deck_name(order.name, home)
    finder = Finder(order.images) if order.images else None
    require_models()
    folder = Decks(home).folder / name
    try:
        with changing(folder):
            if captions:
                recipe = Recipe(captions, finder, order.any_shape)
            elif finder:
                recipe = photos_alone(finder)
            else:
                recipe = _downloaded(order, coco.download_folder(home))
            is_coco = recipe.captions.credit == COCO_CREDIT
            if order.credit:
                # COCO's licence asks for its credit, whoever else is thanked.
                recipe.captions.credit = tidy(order.credit) + f". {COCO_CREDIT}" * is_coco
            cards = build_deck(folder, recipe, home)
    except Interrupted as error:
        advice = "Run the same command again to resume it."
        raise Refusal(f"The download stopped: {error}. {advice}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise Refusal(f"Cannot write the deck in {home}: {cause}. No deck was changed.") from error
    except MemoryError as error:
        raise Refusal("There is not enough memory to build this deck.") from error
    if name == coco.COCO or is_coco:
        print("\n".join(coco.licence_lines(cards)))
    play = f"Play: /pictures start deck:{name}"
    use = "Use it in ask and bench." if order.captions_only else play
    print(f"Built the deck {name}, of {len(cards):,} pictures. {use}")


def _downloaded(order: Namespace, cache: Path) -> Recipe:
    mirror = order.mirror or coco.HOST
    where = f"Downloading from {mirror} into {cache}. If this stops, run it again to resume."
    print(coco.TERMS, where, sep="\n", file=sys.stderr)
    captions = coco.fetch_captions(mirror, cache)
    if order.captions_only:
        return Recipe(captions, None, order.any_shape)
    captions = coco.fetch_photos(mirror, cache, captions, order.any_shape)
    return Recipe(captions, Finder(cache / coco.PHOTO_FOLDER), order.any_shape)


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
            size = f"{len(deck.cards):6,} pictures"
            print(f"{name:{width}}  {size}  {KINDS[deck.pictures]:13}  {deck.credit}".strip())


def remove_deck(typed: str, home: Path) -> None:
    name = own_deck_name(typed, home)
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
