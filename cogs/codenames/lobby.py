"""The lobby of a game in teams, or of Duet."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs.codenames.faces import SpyTableView
from cogs.codenames.tally import tally
from cogs.core import table_pages
from cogs.core.controls import Tap, button, menu, rows_of
from cogs.core.pages import Page
from cogs.core.replies import CONTENT_LIMIT
from engines.codenames.duet.state import seat_of
from engines.codenames.teams import TEAMS, Colour, guessers_of, spymaster_of
from host.tables import seating
from render.codenames.text import team_label
from render.text import clip, escape, isolated

TITLES = {"codenames": "Codenames", "pictures": "Codenames Pictures"}
STYLES = {Colour.RED: ButtonStyle.danger, Colour.BLUE: ButtonStyle.primary}
# By the name of its field in Options: a house rule's label and description.
HOUSE_RULES = {
    "relaxed": ("Relaxed clues", "Any phrase is allowed, such as RAINY DAY"),
    "aloud": ("Clues said aloud", "A spymaster may speak the word and enter just the count"),
    "majority": ("Majority reveals", "Most of a team's guessers must press Reveal"),
    "hints": ("Hints", "A spymaster may ask the AI for clues; everybody is told"),
}


def line_up(table: SpyTableView, team: Colour) -> list[str]:
    if table.options.duet:
        return [table_pages.occupants(table, seat_of(team))]
    return [
        f"Spymaster: {table_pages.occupants(table, spymaster_of(team))}",
        f"Guessers: {table_pages.occupants(table, guessers_of(team))}",
    ]


def house_rules(table: SpyTableView) -> list[str]:
    """Those that make sense with this table's cards and clues."""
    if table.options.picture_clues:
        return ["majority"]
    return [name for name in HOUSE_RULES if name != "hints" or table.game.kind == "codenames"]


def hints_allowed(table: SpyTableView) -> bool:
    options = table.options
    usual = options.duet or not all(seating.team_of(table, team) for team in TEAMS)
    return "hints" in house_rules(table) and (usual if options.hints is None else options.hints)


def rules_in_force(table: SpyTableView) -> set[str]:
    options = replace(table.options, hints=hints_allowed(table))
    return {name for name in house_rules(table) if getattr(options, name)}


def settings_line(table: SpyTableView) -> str:
    """Plain text, as a footer takes it."""
    options, in_force = table.options, rules_in_force(table)
    parts = [
        f"{options.mode.title()}, {options.difficulty}",
        isolated(options.deck) + (" and the standard words" if options.mixed else ""),
        f"{options.timer} s timer" if options.timer else "",
    ]
    if options.solo:
        in_force &= {"relaxed"}  # the only one that it can choose
    parts += [label for name, (label, _) in HOUSE_RULES.items() if name in in_force]
    return " · ".join(filter(None, parts))


def lobby_pages(table: SpyTableView) -> list[Page]:
    kind, duet = table.game.kind, table.options.duet
    title = TITLES[kind] + (" Duet" if duet else "")
    if table.cancelled:
        return [Page("lobby", f"The {title} lobby is closed. `/{kind} start` opens another.")]
    invitation = "Take a seat, then press **Start**. The AI plays every empty seat."
    if duet:
        invitation = f"Both sides give clues and guess, to find 15 agents together. {invitation}"
    lines = [
        f"### {title}",
        invitation,
        *(line for team in TEAMS for line in (f"**{team_label(team)}**", *line_up(table, team))),
        *tally(table),
        f"-# {escape(settings_line(table))}",
        *table_pages.news(table),
    ]
    seats = [
        [
            button(Tap.on(table, "sit", seat.id), seat.title, STYLES[team])
            for seat in table.seats.values()
            if seat.team == team
        ]
        for team in TEAMS
    ]
    choices = [
        discord.SelectOption(
            label=label, value=name, description=description, default=name in rules_in_force(table)
        )
        for name, (label, description) in HOUSE_RULES.items()
        if name in house_rules(table)
    ]
    rules = menu(Tap.on(table, "rules"), "House rules", choices, several=True)
    view = rows_of(*seats, [rules], table_pages.lobby_controls(table), table_pages.decisions(table))
    return [Page("lobby", clip("\n".join(lines), CONTENT_LIMIT), view=view)]
