"""Each failure, at each request of a move, in each game."""

import itertools

import pytest

from tests.discord_play import mishaps
from tests.discord_play.mishaps import wire as wire
from tests.discord_play.scripts import SCRIPTS, Daily, Duet, Pictures

PASSING = (
    mishaps.RateLimited,
    mishaps.ErrorAfterActing,
    mishaps.AnswerLost,
    mishaps.Outage,
    mishaps.ExpiredInteraction,
    mishaps.MessageDeleted,
    mishaps.TooManyEdits,
    mishaps.Archived,
    mishaps.Locked,
    mishaps.PermissionLost,
    mishaps.Removed,
)
MOST_REQUESTS = 16  # a move with no failure makes up to 7


def mishaps_for(script, kind):
    """Duet and Pictures move as Codenames does, so they divide the mishaps between their moves."""
    if isinstance(script, Duet | Pictures):
        return PASSING[(kind == "clue") == isinstance(script, Duet) :: 2]
    return PASSING


async def play_through(script, wire, mishap, step, first):
    """Make a move during a mishap. Returns whether its requests reached that far."""
    before = await script.table()
    wire.arm(mishap, first)
    await step.make()
    wire.mend()
    if mishap.met:
        await mishap.end()
    after, acknowledged = await script.table(), wire.requests[0].answered
    played = before.game.apply(before.state, before.player(step.person.id).seat, step.move)
    assert after.state == (played if acknowledged else before.state)
    assert len(wire.requests) <= MOST_REQUESTS
    assert sum(request.pings for request in wire.requests) <= acknowledged
    await script.check_shown()
    assert bool(after.timer) == bool(after.turn_ends_at)
    assert await script.server.env.bot.host.store.pending() == []
    return bool(mishap.met)


@pytest.mark.parametrize("script", SCRIPTS)
async def test_a_move_counts_once_and_is_shown_once_whatever_fails(server, wire, script):
    script = script(server)
    await script.begin()
    # For each kind of move, the mishaps still to come, and the request that the first has reached.
    to_come = {kind: (mishaps_for(script, kind), 0) for kind in script.kinds}
    while any(left for left, _ in to_come.values()):
        if (table := await script.table()).finished:
            await script.begin()
            continue
        step = await script.step(table)
        left, first = to_come[step.kind]
        mishap = left[0](script.room) if left else mishaps.Mishap(script.room)
        try:
            reached = await play_through(script, wire, mishap, step, first)
        except AssertionError as error:
            error.add_note(f"{type(mishap).__name__} at request {first} of a {step.kind}")
            raise
        to_come[step.kind] = (left, first + 1) if reached and left else (left[1:], 0)


@pytest.mark.parametrize("script", [script for script in SCRIPTS if script is not Daily])
async def test_a_game_whose_channel_is_deleted_closes_and_goes_quiet(server, wire, script):
    script, store = script(server), server.env.bot.host.store
    for first in itertools.count():
        await script.begin()
        before = await script.table()
        step, mishap = await script.step(before), mishaps.ChannelDeleted(script.room)
        wire.arm(mishap, first)
        await step.make()
        wire.mend()
        if not mishap.met:
            break
        assert (await store.load(before.id)).outcome.abandoned
        assert (await store.pending(), await store.deadlines()) == ([], {})
        assert mishap.met <= 6  # two drawings, each of two messages by token and by channel
    assert first
