"""`deck add`, once its arguments are checked."""

from dataclasses import dataclass
from pathlib import Path

from engines.game import Refusal
from engines.pictures.captions.coco import COCO_CREDIT
from engines.pictures.captions.entries import CaptionFile, tidy
from engines.pictures.decks import Decks, own_deck_name
from tools.decks import coco
from tools.decks.building import Recipe, build_deck, require_models
from tools.decks.finder import Finder
from tools.decks.installing import changing


@dataclass(frozen=True)
class Order:
    name: str
    captions: CaptionFile | None  # None to download COCO's
    images: Path | None
    captions_only: bool
    any_shape: bool
    credit: str | None
    mirror: str | None


def add_deck(order: Order, home: Path) -> None:
    name = own_deck_name(order.name)
    finder = Finder(order.images) if order.images else None
    require_models()
    folder = Decks(home).folder / name
    try:
        with changing(folder):
            if order.captions:
                recipe = Recipe(order.captions, finder, order.any_shape)
            else:
                recipe = _downloaded(order, coco.download_folder(home))
            is_coco = recipe.captions.credit == COCO_CREDIT
            if order.credit:
                recipe.captions.credit = tidy(order.credit)
            cards = build_deck(folder, recipe, home)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise Refusal(f"Cannot write the deck in {home}: {cause}. No deck was changed.") from error
    except MemoryError as error:
        raise Refusal("There is not enough memory to build this deck.") from error
    if name == coco.COCO or is_coco:
        print("\n".join(coco.licence_lines(cards)))
    use = (
        "Use it in ask and bench." if order.captions_only else f"Play: /pictures start deck:{name}"
    )
    print(f"Built the deck {name}, of {len(cards):,} pictures. {use}")


def _downloaded(order: Order, cache: Path) -> Recipe:
    mirror = order.mirror or coco.HOST
    coco.announce(mirror, cache)
    captions = coco.fetch_captions(mirror, cache)
    if order.captions_only:
        return Recipe(captions, None, order.any_shape)
    captions = coco.fetch_photos(mirror, cache, captions, order.any_shape)
    return Recipe(captions, Finder(cache / coco.PHOTO_FOLDER), order.any_shape)
