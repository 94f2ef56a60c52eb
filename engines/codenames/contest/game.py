"""The clue contest as the `Game` Protocol asks for it.

An entry is saved before the guesser plays it, so a crash in between neither loses nor repeats it.
"""

from dataclasses import dataclass, replace
from random import Random

from engines.codenames.ai.word_ai import WordAI
from engines.codenames.contest.clues import check_entry
from engines.codenames.contest.dealing import Contest
from engines.codenames.contest.guesser import ranking
from engines.codenames.contest.rules import OURS, Entry, Key
from engines.codenames.moves import Clue
from engines.codenames.rules import MAX_COUNT
from engines.game import (
    AIContext,
    Category,
    DailyOptions,
    Game,
    IllegalMove,
    Json,
    Outcome,
    Refusal,
    Seat,
)

KIND = "contest"
ENTRANT, GUESSER = "entrant", "guesser"
BAD_COUNT = f"The count is a number from 1 to {MAX_COUNT}."
ENTERED = "You have already entered. There is one entry a day."


@dataclass(frozen=True)
class Ranking:
    cards: tuple[int, ...]  # likeliest first


@dataclass(frozen=True)
class HandBack:
    """The guesser cannot read the clue, which costs nothing."""

    reason: str


Move = Clue | Ranking | HandBack


@dataclass(frozen=True)
class State:
    """It has the AI's score but not its clue, which an export of one's data would show early."""

    date: str
    key: Key
    ai_score: int
    entry: Entry | None = None
    handed_back: str = ""  # why `entry` was, if it was
    turn: int = 0
    stopped: bool = False

    @property
    def played(self) -> Entry | None:
        return self.entry if self.entry and self.entry.guesses else None

    @property
    def waiting(self) -> Entry | None:
        """The entry that the guesser has yet to play."""
        return None if self.played or self.handed_back or self.stopped else self.entry


def answers_of(date: object) -> str:
    """The name of a day's clues, for those who have seen some."""
    return f"{KIND}:{date}"


@dataclass(frozen=True)
class ClueContest(Game[DailyOptions, State, Move, State]):
    """Its view is its state: the key is a secret from the guesser alone."""

    ai: WordAI
    kind = KIND
    options_type = DailyOptions
    state_type = State

    def seats(self, options: DailyOptions) -> tuple[Seat, ...]:
        return Seat(ENTRANT, "Spymaster", OURS, capacity=1), Seat(GUESSER, "Guesser", OURS, 0)

    def deal(
        self, options: DailyOptions, memory: Json, rng: Random, content: Contest | None = None
    ) -> State:
        assert content
        return State(options.today, content.key, content.key.score(content.ai_entry))

    def to_act(self, state: State) -> tuple[str, ...]:
        return () if self.outcome(state) else (GUESSER if state.waiting else ENTRANT,)

    def turn(self, state: State) -> int:
        return state.turn

    def apply(self, state: State, seat: str, move: Move) -> State:
        if seat not in self.to_act(state):
            raise IllegalMove(ENTERED if seat == ENTRANT and state.entry else "Not now.")
        after = replace(state, turn=state.turn + 1, handed_back="")
        match move, state.waiting:
            case Clue(word, count), None:
                if count is None or not 1 <= count <= MAX_COUNT:
                    raise IllegalMove(BAD_COUNT)
                return replace(after, entry=Entry(check_entry(word or "", state.key.cards), count))
            case Ranking(cards), Entry(word, count):
                return replace(after, entry=state.key.play(word, count, cards))
            case HandBack(reason), Entry():
                return replace(after, handed_back=reason)
        raise IllegalMove("That is no move in the clue contest.")

    def view(self, state: State, seat: str | None) -> State:
        return replace(state, key=Key(state.key.cards, ())) if seat == GUESSER else state

    def outcome(self, state: State) -> Outcome | None:
        """Any entry keeps a streak, or nobody with a long one would dare much."""
        if state.stopped:
            return Outcome(frozenset(), abandoned=True)
        return Outcome(frozenset({OURS})) if state.played else None

    def ai_move(self, view: State, context: AIContext[DailyOptions]) -> Move:
        assert view.waiting
        try:
            return Ranking(ranking(self.ai, view.key.cards, view.waiting.word))
        except Refusal as refusal:
            return HandBack(str(refusal))

    def categories(self) -> tuple[Category, ...]:
        return ()

    def points(self, state: State) -> int:
        return state.key.score(state.played) if state.played else 0

    def answers(self, state: State) -> str:
        return answers_of(state.date)

    def describe(self, state: State, move: Move) -> Json | None:
        if isinstance(move, Clue):
            return {"move": "clue", "word": move.word, "count": move.count}
        return None
