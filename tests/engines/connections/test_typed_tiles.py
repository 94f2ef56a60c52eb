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


@given(
    st.permutations([tile for tile in TILES if tile not in ("ICE", "CREAM")]),
    st.sampled_from(["{}", '"{}"', "“{}”", "‘{}’"]),
    st.sampled_from([", ", " and ", ", and ", " & "]),
    st.sampled_from(["", "."]),
)
def test_a_guess_may_be_written_as_a_sentence(tiles, quoted, joint, stop):
    *first, last = map(quoted.format, tiles[:4])
    assert tiles_named(", ".join(first) + joint + last + stop, TILES) == tuple(tiles[:4])


AWKWARD = ("AND", "&", "ROCK AND ROLL", "ROCK", "ROLL", "MR.", "MR", '"A"', "A", "B", "C")


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("a b and c", "A|B|AND|C"),
        ("a, b, c and and", "A|B|C|AND"),
        ("a, b, & and c.", "A|B|&|C"),
        ("a, b, c and rock and roll", "A|B|C|ROCK AND ROLL"),
        ("a, b, rock and roll", "A|B|ROCK|ROLL"),
        ("a, b, c and mr.", "A|B|C|MR."),
        ('"a" b c "mr".', '"A"|B|C|MR'),
        ('"b," "c," "rock," and "roll."', "B|C|ROCK|ROLL"),
    ],
)
def test_a_tile_may_be_or_hold_an_and_a_quote_or_a_full_stop(text, tiles):
    assert tiles_named(text, AWKWARD) == tuple(tiles.split("|"))


def test_an_unknown_tile_is_named_without_the_punctuation_round_it():
    with pytest.raises(Refusal, match="no tile “KEYS”"):
        tiles_named('"na", "key", "papa" and "keys".', TILES)


@pytest.mark.parametrize("stop", ["", "."])
@pytest.mark.parametrize("joint", [", ", " and ", ", and ", " & "])
@pytest.mark.parametrize("quoted", ["{}", '"{}"', "“{}”"])
def test_a_typed_board_may_be_written_as_a_sentence(quoted, joint, stop):
    board = ("AND", "MR. T", *TILES[:13], "ROCK AND ROLL")
    *first, last = map(quoted.format, board)
    assert sixteen_words(", ".join(first) + joint + last + stop) == board


@pytest.mark.parametrize(
    ("end", "last"),
    [("and p.", "P"), ("u.s.a.", "U.S.A."), ('"ice cream"', "ICE CREAM"), ("and", "AND")],
)
def test_a_board_with_spaces_ends_as_its_last_word_does(end, last):
    assert sixteen_words(" ".join("abcdefghijklmno") + f" {end}")[14:] == ("O", last)
