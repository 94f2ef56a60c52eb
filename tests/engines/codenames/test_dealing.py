from random import Random

from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.kit import Pack
from engines.codenames.options import Options

STANDARD = Options(), None


def boards(game, choices, seed):
    rng, memory = Random(seed), {}
    for options, content in choices:
        state = game.deal(options, memory, rng, content)
        memory = game.remember(state, memory)
        assert len(set(state.cards)) == 25
        yield state.cards


def pack(size, name="mine", words=None, **options):
    words = words or [f"{name}{n}" for n in range(size)]
    return Options(deck=name, **options), Pack(name, tuple(words), "en")


@given(st.integers(25, 130), st.integers())
def test_no_word_comes_twice_before_every_word_has_come(codenames, size, seed):
    dealt = list(boards(codenames, [pack(size)] * -(-size // 25), seed))
    before_the_last = [word for board in dealt[:-1] for word in board]
    assert len(set(before_the_last)) == len(before_the_last)
    assert len({word for board in dealt for word in board}) == size


def test_a_second_pass_through_a_pack_has_no_repeats_either(codenames):
    second_pass = list(boards(codenames, [pack(100)] * 8, 0))[4:]
    assert len({word for board in second_pass for word in board}) == 100


def test_playing_other_packs_in_between_forgets_nothing(codenames):
    dealt = list(boards(codenames, [STANDARD, pack(100), pack(25, "tiny")] * 4, 0))
    assert len({word for board in dealt for word in board}) == 100 + 100 + 25


def test_a_mixed_board_is_half_pack_and_shares_the_standard_decks_memory(codenames):
    dealt = list(boards(codenames, [pack(30, mixed=True), STANDARD] * 10, 0))
    assert {sum(word.startswith("mine") and word[-1].isdigit() for word in b) for b in dealt} == {
        0,
        13,
    }
    standard = [word for board in dealt for word in board if not word[-1].isdigit()]
    assert len(set(standard)) == len(standard)


def test_a_word_in_both_the_pack_and_the_deck_is_dealt_once(codenames):
    words = [word.upper() for word in codenames.kit.standard[:300]]
    for board in boards(codenames, [pack(300, "loud", words, mixed=True)] * 5, 0):
        assert len({word.lower() for word in board}) == 25
