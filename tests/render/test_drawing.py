import io
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from render.codenames.board import SYMBOLS
from render.grid import HEIGHT, MARGIN, WIDTH, WORD_SIZE, Look, Tile, draw_grid
from render.lettering import fitted
from render.text import escape, last_lines


def luminance(colour):
    linear = [((c / 255 + 0.055) / 1.055) ** 2.4 for c in ImageColor.getrgb(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("look", sorted(set(Look) - {Look.SPENT}, key=str))
def test_words_stand_out_from_their_cards(look):
    dark, light = sorted(map(luminance, look.value))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_every_kind_of_card_differs_without_its_colour():
    images = [draw_grid([Tile("WORD", Look.PLAIN, symbol)]) for symbol in SYMBOLS.values()]
    assert all(one != other for one, other in combinations(images, 2))


@given(st.text("WMI -", min_size=1, max_size=40).filter(str.strip))
def test_any_word_fits_its_card(word):
    mask = fitted(word, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, WORD_SIZE)
    _, top, _, bottom = mask.getbbox()
    assert mask.width <= WIDTH - 2 * MARGIN
    assert bottom - top <= HEIGHT - 2 * MARGIN


def test_the_board_is_a_small_four_by_three_png():
    png = draw_grid([Tile("HIPPOPOTAMUS")] * 25)
    image = Image.open(io.BytesIO(png))
    assert image.width / image.height == pytest.approx(4 / 3, abs=0.01)
    assert len(png) < 100_000


def test_a_name_that_no_font_has_is_never_drawn_as_boxes():
    assert draw_grid([Tile("A", tag="Annᚠ")]) == draw_grid([Tile("A", tag="Ann")])
    assert draw_grid([Tile("A", tag="ᚠᚢ")]) == draw_grid([Tile("A", tag="marked")])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<@1> @here", "\\<@\u200b1\\> @\u200bhere"),
        ("# __a__\n||b||", "\\# \\_\\_a\\_\\_ \\|\\|b\\|\\|"),
        ("https://x.example", "https\\://x.example"),
        ("yo-yo", "yo-yo"),
        ("discord.com/invite/x Discord.GG/x", "discord.com\u200b/invite/x Discord.GG\u200b/x"),
    ],
)
def test_users_text_stays_text(text, shown):
    assert escape(text) == shown


def test_a_long_history_keeps_its_latest_lines():
    assert last_lines(["first", "second", "third"], 15) == "…\nsecond\nthird"


def test_a_banner_goes_under_the_cards_and_leaves_them_as_they_were():
    plain, one, other = (
        Image.open(io.BytesIO(draw_grid([Tile("WORD")] * 25, banner)))
        for banner in ("", "OCEAN 2", "OCEAN 3")
    )
    assert one.crop((0, 0, *plain.size)).tobytes() == plain.tobytes()
    assert one.tobytes() != other.tobytes()
