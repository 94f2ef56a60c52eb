"""From the owner's images, and a caption file's entries if there is one, to a deck in play."""

import hashlib
import importlib.util
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engines.game import Refusal
from engines.pictures.captions.columns import PICTURE_NAME
from engines.pictures.captions.entries import MOST_PICTURES, CaptionFile, Entry
from engines.pictures.deck import NO_PICTURES, PHOTOS, Card, photo_file, write_deck, write_durably
from engines.pictures.tables import compute_tables
from tools.decks import sights
from tools.decks.finder import Finder
from tools.decks.installing import install, staging_folder
from tools.decks.photos import check_shape, stored_photo
from tools.decks.report import LeftOut, Reason, Unusable

FEWEST_TO_PLAY = 50  # a board of 25, and as many again for its clues
FEWEST_TO_ASK = 2  # a card and a clue
LONGEST_CARD_NAME = 100
LEFT_OUT = "left-out.txt"
MODEL_PACKAGES = ("sentence_transformers", "ot")


@dataclass(frozen=True)
class Recipe:
    captions: CaptionFile
    finder: Finder | None  # None for a deck of captions alone
    any_shape: bool
    captioned: bool = True  # else the image model names the photos


def photos_alone(finder: Finder) -> Recipe:
    """With no shape filter, as phone photos are upright."""
    names = finder.names()
    if (count := sum(1 for name in names if PICTURE_NAME.search(name))) > MOST_PICTURES:
        raise Refusal(f"The folder has {count:,} pictures, over the limit of {MOST_PICTURES:,}.")
    entries = [Entry(name, name, ()) for name in names]
    return Recipe(CaptionFile(entries), finder, any_shape=True, captioned=False)


def require_models() -> None:
    if not all(map(importlib.util.find_spec, MODEL_PACKAGES)):
        raise Refusal(
            "Building a deck needs the language models: pip install 'parlour-bot[models]'."
        )


def build_deck(folder: Path, recipe: Recipe, home: Path) -> list[Card]:
    """The caller holds the deck's lock. Prints what was left out."""
    staging, left_out = staging_folder(folder), LeftOut()
    entries = sifted(recipe, left_out)
    if recipe.finder:
        entries = _with_photos(entries, recipe.finder, recipe.any_shape, staging, left_out)
    for line in [*recipe.captions.notes, *left_out.lines()]:
        print(line)
    _check_enough(len(entries), FEWEST_TO_PLAY if recipe.finder else FEWEST_TO_ASK, left_out)
    if recipe.captioned:
        cards = [Card(each.id, _card_name(each), each.captions, each.credit) for each in entries]
        tables = _tables(cards, home)
    else:
        photos = [photo_file(staging, row, small=True) for row in range(len(entries))]
        looks = sights.look_at(photos, home)
        cards = sights.named([entry.id for entry in entries], looks)
        tables = sights.seen_tables(cards, looks, home)
    if left_out.is_long:
        write_durably(staging / LEFT_OUT, "\n".join([*left_out.lines(None), ""]).encode())
    pictures = PHOTOS if recipe.finder else NO_PICTURES
    edition = write_deck(staging, cards, tables, pictures, recipe.captions.credit)
    install(folder, edition)
    if left_out.is_long:
        print(f"All that were left out are listed in {folder / edition / LEFT_OUT}")
    return cards


def sifted(recipe: Recipe, left_out: LeftOut) -> list[Entry]:
    """Those that the caption file itself gives no reason to leave out."""
    kept = []
    for entry in recipe.captions.entries:
        try:
            if recipe.captioned and not entry.captions:
                raise Unusable(Reason.NO_CAPTION)
            if not (recipe.captioned or PICTURE_NAME.search(entry.file)):
                raise Unusable(Reason.NOT_A_PICTURE)
            if entry.size and not (recipe.finder or recipe.any_shape):
                check_shape(*entry.size)
            kept.append(entry)
        except Unusable as fault:
            left_out.add(entry.file or entry.id, fault)
    return kept


def _with_photos(
    entries: list[Entry], finder: Finder, any_shape: bool, staging: Path, left_out: LeftOut
) -> list[Entry]:
    """Stores the photo of each entry that is returned."""
    photo_file(staging, 0).parent.mkdir()
    kept: dict[bytes, Entry] = {}
    found = _by_file(entries, finder, left_out)
    for file, entry in tqdm(found.items(), "Photos", unit=" photos"):
        try:
            photo, small = stored_photo(file, any_shape)
            if (digest := hashlib.sha256(photo).digest()) in kept:
                raise Unusable(Reason.DUPLICATE, kept[digest].file)
        except Unusable as fault:
            left_out.add(entry.file, fault)
        else:
            write_durably(photo_file(staging, len(kept)), photo)
            write_durably(photo_file(staging, len(kept), small=True), small)
            kept[digest] = entry
    return list(kept.values())


def _by_file(entries: list[Entry], finder: Finder, left_out: LeftOut) -> dict[Path, Entry]:
    """Where one file goes by two spellings, it gets the captions of both."""
    found: dict[Path, Entry] = {}
    for entry in entries:
        try:
            file = finder.find(entry.file)
        except Unusable as fault:
            left_out.add(entry.file or entry.id, fault)
            continue
        first = found.get(file)
        found[file] = replace(first, captions=first.captions + entry.captions) if first else entry
    return found


def _check_enough(count: int, fewest: int, left_out: LeftOut) -> None:
    if count < fewest:
        why = f" Left out: {left_out.summary()}." if left_out else ""
        raise Refusal(f"A deck needs at least {fewest} pictures, and this has {count}.{why}")


def _card_name(entry: Entry) -> str:
    name = entry.captions[0].removesuffix(".").strip() or entry.captions[0]
    if len(name) <= LONGEST_CARD_NAME:
        return name
    return name[: LONGEST_CARD_NAME - 1].rsplit(" ", 1)[0] + "…"


def _tables(cards: Sequence[Card], home: Path) -> dict[str, np.ndarray]:
    with tqdm(desc="Scores", bar_format="{l_bar}{bar}| [{elapsed}<{remaining}]", total=1) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return compute_tables(cards, home, progress)
