"""Buttons and menus whose ids say all there is to know, so that they outlive the process."""

import re
from dataclasses import dataclass
from typing import Any, Self, cast

import discord
from discord import ComponentType, ui
from discord.app_commands import Choice

from host.tables.table import Table
from render.text import clip

LABEL_LIMIT = 80
TAP_ID = r"(?P<kind>[a-z]+):(?P<table>[0-9a-f]*):(?P<turn>-?\d+):(?P<action>[a-z_]+):(?P<arg>.*)"


@dataclass(frozen=True)
class Tap:
    """What a control means. `turn` is the turn that it was drawn for."""

    kind: str
    table_id: str
    turn: int
    action: str
    arg: str = ""

    @classmethod
    def on(cls, table: Table, action: str, arg: object = "") -> Self:
        return cls(table.game.kind, table.id, table.turn, action, str(arg))

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        if found := re.fullmatch(TAP_ID, custom_id):
            kind, table_id, turn, action, arg = found.groups()
            return cls(kind, table_id, int(turn), action, arg)
        return None

    @property
    def custom_id(self) -> str:
        return f"{self.kind}:{self.table_id}:{self.turn}:{self.action}:{self.arg}"


# As Discord is sent it. discord.py's own items would take a tenth of a move's time to build.
Control = dict[str, Any]


class Rows(ui.View):
    """A view only to send. It is stopped, so discord.py keeps no copy: taps come by their ids."""

    def __init__(self, rows: list[list[Control]]) -> None:
        self._rows: list[dict[str, Any]] = []
        super().__init__(timeout=None)
        self._rows = [{"type": ComponentType.action_row.value, "components": row} for row in rows]
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def has_components_v2(self) -> bool:
        return False


def button(
    tap: Tap,
    label: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    emoji: str | None = None,
    disabled: bool = False,
) -> Control:
    control: Control = {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": clip(label, LABEL_LIMIT),
        "custom_id": tap.custom_id,
    }
    if emoji:
        control["emoji"] = {"name": emoji}
    if disabled:
        control["disabled"] = True
    return control


def menu(
    tap: Tap, placeholder: str, options: list[discord.SelectOption], several: bool = False
) -> Control:
    select: ui.Select[ui.View] = ui.Select(
        custom_id=tap.custom_id,
        placeholder=placeholder,
        options=options,
        min_values=0 if several else 1,
        max_values=len(options) if several else 1,
    )
    return dict(select.to_component_dict())


def rows_of(*rows: list[Control]) -> ui.View:
    return Rows([row for row in rows if row])


def choices(**names: str) -> list[Choice[str]]:
    """A command option's choices, from each value's name in a player's words."""
    return [Choice(name=name, value=value) for value, name in names.items()]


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
