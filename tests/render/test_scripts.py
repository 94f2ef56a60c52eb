import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from render import emoji, fonts, lettering
from render.fonts import graphemes
from render.grid import HEIGHT, MARGIN, WIDTH, WORD_SIZE, Tile, draw_grid
from render.lettering import can_letter, fitted, wrappings

UNSHAPED = ["CRÈME", "NGUYỄN", "ЁЖ", "ΘΆΛΑΣΣΑ", "图书馆", "圖書館", "ねこ", "고양이", "🍕", "❤️"]
SHAPED = ["น้ำแข็ง", "مستشفى", "שלום", "क्षत्रिय", "சென்னை", "👨‍👩‍👧", "🇫🇷", "👍🏽", "1️⃣"]
ROOM = (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)

shaping = pytest.mark.skipif(not fonts.can_shape(), reason="Pillow has no FriBiDi here")


@pytest.fixture
def no_shaping(monkeypatch):
    caches = (fonts.font, fonts.font_for, lettering._runs, emoji.emoji_picture)
    monkeypatch.setattr(fonts.features, "check_feature", lambda name: False)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def ink(text):
    mask = fitted(text, 900, 60, WORD_SIZE)
    return mask.crop(mask.getbbox())


@shaping
def test_every_script_is_drawn_with_its_own_glyphs():
    assert all(map(can_letter, UNSHAPED + SHAPED))
    pairs = ["猫犬", "กข", "سم", "של", "कम", "고양"]  # two boxes would be alike
    assert all(ink(one) != ink(other) for one, other in pairs)


@pytest.mark.parametrize("text", ["ᚠᚢ", "A\U000f0000", "\u0301", "🍕\u200d🎲", "A" + "\u0308" * 9])
def test_what_no_font_draws_properly_is_left_to_text(text):
    assert not can_letter(text)


def test_without_shaping_only_the_scripts_that_need_none_are_drawn(no_shaping):
    assert [text for text in UNSHAPED + SHAPED if can_letter(text)] == UNSHAPED
    assert len({ink(text).tobytes() for text in UNSHAPED}) == len(UNSHAPED)
    assert emoji.emoji_picture("❤️", *ROOM)


@shaping
def test_arabic_letters_are_joined():
    word = ink("سسس")
    assert all(word.crop((x, 0, x + 1, word.height)).getbbox() for x in range(word.width))


@shaping
@pytest.mark.parametrize(
    ("line", "leftward", "seen"),
    [
        ("שלום עולם", True, ["עולם", " ", "שלום"]),
        ("هاتف iPhone 15 جديد", True, ["جديد", " ", "iPhone 15", " ", "هاتف"]),
        ("A שלום עולם B", False, ["A ", "עולם", " ", "שלום", " B"]),
    ],
)
def test_words_run_in_their_scripts_direction(line, leftward, seen):
    assert [run.text for run in lettering._runs(line, leftward)] == seen


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*UNSHAPED, *SHAPED, " ", "W", "-"]), min_size=1, max_size=8))
def test_any_mix_of_scripts_fits_its_card_and_no_grapheme_is_cut(parts):
    text = " ".join("".join(parts)[:40].split())
    for lines in wrappings(text):
        kept = [part for line in lines for part in graphemes(line) if part != " "]
        assert kept == [part for part in graphemes(text) if part != " "]
    mask = fitted(text, *ROOM, WORD_SIZE)
    _, top, _, bottom = mask.getbbox() or (0, 0, 0, 0)
    assert mask.width <= ROOM[0]
    assert bottom - top <= HEIGHT


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("中华人民共和国", ["中华人民", "共和国"]),
        ("東京タワー", ["東京", "タワー"]),
        ("ก๋วยเตี๋ยวเรือ", ["ก๋วยเตี๋ยว", "เรือ"]),
        ("ICE CREAM", ["ICE", "CREAM"]),
    ],
)
def test_lines_break_where_a_reader_expects(text, lines):
    assert wrappings(text)[1] == lines


def test_emoji_cards_keep_their_colours_and_other_boards_their_palette():
    def picture(word):
        return Image.open(io.BytesIO(draw_grid([Tile(word)])))

    middle = (WIDTH // 2, HEIGHT // 2)
    red, _, blue = picture("❤️").getpixel(middle)
    assert red > 2 * blue
    assert ImageChops.difference(picture("❤️"), picture("💙")).getbbox()
    assert picture("猫").mode == "P"
