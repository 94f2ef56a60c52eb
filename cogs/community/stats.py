"""`/stats` and `/leaderboard`."""

from collections.abc import Mapping

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.community import stats_text
from cogs.core.controls import choices
from cogs.core.dailies.daily import AnyDailies
from cogs.core.dailies.dates import today_here
from cogs.core.feature import Feature
from cogs.core.installs import is_away
from cogs.core.permissions import check_not_away
from cogs.core.replies import in_messages, may_refuse
from engines.days import DAY
from engines.game import Average, Category, Refusal
from host.play.host import Host
from host.records import leaderboards, statistics
from host.records.leaderboards import STREAK, WINS
from host.records.periods import ALL, MONTH, WEEK, Span, span_of
from host.settings.server import load_server_settings
from host.storage.results import ALL_GAMES
from render.text import escape, listing

DAILIES = "dailies"  # as a `game`: all of them together
PERIODS = {
    ALL: "all: since the first game here",
    WEEK: "week: this one, Monday to Sunday",
    MONTH: "month: this calendar month",
}


class StatsCog(Feature):
    kind = "stats"

    def __init__(self, host: Host, features: Mapping[str, Feature]) -> None:
        super().__init__(host)
        self._features = features

    async def cog_load(self) -> None:
        """By now every game is installed, with the averages that it ranks by."""
        orders = {
            WINS: "wins: the most games won",
            STREAK: "winning run: the most wins in a row",
            **{name: stats_text.choice(average) for name, average in self._averages().items()},
        }
        app_commands.choices(by=choices(**orders))(self.leaderboard)

    @app_commands.command(
        description="Daily streaks, and games and wins here: yours or someone else's"
    )
    @app_commands.describe(game="Only this game", player="Whose; yours if left out")
    @may_refuse
    async def stats(
        self, interaction: Interaction, game: str | None = None, player: discord.User | None = None
    ) -> None:
        category, person = self._game_named(game), player or interaction.user
        if interaction.guild_id is None and person.id != interaction.user.id:
            check_not_away(interaction, "Showing someone else's games")
            raise Refusal("In a DM I can show only your own games. Ask in a server that you share.")
        await interaction.response.defer()
        found = await statistics.summaries(self.host.store, interaction.guild_id, person.id)
        if category:
            found = {name: found[name] for name in found if f"{name}-".startswith(f"{category}-")}
        elif len(found) == 2:  # one game, and a sum that would repeat it
            del found[ALL_GAMES]
        where = "in this server" if interaction.guild_id else "in this DM"
        where = "in DMs and servers without me" if is_away(interaction) else where
        lines = [f"### {escape(person.display_name)} {where}"]
        # A streak tells of play elsewhere, so it is not for strangers to look up.
        is_here = isinstance(person, discord.Member) or person.id == interaction.user.id
        streaks = await self._streaks(interaction, person.id, category) if is_here else []
        lines += streaks
        for name, summary in sorted(found.items()):
            lines.append(f"**{stats_text.title_of(name)}**\n{stats_text.summary(summary)}\n")
        if not (found or streaks):
            daily = self._is_daily(category)
            begin = stats_text.DAILY_INVITATION if daily else stats_text.invitation(category)
            lines.append(f"No finished games yet. {begin}")
        for message in in_messages(lines):
            await interaction.followup.send(message)

    @app_commands.command(description="This server's top ten, and your own place")
    @app_commands.describe(
        game="Only this game, or the dailies",
        by="What to rank by; wins if left out, and points for the dailies",
        period="This week, this month or all time; all time if left out",
    )
    @app_commands.choices(period=choices(**PERIODS))
    @may_refuse
    async def leaderboard(
        self, interaction: Interaction, game: str | None = None, by: str = WINS, period: str = ALL
    ) -> None:
        category, order = self._game_named(game), self._averages().get(by, by)
        check_not_away(interaction, "A leaderboard")
        if (guild_id := interaction.guild_id) is None:
            raise Refusal("Leaderboards belong to servers. `/stats` shows your games in this DM.")
        self._check_order(category, order)
        await interaction.response.defer()
        store, asker_id = self.host.store, interaction.user.id
        settings = await load_server_settings(store.shelf, guild_id)
        span = span_of(period, settings.date_at(self.host.now), settings.zone)
        if self._is_daily(category):
            text = await self._daily_board(guild_id, category, span, asker_id)
        else:
            board = await leaderboards.leaderboard(store, guild_id, category, order, asker_id, span)
            text = stats_text.leaderboard(board, category, order, span, asker_id)
            # Only one of them counts as a game, so their players would look for them in vain.
            if category == ALL_GAMES and await self._has_dailies(guild_id, span):
                text += f"\n-# {stats_text.TO_THE_DAILIES}"
        await interaction.followup.send(text)

    @stats.autocomplete("game")
    @leaderboard.autocomplete("game")
    async def games(self, interaction: Interaction, typing: str) -> list[Choice[str]]:
        wanted = typing.strip().casefold()
        return choices(**{game: t for game, t in self._titles().items() if wanted in t.casefold()})

    async def _streaks(self, interaction: Interaction, person_id: int, game: str) -> list[str]:
        """Their section, or nothing for somebody who has never had one."""
        today, lines, any_best = await today_here(self.host, interaction), [], False
        for name, daily in self._dailies().items():
            if game in (ALL_GAMES, DAILIES, name) or daily.command.startswith(f"/{game} "):
                streak = await daily.streak(person_id, today)
                is_open = await daily.is_unfinished(person_id, today - DAY)
                at_stake = (await daily.streak(person_id, today - DAY)).days if is_open else 0
                lines.append(stats_text.streak(daily, streak, at_stake))
                any_best |= streak.best > 0
        return ["**Daily streaks**, wherever played", *lines, ""] if any_best else []

    async def _daily_board(self, guild_id: int, game: str, span: Span | None, asker_id: int) -> str:
        days = (span.first_day, span.last_day) if span else leaderboards.EVERY_DAY
        daily = self._dailies().get(game)
        kind = daily.kind if daily else None
        totals = await leaderboards.daily_board(self.host.store, guild_id, *days, kind)
        return stats_text.daily_board(totals, self._titles()[game], span, asker_id)

    async def _has_dailies(self, guild_id: int, span: Span | None) -> bool:
        since = span.first_day if span else leaderboards.EVERY_DAY[0]
        return await leaderboards.has_dailies(self.host.store, guild_id, since)

    def _check_order(self, game: str, order: str | Average) -> None:
        if self._is_daily(game):
            if order != WINS:
                raise Refusal(
                    "The dailies are ranked by points, so leave out `by`. `/stats` shows streaks."
                )
        elif game and isinstance(order, Average) and order != self._categories()[game].average:
            title = stats_text.title_of(game)
            raise Refusal(f"{title} has no {order.role}: rank by wins or winning run.")

    def _categories(self) -> dict[str, Category]:
        return statistics.categories(self.host.store)

    def _averages(self) -> dict[str, Average]:
        return {c.average.points: c.average for c in self._categories().values() if c.average}

    def _dailies(self) -> dict[str, AnyDailies]:
        """By their values as a `game`."""
        dailies = (feature.daily for feature in self._features.values() if feature.daily)
        return {_value_of(self._title_of(daily)): daily for daily in dailies}

    def _title_of(self, daily: AnyDailies) -> str:
        is_also_a_game = _value_of(daily.title) in self._categories()
        return f"Daily {daily.title}" if is_also_a_game else daily.title

    def _is_daily(self, game: str) -> bool:
        return game == DAILIES or game in self._dailies()

    def _titles(self) -> dict[str, str]:
        return {
            DAILIES: "All dailies",
            **{name: self._title_of(daily) for name, daily in self._dailies().items()},
            **{name: stats_text.title_of(name) for name in sorted(self._categories())},
        }

    def _game_named(self, typed: str | None) -> str:
        """A category, a daily or `DAILIES`."""
        also = {daily.kind: name for name, daily in self._dailies().items()}
        also |= {"daily": DAILIES, "all-dailies": DAILIES}
        game = _value_of(typed or ALL_GAMES)
        if game and game not in (*self._titles(), *also):
            raise Refusal(f"I know no such game. There are {listing(self._titles().values())}.")
        return game if game in self._titles() else also.get(game, game)


def _value_of(title: str) -> str:
    return "-".join(title.casefold().split())
