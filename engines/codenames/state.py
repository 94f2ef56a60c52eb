"""What a game of Codenames is made of: cards, a key and a log of turns."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from engines.codenames import teams
from engines.codenames.moves import Clue, Guess
from engines.codenames.teams import COMPUTER, SOLO_TEAM, TEAMS, Colour, rival


class Ending(StrEnum):
    """Why a turn is over."""

    PLAYED = "played"  # a wrong card, or the last guess
    PASSED = "passed"
    TIMED_OUT = "timed_out"
    ASKED_AGAIN = "asked_again"
    WITHDRAWN = "withdrawn"


NOT_USED_UP = (None, Ending.ASKED_AGAIN, Ending.WITHDRAWN)  # after such a turn, its team goes on


@dataclass(frozen=True)
class Turn:
    team: Colour
    clue: Clue | None  # None for the computer team, and for a spymaster out of time
    guesses: tuple[int, ...] = ()
    ending: Ending | None = None
    peeked: bool = False
    remarks: tuple[Guess, ...] = ()  # the guesses that an AI made, as it made them

    def without_targets(self) -> "Turn":
        return replace(self, clue=self.clue and replace(self.clue, targets=()))

    @property
    def guesses_left(self) -> int | None:
        """None when there is no cap: a count of 0, or unlimited."""
        if self.clue is None or not self.clue.count:
            return None
        return self.clue.count + 1 - len(self.guesses)


@dataclass(frozen=True)
class Rules:
    solo: bool = False
    relaxed: bool = False  # any phrase is a clue
    aloud: bool = False  # a clue may be just a count


@dataclass(frozen=True)
class Source:
    """Where the cards came from, and so what kind of clue they take."""

    deck: str = ""  # a pack or a picture deck; none for the standard words
    mixed: bool = False  # with the standard words
    language: str = "en"
    pictures: bool = False
    picture_clues: bool = False
    fingerprint: str = ""  # of the pictures dealt, by which a rebuilt deck is checked
    descriptions: dict[str, str] = field(default_factory=dict, hash=False)  # of the cards dealt
    recent_clues: tuple[str, ...] = ()  # the AI's words in this channel's last few games


@dataclass(frozen=True)
class State:
    cards: tuple[str, ...]
    key: tuple[Colour, ...]
    first: Colour
    rules: Rules = Rules()
    turns: tuple[Turn, ...] = ()
    stopped: bool = False
    hints: tuple[int, ...] = ()  # the turns whose clue was given, or is awaited, after a hint
    source: Source = Source()

    @cached_property
    def revealed(self) -> frozenset[int]:
        return frozenset(card for turn in self.turns for card in turn.guesses)

    @property
    def open_turn(self) -> Turn | None:
        """The turn whose clue is being guessed."""
        return self.turns[-1] if self.turns and self.turns[-1].ending is None else None

    @property
    def team(self) -> Colour:
        """The team to play."""
        if not self.turns:
            return self.first
        last = self.turns[-1]
        return last.team if last.ending in NOT_USED_UP else rival(last.team)

    @property
    def assisted(self) -> bool:
        return bool(self.hints) or any(turn.peeked for turn in self.turns)

    def left(self, colour: Colour) -> int:
        return self.key.count(colour) - sum(self.key[card] is colour for card in self.revealed)

    @cached_property
    def winner(self) -> Colour | None:
        if not self.left(Colour.ASSASSIN):
            return rival(self.turns[-1].team)
        return next((team for team in TEAMS if not self.left(team)), None)

    @property
    def over(self) -> bool:
        return self.stopped or self.winner is not None

    @property
    def seat_to_act(self) -> str | None:
        if self.over:
            return None
        if self.rules.solo and self.team is not SOLO_TEAM:
            return COMPUTER
        return teams.guessers_of(self.team) if self.open_turn else teams.spymaster_of(self.team)

    @property
    def seats_to_act(self) -> tuple[str, ...]:
        return (self.seat_to_act,) if self.seat_to_act else ()

    @property
    def waiting_for(self) -> str:
        if self.seat_to_act == COMPUTER:
            return "the computer is playing"
        if self.open_turn:
            return f"{self.team.title()}'s guessers must guess"
        return f"{self.team.title()}'s spymaster must give a clue"

    def found_in(self, turn: Turn) -> int:
        return sum(self.key[card] is turn.team for card in turn.guesses)
