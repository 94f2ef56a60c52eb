from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.game import AIContext
from engines.ghost.ai import LEVELS, GhostAI
from engines.ghost.dictionary import Dictionary, definition, standard_dictionary
from engines.ghost.fragments import NEVER, Fragments, Seating, solve
from engines.ghost.game import SEATS, Ghost, Options
from engines.ghost.hints import FAMILIAR, suggest
from engines.ghost.moves import Challenge, Play, Prove
from engines.ghost.state import REMEMBERED_LOSSES, Ending, Round, Rules, State
from tools.benchmarks.ghost import PERSON, play_channel
from tools.benchmarks.ghost_people import Repeater, Words, vocabulary

SOLO = Options(playing=SEATS[:2], ais=SEATS[1:2])
AI = SEATS[1]


@pytest.fixture(scope="module")
def ai():
    return GhostAI(standard_dictionary())


def facing(fragment, rules=Rules()):  # noqa: B008
    return State(SEATS[:2], rules, PERSON, (), fragment, PERSON)


def test_a_rare_word_wins_once_in_a_channel(ai):
    game, rng = Ghost(ai), Random(0)
    context = AIContext(SOLO, frozenset(SOLO.ais), rng)

    def at_syzy(state):
        return replace(state, fragment="syzy", last=PERSON)

    state = at_syzy(game.deal(SOLO, {}, rng))
    assert game.ai_move(state, context) == Challenge()
    state = game.apply(game.apply(state, AI, Challenge()), PERSON, Prove("syzygy"))
    assert game.ai_move(at_syzy(state), context) == Play("g")

    memory = game.remember(game.load(game.dump(state)), {})
    later = at_syzy(game.deal(SOLO, memory, rng))
    assert game.ai_move(later, context) == Play("g")
    challenged = game.apply(game.apply(later, AI, Play("g")), PERSON, Challenge())
    assert game.ai_move(challenged, context) == Prove("syzygy")


def test_the_memory_is_bounded_and_holds_only_the_ais_losses_to_real_words(ai):
    rounds = (
        Round("hous", PERSON, Ending.PROVED, "house"),
        Round("zzq", AI, Ending.ACCEPTED, "zzqx"),
        Round("myth", AI, Ending.COMPLETED, "myth"),
    )
    state = Ghost(ai).deal(SOLO, {"lost_to": ["hypo"] * REMEMBERED_LOSSES}, Random(0))
    kept = Ghost(ai).remember(replace(state, rounds=rounds), {})
    assert kept == {"lost_to": ["hypo"] * (REMEMBERED_LOSSES - 1) + ["myth"]}


@given(
    st.lists(st.text("abc", min_size=2, max_size=6), min_size=3, max_size=20, unique=True),
    st.booleans(),
    st.integers(2, 3),
)
def test_a_learned_word_is_played_as_if_always_known(words, both_ends, players):
    def index(order):
        return Fragments(Dictionary.of(order, [1] * len(order)), both_ends, 2)

    seating = Seating.to_play("", players)
    learned = solve(index(words).knowing(words[-2:]), 1, seating)
    always = index(words[-2:] + words[:-2]).needs(3, seating)
    for one, other in zip(learned, always, strict=True):
        assert list(one == NEVER) == list(other == NEVER)


@pytest.mark.parametrize(("level", "most"), [("normal", 60), ("hard", 30)])
def test_repeating_the_line_that_won_does_not_keep_winning(ai, level, most):
    rng = Random(0)
    person = Repeater(Words(vocabulary(20_000, rng), Rules()), rng, "last line")
    rounds = play_channel(ai, Options(level=level), person, rng)
    assert sum(played.loser == AI for played, _ in rounds) <= most


def test_normal_knows_everyday_words_and_british_spellings_but_not_names(ai):
    everyday = "zebra kiwi oyster walruses favourite colourful organised centres jewellery"
    for word in everyday.split():
        assert ai.knows_as_word(word, Rules(), LEVELS["normal"])
        assert ai.move(facing(word[:-1]), LEVELS["normal"], Random(0)) != Challenge()
        assert definition(word)
    for name in ("texas", "sept", "kent"):
        assert not ai.knows_as_word(name, Rules(), LEVELS["normal"])


def test_a_definition_is_the_usual_clean_sense():
    assert definition("ducked").startswith("(duck) to ")
    assert definition("colour") == definition("color")
    assert "chess" in definition("pawn")
    assert "genus" not in definition("zinnia")


def test_a_hint_names_a_familiar_clean_word_that_its_letter_leads_to(ai):
    for fragment in ("", "b", "ca", "fu", "sh", "zeb", "que"):
        hint = suggest(ai, facing(fragment), Random(0))
        assert hint.fragment[:-1] == fragment
        assert hint.word.startswith(hint.fragment)
        assert hint.word not in ai.words.crude
        assert hint.safe or ai.words.rank(hint.word) < FAMILIAR
    assert suggest(ai, facing("zzq"), Random(0)) is None
