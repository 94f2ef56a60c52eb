import contextlib
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.moves import Timeout
from engines.game import Refusal
from host.tables import actions, seating
from host.tables.table import Person, Place, Table

PEOPLE = [Person(number, f"P{number}") for number in range(1, 8)]


def lobby_of(game, people):
    table = Table("t", game, Place.shared(1, 1), game.options_type())
    for person in people:
        table = seating.join(table, person, 0)
    return table


def random_change(table, rng, now):
    person, seat = rng.choice(PEOPLE), rng.choice(list(table.seats))
    return rng.choice(
        [
            lambda: seating.join(table, person, now),
            lambda: seating.sit(table, person, seat, now),
            lambda: actions.leave(table, person, now),
            lambda: seating.decline_offer(table, person, seat),
            lambda: seating.expire_offers(table, now),
            lambda: actions.unseat(table, person, rng.choice(PEOPLE).id, now),
        ]
    )()


@given(st.integers())
def test_however_people_come_and_go_the_seats_stay_sound(codenames, seed):
    rng, saw_key = Random(seed), set()
    table = actions.start(seating.shuffled(lobby_of(codenames, PEOPLE[:4]), rng), PEOPLE[0], rng)
    for now in range(0, 600, 10):
        saw_key |= {player.id for player in table.players if "spymaster" in player.seat}
        with contextlib.suppress(Refusal):
            table = random_change(table, rng, now)
        ids = [player.id for player in table.players]
        assert len(set(ids)) == len(ids)
        assert table.host_id in (ids or [None])
        assert not saw_key & {player.id for player in table.players if "guessers" in player.seat}
        for team in ("red", "blue"):
            seat = f"{team}-spymaster"
            assert len(table.seated(seat)) + (seat in table.offers) + (seat in table.ai_seats) == 1


@given(st.integers())
def test_however_people_come_and_go_nobody_plays_for_both_teams(codenames, seed):
    rng, played_for = Random(seed), set()
    table = actions.start(lobby_of(codenames, PEOPLE[:1]), PEOPLE[0], rng)
    for now in range(0, 600, 10):
        with contextlib.suppress(Refusal):
            table = random_change(table, rng, now)
        if table.awaited and rng.random() < 0.5:
            player = rng.choice(table.awaited)
            played_for.add((player.id, table.seats[player.seat].team))
            table = actions.play(table, Person(player.id, player.name), Timeout())
    assert len(played_for) == len(dict(played_for))


@given(st.integers(1, 7), st.integers())
def test_a_shuffle_is_even_and_leaves_nobody_without_a_guesser(codenames, size, seed):
    table = seating.shuffled(lobby_of(codenames, PEOPLE[:size]), Random(seed))
    red, blue = (len(seating.team_of(table, team)) for team in ("red", "blue"))
    assert (red + blue, abs(red - blue)) == (size, size % 2)
    assert [len(table.seated(f"{t}-spymaster")) for t in ("red", "blue")] == [red > 1, blue > 1]


def test_rotation_gives_everyone_a_turn_as_spymaster(codenames):
    table, spymasters = seating.shuffled(lobby_of(codenames, PEOPLE[:6]), Random(0)), set()
    for _ in range(3):
        table = seating.rotated(table)
        spymasters |= {player.id for player in table.players if "spymaster" in player.seat}
    assert len(spymasters) == 6


def test_trying_the_spymasters_seat_in_the_lobby_shows_no_key(codenames):
    table = seating.sit(lobby_of(codenames, PEOPLE[:1]), PEOPLE[0], "red-spymaster", 0)
    table = seating.sit(table, PEOPLE[0], "red-guessers", 0)
    assert actions.start(table, PEOPLE[0], Random(0)).seen == {}
