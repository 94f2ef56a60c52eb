"""End game, and who finds what under More."""

import pytest

from tests.discord_play.room import answer_of, labels_of, private_text
from tests.discord_play.scripts import Codenames, Connections, Ghost


async def ask_to_end(room, person):
    """The private panel, as it is after a tap on End game."""
    await person.click(answer_of(await room.press(person, "More")).message, label="End game")
    return [m for m in room.channel.history(viewer=person) if m.flags.ephemeral][-1]


@pytest.mark.parametrize("game", [Codenames, Ghost, Connections])
async def test_end_game_asks_first_once_a_move_is_made_and_can_be_declined(server, game):
    script = game(server)
    await script.begin()
    await (await script.step(await script.table())).make()
    host = script.people[0]
    await host.click(await ask_to_end(script.room, host), label="Keep playing")
    assert (await script.table()).running
    await host.click(await ask_to_end(script.room, host), label="Yes, end it")
    assert (await script.table()).finished


async def test_a_vote_is_cast_unasked_but_the_host_is_asked_before_overruling_it(
    room, four, ann, ben, cleo, dev
):
    await room.give_clue(ann)
    assert "Your vote is counted" in (await ask_to_end(room, ben)).content
    assert "End this game?" in private_text(await room.press(ann, "Vote to end"))
    await room.press(cleo, "Vote to end")
    assert (await room.table()).running
    await room.press(dev, "Vote to end")
    assert (await room.table()).finished


async def test_more_shows_each_person_only_what_they_may_use(room, four, ann, ben, onlooker):
    async def offered(person):
        labels = labels_of(answer_of(await room.press(person, "More")).message)
        return {"End game", "Resume"}.intersection(labels)

    await ann.click(answer_of(await room.press(ann, "More")).message, label="Pause")
    assert await offered(ann) == {"End game", "Resume"}
    assert await offered(ben) == {"End game"}
    assert await offered(onlooker) == set()
