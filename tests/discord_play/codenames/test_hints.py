import re

from engines.codenames.teams import Colour
from tests.discord_play.room import labels_of, private_text, text_of


async def test_a_hint_is_private_and_its_use_is_announced(room, ann):
    await room.start_teams({ann: "Red spymaster"})
    told = private_text(await room.command(ann, "hint"))
    hints = re.findall(r"\*\*(\w+) (\d)\*\* for (.*)", told)
    assert len(hints) == 3
    for clue, count, targets in hints:
        assert len(targets.split(", ")) == int(count)
        assert set(targets.split(", ")) <= set(await room.words(Colour.RED))
        assert f"{clue} {count}" not in text_of(room.controls) + text_of(room.board)
    assert "Red's spymaster took 1 hint" in text_of(room.board)
    await room.press(ann, "Hint")
    assert "took 2 hints" in text_of(room.controls)
    assert "Assisted" in text_of(room.controls)
    await room.give_clue(ann, *hints[0][:2])
    assert "💡" in text_of(room.controls)


async def test_hints_are_off_when_people_play_against_people(room, four, ann):
    assert "Hint" not in labels_of(room.controls)
    assert "Hints are off" in private_text(await room.command(ann, "hint"))
    assert not (await room.state()).assisted


async def test_the_lobby_can_turn_them_on_and_only_the_spymaster_to_play_gets_one(
    room, ann, ben, cleo
):
    seats = {ann: "Red spymaster", ben: "Red guesser", cleo: "Blue spymaster"}
    await room.start_teams(seats, rules=["hints"])
    assert "spymasters only" in private_text(await room.press(ben, "Hint"))
    assert "not your turn" in private_text(await room.press(cleo, "Hint"))
    assert not (await room.state()).assisted
    assert "💡" in private_text(await room.press(ann, "Hint"))


async def test_the_lobby_can_turn_them_off(room, ann):
    await room.start_teams({ann: "Red spymaster"}, rules=["relaxed"])
    assert "Hints are off" in private_text(await room.command(ann, "hint"))
