"""Playing the dailies, for the tests of what they share."""

from engines.days import FIRST_DAY
from tests.discord_play.codenames.test_contest import enter
from tests.discord_play.codenames.test_daily import Sitting
from tests.discord_play.room import Room


async def groups_of(room, day=FIRST_DAY):
    return (await room.server.env.bot.features["connections"].daily.puzzle(day)).groups


async def solve(room, person, day=FIRST_DAY):
    """A daily Connections that they have opened."""
    for group in await groups_of(room, day):
        await room.command(person, "guess", words=", ".join(group.words))


async def play_all(room, person, day=FIRST_DAY):
    spies = Room(room.server, room.channel, room.place.guild_id)
    sitting = Sitting(spies, person, day)
    await sitting.run()
    await sitting.finish()
    clue = (await room.server.env.bot.features["contest"].daily.contest(day)).ai_entry
    await enter(spies, person, clue.word, clue.count)
    await room.command(person, "daily")
    await solve(room, person, day)
