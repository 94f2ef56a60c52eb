import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from cogs.codenames.pages import LETTERS
from cogs.pictures.faces import CLUE_NAME, name_of
from cogs.pictures.picker import handle_of
from engines.codenames.moves import Clue, Guess
from engines.codenames.teams import Colour
from engines.pictures.decks import Decks
from engines.shipped import DATA
from tests.discord_play.room import answer_of, controls_of, labels_of, private_text, text_of
from tests.packages import needs_models, skip_without_models
from tests.tools.decks import deck_sources

TEAMS = ("Red spymaster", "Red guesser", "Blue spymaster", "Blue guesser")


def deck_verb(home, *arguments):
    with pytest.MonkeyPatch.context() as patch:  # in this process, which loads torch only once
        patch.setenv("PARLOUR_HOME", str(home))
        assert deck_sources.deck(*arguments) == 0


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A deck of photos, and another of the same files, each with the next one's captions."""
    skip_without_models()
    folder = tmp_path_factory.mktemp("photos")
    glyphs = Decks(folder).get()
    cards = glyphs.cards[::8]
    for number, card in enumerate(cards):
        ImageOps.pad(glyphs.image(card.id, 210), (300, 210)).save(folder / f"{number}.jpg")
    for name, shift in (("photos", 0), ("recaptioned", 1)):
        with (folder / "captions.csv").open("w", newline="", encoding="utf-8") as file:
            for number, card in enumerate(cards[shift:]):
                csv.writer(file).writerow(
                    [f"{number}.jpg", f"@everyone *{card.name}*", *card.captions[:2]]
                )
        deck_verb(folder, "add", name, "--captions", folder / "captions.csv", "--images", folder)
    return folder / "decks"


@pytest.fixture
def photos(built, home):
    return Path(shutil.copytree(built / "photos", home / "decks" / "photos"))


@pytest.fixture
def room(server):
    return server.room(kind="pictures")


def menu_of(message, action):
    [menu] = [control for control in controls_of(message) if f":{action}:" in control.custom_id]
    return menu


async def select(person, message, action, value=None):
    menu = menu_of(message, action)
    return await person.select(message, [value or menu.options[0].value], custom_id=menu.custom_id)


def last_private(room, person):
    return [m for m in room.channel.history(viewer=person) if m.flags.ephemeral][-1]


async def give_first_of_hand(room, person, count="1"):
    await room.press(person, "Give clue")
    await select(person, last_private(room, person), "pick")
    return await select(person, last_private(room, person), "count", count)


async def play_out(room, people):
    by_id = {person.id: person for person in people}
    while not (table := await room.table()).finished:
        player = table.awaited[0]
        move, person = await room.ai_move(player.seat), by_id[player.id]
        if isinstance(move, Clue) and table.options.picture_clues:
            await give_first_of_hand(room, person)
        elif isinstance(move, Clue):
            await room.give_clue(person, move.word, str(move.count))
        else:
            await room.press(person, str(move.card + 1) if isinstance(move, Guess) else "Pass")
        assert (await room.state()) != table.state
    clues = [turn.clue.word for turn in table.state.turns if turn.clue]
    assert clues and len(set(clues)) == len(clues) and set(clues).isdisjoint(table.state.cards)
    return table.state


@pytest.mark.parametrize("deck", ["mashups", "openmoji", "photos"])
async def test_a_solo_game_across_a_restart_ends_with_what_each_clue_meant(
    server, room, ann, photos, deck
):
    await room.command(ann, "start", mode="solo", deck=deck)
    state = await room.state()
    [table] = room.messages
    assert labels_of(table)[:20] == [str(number) for number in range(1, 21)]
    assert sorted(map(state.key.count, set(state.key))) == [1, 4, 7, 8]
    assert f"for {state.open_turn.clue.count}" in table.attachments[0].description
    await server.restart()
    state = await play_out(room, [ann])
    meant = ", ".join(str(card + 1) for card in state.turns[0].clue.targets)
    assert f"; meant {meant}." in room.controls.attachments[0].description
    assert not any("@everyone" in text_of(message) for message in room.messages)
    await room.press(ann, "Rematch")
    assert set((await room.state()).cards).isdisjoint(state.cards)


@needs_models
async def test_a_real_game_on_the_coco_sample(room, ann, home):
    if not (data := os.environ.get("PARLOUR_TEST_DATA")):
        pytest.skip("PARLOUR_TEST_DATA is not set")
    coco = Path(data) / "coco"
    deck_verb(
        home, "add", "sample", "--captions", coco / "sample.json", "--images", coco / "sample"
    )
    await room.command(ann, "start", mode="solo", deck="sample", size="5x5", decay=0.7)
    assert len((await play_out(room, [ann])).cards) == 25


@pytest.mark.parametrize("clues", ["pictures", "words"])
async def test_two_people_against_the_ai(room, ann, ben, clues):
    await room.start_teams({ann: TEAMS[0], ben: TEAMS[1]}, clues=clues)
    assert (await play_out(room, [ann, ben])).winner


async def test_duet_is_on_25_cards(room, ann):
    assert "25 cards" in private_text(await room.command(ann, "start", mode="duet", size="4x5"))
    await room.start_teams({ann: "Red partner"}, mode="duet")
    assert len((await play_out(room, [ann])).cards) == 25


async def test_the_ai_guesses_a_word_clue_that_names_a_picture(server, room, ann):
    await room.command(ann, "start", role="spymaster", clues="words")
    state, deck, pictures = await room.state(), Decks(DATA).get("mashups"), Decks(DATA).get()
    card, name = next(
        (card, pictures.card(part).name)
        for card, card_id in enumerate(state.cards)
        for part in deck.card(card_id).parts
        if state.key[card] is Colour.BLUE and pictures.card(part).name.isalpha()
    )
    await room.command(ann, "clue", word=name, count=1)
    assert (await room.state()).turns[0].guesses[0] == card


async def test_a_search_finds_a_clue_but_never_a_card_of_the_board(room, ann):
    await room.command(ann, "start", role="spymaster")
    state, deck = await room.state(), Decks(DATA).get("mashups")
    await room.command(ann, "clue", word=deck.card(state.cards[0]).name)
    found = last_private(room, ann)
    assert handle_of(state.cards[0]) not in [o.value for o in menu_of(found, "pick").options]
    on_board = {part for card in state.cards for part in deck.card(card).parts}
    wanted = next(card for card in deck.cards if on_board.isdisjoint(card.parts))
    await ann.submit_modal(await ann.click(found, label="Search"), {"words": wanted.name.title()})
    await select(ann, last_private(room, ann), "pick")
    await select(ann, last_private(room, ann), "count", "2")
    turn = (await room.state()).turns[0]
    assert turn.clue == Clue(wanted.id, 2) and turn.guesses


async def test_a_hand_is_for_its_spymaster_and_its_turn_alone(room, ann, ben, cleo, dev):
    await room.start_teams(dict(zip((ann, ben, cleo, dev), TEAMS, strict=True)))
    assert "spymasters only" in private_text(await room.press(ben, "Give clue"))
    assert "not your turn" in private_text(await room.press(cleo, "Give clue"))
    await room.command(ann, "clue", count=1)
    old_hand = last_private(room, ann)
    await give_first_of_hand(room, ann)
    assert "earlier turn" in private_text(await select(ann, old_hand, "pick"))
    assert len((await room.state()).turns) == 1


async def test_alt_text_names_the_pictures_and_only_the_colours_that_are_known(room, ann):
    await room.command(ann, "start", mode="solo")
    state, deck = await room.state(), Decks(DATA).get("mashups")
    assert deck.card(state.open_turn.clue.word).name in room.board.attachments[0].description
    card = state.key.index(Colour.BLUE)
    await room.command(ann, "guess", card=card + 1)
    alt_text = room.board.attachments[0].description
    assert all(deck.card(card_id).short in alt_text for card_id in state.cards)
    assert alt_text.count("(") == alt_text.count("(blue)") == 1
    assert controls_of(room.board)[card].disabled
    assert "already been guessed" in private_text(await room.command(ann, "guess", card=card + 1))
    assert "no such card" in private_text(await room.command(ann, "guess", card=21))
    earlier = answer_of(await room.press(ann, "Clues")).message
    assert earlier.attachments[0].description.endswith(f": {card + 1}.")


async def test_anyone_can_enlarge_a_picture_and_a_peek_shows_the_cards(room, ann, onlooker):
    await room.command(ann, "start", mode="solo")
    more = answer_of(await room.press(onlooker, "More")).message
    [picture] = answer_of(await select(onlooker, more, "enlarge", "6")).message.attachments
    assert picture.description.startswith("Picture 7: ")
    assert Image.open(io.BytesIO(await picture.read())).height >= 600
    peek = answer_of(await room.press(ann, "Peek")).message
    meant = ", ".join(rf"\#{card + 1}" for card in (await room.state()).open_turn.clue.targets)
    assert peek.attachments and f"means {meant}." in peek.content


async def test_letters_guess_pictures(room, ann):
    await room.command(ann, "start", mode="solo", input="reactions")
    assert tuple(str(reaction.emoji) for reaction in room.board.reactions) == LETTERS[:20]
    await ann.react(room.board, LETTERS[3])
    assert 3 in (await room.state()).revealed


async def test_a_game_says_that_its_deck_is_gone_and_plays_on_when_it_is_back(
    room, ann, photos, built
):
    await room.command(ann, "start", mode="solo", deck="photos")
    before = await room.state()
    shutil.rmtree(photos)
    assert "was removed" in private_text(await room.press(ann, "1"))
    await room.press(ann, "Board")
    assert "was removed" in room.messages[0].content
    shutil.copytree(built / "recaptioned", photos)
    assert "rebuilt with other" in private_text(await room.command(ann, "guess", card=1))
    assert await room.state() == before
    shutil.rmtree(photos)
    shutil.copytree(built / "photos", photos)
    await room.press(ann, "Board")
    await play_out(room, [ann])


async def test_a_game_without_its_deck_can_be_ended(room, ann, photos):
    await room.command(ann, "start", mode="solo", deck="photos")
    shutil.rmtree(photos)
    await room.command(ann, "end")
    assert "no deck" in private_text(await room.command(ann, "start", deck="photos"))
    await room.command(ann, "start", mode="solo")
    assert (await room.table()).running


async def test_a_timer_costs_no_turn_while_the_deck_is_gone(server, room, ann, photos):
    await room.command(ann, "start", mode="solo", deck="photos", timer=30)
    before = await room.state()
    shutil.rmtree(photos)
    await server.env.advance_time(100)
    assert await room.state() == before and (await room.table()).pause


async def test_a_clue_that_the_ai_played_at_once_is_still_shown(room, ann):
    await room.start_teams({ann: TEAMS[0]}, first=Colour.BLUE)
    [turn] = (await room.state()).turns
    [shown] = room.messages[0].attachments
    assert name_of(Decks(DATA).get("mashups"), turn.clue.word, CLUE_NAME) in shown.description


async def test_a_rematch_without_its_deck_opens_no_lobby(room, ann, photos):
    await room.start_teams({ann: TEAMS[0]}, deck="photos")
    await room.command(ann, "end")
    shutil.rmtree(photos)
    assert "no deck" in private_text(await room.press(ann, "Rematch"))
    assert (await room.table()).finished


async def test_credits_are_shown_as_text_and_a_flickr_photo_links_to_its_page(room, ann, photos):
    index = json.loads((photos / "deck.json").read_bytes())
    index["credit"] = "*Our* club @everyone"
    for card in index["cards"]:
        card["credit"] = "http://farm9.staticflickr.com/8292/786_e0486b75b8_z.jpg, CC BY 2.0"
    (photos / "deck.json").write_text(json.dumps(index))
    link = "-# [Photo on Flickr](<https://www.flickr.com/photo.gne?id=786>), CC BY 2.0"
    club = "-# Deck: \\*Our\\* club @\u200beveryone"
    await room.command(ann, "start", mode="solo", deck="photos")
    assert room.board.content.splitlines()[:2] == [club, link]
    more = answer_of(await room.press(ann, "More")).message
    enlarged = answer_of(await select(ann, more, "enlarge", "6")).message
    assert enlarged.content.splitlines() == ["**Picture 7**", link, club]
    await room.command(ann, "end")
    assert club in room.messages[-1].embeds[0].description
