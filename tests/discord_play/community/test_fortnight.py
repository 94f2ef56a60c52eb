"""Two weeks of dailies in a Berlin server of six. The clocks change, and so does the month.

What should be shown is worked out here from `PLAYED` and the documented points alone.
"""

import asyncio
import datetime
import re
from functools import reduce
from itertools import takewhile
from zoneinfo import ZoneInfo

from engines.codenames import moves as codenames
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.script import Script
from engines.codenames.teams import Colour
from engines.connections import moves as connections
from engines.stored import to_json
from host.storage.shelf import Item
from host.tables import actions
from host.tables.table import Person
from tests.discord_play.community.test_statistics import shown
from tests.discord_play.room import private_text
from tests.discord_play.running import go_down, now, settings
from tests.engines.codenames.test_contest import CONTEST

BERLIN = ZoneInfo("Europe/Berlin")
DATES = [datetime.date(2026, 3, 23) + datetime.timedelta(days) for days in range(15)]
RESTART, ARCHIVE, CLOCKS_CHANGE, OUTAGE, APRIL = 2, 4, 6, 7, 9  # indexes into those
HOURS = {CLOCKS_CHANGE: 23.5, APRIL: 0.5}  # of play, where it is not noon
LEAVER = "Eve"  # who leads the first week, and leaves as it ends

# A character for each day. A dot is a day missed, `x` a loss and `h` a win with a hint.
PLAYED = {
    "connections": {  # a digit is the mistakes in a win
        "Ann": "01020100100201",
        "Ben": "000.1000200010",
        "Cleo": "10h01x0001h000",
        "Dev": "2.....1..0..3x",
        "Eve": "0000000.......",
        "Max": "......3..1....",
    },
    "dailycodenames": {"Ann": ".....wwx......", "Cleo": "........www...", "Eve": "w.....w......."},
    "contest": {"Ben": "......212.....", "Dev": "2.....2..1..22"},  # FOREST's count
}
TITLES = dict(zip(PLAYED, ["Connections", "Daily Codenames", "Clue contest"], strict=True))


def points_for(kind, how):
    """None if it does not rank. Codenames is won under par with no wrong card, or lost at once."""
    if how in ".h":
        return None
    if how in "xw":
        return 10 * (how == "w")
    return 2 * int(how) if kind == "contest" else 10 - 2 * int(how)


def streaks(history):
    """The lengths of all of them, in order. The last is the current one."""
    return [len(run) for run in re.split("[.x]", history)]


def ranked(scores):
    return {
        (1 + sum(other > own for other in scores.values()), who, own) for who, own in scores.items()
    }


def points_board(days, gone, kinds=PLAYED):
    scores = {}
    for kind in kinds:
        for who, history in PLAYED[kind].items():
            earned = [p for day in days if (p := points_for(kind, history[day])) is not None]
            if earned and who != gone:
                scores[who] = scores.get(who, 0) + sum(earned)
    return ranked(scores)


def wins_board(days, gone):
    histories = PLAYED["connections"].items()
    wins = {who: sum(history[day].isdigit() for day in days) for who, history in histories}
    return ranked({who: count for who, count in wins.items() if count and who != gone})


def places_in(text):
    """The rank, name and score of each line of a leaderboard or a post."""
    line = r"^\*\*(\d+)(?:\.|st|nd|rd|th)\*\* \**(\w+).* · (\d+) (?:pt|point|win)"
    return {(int(rank), who, int(score)) for rank, who, score in re.findall(line, text, re.M)}


def section(text, title):
    """The lines under a daily's heading."""
    lines = text.partition(f"**{title}**")[2].splitlines()
    others = [f"**{other}**" for other in TITLES.values()]
    return "\n".join(takewhile(lambda line: not any(h in line for h in others), lines))


def one_clue_board():
    key = (*[Colour.AGENT] * 9, *[Colour.NEUTRAL] * 15, Colour.ASSASSIN)
    script = Script.write(tuple(range(9)), lambda left: [codenames.Clue("all", len(left), left)])
    return DayBoard(CONTEST.key.cards, key, par=4, script=script)


def moves_for(table, how):
    """The next ones. Tests may read the answers."""
    state = table.state
    if table.game.kind == "contest":
        return [codenames.Clue("forest", int(how))]
    if table.game.kind == "dailycodenames":
        if how == "x":
            return [codenames.Guess(state.key.index(Colour.ASSASSIN))]
        return [codenames.Guess(state.agents_left[0])]
    groups = [group.words for group in state.puzzle.groups]
    wrong = [(*groups[0][:3], stray) for stray in groups[1]]
    guesses = wrong if how == "x" else wrong[: int(how.replace("h", "0"))] + groups
    return [connections.Hint()] * (how == "h") + [connections.Guess(words) for words in guesses]


class Fortnight:
    def __init__(self, server, room, people):
        self.server, self.room, self.people = server, room, people

    def daily(self, kind):
        return self.server.env.bot.features[kind].daily

    def seconds_until(self, day, hour):
        midnight = datetime.datetime.combine(DATES[day], datetime.time(), BERLIN)
        return (midnight + datetime.timedelta(hours=hour)).timestamp() - now(self.server)

    async def wait_until(self, day, hour):
        await self.server.env.advance_time(self.seconds_until(day, hour))

    def post(self, day):
        heading = f" · {DATES[day]:%A} {DATES[day].day} {DATES[day]:%B}\n"
        return [message.content for message in self.room.messages if heading in message.content]

    async def await_post(self, day):
        await self.wait_until(day, 8.99)
        assert self.post(day) == []
        if day == OUTAGE:
            await go_down(self.server, self.seconds_until(day, 11))
        else:
            await self.wait_until(day, 9.01)
        assert len(self.post(day)) == 1

    async def finish(self, day, *games):
        """All at once, so that the post is rebuilt a few times and not for each."""
        with self.server.env._bot_scope():
            await asyncio.gather(*(self._finish(day, *game) for game in games))
            await self.server.env.bot.host.idle()
        await self.server.env.settle()

    async def _finish(self, day, kind, who, how):
        person, host = Person(self.people[who].id, who), self.server.env.bot.host

        def play(table):
            while table.awaited:
                moves = moves_for(table, how)
                table = reduce(lambda t, move: actions.play(t, person, move), moves, table)
            return table

        await host.change((await self.daily(kind).table_of(person.id, DATES[day])).id, play)

    async def play(self, day):
        await self.wait_until(day, HOURS.get(day, 12))
        games = [(k, who, h[day]) for k in PLAYED for who, h in PLAYED[k].items() if h[day] != "."]
        for kind, who, _ in games:
            await self.people[who].slash(self.room.channel, self.daily(kind).command[1:])
        if day == RESTART:
            await self.server.restart()
        await self.finish(day, *games)

    async def check_streaks(self, who, day):
        hub = private_text(await self.people[who].slash(self.room.channel, "daily"))
        for kind, title in TITLES.items():
            history = PLAYED[kind].get(who, "." * 14)[: day + 1]
            # Today's can still be played, so only an earlier miss has ended a streak.
            current = streaks(history.removesuffix("."))[-1]
            told = section(hub, title)
            assert re.findall(r"🔥 (\d+) day", told) == [str(current)] * bool(current)
            last_played = history[:day].rstrip(".")
            goes_on = len(last_played) == day and history[day] != "x"
            ended = 0 if goes_on else streaks(last_played)[-1]
            assert re.findall(r"(\d+) days? has ended", told) == [str(ended)] * bool(ended)

    async def check_boards(self, period, days, gone):
        async def board(**options):
            asker = self.people["Ann"]
            return places_in(await shown(asker, self.room, "leaderboard", period=period, **options))

        assert await board(game="dailies") == points_board(days, gone)
        assert await board(game="Clue contest") == points_board(days, gone, ["contest"])
        assert await board() == wins_board(days, gone)

    def check_winner(self, day):
        [(_, who, points)] = [p for p in points_board(range(day - 7, day), LEAVER) if p[0] == 1]
        assert re.findall(r"winner: \*\*(\w+)\D+(\d+)", *self.post(day)) == [(who, str(points))]


async def test_a_fortnight_has_the_right_streaks_ranks_boards_and_winners(server, room, manager):
    people = {name: server.member(name) for name in ("Ann", "Ben", "Cleo", "Dev", "Eve")}
    run = Fortnight(server, room, {**people, "Max": manager})
    # Choosing boards is slow and tested elsewhere, so these two have the same one each day.
    for kind, board in {"contest": CONTEST, "dailycodenames": one_clue_board()}.items():
        days = [Item(str(DATES[0] + datetime.timedelta(n)), to_json(board)) for n in range(-1, 16)]
        await server.env.bot.host.store.shelf.add(f"{kind}:dailies", days)
    await go_down(server, run.seconds_until(0, 8))
    await settings(manager, room, time_zone="Europe/Berlin", daily_channel=room.channel)

    for day in range(14):
        gone = LEAVER if day > CLOCKS_CHANGE else None
        for step in (run.play, run.await_post) if day == APRIL else (run.await_post, run.play):
            await step(day)
        if day == ARCHIVE:  # the day that Ben missed, which mends nothing
            await people["Ben"].slash(room.channel, "connections daily", date="yesterday")
            await run.finish(day - 1, ("connections", "Ben", "0"))
        for kind, title in TITLES.items():
            assert places_in(section(*run.post(day), title)) == points_board([day], gone, [kind])
        for who in run.people if day in (CLOCKS_CHANGE, 13) else ("Ben", "Cleo"):
            if who != gone:
                await run.check_streaks(who, day)
        if day == CLOCKS_CHANGE:
            await run.check_boards("week", range(7), gone)
            assert min(points_board(range(7), gone))[1] == LEAVER
            server.guild.remove_member(people[LEAVER])
        elif day == OUTAGE:
            run.check_winner(day)
            await run.check_boards("week", [day], gone)
        elif day == APRIL - 1:
            await run.check_boards("month", range(APRIL), gone)

    await run.check_boards("week", range(7, 14), LEAVER)
    await run.check_boards("month", range(APRIL, 14), LEAVER)
    await run.check_boards("all", range(14), LEAVER)
    stats = await shown(people["Ben"], room, "stats")
    assert "Connections: 🔥 **10 days**, best 10" in stats
    assert "Clue contest: ended at 3 days, best 3" in stats
    assert "Winning run 13, best 13" in stats and "1 from the archive" in stats
    await run.await_post(14)
    run.check_winner(14)
    assert [day for day in range(15) if "🏆" in run.post(day)[0]] == [7, 14]
