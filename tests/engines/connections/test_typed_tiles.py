import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.connections.typed import sixteen_words, tiles_named
from engines.game import Refusal

TILES = (
    *("ICE CREAM", "ICE", "CREAM", "ÉCLAIR", "20,000 LEAGUES", "O’CLOCK", "ROCK 'N' ROLL", "🍕"),
    *("CATCH-22", "NA", "PAPA", "PAPÁ", "SODA", "CREAM SODA", "KEY", "“QUOTE”"),
)


@given(
    st.permutations(TILES),
    st.sampled_from([",", ", ", " ; "]),
    st.sampled_from([str.lower, str.upper]),
)
def test_any_four_tiles_with_commas_are_read_back(tiles, separator, case):
    assert tiles_named(case(separator.join(tiles[:4])), TILES) == tuple(tiles[:4])


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        (
            "ice cream eclair  o'clock rock ’n’ roll",
            ("ICE CREAM", "ÉCLAIR", "O’CLOCK", "ROCK 'N' ROLL"),
        ),
        ("ice cream na key", ("ICE", "CREAM", "NA", "KEY")),
        ('20,000 leagues papá, "quote" 🍕,', ("20,000 LEAGUES", "PAPÁ", "“QUOTE”", "🍕")),
        ("na key papa", ("NA", "KEY", "PAPA")),
    ],
)
def test_spaces_split_only_where_the_board_says_so(text, tiles):
    assert tiles_named(text, TILES) == tiles


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ice cream soda na key", "two ways"),
        ("na key keys papa", "no tile “KEYS”"),
        ("na " * 50, "more"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        tiles_named(text, TILES)


def test_a_typed_board_is_sixteen_words():
    assert sixteen_words(", ".join(TILES).lower()) == TILES
    assert sixteen_words(" ".join("abcdefghijklmnop")) == tuple("ABCDEFGHIJKLMNOP")
    with pytest.raises(Refusal, match="I count 15"):
        sixteen_words(", ".join(TILES[1:]))
    with pytest.raises(Refusal, match="repeated"):
        sixteen_words("a " * 16)
