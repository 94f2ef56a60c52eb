"""The choices that a table of Codenames is opened with."""

from dataclasses import asdict, dataclass

from engines.codenames.state import Rules
from engines.game import Json

SPYMASTERS = ("expected", "montecarlo", "contrastive")  # strongest first
DEFAULT_SPYMASTER = SPYMASTERS[0]


@dataclass(frozen=True)
class Options:
    mode: str = "teams"
    difficulty: str = "normal"
    input: str = "buttons"
    spymaster: str = DEFAULT_SPYMASTER
    relaxed: bool = False
    aloud: bool = False
    majority: bool = False  # revealing a card takes most of the team's guessers
    hints: bool | None = None  # None: allowed unless people are playing against people
    timer: int = 0  # seconds for a clue, and again for its guesses; 0 is no limit

    @property
    def solo(self) -> bool:
        return self.mode == "solo"

    @property
    def reactions(self) -> bool:
        return self.input == "reactions"

    @property
    def rules(self) -> Rules:
        return Rules(self.solo, self.relaxed, self.aloud)

    def dump(self) -> Json:
        return asdict(self)
