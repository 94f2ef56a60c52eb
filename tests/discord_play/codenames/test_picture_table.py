"""The table of Pictures as a phone shows it."""

import io
from itertools import groupby

import pytest
from PIL import Image

from cogs.codenames import pages as word_pages
from cogs.codenames.pages import LETTERS
from cogs.core.pages import NO_PICTURES, Page
from cogs.pictures.faces import CARD_NAME, CLUE_NAME, name_of
from engines.codenames.teams import Colour
from engines.pictures.decks import Decks
from engines.shipped import DATA
from tests.discord_play.codenames.test_pictures import TEAMS
from tests.discord_play.codenames.test_without_embeds import as_text
from tests.discord_play.core.test_interactions import UploadsStopped
from tests.discord_play.mishaps import wire as wire
from tests.discord_play.room import answer_of, controls_of, labels_of, text_of

# On a screen of 390 by 844: an attachment's width, what the channel has of the height, a row of
# controls, and a menu.
SHOWN_WIDTH, SCREEN, ROW, MENU = 302, 736, 38, 42


@pytest.fixture
def room(server):
    return server.room(kind="pictures")


def visible_text(message):
    parts = [text_of(message), *labels_of(message)]
    for menu in (control for control in controls_of(message) if hasattr(control, "options")):
        parts += [menu.placeholder, *(f"{o.label} {o.description}" for o in menu.options)]
    return "\n".join(filter(None, parts))


async def names_in_play(room):
    """Of the clues, and of the cards."""
    table = await room.table()
    deck, state = Decks(DATA).get(table.options.deck), table.state
    clues = [name_of(deck, turn.clue.word, CLUE_NAME) for turn in state.turns if turn.clue]
    return clues, [name_of(deck, card, CARD_NAME) for card in state.cards]


def card_widths(image):
    """Along the line of pixels that has most white: the top or bottom margin of a row of cards."""
    grey = image.convert("L")
    lines = (grey.crop((0, y, grey.width, y + 1)).tobytes() for y in range(grey.height))
    line = max(lines, key=lambda line: sum(line))
    return [len(list(run)) for is_white, run in groupby(v > 200 for v in line) if is_white]


@pytest.mark.parametrize(
    ("way", "size", "messages", "controls_height"),
    [
        ("buttons", "4x5", 1, 6 * ROW),
        ("menu", "4x5", 1, MENU + 2 * ROW),
        ("menu", "5x5", 1, MENU + 2 * ROW),
        ("reactions", "4x5", 1, 6 * ROW),
        ("buttons", "5x5", 2, ROW),
    ],
)
async def test_cards_are_85_wide_on_a_phone_and_only_alt_text_names_them(
    room, ann, way, size, messages, controls_height
):
    await room.command(ann, "start", mode="solo", input=way, size=size)
    await room.command(ann, "guess", card=(await room.state()).key.index(Colour.NEUTRAL) + 1)
    assert len(room.messages) == messages and not room.board.embeds
    [board] = room.board.attachments
    image = Image.open(io.BytesIO(await board.read()))
    scale = SHOWN_WIDTH / image.width
    assert [width * scale >= 85 for width in card_widths(image)] == [True] * 3
    assert image.width < image.height <= (SCREEN - controls_height) / scale

    clues, cards = await names_in_play(room)
    assert all(name in board.description for name in (clues[-1], *cards))
    told = await as_text(room, ann)
    assert all(name in told for name in (*clues, *cards))
    for label in ("Peek", "Clues", "More"):
        await room.press(ann, label)
    during = [m for m in room.channel.history(viewer=ann) if "**So far**" not in m.content]
    await room.command(ann, "end")
    seen = "\n".join(map(visible_text, [*during, *room.messages]))
    assert [name for name in (*clues, *cards) if name in seen] == []


async def test_without_uploads_the_table_names_the_clue_and_the_cards(wire, room, ann):
    wire.arm(UploadsStopped(room))
    await room.command(ann, "start", mode="solo", size="5x5")
    [clue], cards = await names_in_play(room)
    assert all(name in text_of(room.messages[0]) for name in (NO_PICTURES, clue, *cards))


async def test_teammates_mark_and_reveal_in_one_message_and_a_vote_adds_another(
    server, room, ann, ben, cleo, dev
):
    await room.start_teams({ann: TEAMS[1], ben: TEAMS[1], cleo: TEAMS[1], dev: TEAMS[3]})
    key, sent = (await room.state()).key, len(server.env.http_requests)
    ours = [card + 1 for card, colour in enumerate(key) if colour is Colour.RED]
    for person, number in zip((ann, ben, cleo), ours, strict=False):
        await room.press(person, str(number))
    [table] = room.messages
    assert labels_of(table)[20:] == [f"Reveal #{ours[0]}", "Other marks", "Pass", "Clues", "More"]
    assert "Board as text" in labels_of(answer_of(await room.press(ann, "More")).message)
    await room.press(ben, f"Reveal #{ours[0]}")
    assert (await room.state()).revealed == {ours[0] - 1}
    assert not [r for r in server.env.http_requests[sent:] if r.path.startswith("/channels")]
    await room.command(ann, "pass")
    [table] = room.messages
    assert f"<@{dev.id}> your turn" in table.content
    await room.command(dev, "end")
    assert [m.id for m in room.messages][:-1] == [table.id]
    assert "Vote to end" in labels_of(room.controls)


@pytest.mark.parametrize(("way", "messages"), [("buttons", 1), ("reactions", 2)])
async def test_a_table_of_four_messages_from_an_earlier_release_leaves_none_behind(
    server, room, ann, ben, monkeypatch, way, messages
):
    def as_released(table, faces_of):
        earlier = [Page("earlier", "The last clues:")] if table.dealt else []
        return [*earlier, *word_pages.pages(table, faces_of)]

    with monkeypatch.context() as patch:
        patch.setattr("cogs.pictures.cards.pages", as_released)
        await room.start_teams({ann: TEAMS[1], ben: TEAMS[3]}, input=way)
    assert len(room.messages) == 4
    await server.restart()
    card = (await room.state()).key.index(Colour.RED)
    if way == "buttons":
        await room.press(ann, str(card + 1))
    else:
        await ann.react(room.board, LETTERS[card])
    assert card in (await room.state()).revealed
    assert len(room.messages) == messages and not any(m.embeds for m in room.messages)
    assert len(room.board.reactions) == (20 if way == "reactions" else 0)
