"""What a finished daily says of its owner's streak, to them and to the channel."""

from cogs.core.dailies.dates import date_of
from cogs.core.pages import Page
from host.records.dailies import Streak, own_result, streak_to_tell
from host.records.daily_posts import is_posted_in
from host.storage.dailies import ARCHIVE
from host.storage.store import Store
from host.tables.credit import ASSISTED, UNRANKED
from host.tables.table import Place, TableView
from render.streaks import flame, streak_line
from render.text import escape

WHY_UNRANKED = {
    ARCHIVE: "📚 From the archive: outside streaks and ranks.",
    UNRANKED: "👀 You had seen the answers, so this is outside streaks and ranks.",
    ASSISTED: "💡 With a hint, this keeps a streak but does not rank.",
}


async def standing_lines(store: Store, table: TableView) -> list[str]:
    """Their streak, and why the game does not rank."""
    standing, streak = await _standing(store, table)
    lines = [WHY_UNRANKED[standing]] if standing in WHY_UNRANKED else []
    if standing not in (ARCHIVE, UNRANKED):
        lines.append(streak_line(streak.days, streak.ended))
    return lines


async def shared_result(store: Store, table: TableView, grid: str) -> list[Page]:
    """The grid, for the channel where it was finished, unless the day's post is there."""
    options, [owner] = table.options, table.players
    place = options.finished_in and Place.shared(*options.finished_in)
    if not place or options.archive or await is_posted_in(store.shelf, place, date_of(table)):
        return []
    standing, streak = await _standing(store, table)
    mark = " · 👀 unranked" if standing == UNRANKED else flame(streak.days)
    return [Page("result", f"{escape(owner.name)} · {grid}{mark}", once=True, place=place)]


async def _standing(store: Store, table: TableView) -> tuple[str, Streak]:
    """The standing is empty if the owner has deleted their result."""
    whose = (store, table.game.kind, table.players[0].id, date_of(table))
    result = await own_result(*whose)
    return result.standing if result else "", await streak_to_tell(*whose)
