"""Tapping a control, whether it is a button or an option of a menu."""

from tools.benchmarks.mock_discord.messages import Offer
from tools.benchmarks.mock_discord.people import Person
from tools.benchmarks.mock_discord.world import Interaction


async def take(person: Person, offer: Offer) -> Interaction:
    if offer.value is None:
        return await person.tap(offer.message, offer.tap.custom_id)
    return await person.select(offer.message, offer.tap.custom_id, [offer.value])
