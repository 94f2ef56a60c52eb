"""The choices that a table of Codenames, in words or pictures, is opened with."""

from dataclasses import dataclass

from engines.codenames.rules import BOARD_SIZE
from engines.codenames.state import Rules
from engines.game import GameOptions

SPYMASTERS = ("expected", "montecarlo", "contrastive")  # strongest first
DEFAULT_SPYMASTER = SPYMASTERS[0]


@dataclass(frozen=True)
class Options(GameOptions):
    mode: str = "teams"
    difficulty: str = "normal"
    input: str = "buttons"
    spymaster: str = DEFAULT_SPYMASTER
    relaxed: bool = False
    aloud: bool = False
    majority: bool = False  # revealing a card takes most of the team's guessers
    hints: bool | None = None  # None: allowed unless people are playing against people
    timer: int = 0  # seconds for a clue, and again for its guesses; 0 is no limit
    deck: str = ""  # a pack or a picture deck; none for the standard words
    mixed: bool = False  # half of the cards are standard words
    language: str = "en"
    size: int = BOARD_SIZE
    picture_clues: bool = False
    decay: float | None = None  # for the picture spymaster of that name

    @property
    def solo(self) -> bool:
        return self.mode == "solo"

    @property
    def duet(self) -> bool:
        return self.mode == "duet"

    @property
    def cooperative(self) -> bool:
        return self.solo or self.duet

    @property
    def reactions(self) -> bool:
        return self.input == "reactions"

    @property
    def menu(self) -> bool:
        return self.input == "menu"

    @property
    def rules(self) -> Rules:
        return Rules(self.solo, self.relaxed, self.aloud)
