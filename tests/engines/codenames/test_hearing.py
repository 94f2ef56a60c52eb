import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.codenames.clue_rule import NeedsRelaxedClues, check_clue
from engines.codenames.standard import standard_ai, standard_deck
from engines.game import IllegalMove
from engines.meaning import hearing, lexicon, references, speller
from engines.meaning.hearing import Reading, hear
from engines.models.client import Models, ModelUnavailable
from engines.models.encoders import MINILM_ONNX
from engines.models.wordnet import WORDNET
from engines.words.text import run_together, tokens

NAMES = ["Def Leppard", "Mortal Kombat", "Krustee", "Star Wars", "Harry Potter", "Zorgon Prime"]


@pytest.fixture
def names(monkeypatch):
    """The book has these names and no others."""
    known = {run_together(name): name for name in NAMES}
    for module in (references, hearing, speller):
        monkeypatch.setattr(module, "known_phrases", lambda: known)
    caches = (hear, hearing._words_of_names, speller._targets)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[("Refferee", "referee"), ("girafe", "giraffe"), ("dinasour", "dinosaur")],
        *[("recieve", "receive"), ("fizzix", "physics"), ("einstien", "einstein")],
        *[("wild annimal", "wild animal"), ("hungrypenguin", "hungry penguin")],
    ],
)
def test_a_misspelling_is_corrected(typed, meant):
    assert hear(typed) == Reading(meant, corrected=True)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [("walruses", "walrus"), ("kerb", "curb"), ("jedis", "jedi"), ("rain-bow", "rainbow")],
)
def test_a_plural_a_british_spelling_or_a_hyphen_is_no_mistake(typed, usual):
    assert hear(typed) == Reading(usual)


@pytest.mark.parametrize("clue", ["gengar", "axolotl", "hades", "zorgblat", "xr17", "кошка", "zxq"])
def test_a_rare_word_or_a_name_is_left_alone(clue):
    assert hear(clue) == Reading(clue)


def test_a_known_name_is_read_as_it_is_written_and_is_no_typo():
    assert hear("r2d2") == Reading("r2-d2")


@pytest.mark.parametrize("clue", ["t-square", "a deal"])
def test_a_lone_letter_is_no_typo(clue):
    assert not hear(clue).corrected


def test_nothing_that_the_ai_says_or_deals_is_corrected():
    known = (*lexicon.clue_words(), *standard_deck(), *references.known_phrases().values())
    assert [word for word in known if hear(word).corrected] == []


def test_every_name_in_the_book_is_one_clue():
    for name in filter(references.is_name, references.known_phrases().values()):
        assert check_clue(" ".join(tokens(name)), [], relaxed=False)


def test_the_books_names_are_kept_and_are_read_through_typos(names):
    for name in (*NAMES, "Leppard", "kombat game"):
        assert hear(name).text.lower() == name.lower()
        assert not hear(name).corrected
    assert hear("zorgonprime") == hear("Zorgon-Prime") == Reading("zorgon prime")
    assert hear("hary poter") == Reading("harry potter", corrected=True)
    for clue in ("zorgon prime", "the zorgon prime", "star warz"):
        assert check_clue(clue, ["zebra"], relaxed=False) == clue
    with pytest.raises(IllegalMove, match="contains STAR"):
        check_clue("star wars", ["star"], relaxed=False)


def test_a_name_is_one_clue_but_capitals_do_not_make_one():
    for clue in ("new york", "new yrok", "Albert Einstein", "mark zuckerberg"):
        assert check_clue(clue, ["zebra"], relaxed=False) == clue
    with pytest.raises(NeedsRelaxedClues):
        check_clue("Hungry Penguin", ["zebra"], relaxed=False)


@pytest.mark.parametrize(
    ("clue", "card"), [("girafe", "giraffe"), ("colour", "color"), ("zorgblatt", "zorgblat")]
)
def test_another_spelling_does_not_smuggle_in_a_card(clue, card):
    with pytest.raises(IllegalMove, match=f"{card.upper()}.* is on the board"):
        check_clue(clue, ["zebra", card], relaxed=False)


def test_a_typo_is_guessed_as_the_word_itself_with_no_worker(home, monkeypatch):
    monkeypatch.setattr(Models, "ask", lambda *_: pytest.fail("The worker was asked."))
    ai, board = standard_ai(Models(home)), ["apple", "whistle", "moon"]
    assert ai.rank(board, "refferee")[0] == 1
    assert list(ai.scores(board, "refferee")) == list(ai.scores(board, "referee"))


def test_an_unknown_clue_asks_for_the_small_model_alone(home, monkeypatch):
    asked = set()

    def ask(_, model, texts):
        asked.add(model)
        raise ModelUnavailable("There is no worker in this test.")

    monkeypatch.setattr(Models, "ask", ask)
    monkeypatch.setenv("HF_HUB_CACHE", str(home / "empty"))
    standard_ai(Models(home)).rank(["apple", "moon"], "zorgblat")
    assert asked == {WORDNET, MINILM_ONNX}


@settings(max_examples=30)
@given(st.text(max_size=12) | st.text("aehst -", max_size=40))
def test_any_text_has_a_reading(text):
    assert isinstance(hear(text).text, str)
