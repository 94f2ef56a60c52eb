"""The parts of a table's messages that every game shares: seats, votes and the nudge."""

from collections.abc import Iterable
from typing import NamedTuple

import discord
from discord import ButtonStyle

from cogs.core.controls import Control, Tap, button, buttons, menu, option, rows_of
from cogs.core.pages import Page
from engines.game import Refusal
from host.tables import actions, drafts, seating, timing
from host.tables.table import Person, Player, Table, TableView
from render.text import clip, escape, isolated, plural

AI = "🤖 AI"
ROW = 5
NAMES_LIMIT = 350


def name_of(table: TableView, player: Player) -> str:
    hosting = player.id == table.host_id and len(table.players) > 1
    return escape(player.name) + (" (host)" if hosting else "")


def occupants(table: TableView, seat: str) -> str:
    if seat in table.offers:
        return "*vacant*"
    names = ", ".join(name_of(table, player) for player in table.seated(seat))
    return clip(names, NAMES_LIMIT) or AI


def seat_title(table: TableView, person_id: int) -> str:
    player = table.player(person_id)
    return table.seats[player.seat].title if player else "none"


def news(table: TableView) -> list[str]:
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


def countdown(table: TableView) -> str:
    """Discord's own countdown for this turn, or the notice of a pause, or nothing."""
    if table.pause and table.pause.automatic:
        return "⏸️ **Paused**, as nobody seems to be here. Any player can press **Resume**."
    if table.pause:
        left = f", with {duration(table.timer.left)} left" if table.timer else ""
        return f"⏸️ **Paused**{left}. The host can press **Resume**."
    if table.turn_ends_at is None:
        return ""
    return f"⏱️ Time runs out <t:{table.turn_ends_at:.0f}:R>."


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    parts = [plural(minutes, "minute")] if minutes else []
    return " ".join([*parts, plural(rest, "second")] if rest or not minutes else parts)


def pause_or_resume(table: TableView) -> Control:
    if table.pause:
        return button(Tap.on(table, "resume"), "Resume", ButtonStyle.success)
    return button(Tap.on(table, "pause"), "Pause")


def join_and_leave_row(table: TableView) -> list[Control]:
    return buttons(table, *([] if table.place.is_personal else ["join", "leave"]), "board", "more")


def decisions(table: TableView) -> list[Control]:
    """A row of the `questions`, and Pause while a timer runs."""
    pausing = [pause_or_resume(table)] if table.timer and not table.pause else []
    return [*questions(table), *pausing][:ROW]


def questions(table: TableView) -> list[Control]:
    """Whatever the players are being asked: to resume, to fill a vacant seat, to vote."""
    row = [pause_or_resume(table)] if table.pause else []
    for seat in table.offers:
        title = table.seats[seat].title
        row.append(button(Tap.on(table, "sit", seat), f"Be {title}", ButtonStyle.success))
        row.append(button(Tap.on(table, "decline", seat), f"AI as {title}"))
    if actions.END in table.drafts:
        row.append(button(Tap.on(table, "end"), "Vote to end", ButtonStyle.danger))
    for target in _under_vote(table):
        label = f"Vote to replace {isolated(target.name)}"
        row.append(button(Tap.on(table, "unseat", target.id), label))
    return row


def lobby_controls(table: TableView) -> list[Control]:
    start = button(Tap.on(table, "start"), "Start", ButtonStyle.success)
    return [start, *buttons(table, "join", "shuffle", "leave", "more")]


def seat_picker(table: TableView, person_id: int) -> discord.ui.View:
    seats = seating.open_seats(table, person_id)[:ROW]
    return rows_of([button(Tap.on(table, "sit", s.id), f"Switch to {s.title}") for s in seats])


def manage(table: Table, person: Person, now: float) -> list[list[Control]]:
    """Two rows, with only what this person may use."""
    shown, inside = table.public(), person.moderator or table.player(person.id) is not None
    if table.finished or not (inside or actions.anyone_may_end(table, now)):
        return []
    others = [player for player in table.players if inside and player.id != person.id]
    options = [option(other.name, other.id, seat_title(shown, other.id)) for other in others]
    unseat = [menu(Tap.on(table, "unseat"), "Replace someone who has gone", options)]
    end = button(Tap.on(table, "end"), "End game", ButtonStyle.danger)
    try:
        (timing.resume if table.pause else timing.pause)(table, person, now)
        pausing = [pause_or_resume(shown)]
    except Refusal:
        pausing = []
    return [unseat if others else [], [*pausing, end]]


def mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{person}>" for person in people)


def plays_alone(table: TableView) -> bool:
    """Whether the table's only person is the one who just played, and so is looking at it."""
    if len(table.players) != 1 or table.offers:
        return False
    turns = [turn for played in table.played.values() for turn in played]
    return not turns or max(turns) in table.played.get(table.players[0].id, ())


class Call(NamedTuple):
    """A line that mentions people. `occasion` changes when they are to be told again."""

    name: str
    people: tuple[int, ...]
    text: str
    occasion: object


def calls(table: TableView, prompt: str) -> list[Call]:
    """To whoever must act: on their turn, or on a vacant seat."""
    if table.place.guild_id is None or plays_alone(table):
        return []

    def call(name: str, people: list[Player], text: str, occasion: object) -> Call:
        ids = tuple(player.id for player in people)
        return Call(name, ids, f"{mentions(ids)} {text}", occasion)

    found = []
    for seat_id, until in table.offers.items():
        seat = table.seats[seat_id]
        offer = f"the {seat.title} seat is free. Take it, or the AI will <t:{until:.0f}:R>."
        found.append(call(f"offer {seat_id}", seating.team_of(table, seat.team), offer, until))
    if table.awaited and not table.pause:
        found.append(call("nudge", table.awaited, prompt, table.turn))
    return found


def nudges(table: TableView, prompt: str, silent: bool = False) -> list[Page]:
    """The `calls`, each a short message of its own."""
    return [
        Page(call.name, call.text, repost_key=str(call.occasion), pings=call.people, silent=silent)
        for call in calls(table, prompt)
    ]


def _under_vote(table: TableView) -> list[Player]:
    choices = drafts.players_by_choice(table, actions.REPLACE)
    return [player for player in table.players if str(player.id) in choices]
