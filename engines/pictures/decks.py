"""The decks that there are: the built-in ones, and the owner's in `PARLOUR_HOME/decks`."""

import re
import threading
import unicodedata
from pathlib import Path

from engines.game import Refusal
from engines.pictures.deck import BUILT_IN, INDEX, MASHUPS, Deck, DeckGone, read_deck
from engines.shipped import DATA
from engines.words.names import meant

LONGEST_NAME = 32
NAME = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}")
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
# An owner's deck from before `mashups` was built in keeps that name. None of theirs can have this.
MASHUPS_ALIAS = f"{MASHUPS} (built in)"
MOST_OPEN = 4  # the cards of a full deck take about 10 MB

Stamp = tuple[int, int, int] | None


class Decks:
    """Safe to call from any thread, while another process adds and removes decks."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "decks"
        self._open: dict[str, tuple[Deck, list[Stamp]]] = {}  # the last used is last
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        """The built-in decks first."""
        found = {file.parent.name for file in self.folder.glob(f"*/{INDEX}")} - {BUILT_IN}
        return [BUILT_IN, self.usual(), *sorted(filter(NAME.fullmatch, found))]

    def usual(self) -> str:
        """The name of the deck for a new game: the built-in mashups."""
        return MASHUPS if self.is_built_in(MASHUPS) else MASHUPS_ALIAS

    def is_built_in(self, name: str) -> bool:
        if name == MASHUPS:
            return _stamp(self.folder / MASHUPS / INDEX) is None
        return name in (BUILT_IN, MASHUPS_ALIAS)

    def meant(self, typed: str) -> str:
        """The name of the deck that somebody typed, perhaps without its accents."""
        return meant(self.names(), typed, _folded)

    def get(self, name: str = BUILT_IN) -> Deck:
        """The deck as it is now, or `DeckGone`."""
        name = _folded(name)
        if self.is_built_in(name):
            folder = DATA / "pictures" / (BUILT_IN if name == BUILT_IN else MASHUPS)
        elif NAME.fullmatch(name):
            folder = self.folder / name
        else:
            raise DeckGone("There is no deck of that name.")
        with self._lock:
            deck, stamps = self._open.pop(name, (None, None))
            if deck is None or stamps != [_stamp(folder / INDEX), *_table_stamps(deck)]:
                deck, stamps = _read(name, folder)
            self._open[name] = deck, stamps
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
            return deck


def own_deck_name(typed: str, home: Path) -> str:
    """The name under which the owner's deck is kept, the same on every file system."""
    name = _folded(typed)
    if Decks(home).is_built_in(name):
        raise Refusal(f"{name} is the built-in deck, which cannot be replaced or removed.")
    if not NAME.fullmatch(name):
        raise Refusal(
            f"A deck's name is up to {LONGEST_NAME} letters, digits, hyphens and underscores, "
            "and starts with a letter or digit."
        )
    if WINDOWS_DEVICE.fullmatch(name):
        raise Refusal(f"Windows allows no folder called {name}: choose another name.")
    return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().lower())


def _read(name: str, folder: Path) -> tuple[Deck, list[Stamp]]:
    while stamp := _stamp(folder / INDEX):
        try:
            deck = read_deck(name, folder)
            return deck, [stamp, *_table_stamps(deck)]
        except DeckGone:
            if stamp == _stamp(folder / INDEX):  # else it was rebuilt while it was read
                raise
    raise DeckGone(f"There is no deck called {name}.")


def _table_stamps(deck: Deck) -> list[Stamp]:
    return [_stamp(deck.folder / f"{table}.npy") for table in deck.tables]


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
