import re
from functools import partial

import pytest

import bot
from cogs.codenames.pages import LETTERS
from cogs.packs.library import Pack, save_pack
from engines.codenames.ai.languages import Languages
from engines.codenames.moves import Clue, Guess
from engines.codenames.teams import Colour
from tests.discord_play.room import answer_of, labels_of, private_text, text_of
from tests.engines.codenames.language_packs import RUSSIAN, SMALL_VOCABULARY, SPANISH
from tests.packages import needs_models

HOSTILE = ["@everyone", "<@123456789012345678>", "**bold**", "||hidden||", "[a](http://b.co)"]
HOSTILE += ["https://example.com", "discord.gg/abc", "`code`", "~~gone~~", "> quote"]
SCRIPTS = [
    "ice cream",
    "crème brûlée",
    "ёлка",
    "λόγος",
    "火山",
    "ありがとう",
    "ภูเขา",
    "مدرسة",
    "🐙",
]
UNDRAWABLE = "\U00013000\U00013001\U000f0000"  # the last is for private use, so in no font
FILLERS = [f"filler{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
SEATS = ("Red spymaster", "Red guesser", "Blue spymaster", "Blue guesser")


@pytest.fixture(autouse=True)
def small_vocabularies(monkeypatch):
    monkeypatch.setattr(bot, "Languages", partial(Languages, vocabulary_size=SMALL_VOCABULARY))


@pytest.fixture
def start_with(server, room, ann, ben, cleo, dev):
    """Four people, on a board that has all of these words."""

    async def start(words, language="en", **options):
        pack = Pack("*mine*", (*words, *FILLERS)[:25], language)
        await save_pack(server.env.bot.host.store.shelf, server.guild.id, pack)
        seats = dict(zip((ann, ben, cleo, dev), SEATS, strict=True))
        await room.start_teams(seats, pack="*MINE*", **options)

    return start


async def guess_everything(room, people, words):
    """Type each word as a guess, while the game lasts. Returns what was said in private."""
    said = []
    for word in words:
        table = await room.table()
        if table.state.key[table.state.cards.index(word)] is Colour.ASSASSIN:
            continue
        by_seat = {
            player.seat: next(p for p in people if p.id == player.id) for player in table.players
        }
        if not table.state.open_turn:
            giver = by_seat[table.to_act[0]]
            said.append(private_text(await room.command(giver, "key")))
            said.append(private_text(await room.command(giver, "clue", word=word, count=0)))
            await room.command(giver, "clue", word="calendar", count=0)
        guesser = by_seat[(await room.table()).to_act[0]]
        said.append(private_text(await room.command(guesser, "guess", word=word.upper())))
        state = await room.state()
        assert state.cards.index(word) in state.revealed
        if state.open_turn:
            said.append(private_text(await room.command(guesser, "guess", word=word)))
    return said


@needs_models
@pytest.mark.parametrize(
    ("words", "name", "letters"),
    [(RUSSIAN, "Russian", "[а-яё]+"), (SPANISH, "Spanish", "[a-záéíóúüñ]+")],
)
async def test_the_ai_gives_and_guesses_clues_in_a_packs_language(
    server, room, ann, manager, words, name, letters
):
    file = ("words.txt", "\n".join(words).encode())
    await manager.slash(room.channel, "pack add", name="ours", file=file)
    assert name in text_of(room.channel.history(viewer=manager)[-1])
    await server.restart()
    await room.start_teams({ann: "Red guesser"}, pack="ours")
    while not (state := await room.state()).over:
        move = await room.ai_move("red-guessers")
        await room.press(ann, state.cards[move.card].upper() if isinstance(move, Guess) else "Pass")
    assert state.winner and set(state.cards) <= set(words)
    clues = [turn.clue.word for turn in state.turns]
    assert all(re.fullmatch(letters, clue) for clue in clues)
    assert sum(map(state.found_in, state.turns)) >= len(clues)


async def test_a_language_that_the_ai_cannot_play_is_said_before_the_game(
    server, room, ann, start_with
):
    await start_with(["ภูเขา"], "th")
    await room.command(ann, "end")
    assert "Thai" in private_text(await room.command(ann, "start", mode="solo", pack="*mine*"))
    assert "Thai" in private_text(await room.command(ann, "start", pack="*mine*"))
    assert "fill every seat" in private_text(await room.press(ann, "Start"))
    assert (await room.table()).in_lobby


async def test_every_script_works_on_buttons_in_typed_guesses_and_in_the_clue_rule(
    room, start_with, ann, ben, cleo, dev
):
    await start_with(SCRIPTS)
    board = next(message for message in room.messages if len(labels_of(message)) == 25)
    assert {word.upper() for word in SCRIPTS} <= set(labels_of(board))
    await guess_everything(room, (ann, ben, cleo, dev), SCRIPTS)
    assert {turn.clue for turn in (await room.state()).turns} == {Clue("calendar", 0)}


@pytest.mark.parametrize("others", [[], [UNDRAWABLE]])
async def test_mentions_markdown_and_links_stay_text(room, start_with, ann, ben, cleo, dev, others):
    await start_with([*HOSTILE, *others])
    said = await guess_everything(room, (ann, ben, cleo, dev), HOSTILE)
    await room.command(ann, "end")
    for text in (*said, *map(text_of, room.messages)):
        unescaped = re.sub(r"\\.", "\0", text).lower()
        assert not [word for word in HOSTILE if word in unescaped]


async def test_a_board_that_no_font_can_draw_is_text(room, start_with, ann, ben):
    await start_with([UNDRAWABLE], input="reactions")
    board = room.messages[0]
    assert not board.attachments
    assert UNDRAWABLE in text_of(board) and "`Y`" in text_of(board)
    assert not answer_of(await room.press(ann, "My key")).message.attachments
    await room.give_clue(ann)
    await ben.react(room.messages[0], LETTERS[0])
    assert 0 in (await room.state()).revealed


async def test_a_pack_is_suggested_mixed_and_not_needed_once_dealt(server, room, ann, manager):
    pack = Pack("fillers", tuple(FILLERS), "en")
    await save_pack(server.env.bot.host.store.shelf, server.guild.id, pack)
    [found] = await ann.autocomplete(room.channel, "codenames start", "pack", "fil")
    await room.start_teams({ann: "Red spymaster"}, pack=found["value"], mix=True)
    assert len(set((await room.state()).cards) & set(FILLERS)) == 13
    assert "words" not in (await room.table()).options.dump()
    await manager.slash(room.channel, "pack remove", name="fillers")
    assert "Your words" in private_text(await room.press(ann, "My key"))
    await room.command(ann, "end")
    assert "no pack" in private_text(await room.command(ann, "start", pack="fillers"))


async def test_alt_text_reaches_the_last_of_25_long_cards(room, start_with):
    await start_with([f"{letter}{'o' * 39}" for letter in "abcdefghijklmnopqrstuvwxy"])
    assert room.board.attachments[0].description.count("ooo…") == 25
