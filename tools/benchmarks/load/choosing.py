"""What a middling player does next. It may look at the answers, and so errs at a set rate."""

from collections.abc import Container, Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from cogs.codenames import guessing
from cogs.connections import playing
from engines.codenames.teams import Colour
from engines.connections.puzzle import GROUP_SIZE
from engines.ghost.dictionary import standard_dictionary
from host.tables.table import Table

RIGHT_CARD, RIGHT_TILE = 0.7, 0.9


class Choice(NamedTuple):
    """A control, by the action in its id and its argument or option."""

    action: str
    arg: str = ""


def choose(table: Table, rng: Random) -> Choice:
    if table.game.kind == "ghost":
        return _in_ghost(table, rng)
    if table.game.kind == "connections":
        return _in_connections(table, rng)
    if marks := guessing.marks(table, table.view()):
        return Choice("reveal", next(iter(marks)))
    return Choice("card", str(pick_card(table, rng)))


def pick_card(table: Table, rng: Random, avoided: Container[int] = ()) -> int:
    """One that is to be avoided only if no other is left."""
    state = table.state
    face_up = [card for card in range(len(state.cards)) if card not in state.revealed]
    safe = [card for card in face_up if state.key[card] is not Colour.ASSASSIN]
    safe = [card for card in safe if card not in avoided] or safe
    own = [card for card in safe if state.key[card] is state.team]
    others = [card for card in safe if card not in own]
    return rng.choice((own if rng.random() < RIGHT_CARD else others) or safe)


def pick_tile(table: Table, rng: Random, chosen: Sequence[str], free: Sequence[str]) -> str:
    if chosen and rng.random() < RIGHT_TILE:
        group = next(group for group in table.state.puzzle.groups if chosen[0] in group.words)
        free = [tile for tile in free if tile in group.words] or free
    return rng.choice(free)


def _in_connections(table: Table, rng: Random) -> Choice:
    """After a miss it clears its selection, so that every guess takes four taps and Submit."""
    view, chosen = table.view(), playing.selection(table.public(), table.players[0].id)
    if len(chosen) == GROUP_SIZE:
        tried = any(set(guess.words) == set(chosen) for guess in view.attempt.guesses)
        return Choice("clear" if tried else "submit")
    tile = pick_tile(table, rng, chosen, [tile for tile in view.unsolved if tile not in chosen])
    return Choice("tile", str(playing.tile_numbers(view)[tile]))


def _in_ghost(table: Table, rng: Random) -> Choice:
    fragment = table.state.fragment
    if table.state.challenger:
        return Choice("give_up")
    if not fragment:
        return Choice("letter", rng.choice(ascii_uppercase))
    if word := standard_dictionary().proof(fragment, False, len(fragment) + 1):
        return Choice("letter", word[len(fragment)].upper())
    return Choice("challenge")
