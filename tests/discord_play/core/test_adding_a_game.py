"""A game that no shared file has heard of gets all that the others have."""

import json

import pytest

from bot import create_bot
from host.records import erasure
from host.records.export import export_person
from tests.discord_play import conftest
from tests.discord_play.core.toy_game import CupsCog
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.host.records import tables_naming


@pytest.fixture(autouse=True)
def with_cups(monkeypatch):
    def create_bot_with_cups(**details):
        bot = create_bot(**details)
        bot.install(CupsCog(bot.host))
        return bot

    monkeypatch.setattr(conftest, "create_bot", create_bot_with_cups)


@pytest.fixture
async def room(server, ann, ben):
    """Ann has hidden a coin under cup 4, and Ben has lifted cup 1."""
    room = server.room(kind="cups")
    await room.command(ann, "start", cup=4)
    await room.press(ben, "Join")
    await room.press(ben, "1")
    return room


async def said(person, room, command, **options):
    await person.slash(room.channel, command, **options)
    return text_of(room.messages[-1])


async def test_it_is_played_across_a_restart_with_the_shared_controls(server, room, ben, cleo):
    await server.restart()
    assert "Press Join" in private_text(await room.press(cleo, "2"))
    assert "End game" in labels_of(answer_of(await room.press(ben, "More")).message)
    await room.press(ben, "4")
    assert [message.content for message in room.messages] == ["The coin was under cup 4."]


async def test_help_lists_it(room, ann):
    first = answer_of(await ann.slash(room.channel, "help")).message
    await ann.click(first, label="Cups")
    assert "Lift cups" in text_of(room.channel.history(viewer=ann)[-1])


async def test_it_is_counted_as_it_declares(server, room, ben):
    await room.press(ben, "4")
    assert "Finder: 3.00 spared a round (1 round)" in await said(ben, room, "stats")
    ranked = await said(ben, room, "leaderboard", by="spared")
    assert "All games: spared a round" in ranked and "3.00 over 1 round" in ranked
    assert "Nobody has given 10 clues" in await said(ben, room, "leaderboard", by="cards")
    refused = await ben.slash(room.channel, "leaderboard", game="codenames", by="spared")
    assert "Codenames has no finder" in private_text(refused)
    [command] = [c for c in server.env.bot.tree.get_commands() if c.name == "leaderboard"]
    offered = [choice.value for choice in command.get_parameter("by").choices]
    assert offered == ["wins", "streak", "cards", "spared"]


async def test_what_it_keeps_of_an_author_is_exported_and_erased(server, room, ann, ben):
    await room.press(ben, "4")
    host = server.env.bot.host
    [file] = await export_person(host.store, ann.id, 0)
    assert [game["game"] for game in json.loads(file)["games"]] == ["cups"]
    await erasure.erase_person(host, ann.id)
    assert await tables_naming(host.store.engine, ann.id, "Ann") == set()
