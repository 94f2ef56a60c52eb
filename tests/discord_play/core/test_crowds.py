"""Many interactions at once: all are delivered before the bot has handled any."""

import contextlib
import itertools
from functools import partial

import pytest

from cogs.codenames.pages import LETTERS
from cogs.core.replies import TOO_FAST
from engines.codenames.moves import Guess
from engines.connections import moves as connections
from engines.game import Refusal
from engines.ghost.moves import Play
from host.play.in_flight import MOST_IN_FLIGHT
from tests.discord_play.room import controls_of, private_text
from tests.discord_play.scripts import Codenames, Connections, Daily, Duet, Ghost, Pictures

TAPS = 50


@contextlib.asynccontextmanager
async def at_once(server):
    async def without_waiting(**_):
        pass

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server.env, "_settle_internal", without_waiting)
        yield
    await server.env.settle()


@pytest.fixture
def on_each_database(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)


@pytest.fixture
def history(server, monkeypatch):
    """Each saved change, as the table before and after it."""
    store, changes = server.env.bot.host.store, []

    async def commit(before, after, commit=store.commit):
        await commit(before, after)
        changes.append((before, after))

    monkeypatch.setattr(store, "commit", commit)
    return changes


async def cards(script):
    await (await script.step(await script.table())).make()  # the clue
    table = await script.table()
    state, guesser = table.state, script.person_to_act(table)

    def goes_on(card):
        after = table.game.apply(state, table.awaited[0].seat, Guess(card))
        return table.game.turn(after) == table.turn and not table.game.outcome(after)

    order = sorted(range(len(state.cards)), key=goes_on, reverse=True)
    people = itertools.cycle([guesser, guesser, *(p for p in script.people if p is not guesser)])
    taps = [(next(people), f":card:{order[number // 5]}") for number in range(TAPS)]
    return taps, [Guess(card) for card in order]


async def letters(script):
    people = itertools.cycle(script.people)
    return [(next(people), ":letter:") for _ in range(TAPS)], [Play("B")]


async def tiles(script):
    table = await script.table()
    words, groups = sorted(table.view().tiles), table.state.puzzle.groups
    taps = []
    for number in range(TAPS // 5):
        alone = isinstance(script, Daily)
        person = script.people[0] if alone else script.server.member(f"Player {number}")
        taps += [(person, f":tile:{words.index(word)}") for word in groups[number % 3].words]
        taps.append((person, ":submit:"))
    return taps, [
        connections.Guess(order) for g in groups for order in itertools.permutations(g.words)
    ]


def follows(before, after, moves):
    for move in moves:
        with contextlib.suppress(Refusal):
            if before.game.apply(before.state, before.to_act[0], move) == after.state:
                return True
    return False


@pytest.mark.parametrize(
    ("script", "crowd"),
    [(Codenames, cards), (Duet, cards), (Pictures, cards), (Ghost, letters), (Connections, tiles)],
)
async def test_fifty_taps_at_once_give_one_history(
    on_each_database, server, history, script, crowd
):
    await (script := script(server)).begin()
    taps, moves = await crowd(script)
    shown = [(m, control.custom_id) for m in script.room.messages for control in controls_of(m)]
    table, results = await script.table(), []
    history.clear()
    async with at_once(server):
        for person, ending in taps:
            message, custom_id = next(control for control in shown if control[1].endswith(ending))
            if crowd is letters:
                results.append(await person.select(message, ["B"], custom_id=custom_id))
            else:
                results.append(await person.click(message, custom_id=custom_id))
    assert len(results) == TAPS and all(result.acknowledged for result in results)
    turn, played = table.turn, 0
    for before, after in history:
        assert (before.state, before.revision) == (table.state, table.revision)
        assert before.drafts == table.drafts
        if after.state != before.state:
            assert follows(before, after, moves)
            assert crowd is tiles or before.turn == turn
            played += 1
        table = after
    assert played and (await script.table()).state == table.state
    assert (
        len(history) + sum(bool(result.followups or result.response) for result in results) >= TAPS
    )
    await script.check_shown()


async def test_fifty_taps_on_a_dailys_hint_give_one_hint(on_each_database, server):
    await (daily := Daily(server)).begin()
    async with at_once(server):
        for _ in range(TAPS):
            await daily.tap(daily.people[0], "hint")
    assert (await daily.table()).view().hints_used == 1
    await daily.check_shown()


@pytest.mark.parametrize("flood", ["commands", "taps", "suggestions", "reactions"])
async def test_a_flood_is_turned_away_before_the_database_and_others_play_on(
    server, room, ann, ben, flood, monkeypatch
):
    other, store, reads = server.room(kind="ghost"), server.env.bot.host.store, []
    await other.command(ben, "start")
    await room.command(ann, "start", mode="solo", input="reactions")
    table, controls = await room.table(), room.controls

    async def counting(read, *arguments):
        reads.append(arguments[-1])
        return await read(*arguments)

    for name in ("load", "latest", "unfinished"):
        monkeypatch.setattr(store, name, partial(counting, getattr(store, name)))
    send = {
        "commands": lambda _: room.command(ann, "key"),
        "taps": lambda _: ann.click(controls, label="More"),
        "suggestions": lambda _: ann.autocomplete(room.channel, "codenames guess", "word", "a"),
        "reactions": lambda n: ann.set_reaction(controls, LETTERS[20], reacted=n % 2 == 0),
    }[flood]
    async with at_once(server):
        results = [await send(number) for number in range(100)]
        await other.command(ben, "play", letter="q")
    asked = table.place.slot if flood != "taps" else table.id
    assert 0 < reads.count(asked) <= MOST_IN_FLIGHT
    assert (await other.state()).fragment.startswith("q")
    if flood in ("commands", "taps"):
        assert [private_text(result) for result in results].count(TOO_FAST) == 100 - MOST_IN_FLIGHT
    assert "foot of the channel" in private_text(await room.command(ann, "board"))
