"""Marks and votes: each person's choice on a topic, kept outside the game's state."""

from collections.abc import Iterable
from dataclasses import replace

from host.tables.table import Player, Table, TableBase


def choose(table: Table, topic: str, person_id: int, choice: str) -> Table:
    """Choosing the same again changes nothing, so a double tap is harmless."""
    choices = {**table.drafts.get(topic, {}), person_id: choice}
    return replace(table, drafts={**table.drafts, topic: choices})


def players_by_choice(table: TableBase, topic: str) -> dict[str, list[Player]]:
    """Each choice on a topic, with the players who made it."""
    found: dict[str, list[Player]] = {}
    for person_id, choice in table.drafts.get(topic, {}).items():
        if player := table.player(person_id):
            found.setdefault(choice, []).append(player)
    return found


def majority_of(voters: Iterable[Player]) -> int:
    return len(list(voters)) // 2 + 1


def choice_of(table: TableBase, topic: str, person_id: int) -> str | None:
    return table.drafts.get(topic, {}).get(person_id)


def forget(table: Table, person_id: int, *topics: str) -> Table:
    """Take back a person's choices on these topics or, if none is named, on all."""
    drafts = {topic: dict(choices) for topic, choices in table.drafts.items()}
    for topic in topics or drafts:
        drafts.get(topic, {}).pop(person_id, None)
    return replace(table, drafts={topic: choices for topic, choices in drafts.items() if choices})
