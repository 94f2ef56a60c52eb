from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.dictionary import Dictionary, definition, standard_dictionary
from engines.ghost.fragments import NEVER, Seating
from engines.ghost.moves import Call, Challenge, GiveUp, Play, Prove
from engines.ghost.state import Rules, State
from engines.shipped import read_lines
from tools.benchmarks.ghost import CASUAL, win_share

PERFECT = LEVELS["perfect"]
WORD_LISTS = st.lists(st.text("abc", min_size=1, max_size=7), min_size=1, max_size=25, unique=True)


def ai_for(words, weights=None, crude=frozenset()):
    return GhostAI(Dictionary.of(words, weights or [1] * len(words), crude))


@pytest.fixture(scope="module")
def ghost_ai():
    return GhostAI(standard_dictionary())


def facing(fragment, **details):
    return State(("me", "you"), details.pop("rules", Rules()), "me", (), fragment, "you", **details)


def brute_force(words, rules, players):
    """For a fragment: its extensions, and whether the one who made it is sure not to lose."""
    counted = [word for word in words if len(word) >= rules.min_length]

    def extensions(fragment):
        longer = {fragment + c for c in "abc"} | {c + fragment for c in "abc" if rules.both_ends}
        return {f for f in longer if any(rules.fits(word, f) for word in counted)}

    @cache
    def safe(fragment, since_mine=0):
        if fragment in counted:
            return since_mine != 0
        following = (since_mine + 1) % players
        return (all if following else any)(safe(f, following) for f in extensions(fragment))

    return extensions, safe


@given(WORD_LISTS, st.booleans(), st.integers(1, 4), st.integers(2, 4))
def test_perfect_agrees_with_brute_force(words, both_ends, min_length, players):
    rules, ai = Rules(both_ends, min_length=min_length), ai_for(words)
    extensions, safe = brute_force(words, rules, players)
    waiting, seen = {""}, set()
    while waiting:
        seen.add(fragment := waiting.pop())
        options = extensions(fragment)
        advice = ai.extend(fragment, rules, players, PERFECT, Random(0))
        assert advice.fragment in (options or {None})
        assert advice.safe == any(map(safe, options))
        assert not advice.safe or safe(advice.fragment)
        waiting |= options - seen - {word for word in words if len(word) >= min_length}


@pytest.mark.parametrize(
    ("both_ends", "min_length", "openings"), [(False, 4, "hn"), (False, 3, ""), (True, 4, "aisuy")]
)
def test_the_solved_openings_on_plain_enable(both_ends, min_length, openings):
    index = ai_for(read_lines("ghost/enable.txt")).index(Rules(both_ends, min_length=min_length))
    needs = index.needs(NEVER, Seating.to_play("", 2))[0]
    assert "".join(chr(97 + n) for n in range(26) if needs[n] == NEVER) == openings


def test_when_lost_perfect_steers_to_the_rarest_reply():
    for rare, common in (("xbcde", "yabcd"), ("yabcd", "xbcde")):
        advice = ai_for([common, rare]).extend("", Rules(), 2, PERFECT, Random(0))
        assert (advice.fragment, advice.safe) == (rare[0], False)


def test_original_gives_a_whole_group_the_sign_of_its_shortest_word():
    # CART ends on the other player's letter, so CARTS counts for R, though it has five letters.
    ai = ai_for(["cart", "carts", "cabs", "cabin"], [1, 5, 4, 1])
    index, seating = ai.index(Rules()), Seating.to_play("ca", 2)
    assert list(index.signed_weights(seating)[2][index.find(["car", "cab"])]) == [6, 3]
    assert ai.move(facing("ca"), LEVELS["original"], Random(0)) == Play("r")


def test_original_varies_its_play(ghost_ai):
    assert (
        len({ghost_ai.extend("", Rules(), 2, LEVELS["original"], Random(n)) for n in range(30)}) > 3
    )


@pytest.mark.parametrize("both_ends", [False, True])
@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_every_level_challenges_nonsense_calls_words_and_proves(ghost_ai, level, both_ends):
    rules, rng = Rules(both_ends, manual_calls=True), Random(0)
    for _ in range(10):
        assert ghost_ai.move(facing("zzqxj", rules=rules), level, rng) == Challenge()
    assert ghost_ai.move(facing("house", rules=rules), level, rng) == Call()
    assert ghost_ai.move(facing("peop", rules=rules, challenger="me"), level, rng) == Prove(
        "people"
    )
    assert ghost_ai.move(facing("zzq", rules=rules, challenger="me"), level, rng) == GiveUp()


def test_easy_can_be_bluffed_and_doubts_rare_words_but_perfect_does_neither(ghost_ai):
    def moves(fragment, level):
        return {type(ghost_ai.move(facing(fragment), LEVELS[level], Random(n))) for n in range(30)}

    assert moves("contion", "easy") == {Play, Challenge}
    assert moves("contion", "perfect") == moves("syzy", "easy") == {Challenge}
    assert moves("syzy", "perfect") == {Play}


def test_hard_sometimes_bluffs_when_lost(ghost_ai):
    played = {
        ghost_ai.extend("questio", Rules(), 2, LEVELS["hard"], Random(n)).fragment
        for n in range(60)
    }
    assert {bool(ghost_ai.words.proof(fragment, False, 4)) for fragment in played} == {True, False}


def test_a_crude_word_counts_but_is_the_last_resort(ghost_ai):
    assert "shit" in ghost_ai.words
    assert ghost_ai.words.proof("shit", False, 4) not in ghost_ai.words.crude
    assert ai_for(["darn"], crude={"darn"}).words.proof("da", False, 4) == "darn"
    ai = ai_for(["darn", "dark"], crude={"darn"})
    assert {ai.move(facing("dar"), PERFECT, Random(n)) for n in range(10)} == {Play("k")}


def test_the_levels_are_ordered_as_their_names_promise(ghost_ai):
    easy, normal, hard, perfect = (
        win_share(ghost_ai, Rules(), LEVELS[name], CASUAL, 200, [])
        for name in ("easy", "normal", "hard", "perfect")
    )
    assert easy < 0.4 < normal < 0.8 < hard < perfect


def test_the_dictionary_has_modern_words_weights_and_definitions(ghost_ai):
    words = ghost_ai.words
    assert all(word in words for word in ("email", "blog", "selfie", "emoji"))
    assert len(words) == len(words.weights) == len(set(words))
    assert {*read_lines("ghost/enable.txt"), *read_lines("ghost/supplement.txt")} <= set(words)
    assert 13.82 > words.weights[0] > words.weights[words.rank("zebra")] > 0
    assert definition("geese") == f"(goose) {definition('goose')}"
    assert "bird" in definition("goose")
    assert definition("zzq") is None


@pytest.mark.parametrize("name", ["easy", "normal", "hard", "original"])
@pytest.mark.parametrize("fragment", ["fuc", "slu"])
def test_no_level_goes_a_crude_way_while_another_word_fits(ghost_ai, name, fragment):
    words = ghost_ai.words
    assert words.proof(fragment, False, 4) not in words.crude
    for seed in range(10):
        longer = ghost_ai.extend(fragment, Rules(), 2, LEVELS[name], Random(seed)).fragment
        assert longer not in words.crude
    proof = ghost_ai.move(facing("fuc", challenger="me"), LEVELS[name], Random(0))
    assert proof.word not in words.crude
