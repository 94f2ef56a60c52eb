import pytest

from cogs.packs.library import Pack, find_pack, save_pack
from engines.codenames.ai.languages import Languages
from engines.codenames.packs.themed import shipped_words
from engines.codenames.teams import Colour
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of
from tests.engines.codenames.packs.words import DESCRIBED

FOOD = shipped_words("food")[:25]
LINES = [f"{card}: {text}" for card, text in DESCRIBED.items()]
MIXED = [*FOOD, "Oshka: a purple ghost", "Zindle: an electric mouse", "Zorblat"]


@pytest.fixture(autouse=True)
def no_warming(monkeypatch):
    """It would start the models for each invented name."""
    monkeypatch.setattr(Languages, "prepare", lambda *_: None)


@pytest.fixture
def add(room, manager):
    def add(lines, **options):
        file = ("cards.txt", "\n".join(lines).encode())
        return manager.slash(room.channel, "pack add", name="Zoo", file=file, **options)

    return add


@pytest.fixture
def stored(server):
    return lambda: find_pack(server.env.bot.host.store.shelf, server.guild.id, "Zoo")


async def test_a_described_pack_is_played_by_the_ai_and_looked_up(add, room, manager, ann, ben):
    told = private_text(await add(LINES))
    assert "Cards with a description: 25, such as **Vorpix**, “a small orange lizard" in told
    assert "The AI is ready, and knows all 25 cards" in told
    started = await room.command(ann, "start", mode="solo", pack="Zoo", role="spymaster")
    assert "AI knows" not in private_text(started)
    await manager.slash(room.channel, "pack remove", name="Zoo")  # the game has what it needs
    one = await room.command(ben, "describe", word="oshka")
    assert private_text(one) == "**OSHKA**: a purple ghost that hides in shadows"
    assert len(private_text(await room.press(ben, "Descriptions")).splitlines()) == 25
    assert "no card called" in private_text(await room.command(ben, "describe", word="piano"))
    [choice] = await ben.autocomplete(room.channel, "codenames describe", "word", "osh")
    assert choice["value"] == "Oshka"
    hint = private_text(await room.press(ann, "Hint"))
    assert any(card in hint for card in await room.words(Colour.BLUE))
    await room.give_clue(ann, "haunted", "1")
    state = await room.state()
    assert state.cards[state.turns[0].guesses[0]] in ("Oshka", "Skorn")


async def test_a_menu_shows_descriptions_and_they_stay_text(server, room, ann):
    said = {FOOD[0]: "**@everyone** " + "x" * 180}
    await save_pack(server.env.bot.host.store.shelf, server.guild.id, Pack("Zoo", FOOD, "en", said))
    await room.command(ann, "start", mode="solo", pack="Zoo", input="menu", role="spymaster")
    options = controls_of(room.messages[-1])[0].options
    assert [o.label for o in options if o.description] == [FOOD[0].upper()]
    more = answer_of(await room.press(ann, "More")).message
    told = private_text(await ann.click(more, label="Descriptions"))
    assert "@everyone" not in told and "\\*\\*" in told
    assert "has no description" in private_text(await room.command(ann, "describe", word=FOOD[1]))


async def test_a_plain_board_has_nothing_to_look_up(room, ann):
    await room.command(ann, "start")
    assert "not started" in private_text(await room.command(ann, "describe"))
    await room.press(ann, "Start")
    assert "None of the cards" in private_text(await room.command(ann, "describe"))
    assert "Descriptions" not in labels_of(room.controls)


async def test_unclear_lines_are_asked_about_and_undo_still_goes_back(server, add, manager, stored):
    await add(FOOD)
    asked = answer_of(await add(MIXED)).message
    assert "description: 2, such as **Oshka**, “a purple ghost”" in text_of(asked)
    assert (await stored()).words == tuple(MIXED)
    await server.restart()
    answer = answer_of(await manager.click(asked, label="Use descriptions")).message
    assert "knows 27 of the 28 cards" in text_of(answer)
    pack = await stored()
    assert pack.words[25:] == ("Oshka", "Zindle", "Zorblat")
    assert pack.descriptions == {"Oshka": "a purple ghost", "Zindle": "an electric mouse"}
    assert labels_of(answer) == ["Undo"]
    await manager.click(answer, label="Undo")
    assert await stored() == Pack("Zoo", FOOD, "en")


async def test_the_option_answers_beforehand_also_for_a_paste(add, room, manager, stored):
    assert labels_of(answer_of(await add(MIXED, descriptions=False)).message) == ["Undo"]
    form = await manager.slash(room.channel, "pack add", name="Zoo", descriptions=True)
    await manager.submit_modal(form, {"name": "Zoo", "words": "\n".join(MIXED)})
    assert len((await stored()).descriptions) == 2


async def test_descriptions_come_back_with_undo_and_from_a_removed_packs_file(
    add, room, manager, stored
):
    await add(LINES)
    await manager.click(answer_of(await add(FOOD)).message, label="Undo")
    removed = await manager.slash(room.channel, "pack remove", name="Zoo")
    [file] = answer_of(removed).message.attachments
    await add([(await file.read()).decode()])
    assert (await stored()).descriptions == DESCRIBED


async def test_add_and_start_say_which_cards_the_ai_does_not_know(add, room, ann):
    added = private_text(await add([*FOOD[:5], *DESCRIBED], language="en"))
    assert "ready" not in added
    for told in (added, private_text(await room.command(ann, "start", pack="Zoo"))):
        assert "The AI knows 5 of the 30 cards in **Zoo**" in told
        assert "Vorpix, Glumbo, Zindle, Oshka, Trevlo and 20 more" in told
        assert "`Gengar: a purple ghost`" in told
