"""The messages of a game of Ghost: each round's result, and the fragment being played."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs.core import table_pages
from cogs.core.controls import Tap, button, buttons, rows_of
from cogs.core.pages import Page, Picture
from cogs.core.replies import CONTENT_LIMIT
from cogs.ghost import jury, keyboard, rows
from cogs.ghost import table as ghost_table
from cogs.ghost.table import GhostTableView
from engines.ghost.game import SEATS
from render import ghost as text
from render.ghost_picture import draw_fragment, marks
from render.text import clip, escape, plural


def pages(table: GhostTableView) -> list[Page]:
    if not table.dealt:
        return [lobby_page(table)]
    state, names = table.view, names_of(table)
    results = [
        Page(f"round {number}", text.round_result(state, number, names), once=True)
        for number in range(1, len(state.rounds) + 1)
    ]
    page = final_page(table, names) if state.over else fragment_page(table, names)
    if table.place.is_personal and results and (state.over or len(state.fragment) <= 1):
        # It is one message, which tells how a round ended until the next is under way.
        return [
            replace(page, content=clip(f"{results[-1].content}\n\n{page.content}", CONTENT_LIMIT))
        ]
    return [*results, page]


def names_of(table: GhostTableView) -> dict[str, str]:
    seats = table.options.playing or ghost_table.taken_seats(table)
    names = {player.seat: escape(player.name) for player in table.players}
    ais = [seat for seat in seats if seat not in names]
    # Numbered by seat, so that no AI is renamed when a person leaves.
    several = len(ais) > 1 if table.options.solo else len(seats) > 2
    numbers = {seat: f" {SEATS.index(seat) + 1}" if several else "" for seat in ais}
    return {seat: names.get(seat) or table_pages.AI + numbers[seat] for seat in seats}


def settings_line(table: GhostTableView) -> str:
    options = table.options
    settings = [
        "SuperGhost" if options.rules.both_ends else "Ghost",
        f"words count from {options.min_length} letters",
        *([f"{options.level} AI"] if options.ais else []),
        *(["call words yourselves"] if options.rules.manual_calls else []),
        *([f"{table_pages.duration(options.timer)} a turn"] if options.timer else []),
        *(["Assisted"] if table.dealt and table.view.assisted else []),
    ]
    return " · ".join(settings)


def embed_of(table: GhostTableView, names: text.Names, title: str | None = None) -> discord.Embed:
    embed = discord.Embed(title=title, description="\n".join(text.standings(table.view, names)))
    return embed.set_footer(text=settings_line(table))


def content_of(table: GhostTableView, *lines: str) -> str:
    """All that play needs, as some people see no embeds."""
    return clip("\n".join(filter(None, [*lines, *table_pages.news(table)])), CONTENT_LIMIT)


def as_text(table: GhostTableView) -> list[str]:
    state, names = table.view, names_of(table)
    now = [] if state.over else [text.heading(state), text.situation(state, names)]
    return [*now, *text.standings(state, names), f"-# {settings_line(table)}"]


def lobby_page(table: GhostTableView) -> Page:
    if table.cancelled:
        return Page("lobby", "The Ghost lobby is closed. `/ghost start` opens another.")
    names = names_of(table).values()
    lines = [f"{plural(len(names), 'player')}, of up to {len(SEATS)}:", *names]
    first = [
        button(Tap.on(table, "join"), "Join", ButtonStyle.primary),
        button(Tap.on(table, "add_ai"), "Add AI"),
        button(Tap.on(table, "start"), "Start", ButtonStyle.success),
    ]
    second = buttons(table, "leave", "more")
    if table.options.ais:
        second.append(button(Tap.on(table, "remove_ai"), "Remove AI"))
    view = rows_of(first, second, table_pages.decisions(table))
    content = content_of(table, "## Ghost", *lines, f"-# {settings_line(table)}")
    return Page("lobby", content, view=view)


def final_page(table: GhostTableView, names: text.Names) -> Page:
    state = table.view
    verdict = f"🏆 **{names[state.winner]}** wins!" if state.winner else "The game was ended."
    rematch = button(Tap.on(table, "rematch"), "Rematch", ButtonStyle.success)
    embed, view = embed_of(table, names, "Game over"), rows_of([rematch, rows.as_text(table)])
    return Page("fragment", content_of(table, verdict), embed, view, repost_key="over")


def fragment_page(table: GhostTableView, names: text.Names) -> Page:
    state = table.view
    shown = marks(state, keyboard.in_front(table))
    picture = Picture("fragment.png", shown, text.spelled_out(state), draw_fragment)
    embed = embed_of(table, names).set_image(url=picture.url)
    page = Page("fragment", embed=embed, picture=picture)
    thinking = "🤖 The AI is thinking…" if table.ai_thinking else ""
    lines = [text.heading(state), text.situation(state, names), thinking]
    lines.append(table_pages.countdown(table))
    if table.pause:
        view = rows_of(table_pages.decisions(table), table_pages.join_and_leave_row(table))
        content = content_of(table, *lines)
        return replace(page, content=content, view=view, repost_key="paused", silent=True)
    people = table.seated(state.seat_to_act)
    prompt = "prove a word, or give up." if state.challenger else "your turn."
    if state.offered and (voters := jury.members(table)):
        people, prompt = voters, f"will you accept {state.offered.upper()}?"
    # Only a new message notifies anybody, and somebody who plays alone needs no telling.
    alone = len(table.players) <= 1 and (table.options.solo or len(table.sides) == 1)
    pings = () if alone else tuple(player.id for player in people)
    call = f"{table_pages.mentions(pings)} {prompt}" if pings else ""
    if state.challenger:
        view = rows_of(*rows.for_a_proof(table))
    else:
        view = rows_of(*keyboard.rows(table), rows.under_the_letters(table))
        lines.append(keyboard.side_line(table))
    page = replace(page, content=content_of(table, call, *lines), view=view, pings=pings)
    return replace(page, repost_key=str(table.turn) if pings else "")
