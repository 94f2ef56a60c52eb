"""The parts of a table's messages that every game shares: seats, votes and the nudge."""

from collections.abc import Iterable

import discord
from discord import ButtonStyle

from cogs.controls import Control, Tap, button, menu, rows_of
from cogs.pages import Page
from host import actions, drafts, seating
from host.table import Player, Table
from render.text import clip, escape, plural

AI = "🤖 AI"
ROW = 5
NAMES_LIMIT = 350


def name_of(table: Table, player: Player) -> str:
    hosting = player.id == table.host_id and len(table.players) > 1
    return escape(player.name) + (" (host)" if hosting else "")


def occupants(table: Table, seat: str) -> str:
    if seat in table.offers:
        return "*vacant*"
    names = ", ".join(name_of(table, player) for player in table.seated(seat))
    return clip(names, NAMES_LIMIT) or AI


def seat_title(table: Table, person_id: int) -> str:
    player = table.player(person_id)
    return table.seats[player.seat].title if player else "none"


def news(table: Table) -> list[str]:
    """Who came and went, and the votes under way."""
    lines = [escape(table.notice)] if table.notice else []
    if table.running and not table.players:
        lines.append("⏸️ Everybody has left. Press **Join** to carry on, or start a new game.")
    if actions.END in table.drafts:
        missing = actions.votes_missing_to_end(table)
        lines.append(f"🗳️ Ending the game takes {plural(missing, 'more vote')}.")
    for target in _under_vote(table):
        missing = actions.votes_missing_to_unseat(table, target.id)
        lines.append(f"🗳️ Replacing {escape(target.name)} takes {plural(missing, 'more vote')}.")
    return lines


def coming_and_going(table: Table) -> list[Control]:
    return [
        button(Tap.on(table, "join"), "Join"),
        button(Tap.on(table, "leave"), "Leave"),
        button(Tap.on(table, "board"), "Board"),
        button(Tap.on(table, "more"), "More"),
    ]


def decisions(table: Table) -> list[Control]:
    """A row for whatever the players are being asked: a vacant seat, a vote."""
    row = []
    for seat in table.offers:
        title = table.seats[seat].title
        row.append(button(Tap.on(table, "sit", seat), f"Be {title}", ButtonStyle.success))
        row.append(button(Tap.on(table, "decline", seat), f"AI as {title}"))
    if actions.END in table.drafts:
        row.append(button(Tap.on(table, "end"), "Vote to end", ButtonStyle.danger))
    for target in _under_vote(table):
        row.append(button(Tap.on(table, "unseat", target.id), f"Vote to replace {target.name}"))
    return row[:ROW]


def lobby_controls(table: Table) -> list[Control]:
    return [
        button(Tap.on(table, "start"), "Start", ButtonStyle.success),
        button(Tap.on(table, "join"), "Join"),
        button(Tap.on(table, "shuffle"), "Shuffle"),
        button(Tap.on(table, "leave"), "Leave"),
        button(Tap.on(table, "more"), "More"),
    ]


def seat_picker(table: Table, person_id: int) -> discord.ui.View:
    seats = seating.open_seats(table, person_id)[:ROW]
    return rows_of([button(Tap.on(table, "sit", s.id), f"Switch to {s.title}") for s in seats])


def manage(table: Table, person_id: int) -> discord.ui.View:
    others = [
        discord.SelectOption(label=p.name, value=str(p.id), description=seat_title(table, p.id))
        for p in table.players
        if p.id != person_id
    ]
    unseat = [menu(Tap.on(table, "unseat"), "Replace someone who has gone", others)]
    end = button(Tap.on(table, "end"), "End game", ButtonStyle.danger)
    return rows_of(unseat if others else [], [end])


def mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)


def nudges(table: Table, prompt: str, silent: bool = False) -> list[Page]:
    """Short messages that mention whoever must act: on their turn, or on a vacant seat."""
    if table.place.guild_id is None:
        return []  # a DM has one person, who is looking at it

    def nudge(name: str, people: list[Player], text: str, cue: object) -> Page:
        ids = tuple(player.id for player in people)
        return Page(name, f"{mentions(ids)} {text}", cue=str(cue), pings=ids, silent=silent)

    pages = []
    for seat_id, until in table.offers.items():
        seat = table.seats[seat_id]
        offer = f"the {seat.title} seat is free. Take it, or the AI will <t:{until:.0f}:R>."
        pages.append(nudge(f"offer {seat_id}", seating.team_of(table, seat.team), offer, until))
    if people := [player for seat in table.to_act for player in table.seated(seat)]:
        pages.append(nudge("nudge", people, prompt, table.turn))
    return pages


def _under_vote(table: Table) -> list[Player]:
    choices = drafts.backers(table, actions.REPLACE)
    return [player for player in table.players if str(player.id) in choices]
