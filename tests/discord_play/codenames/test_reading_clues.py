import pytest

from engines.models.client import Models
from engines.models.process import Worker
from tests.discord_play.room import answer_of, labels_of, private_text, text_of


@pytest.fixture(autouse=True)
def no_model_is_asked(one_worker, monkeypatch):
    asked = []
    monkeypatch.setattr(Worker, "_start", lambda self: asked.append("started"))
    monkeypatch.setattr("bot.Models", Models)
    yield
    assert asked == []


async def start_giving_clues(room, person, mode, **options):
    """In a DM, where Duet too starts at once."""
    if room.kind == "pictures":
        options["clues"] = "words"
    await room.command(person, "start", mode=mode, role="spymaster", **options)
    await reach_own_clue(room, person)


async def reach_own_clue(room, person):
    if turn := (await room.state()).open_turn:  # Duet's AI went first
        await room.server.env.bot.host.idle()
        word = (await room.state()).cards[max(turn.clue.targets)]  # `show_cards` takes the first
        await room.command(person, "guess", word=word)
        await room.command(person, "pass")


def shown(room):
    return "\n".join(map(text_of, room.messages))


@pytest.fixture
def alone(server):
    person = server.env.create_user("Ann")
    return server.dm(person), person


@pytest.mark.parametrize("mode", ["solo", "duet"])
async def test_the_history_says_how_a_typo_was_read_even_after_a_restart(server, alone, mode):
    room, ann = alone
    await start_giving_clues(room, ann, mode)
    await room.show_cards("whistle")
    await room.give_clue(ann, "refferee", "1")
    await server.restart()
    as_text = private_text(await room.press(ann, "Board as text"))
    assert "**REFFEREE 1** *(read as REFEREE)* → WHISTLE" in as_text


async def test_a_word_clue_for_pictures_is_read_too(server):
    ann = server.env.create_user("Ann")
    room = server.dm(ann, "pictures")
    await start_giving_clues(room, ann, "solo", relaxed=True)
    await room.give_clue(ann, "wild annimal", "1")
    assert "**WILD ANNIMAL 1** *(read as WILD ANIMAL)*" in shown(room)


async def test_between_people_a_name_is_one_clue_and_a_phrase_is_not(room, four, ann):
    refusal = answer_of(await room.give_clue(ann, "wide awake")).message
    assert "Relaxed clues" in refusal.content
    assert labels_of(refusal) == ["Edit clue"]
    await room.give_clue(ann, "new york")
    assert "NEW YORK 2" in text_of(room.board)


@pytest.mark.parametrize("mode", ["solo", "duet"])
async def test_relaxed_clues_outlast_a_rematch_and_a_restart(server, alone, mode):
    room, ann = alone
    await start_giving_clues(room, ann, mode, relaxed=True)
    await room.command(ann, "end")
    await room.press(ann, "Rematch")
    await server.restart()
    await reach_own_clue(room, ann)
    assert "Relaxed clues" in shown(room)
    await room.give_clue(ann, "wide awake", "1")
    assert "**WIDE AWAKE 1** →" in shown(room)


async def test_a_refused_phrase_can_be_allowed_on_the_spot(alone):
    room, ann = alone
    await start_giving_clues(room, ann, "solo")
    refusal = answer_of(await room.give_clue(ann, "wide awake", "1")).message
    assert "from now on" in private_text(await ann.click(refusal, label="Allow phrases"))
    assert "**WIDE AWAKE 1** →" in shown(room)
    table = await room.table()
    assert table.options.relaxed
    assert table.state.rules.relaxed


async def test_picture_clues_cannot_be_relaxed(server, ann):
    refusal = await server.room(kind="pictures").command(ann, "start", relaxed=True)
    assert "`relaxed` is for `clues:words`" in private_text(refusal)
