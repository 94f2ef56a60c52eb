"""Buttons and menus whose ids say all there is to know, so that they outlive the process."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self, cast

import discord
from discord import ui
from discord.app_commands import Choice

from cogs.core.control_emoji import OPTION_LIMIT, set_label
from engines.words.server_emoji import with_names
from host.tables.table import TableBase
from render.text import clip

PLACEHOLDER_LIMIT = 150
MOST_CHOICES = 25
TAP_ID = r"(?P<kind>[a-z]+):(?P<table>[0-9a-f]*):(?P<turn>-?\d+):(?P<action>[a-z_]+):(?P<arg>.*)"
PAGE_MARK = r"([a-z]+)/"  # before the id, on a personal table's pages


@dataclass(frozen=True)
class Tap:
    """What a control means. `turn` is the turn that it was drawn for."""

    kind: str
    table_id: str
    turn: int
    action: str
    arg: str = ""

    @classmethod
    def on(cls, table: TableBase, action: str, arg: object = "") -> Self:
        return cls(table.game.kind, table.id, table.turn, action, str(arg))

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        if found := re.fullmatch(f"(?:{PAGE_MARK})?{TAP_ID}", custom_id):
            _, kind, table_id, turn, action, arg = found.groups()
            return cls(kind, table_id, int(turn), action, arg)
        return None

    @property
    def custom_id(self) -> str:
        return f"{self.kind}:{self.table_id}:{self.turn}:{self.action}:{self.arg}"


Control = ui.Button[ui.View] | ui.Select[ui.View]


def button(
    tap: Tap,
    label: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Control:
    control = ui.Button[ui.View](style=style, custom_id=tap.custom_id, disabled=disabled)
    set_label(control, label, emoji)
    return control


def buttons(table: TableBase, *actions: str) -> list[Control]:
    """Plain ones, each labelled with its action's name."""
    return [button(Tap.on(table, action), action.title()) for action in actions]


def option(
    label: str, value: object, description: str | None = None, emoji: str | None = None
) -> discord.SelectOption:
    description = description and _plain(description)
    entry = discord.SelectOption(label="", value=str(value), description=description)
    set_label(entry, label, emoji)
    return entry


def menu(
    tap: Tap, placeholder: str, options: list[discord.SelectOption], several: bool = False
) -> Control:
    return ui.Select(
        custom_id=tap.custom_id,
        placeholder=_plain(placeholder, PLACEHOLDER_LIMIT),
        options=options,
        min_values=0 if several else 1,
        max_values=len(options) if several else 1,
        required=not several,
    )


def rows_of(*rows: list[Control]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
            view.add_item(control)
    view.stop()  # taps are routed by their ids, so discord.py need not keep it
    return view


def form(tap: Tap, title: str, *fields: ui.Item[ui.Modal]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=tap.custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()  # like a view
    return modal


def text_field(
    name: str, label: str, hint: str | None = None, **details: Any
) -> ui.Label[ui.Modal]:
    """`details` are those of a `TextInput`."""
    return ui.Label(text=label, description=hint, component=ui.TextInput(custom_id=name, **details))


def choices(**names: str) -> list[Choice[str]]:
    """A command option's choices, from each value's name in a player's words."""
    return [Choice(name=name, value=value) for value, name in names.items()]


def suggestion(name: str, value: str) -> Choice[str]:
    """Two of a server's emoji may be too long for a value, which then has their names."""
    return Choice(name=_plain(name), value=value if len(value) <= OPTION_LIMIT else _plain(value))


def suggestions(names: Iterable[str]) -> list[Choice[str]]:
    return [suggestion(name, name) for name in names][:MOST_CHOICES]


def _plain(text: str, limit: int = OPTION_LIMIT) -> str:
    return clip(with_names(text), limit)


def control_ids(message: discord.Message) -> list[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [control.custom_id for row in rows for control in row.children]


def mark_page(view: ui.View | None, name: str) -> None:
    """So that a tap tells a private page of the table from a private menu about it."""
    for control in view.children if view else ():
        if isinstance(control, ui.Button | ui.Select) and (
            tap := Tap.parse(control.custom_id or "")
        ):
            control.custom_id = f"{name}/{tap.custom_id}"


def page_of(message: discord.Message) -> str | None:
    """Which page of a personal table it is, if any."""
    found = re.match(PAGE_MARK, next(filter(None, control_ids(message)), ""))
    return found[1] if found else None


def from_private_menu(interaction: discord.Interaction) -> bool:
    """Whether its message is one that the answer may take the place of."""
    message = interaction.message
    return bool(message and message.flags.ephemeral and not page_of(message))


def chosen(interaction: discord.Interaction) -> list[str]:
    """The values picked in a menu."""
    return list(cast(Any, interaction.data).get("values", ()))


def typed(interaction: discord.Interaction) -> dict[str, str]:
    """A submitted modal's text, by the id of each field."""
    fields = [
        field
        for row in cast(Any, interaction.data)["components"]
        for field in row.get("components") or [row.get("component", {})]
    ]
    return {
        field["custom_id"]: field.get("value") or "" for field in fields if "custom_id" in field
    }
