"""The lobby of a game in teams."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs import table_pages
from cogs.controls import Tap, button, menu, rows_of
from cogs.pages import Page
from engines.codenames.options import Options
from engines.codenames.state import TEAMS, Colour, guessers_of, spymaster_of
from host import seating
from host.table import Table
from render.codenames.text import team_label

STYLES = {Colour.RED: ButtonStyle.danger, Colour.BLUE: ButtonStyle.primary}
# By the name of its field in Options: a house rule's label and description.
HOUSE_RULES = {
    "relaxed": ("Relaxed clues", "Names and phrases are allowed, such as NEW YORK"),
    "aloud": ("Clues said aloud", "A spymaster may speak the word and enter just the count"),
    "majority": ("Majority reveals", "Most of a team's guessers must press Reveal"),
    "hints": ("Hints", "A spymaster may ask the AI for clues; everybody is told"),
}


def add_teams(embed: discord.Embed, table: Table) -> None:
    for team in TEAMS:
        spymaster = table_pages.occupants(table, spymaster_of(team))
        guessers = table_pages.occupants(table, guessers_of(team))
        embed.add_field(
            name=team_label(team), value=f"Spymaster: {spymaster}\nGuessers: {guessers}"
        )


def tally(table: Table) -> list[str]:
    if not table.tally:
        return []
    wins = " · ".join(f"{team_label(team)} **{table.tally.get(team, 0)}**" for team in TEAMS)
    return [f"Tonight: {wins}"]


def hints_allowed(table: Table) -> bool:
    chosen = Options(**table.options).hints
    return not all(seating.team_of(table, team) for team in TEAMS) if chosen is None else chosen


def rules_in_force(table: Table) -> set[str]:
    options = replace(Options(**table.options), hints=hints_allowed(table))
    return {name for name in HOUSE_RULES if getattr(options, name)}


def settings_line(table: Table) -> str:
    options, in_force = Options(**table.options), rules_in_force(table)
    rules = [label for name, (label, _) in HOUSE_RULES.items() if name in in_force]
    return " · ".join(
        [f"{options.mode.title()}, {options.difficulty}", *([] if options.solo else rules)]
    )


def lobby_pages(table: Table) -> list[Page]:
    if table.cancelled:
        return [Page("lobby", "The Codenames lobby is closed. `/codenames start` opens another.")]
    invitation = "Take a seat, then press **Start**. The AI plays every empty seat."
    lines = [invitation, *tally(table), *table_pages.news(table)]
    embed = discord.Embed(title="Codenames", description="\n".join(lines))
    embed.set_footer(text=settings_line(table))
    add_teams(embed, table)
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
    ]
    rules = menu(Tap.on(table, "rules"), "House rules", choices, several=True)
    view = rows_of(*seats, [rules], table_pages.lobby_controls(table), table_pages.decisions(table))
    return [Page("lobby", embed=embed, view=view)]
