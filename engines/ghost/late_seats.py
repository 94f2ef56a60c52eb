"""Seats that are added to a game under way."""

from dataclasses import replace

from engines.ghost.state import State


def add(state: State, seat: str) -> State:
    return let_in(replace(state, waiting=(*state.waiting, seat)))


def let_in(state: State) -> State:
    """Only between rounds, as one more player changes whose letter ends each word.

    They play last, with as many letters as whoever is worst off, so coming late gains nothing.
    """
    if state.fragment or state.over:
        return state
    letters = max(map(state.losses, state.alive))
    handicaps = (*state.handicaps, *((seat, letters) for seat in state.waiting))
    return replace(state, seats=(*state.seats, *state.waiting), waiting=(), handicaps=handicaps)


def can_remove(state: State, seat: str) -> bool:
    """Whether it came late, has left no mark, and the game goes on without it."""
    if seat in state.waiting:
        return True
    named = {state.last, state.challenger}
    named |= {each for played in state.rounds for each in (played.loser, played.other)}
    return seat in dict(state.handicaps) and seat not in named and len(state.alive) > 2


def remove(state: State, seat: str) -> State:
    return replace(
        state,
        seats=tuple(other for other in state.seats if other != seat),
        waiting=tuple(other for other in state.waiting if other != seat),
        handicaps=tuple(each for each in state.handicaps if each[0] != seat),
        starter=state.after(seat) if state.starter == seat else state.starter,
        step=state.step + (state.seat_to_act == seat),
    )
