"""The decks that there are: the built-in one, and the owner's in `PARLOUR_HOME/decks`."""

from pathlib import Path

from engines.pictures.deck import BUILT_IN, Deck, DeckGone, read_deck
from engines.shipped import DATA


class Decks:
    def __init__(self, home: Path) -> None:
        self.folder = home / "decks"
        self._open: dict[str, Deck] = {}

    def names(self) -> list[str]:
        """The built-in deck first."""
        return [BUILT_IN, *sorted(file.parent.name for file in self.folder.glob("*/deck.json"))]

    def get(self, name: str = BUILT_IN) -> Deck:
        """The deck as it is now, or `DeckGone`."""
        if name not in self.names():
            raise DeckGone(f"There is no deck called {name}.")
        if name not in self._open:
            folder = DATA / "pictures" / BUILT_IN if name == BUILT_IN else self.folder / name
            self._open[name] = read_deck(name, folder)
        return self._open[name]
