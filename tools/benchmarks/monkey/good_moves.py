"""Moves made with a look at the answers, so that games are won as well as lost."""

from random import Random

from engines.codenames.daily.game import KIND as DAILY_CODENAMES
from engines.codenames.teams import Colour
from engines.ghost.dictionary import standard_dictionary
from host.tables.table import Table
from tools.benchmarks.monkey import texts

Typed = tuple[str, dict[str, object]]  # a command and its options


def good_move(rng: Random, table: Table) -> Typed:
    """For whoever is to act at a running table."""
    kind = table.game.kind
    if kind == DAILY_CODENAMES:
        state = table.state
        agents = (n for n, colour in enumerate(state.key) if colour is Colour.AGENT)
        card = rng.choice([agent for agent in agents if agent not in state.revealed])
        return "codenames guess", {"word": state.cards[card]}
    moves = {"codenames": _spy, "pictures": _spy, "connections": _group, "ghost": _letter}
    subcommand, options = moves[kind](rng, table) if kind in moves else ("board", {})
    return f"{kind} {subcommand}", options


def _spy(rng: Random, table: Table) -> Typed:
    view = table.view(table.to_act[0])
    if not (view.open_turn or getattr(view, "sudden_death", False)):
        word = {} if table.options.picture_clues else {"word": texts.words(rng, 1)[0]}
        return "clue", {**word, "count": rng.choice((2, 9))}
    keys = [table.view(seat.id) for seat in table.seats.values() if seat.sees]
    right = [card for key in keys for card in key.cards_of(view.goal) if card in view.choices]
    card = rng.choice(right or view.choices)
    is_picture = table.game.kind == "pictures"
    return "guess", {"card": card + 1} if is_picture else {"word": view.cards[card]}


def _group(rng: Random, table: Table) -> Typed:
    found = table.state.players.levels_found
    left = [group for group in table.state.puzzle.groups if group.level not in found]
    return ("guess", {"words": ", ".join(rng.choice(left).words)}) if left else ("board", {})


def _letter(rng: Random, table: Table) -> Typed:
    state = table.state
    fragment, rules = state.fragment, state.rules
    word = standard_dictionary().proof(fragment, rules.both_ends, rules.min_length)
    if state.challenger:
        return "prove", {"word": word or f"{fragment}ish"}
    if word is None or word.endswith(fragment):
        return ("challenge", {}) if fragment else ("play", {"letter": rng.choice("bcmst")})
    return "play", {"letter": word[word.index(fragment) + len(fragment)]}
