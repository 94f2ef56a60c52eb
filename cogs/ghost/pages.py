"""The messages of a game of Ghost: each round's result, and the fragment being played."""

from dataclasses import replace
from itertools import product

import discord
from discord import ButtonStyle

from cogs.core import table_pages
from cogs.core.controls import Control, Tap, button, buttons, menu, option, rows_of
from cogs.core.pages import Page
from cogs.core.replies import CONTENT_LIMIT
from cogs.ghost import table as ghost_table
from cogs.ghost.table import GhostTableView
from engines.ghost.game import SEATS
from engines.ghost.state import State
from host.tables import drafts
from host.tables.table import TableView
from render import ghost as text
from render.text import clip, escape, plural

# A menu holds 25 and a message 25 buttons, so the alphabet is two menus.
HALVES = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ")
FRONT, BACK = "front", "back"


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
    numbers = {seat: f" {SEATS.index(seat) + 1}" if len(seats) > 2 else "" for seat in ais}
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


def embed_of(table: GhostTableView, title: str, names: text.Names) -> discord.Embed:
    embed = discord.Embed(title=title, description="\n".join(text.standings(table.view, names)))
    return embed.set_footer(text=settings_line(table))


def content_of(table: GhostTableView, *lines: str) -> str:
    """All that play needs, as some people see no embeds."""
    return clip("\n".join(filter(None, [*lines, *table_pages.news(table)])), CONTENT_LIMIT)


def as_text_row(table: TableView) -> list[Control]:
    return [button(Tap.on(table, "text"), "Board as text")] if table.dealt else []


def as_text(table: GhostTableView) -> list[str]:
    state, names = table.view, names_of(table)
    now = [] if state.over else [standing(state, names)]
    return [*now, *text.standings(state, names), f"-# {settings_line(table)}"]


def standing(state: State, names: text.Names) -> str:
    letters = f"**{text.spaced(state.fragment, state.rules.both_ends)}** · "
    return (letters if state.fragment else "") + text.situation(state, names)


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
    embed, view = embed_of(table, "Game over", names), rows_of([rematch, *as_text_row(table)])
    return Page("fragment", content_of(table, verdict), embed, view, repost_key="over")


def fragment_page(table: GhostTableView, names: text.Names) -> Page:
    state = table.view
    embed = embed_of(table, text.spaced(state.fragment, state.rules.both_ends), names)
    thinking = "🤖 The AI is thinking…" if table.ai_thinking else ""
    lines = [standing(state, names), thinking, table_pages.countdown(table)]
    if table.pause:
        view = rows_of(table_pages.decisions(table), table_pages.join_and_leave_row(table))
        return Page(
            "fragment", content_of(table, *lines), embed, view, repost_key="paused", silent=True
        )
    people = table.seated(state.seat_to_act)
    prompt = "prove a word, or give up." if state.challenger else "your turn."
    if state.offered and (jury := ghost_table.jury(table)):
        people, prompt = jury, f"will you accept {state.offered.upper()}?"
    # Only a new message notifies anybody, and somebody who plays alone needs no telling.
    pings = () if len(table.sides) == 1 else tuple(player.id for player in people)
    call = f"{table_pages.mentions(pings)} {prompt}" if pings else ""
    rows = proof_rows(table, state) if state.challenger else letter_rows(table, state)
    page = Page("fragment", content_of(table, call, *lines), embed, rows_of(*rows), pings=pings)
    return replace(page, repost_key=str(table.turn) if pings else "")


def letter_rows(table: GhostTableView, state: State) -> list[list[Control]]:
    fragment = state.fragment.upper()
    sides = (FRONT, BACK) if state.rules.both_ends and fragment else (BACK,)
    verbs = {FRONT: "Before", BACK: "After" if len(sides) > 1 else "Play"}
    menus = []
    for side, half in product(sides, HALVES):
        options = [option(c, c, c + fragment if side == FRONT else fragment + c) for c in half]
        tap = Tap.on(table, "letter", f"{side} {half[0]}")
        menus.append([menu(tap, f"{verbs[side]}: {half[0]} to {half[-1]}", options)])
    challenge = Tap.on(table, "challenge")
    moves = [button(challenge, "Challenge", ButtonStyle.danger, disabled=not fragment)]
    if state.rules.manual_calls:
        moves.append(button(Tap.on(table, "call"), "That's a word", ButtonStyle.primary))
    moves.append(button(Tap.on(table, "hint"), "Hint"))
    if len(sides) == 1:
        return [*menus, moves, table_pages.decisions(table), table_pages.join_and_leave_row(table)]
    # Four menus leave one row. Votes are under More, and what does not fit has its command.
    people = buttons(table, *(["join"] if ghost_table.free_seats(table) else []), "leave", "more")
    if table.place.is_personal:
        people = buttons(table, "more")
    if table.timer:
        moves.append(table_pages.pause_or_resume(table))
    return [*menus, moves[: table_pages.ROW - len(people)] + people]


def proof_rows(table: GhostTableView, state: State) -> list[list[Control]]:
    prove = "Retype" if state.offered else "Prove"
    moves = [
        button(Tap.on(table, "write_proof"), prove, ButtonStyle.primary),
        button(Tap.on(table, "give_up"), "Give up", ButtonStyle.danger),
    ]
    if state.rules.manual_calls:
        moves.append(button(Tap.on(table, "call"), "That's a word"))
    if state.offered and (jury := ghost_table.jury(table)):
        votes = ghost_table.votes_to_accept(table)
        count = f" ({votes}/{drafts.majority_of(jury)})" if votes else ""
        moves.append(button(Tap.on(table, "accept"), f"Accept{count}", ButtonStyle.success))
    return [moves, table_pages.decisions(table), table_pages.join_and_leave_row(table)]
