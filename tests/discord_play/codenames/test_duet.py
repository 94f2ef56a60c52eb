import pytest

from engines.codenames.duet.state import SIDES
from engines.codenames.moves import Clue, Guess, Timeout
from engines.codenames.teams import Colour
from host.tables import actions
from tests.discord_play.room import answer_of, labels_of, private_text, text_of

RED, BLUE = "Red partner", "Blue partner"


async def play_out(room, people):
    """People play as the AI would from their own side's view, through the real controls."""
    by_id = {person.id: person for person in people}
    while not (table := await room.table()).finished:
        seat = next(seat for seat in table.to_act if table.seated(seat))
        team = [by_id[player.id] for player in table.seated(seat)]
        move = await room.ai_move(seat)
        if isinstance(move, Clue):
            await room.give_clue(team[-1], move.word, str(move.count))
            continue
        label = table.state.cards[move.card].upper() if isinstance(move, Guess) else "Pass"
        await room.press(team[0], label)
        if len(team) > 1:
            await room.press(team[1], "Confirm Pass" if label == "Pass" else f"Reveal {label}")
        assert (await room.state()) != table.state
    return table.state


async def skip_to_sudden_death(room):
    host, table = room.server.env.bot.host, await room.table()

    def skip(table):
        while not table.state.sudden_death:
            table = actions.apply_move(table, table.to_act[0], Timeout())
        return table

    with room.server.env.time_context():
        await host.change(table.id, skip)
        await host.idle()


@pytest.mark.parametrize(
    "seats", [[RED], [BLUE], [RED, BLUE], [RED, RED], [RED, RED, BLUE], [RED, BLUE, RED, BLUE]]
)
async def test_a_whole_game_with_each_mix_of_people_and_ai(room, server, seats):
    people = [server.member(f"Player {number}") for number in range(len(seats))]
    await room.start_teams(dict(zip(people, seats, strict=True)), mode="duet")
    state = await play_out(room, people)
    assert state.agents_left < 15
    assert ("You win together" if state.won else "mission has failed") in text_of(room.board)
    assert "Rematch" in labels_of(room.controls)


async def test_in_a_dm_it_starts_at_once_and_survives_a_restart(server):
    ann = server.env.create_user("Ann")
    room = server.dm(ann)
    await room.command(ann, "start", mode="duet", difficulty="easy")
    assert "11 turns left" in text_of(room.board)
    before = await room.state()
    await server.restart()
    assert await room.state() == before
    await play_out(room, [ann])
    await room.press(ann, "Rematch")
    assert (await room.state()).turns_left == 11


async def test_each_side_sees_its_own_key_and_nobody_else_sees_any(room, ann, ben, onlooker):
    await room.start_teams({ann: RED, ben: BLUE}, mode="duet")
    state = await room.state()
    for person, side in ((ann, Colour.RED), (ben, Colour.BLUE)):
        key = answer_of(await room.press(person, "My key")).message
        [agents] = [line for line in text_of(key).splitlines() if "to find" in line]
        expected = {state.cards[card].upper() for card in state.agents_of(side)}
        assert set(agents.split(":** ")[1].split(", ")) == expected
    assert "not in this game" in private_text(await room.press(onlooker, "My key"))
    assert "(" not in room.board.attachments[0].description


async def test_nobody_crosses_to_the_side_whose_key_they_would_be_guessing(room, ann, ben):
    await room.start_teams({ann: RED, ben: BLUE}, mode="duet")
    await room.press(ben, "Leave")
    await room.press(ann, "Leave")
    await room.press(ben, "Join")
    answer = answer_of(await room.press(ben, "Join")).message
    assert BLUE in text_of(answer) and not labels_of(answer)


async def test_a_miss_is_shown_and_stays_open_to_the_other_side(room, ann, ben):
    await room.start_teams({ann: RED, ben: BLUE}, mode="duet")
    state = await room.state()
    card = next(c for c in state.agents_of(Colour.BLUE) if state.key[c] is Colour.NEUTRAL)
    word = state.cards[card]
    await room.give_clue(ann)
    assert "Bystander" in private_text(await room.command(ben, "guess", word=word))
    assert f"{word} (Blue missed)" in room.board.attachments[0].description
    await room.give_clue(ben)
    assert "Agent" in private_text(await room.command(ann, "guess", word=word))
    assert "14 agents" in text_of(room.board)


async def test_in_sudden_death_a_side_cannot_reveal_the_other_sides_mark(room, ann, ben, cleo):
    await room.start_teams({ann: RED, ben: RED, cleo: BLUE}, mode="duet")
    await skip_to_sudden_death(room)
    state = await room.state()
    word = state.cards[min(state.agents_of(SIDES["blue-side"]))].upper()
    assert "Sudden death" in text_of(room.board)
    await room.press(ann, word)
    assert "other side" in private_text(await room.press(cleo, f"Reveal {word}"))
    await room.press(ben, f"Reveal {word}")
    assert (await room.state()).agents_left == 14


async def test_sudden_death_offers_no_clue_and_blames_the_side_that_ran_out_of_time(
    server, room, ann
):
    await room.start_teams({ann: RED}, mode="duet", timer=30)
    await skip_to_sudden_death(room)
    assert "Give clue" not in labels_of(room.controls)
    await server.restart()  # an alarm that the test itself set is not on the simulated clock
    await server.env.advance_time(45)
    assert (await room.state()).lost
    assert "Red → out of time" in text_of(room.controls).split("\n\n")[0].splitlines()[-1]
