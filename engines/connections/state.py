"""A game of Connections: a puzzle, the guesses at it, and what each seat may know."""

from dataclasses import dataclass

from engines.connections.puzzle import GROUPS, Feedback, Group, Puzzle, is_over, is_won, mistakes

PLAYERS = "players"
SOLVER = "solver"  # the seat that races them
HINT_GRADES = 3  # for one group: two of its tiles, then its name, then a third tile


@dataclass(frozen=True)
class Attempt:
    """One side's guesses."""

    guesses: tuple[Feedback, ...] = ()

    @property
    def levels_found(self) -> list[int]:
        return [guess.level for guess in self.guesses if guess.level is not None]

    @property
    def mistakes(self) -> int:
        return mistakes(self.guesses)

    @property
    def solved(self) -> bool:
        return is_won(self.guesses)

    @property
    def done(self) -> bool:
        return is_over(self.guesses)


@dataclass(frozen=True)
class State:
    puzzle: Puzzle
    order: tuple[str, ...]  # the tiles as they are laid out
    players: Attempt = Attempt()
    solver: Attempt | None = None  # only in a race
    hints: tuple[int, ...] = ()  # the level of the group that each was for
    stopped: bool = False
    replay: bool = False  # its answers have lately been shown where it is played

    @property
    def seat_to_act(self) -> str | None:
        if self.stopped:
            return None
        if not self.players.done:
            return PLAYERS
        return SOLVER if self.solver and not self.solver.done else None


@dataclass(frozen=True)
class Revealed:
    """What hints have told of one group."""

    level: int
    words: tuple[str, ...]
    name: str | None


@dataclass(frozen=True)
class View:
    tiles: tuple[str, ...]  # all sixteen, as laid out
    attempt: Attempt  # this seat's own
    groups: tuple[Group, ...] = ()  # those found, in that order; once done, the rest follow
    hints: tuple[Revealed, ...] = ()
    hints_used: int = 0
    solver: Attempt | None = None  # once the race is over
    done: bool = False
    replay: bool = False

    @property
    def unsolved(self) -> tuple[str, ...]:
        placed = {word for group in self.groups for word in group.words}
        return tuple(tile for tile in self.tiles if tile not in placed)


def view(state: State, seat: str | None) -> View:
    if seat == SOLVER:  # the words in an order that says nothing, and its own feedback
        return View(tuple(sorted(state.order)), state.solver or Attempt())
    found, done = state.players.levels_found, state.seat_to_act != PLAYERS
    levels = found + [level for level in range(GROUPS) if done and level not in found]
    return View(
        tiles=state.order,
        attempt=state.players,
        groups=tuple(state.puzzle.groups[level] for level in levels),
        hints=tuple(_revealed(state, n) for n in sorted(set(state.hints)) if n not in levels),
        hints_used=len(state.hints),
        solver=state.solver if state.seat_to_act is None else None,
        done=done,
        replay=state.replay,
    )


def _revealed(state: State, level: int) -> Revealed:
    group, grade = state.puzzle.groups[level], state.hints.count(level)
    words = group.words[: 3 if grade == HINT_GRADES else 2]
    return Revealed(level, words, group.name if grade > 1 else None)
