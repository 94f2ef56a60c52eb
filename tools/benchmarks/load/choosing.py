"""What a middling player does next. It may look at the answers, and so errs at a set rate."""

from dataclasses import dataclass
from random import Random

from cogs.connections import playing
from cogs.core.controls import Tap
from cogs.ghost.pages import BACK, HALVES
from engines.codenames.teams import Colour
from engines.connections.puzzle import GROUP_SIZE
from engines.ghost.dictionary import standard_dictionary
from host.tables.table import Table

RIGHT_CARD, RIGHT_TILE = 0.7, 0.9


@dataclass(frozen=True)
class Choice:
    page: str  # the message that has the control
    tap: Tap
    picked: str | None = None  # in a menu


def choose(table: Table, rng: Random) -> Choice:
    if table.game.kind == "ghost":
        return _in_ghost(table, rng)
    if table.game.kind == "connections":
        return _in_connections(table, rng)
    return Choice("board", Tap.on(table, "card", _pick_card(table, rng)))


def _pick_card(table: Table, rng: Random) -> int:
    state = table.state
    face_up = [card for card in range(len(state.cards)) if card not in state.revealed]
    own = [card for card in face_up if state.key[card] is state.team]
    others = [card for card in face_up if state.key[card] not in (state.team, Colour.ASSASSIN)]
    return rng.choice(own if rng.random() < RIGHT_CARD or not others else others)


def _in_connections(table: Table, rng: Random) -> Choice:
    view, chosen = table.view(), playing.selection(table.public(), table.players[0].id)
    if len(chosen) == GROUP_SIZE:
        tried = any(set(guess.words) == set(chosen) for guess in view.attempt.guesses)
        return Choice("tiles", Tap.on(table, "clear" if tried else "submit"))
    free = [tile for tile in view.unsolved if tile not in chosen]
    if chosen and rng.random() < RIGHT_TILE:
        group = next(group for group in table.state.puzzle.groups if chosen[0] in group.words)
        free = [tile for tile in free if tile in group.words] or free
    return Choice(
        "tiles", Tap.on(table, "tile", playing.tile_numbers(table.view())[rng.choice(free)])
    )


def _in_ghost(table: Table, rng: Random) -> Choice:
    fragment = table.state.fragment
    if table.state.challenger:
        return Choice("fragment", Tap.on(table, "give_up"))
    if not fragment:
        letter = rng.choice("".join(HALVES))
    elif word := standard_dictionary().proof(fragment, False, len(fragment) + 1):
        letter = word[len(fragment)].upper()
    else:
        return Choice("fragment", Tap.on(table, "challenge"))
    half = next(half for half in HALVES if letter in half)
    return Choice("fragment", Tap.on(table, "letter", f"{BACK} {half[0]}"), letter)
