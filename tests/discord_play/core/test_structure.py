"""What pages are handed, and who hears the gateway."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass

import pytest

from cogs.runtime.gateway import Gateway
from engines.codenames.state import State
from engines.connections.puzzle import Group, Puzzle
from tests.discord_play.scripts import Codenames, Connections, Daily, Duet, Pictures


def reachable(value):
    """A value and all that is inside it, but for the rules, which hold no game."""
    yield value
    if is_dataclass(value):
        inside = [getattr(value, each.name) for each in fields(value) if each.name != "game"]
    elif isinstance(value, Mapping):
        inside = [*value, *value.values()]
    else:
        inside = value if isinstance(value, tuple | list | frozenset) else ()
    for part in inside:
        yield from reachable(part)


@pytest.mark.parametrize("script", [Codenames, Duet, Pictures, Connections, Daily])
async def test_no_key_or_answer_can_be_reached_from_what_pages_are_handed(server, script):
    game = script(server)
    await game.begin()
    table = await game.table()
    state = table.state
    secrets = [state.key] if isinstance(state, State) else [g.name for g in state.puzzle.groups]

    def leaks(root):
        return any(isinstance(v, State | Puzzle | Group) or v in secrets for v in reachable(root))

    assert leaks(table)
    assert not leaks(table.public())


async def test_each_event_of_the_gateway_is_heard_once_however_many_games_there_are(server):
    bot = server.env.bot
    events = {name for name, _ in bot.get_cog(Gateway.__name__).get_listeners()} - {"on_ready"}
    events |= {"on_raw_reaction_add", "on_raw_reaction_remove"}
    heard = [name for cog in bot.cogs.values() for name, _ in cog.get_listeners()]
    assert {event: heard.count(event) for event in events} == dict.fromkeys(events, 1)
