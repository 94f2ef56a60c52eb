"""A whole game in one file: somebody hides a coin under a cup, and the others lift cups."""

from dataclasses import dataclass, replace

from discord import app_commands

from cogs.core import table_pages
from cogs.core.controls import Tap, button, rows_of
from cogs.core.feature import Feature, Playable
from cogs.core.pages import Page
from cogs.core.replies import confirm, may_refuse
from cogs.core.table_controls import TableControls
from cogs.core.tables import Tables
from engines.game import Average, Category, Game, GameOptions, Outcome, Record, Seat
from host.tables import actions

CUPS = range(1, 6)
SPARED_A_ROUND = Average("finder", "spared", "round", "played", fewest_attempts=1)


@dataclass(frozen=True)
class Options(GameOptions):
    hider: int | None = None
    hider_name: str = "Somebody"


@dataclass(frozen=True)
class State:
    coin: int | None  # None in a view, while it is hidden
    lifted: tuple[int, ...] = ()
    stopped: bool = False


class Cups(Game):
    kind, options_type, state_type = "cups", Options, State

    def seats(self, options):
        return (Seat("finder", "finder", "finders"),)

    def deal(self, options, memory, rng, content=None):
        return State(content)

    def to_act(self, state):
        return () if self.outcome(state) else ("finder",)

    def turn(self, state):
        return len(state.lifted)

    def apply(self, state, seat, move):
        return replace(state, lifted=(*state.lifted, move))

    def view(self, state, seat):
        return state if self.outcome(state) else replace(state, coin=None)

    def outcome(self, state):
        if state.coin in state.lifted:
            return Outcome(frozenset({"finders"}))
        return Outcome(frozenset(), abandoned=True) if state.stopped else None

    def ai_move(self, view, context):
        return min(set(CUPS) - set(view.lifted))

    def categories(self):
        return (Category(self.kind, SPARED_A_ROUND),)

    def record(self, state, part):
        return Record(attempts=1, points=len(CUPS) - len(state.lifted))

    def author(self, options):
        return options.hider

    def without_author(self, options, keep_id):
        return Options(options.hider if keep_id else None)


def pages(table):
    if table.finished:
        return [Page("cups", f"The coin was under cup {table.view.coin}.")]
    cups = [
        button(Tap.on(table, "lift", cup), str(cup), disabled=cup in table.view.lifted)
        for cup in CUPS
    ]
    return [
        Page("cups", "Find the coin.", view=rows_of(cups, table_pages.join_and_leave_row(table)))
    ]


class CupsCog(Feature):
    kind = "cups"
    playable = Playable(Cups(), "Cups", "Lift cups until you find the coin.", pages)
    group = app_commands.Group(name=kind, description="Find the coin")

    def __init__(self, host):
        self.tables = Tables(host, self.kind)
        super().__init__(host, TableControls(self.tables))

    @group.command(description="Hide a coin")
    @may_refuse
    async def start(self, interaction, cup: int):
        options = Options(interaction.user.id, interaction.user.display_name)
        await self.tables.open(interaction, options, lambda t: actions.deal(t, self.host.rng, cup))
        await confirm(interaction, "It is hidden.")

    async def tap_lift(self, interaction, tap):
        await self.tables.move(interaction, tap.table_id, int(tap.arg), tap.turn)
