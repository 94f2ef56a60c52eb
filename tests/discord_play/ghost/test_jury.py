"""The vote on a word that the dictionary lacks."""

import pytest

from tests.discord_play.room import labels_of, private_text
from tests.discord_play.test_ghost import group


@pytest.fixture
def room(server):
    return server.room(kind="ghost")


async def made_up(room, people):
    await group(room, people)
    await room.command(people[0], "play", letter="q")
    await room.press(people[1], "Challenge")
    await room.command(people[0], "prove", word="qzzx")


async def test_a_rejected_word_leaves_one_more_try(server, room, ann, ben, cleo, dev, onlooker):
    await made_up(room, (ann, ben, cleo, dev))
    assert "for the others" in private_text(await room.press(ann, "Reject"))
    assert "not in this game" in private_text(await room.press(onlooker, "Reject"))
    await room.press(ben, "Accept")
    assert "1 more vote" in private_text(await room.press(ben, "Reject"))
    assert labels_of(room.messages[-1])[:2] == ["Accept", "Reject (1/2)"]
    assert "already counted" in private_text(await room.press(ben, "Reject (1/2)"))
    await room.press(cleo, "Reject (1/2)")
    await server.restart()
    shown = room.messages[-1]
    assert shown.content.startswith(f"<@{ann.id}>") and "**QZZX** was rejected" in shown.content
    assert "Accept" not in labels_of(shown)

    assert "has been rejected" in private_text(await room.command(ann, "prove", word="qzzx"))
    await room.command(ann, "prove", word="qzzy")
    assert "only a word that is" in private_text(await room.command(ann, "prove", word="qzzz"))
    await room.press(dev, "Reject")
    await room.press(cleo, "Reject (1/2)")
    assert "Ann's word was rejected" in room.messages[0].content
    assert (await room.state()).losses("seat1") == 1


async def test_a_tie_rejects_and_a_real_word_still_proves(room, ann, ben, cleo):
    await made_up(room, (ann, ben, cleo))
    await room.press(cleo, "Accept")
    await room.press(ben, "Reject")
    assert (await room.state()).rejected == "qzzx"
    await room.command(ann, "prove", word="quiz")
    assert "Ann proved it" in room.messages[0].content


async def test_retyping_cannot_dodge_the_vote_for_ever(room, ann, ben):
    await made_up(room, (ann, ben))
    for word in ("qzzy", "qzzz", "qzzw"):
        await room.command(ann, "prove", word=word)
    assert (await room.state()).offered == "qzzz"
    await room.press(ben, "Reject")
    assert "Ann's word was rejected" in room.messages[0].content
