"""What a game of Ghost is made of. Nothing in it is secret, so the state is also the view."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

GHOST = "GHOST"
REMEMBERED_LOSSES = 200
MOST_OFFERS = 3  # words that the dictionary lacks, in answer to one challenge


class Ending(StrEnum):
    COMPLETED = "completed"  # the loser spelled a word
    CALLED = "called"  # the same, and someone noticed
    WRONG_CALL = "wrong_call"
    PROVED = "proved"  # the loser challenged
    ACCEPTED = "accepted"  # the same, with a word that the others allowed
    REJECTED = "rejected"  # the loser's last try at a proof was turned down
    GAVE_UP = "gave_up"
    TIMED_OUT = "timed_out"


@dataclass(frozen=True)
class Round:
    fragment: str
    loser: str
    ending: Ending
    word: str | None  # the proof; None if no word fits
    other: str | None = None  # who proved, called or challenged


@dataclass(frozen=True)
class Rules:
    both_ends: bool = False
    manual_calls: bool = False
    lives: int = len(GHOST)
    min_length: int = 4

    def fits(self, word: str, fragment: str) -> bool:
        return fragment in word if self.both_ends else word.startswith(fragment)


@dataclass(frozen=True)
class State:
    seats: tuple[str, ...]  # in order of play
    rules: Rules
    starter: str  # of this round
    rounds: tuple[Round, ...] = ()
    fragment: str = ""
    last: str | None = None  # who played its latest letter
    last_in_front: bool = False
    challenger: str | None = None
    offered: str | None = None  # a proof that the dictionary lacks
    offers: int = 0  # how many such proofs this round has had
    step: int = 0  # counts the moves that change what is asked of the players
    assisted: bool = False
    stopped: bool = False
    opening: str = ""  # the first letter played in this round
    ais: tuple[str, ...] = ()  # the seats that were dealt to the AI
    lost_before: tuple[str, ...] = ()  # the words that it lost to in earlier games here
    rejected: str | None = None  # this round's proof that the others turned down
    waiting: tuple[str, ...] = ()  # seats that come in with the next round
    handicaps: tuple[tuple[str, int], ...] = ()  # the letters that late seats came in with

    def lost_to(self, ai_seats: Collection[str] = ()) -> tuple[str, ...]:
        """The words that the AI has lost to here, latest last, once for each loss."""
        lost = (
            played.word
            for played in self.rounds
            if played.loser in (*self.ais, *ai_seats) and played.ending is not Ending.ACCEPTED
        )
        return (*self.lost_before, *filter(None, lost))[-REMEMBERED_LOSSES:]

    def losses(self, seat: str) -> int:
        lost = sum(played.loser == seat for played in self.rounds)
        return lost + dict(self.handicaps).get(seat, 0)

    @property
    def last_try(self) -> bool:
        """Whether the proof on offer is the last that the dictionary may lack."""
        return self.offered is not None and bool(self.rejected or self.offers >= MOST_OFFERS)

    @property
    def alive(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if self.losses(seat) < self.rules.lives)

    def after(self, seat: str) -> str:
        """The next player who is still in."""
        place, alive = self.seats.index(seat) + 1, self.alive
        return next(other for other in self.seats[place:] + self.seats[:place] if other in alive)

    @property
    def winner(self) -> str | None:
        return self.alive[0] if len(self.alive) == 1 else None

    @property
    def over(self) -> bool:
        return self.stopped or self.winner is not None

    @property
    def seat_to_act(self) -> str:
        if self.last is None:
            return self.starter
        return self.last if self.challenger else self.after(self.last)
