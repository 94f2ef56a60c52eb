"""What one seat may know of a game."""

from dataclasses import dataclass

from engines.codenames.state import Rules, Source, State, Turn
from engines.codenames.teams import COMPUTER, TEAMS, Colour, guessers_of, spymaster_of

KEY_HOLDERS = frozenset({COMPUTER, *map(spymaster_of, TEAMS)})


@dataclass(frozen=True)
class View:
    cards: tuple[str, ...]
    colours: tuple[Colour | None, ...]  # None where this seat may not know
    revealed: frozenset[int]
    left: dict[Colour, int]
    turns: tuple[Turn, ...]
    open_turn: Turn | None
    team: Colour
    rules: Rules
    over: bool
    winner: Colour | None
    assisted: bool
    hints: tuple[int, ...]
    source: Source

    @property
    def face_up(self) -> list[int]:
        return [card for card in range(len(self.cards)) if card not in self.revealed]

    @property
    def choices(self) -> list[int]:
        """The cards that may be guessed for the team to play."""
        return self.face_up

    @property
    def goal(self) -> Colour:
        """The colour that the team to play is looking for."""
        return self.team

    @property
    def clues_given(self) -> tuple[str, ...]:
        return tuple(turn.clue.word for turn in self.turns if turn.clue and turn.clue.word)

    def result(self, turn: Turn, card: int) -> Colour:
        """What a card turned out to be when it was guessed."""
        colour = self.colours[card]
        assert colour
        return colour

    def cards_of(self, colour: Colour) -> list[int]:
        """The face-up cards that this seat knows to be of a colour."""
        return [card for card in self.face_up if self.colours[card] is colour]

    def words_of(self, colour: Colour) -> tuple[str, ...]:
        return tuple(self.cards[card] for card in self.cards_of(colour))


def view(state: State, seat: str | None) -> View:
    sees_key = state.over or seat in KEY_HOLDERS
    turns = tuple(turn if state.over else _as_seen_by(turn, seat) for turn in state.turns)
    return View(
        cards=state.cards,
        colours=tuple(
            colour if sees_key or card in state.revealed else None
            for card, colour in enumerate(state.key)
        ),
        revealed=state.revealed,
        left={team: state.left(team) for team in TEAMS},
        turns=turns,
        open_turn=turns[-1] if state.open_turn and not state.over else None,
        team=state.team,
        rules=state.rules,
        over=state.over,
        winner=state.winner,
        assisted=state.assisted,
        hints=state.hints,
        source=state.source,
    )


def _as_seen_by(turn: Turn, seat: str | None) -> Turn:
    own_clue = seat == spymaster_of(turn.team)
    peeked = turn.peeked and seat == guessers_of(turn.team)
    return turn if own_clue or peeked else turn.without_targets()
