"""The commands that the bot has synced, and values that Discord would let through for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from tools.benchmarks.mock_discord import people
from tools.benchmarks.mock_discord.messages import Payload
from tools.benchmarks.mock_discord.world import Channel, World
from tools.benchmarks.monkey import texts

GROUP, BOT_DM = 2, 1
LARGEST_NUMBER = 2**53 - 1


@dataclass(frozen=True)
class Command:
    name: str  # with its subcommand
    options: Sequence[Payload]
    in_dms: bool


def synced(world: World) -> list[Command]:
    def leaves(item: Payload, name: str, in_dms: bool) -> Iterator[Command]:
        options = item.get("options", [])
        if not options or options[0]["type"] > GROUP:
            yield Command(name, options, in_dms)
            return
        for child in options:
            yield from leaves(child, f"{name} {child['name']}", in_dms)

    return [
        command
        for registered in world.commands.values()
        for top in registered
        for command in leaves(top, top["name"], BOT_DM in (top.get("contexts") or [BOT_DM]))
    ]


def value_for(
    rng: Random, option: Payload, persons: Sequence[people.Person], channels: Sequence[Channel]
) -> object:
    """None if there is nothing to choose from."""
    if choices := option.get("choices"):
        return rng.choice(choices)["value"]
    low, high = option.get("min_value", -LARGEST_NUMBER), option.get("max_value", LARGEST_NUMBER)
    match option["type"]:
        case people.STRING:
            return texts.text_for(rng, option)
        case people.INTEGER:
            near = max(low, 0) + rng.choice((1, 2, 10))
            return rng.choice((low, high, min(near, high), rng.randint(low, high)))
        case people.NUMBER:
            return float(rng.choice((low, high, rng.uniform(low, high))))
        case people.BOOLEAN:
            return rng.random() < 0.5
        case people.USER:
            return rng.choice(persons)
        case people.CHANNEL:
            types = option.get("channel_types")
            fitting = [each for each in channels if not types or each.payload()["type"] in types]
            return rng.choice(fitting) if fitting else None
        case people.ROLE:  # @everyone, or one that the bot has not heard of
            guild_id = channels[0].guild_id if channels else None
            return guild_id and people.Role(guild_id + rng.randrange(2))
        case people.ATTACHMENT:
            return texts.file(rng)
    raise NotImplementedError(f"The monkey cannot fill in an option of type {option['type']}.")
