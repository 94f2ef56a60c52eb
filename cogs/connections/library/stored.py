"""Where a server's own puzzles are kept, what they are called, and who may change them."""

from discord import Interaction

from cogs.core.permissions import manages_server
from engines.connections.puzzle import Puzzle
from engines.game import Refusal
from host.storage.shelf import Item, Shelf

KIND = "connections"
MOST_PUZZLES = 20_000  # a server
BY = " by "  # in a written puzzle's name, between its title and its author


def scope_of(interaction: Interaction, topic: str = "puzzles") -> str:
    return f"connections:{topic}:{interaction.guild_id or interaction.user.id}"


def item_of(puzzle: Puzzle, name: str, author: int | None = None) -> Item:
    return Item(puzzle.key, puzzle.dump(), name, puzzle.dump()["date"], author)


def title_of(item: Item) -> str:
    """An imported puzzle has no author, and is named by its id."""
    name = item.name if item.owner_id else f"Puzzle {item.name}"
    return f"{name} · {item.date}" if item.date else name


def without_credit(item: Item) -> str:
    return item.name.rpartition(BY)[0] if item.owner_id else item.name


async def get(shelf: Shelf, interaction: Interaction, key: str) -> Item:
    if item := await shelf.get(scope_of(interaction), key):
        return item
    raise Refusal("That puzzle has been removed. `/connections list` has those that are here.")


async def add(shelf: Shelf, interaction: Interaction, items: list[Item]) -> int:
    if await shelf.count(scope_of(interaction)) + len(items) > MOST_PUZZLES:
        raise Refusal(f"A server keeps at most {MOST_PUZZLES:,} puzzles.")
    return await shelf.add(scope_of(interaction), items)


def manages_puzzles(interaction: Interaction) -> bool:
    """Those in a DM are all the person's own."""
    return interaction.guild_id is None or manages_server(interaction)


def check_may_change(interaction: Interaction, item: Item) -> None:
    if item.owner_id != interaction.user.id and not manages_puzzles(interaction):
        who = "its author or someone" if item.owner_id else "someone"
        raise Refusal(f"Only {who} with Manage Server can edit or remove that puzzle.")
