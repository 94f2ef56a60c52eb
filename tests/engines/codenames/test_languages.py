import shutil
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from engines.codenames.ai.board import Board
from engines.codenames.ai.language_taboo import LanguageTaboo
from engines.codenames.ai.languages import Languages, language_name
from engines.codenames.clue_rule import check_clue
from engines.codenames.kit import Pack
from engines.codenames.standard import standard_ai
from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.models import client as models_module
from engines.models.client import Models
from engines.words.scripts import NAMES, is_written_in
from tests.engines.codenames.language_packs import ENGLISH, RUSSIAN, SMALL_VOCABULARY, SPANISH
from tests.packages import needs_models, skip_without_models

# Model-written, like the shared packs.
PACKS = {
    "pt": "gato cachorro cavalo peixe lobo urso cobra pão queijo leite vinho ovo sol lua estrela "
    "mar rio neve chuva fogo ilha rei escola ponte banco",
    "uk": "кішка собака кінь риба птах вовк хліб сир молоко вино цукор сонце море гора дощ "
    "вогонь король солдат школа церква замок банк театр книга ключ",
    "fr": "chat chien cheval poisson loup ours serpent pomme pain fromage lait vin sucre soleil "
    "lune mer table train avion livre lettre piano pirate pont or",
    "de": "Katze Hund Pferd Fisch Vogel Wolf Apfel Brot Milch Wein Zucker Sonne Mond Stern Berg "
    "Wald Schnee Regen Feuer Insel Bank Gold Ring Hut Ball",
    "zh": "猫 狗 马 鱼 鸟 苹果 面包 太阳 月亮 火山",
    "ja": "猫 犬 馬 魚 鳥 りんご パン 太陽 月 火山",
    "th": "แมว หมา ม้า ปลา นก",
    "el": "γάτα σκύλος άλογο ψάρι",
    "ar": "قطة كلب حصان سمكة طائر تفاحة خبز شمس قمر مدرسة",
    "und": "ድመት ውሻ ፈረስ",
}
ENGLISH_PACKS = [
    "Pikachu Charizard Bulbasaur Squirtle Eevee Snorlax Gengar Mewtwo Jigglypuff Psyduck Pokémon",
    "Messi Ronaldo Neymar Mbappé Pelé Maradona Zidane Beckham Rooney Haaland Salah Xavi Iniesta",
    "yeet rizz sus bussin simp stan poggers noob bruh cheugy sheesh finna",
    "🐶 🐱 🍕 ❤️ 🚀 1️⃣",
]


def ignore(done, total):
    pass


def without_worker(home):
    models = Models(home, free_memory=lambda: 0)
    return Languages(standard_ai(models), models, SMALL_VOCABULARY)


def deal(pack, seed):
    words = tuple(Random(seed).sample(pack, 25))
    return Board(words[:9], words[9:17], words[17:24], words[24:])


@pytest.fixture(scope="module")
def languages(ai, models):
    return Languages(ai, models, SMALL_VOCABULARY)


@pytest.fixture(scope="module")
def prepared(languages):
    skip_without_models()
    languages.prepare("ru", RUSSIAN, ignore)
    languages.prepare("es", SPANISH, ignore)
    return languages


@pytest.fixture
def without_the_extra(monkeypatch):
    monkeypatch.setattr(models_module, "find_spec", lambda package: None)


@needs_models
@pytest.mark.parametrize(
    ("language", "words"),
    [
        *[("en", ENGLISH[:25]), ("ru", RUSSIAN[:25]), ("es", SPANISH[:25])],
        *[(language, pack.split()) for language, pack in PACKS.items()],
        *[("en", pack.split()) for pack in ENGLISH_PACKS],
    ],
)
def test_a_packs_language_is_told_from_its_words(languages, language, words):
    assert languages.detect(words) == language


def test_capitals_do_not_hide_the_language(languages):
    assert languages.detect(PACKS["uk"].upper().split()) == "uk"


def test_without_the_extra_letters_tell_the_language_and_the_refusal_says_what_to_install(
    home, without_the_extra
):
    languages = without_worker(home)
    packs = [ENGLISH, RUSSIAN, SPANISH, PACKS["uk"].split(), ENGLISH_PACKS[0].split()]
    assert list(map(languages.detect, packs)) == ["en", "ru", "es", "uk", "en"]
    assert "parlour-bot[models]" in languages.why_unplayable("ru")
    with pytest.raises(Refusal, match=r"Russian.*parlour-bot\[models\]"):
        languages.prepare("ru", RUSSIAN, ignore)
    languages.prepare("en", ["polar bear"], ignore)
    assert languages.why_unplayable("en") is None


@needs_models
@pytest.mark.parametrize(
    ("language", "cause"), [("th", "no list"), ("und", "cannot tell"), ("ru", "too little memory")]
)
def test_where_the_ai_cannot_play_it_says_why_then_and_before_a_game(home, language, cause):
    languages = without_worker(home)
    with pytest.raises(Refusal, match=cause):
        languages.prepare(language, RUSSIAN, ignore)
    assert cause in languages.why_unplayable(language)
    with pytest.raises(Refusal, match=cause):
        languages.ai(language)


@pytest.mark.parametrize(("language", "pack"), [("ru", RUSSIAN), ("es", SPANISH)])
def test_a_prepared_pack_gets_legal_clues_in_its_language_with_no_model(
    prepared, models, language, pack
):
    restarted = without_worker(models.home)
    assert restarted.why_unplayable(language) is None
    ai = restarted.ai(language)
    for seed in range(3):
        board = deal(pack, seed)
        clues = [ai.give_clue(board, strategy, Random(0)) for strategy in ai.spymasters]
        assert clues[0] == prepared.ai(language).give_clue(board, "expected", Random(0))
        for given in clues + ai.hints(board):
            assert is_written_in(language, given.clue)
            assert check_clue(given.clue, board.words, False, language) == given.clue
            assert set(board.team) >= set(given.targets) != set()


def test_the_vocabulary_is_of_dictionary_forms_properly_spelt(prepared):
    russian, spanish = (set(prepared.ai(code).listener.clues) for code in ("ru", "es"))
    assert {"война", "музыка"} <= russian
    assert {"música", "guerra"} <= spanish
    assert not russian & {"войны", "который", "этот", "the", "секс"}
    assert not spanish & {"guerras", "musica", "que", "para", "the", "mierda", "puta"}


def test_the_guesser_understands_clues_outside_the_vocabulary_and_not_gibberish(prepared):
    russian, spanish = prepared.ai("ru"), prepared.ai("es")
    assert "хирурги" not in russian.listener.clues
    assert RUSSIAN[russian.rank(RUSSIAN, "ХИРУРГИ")[0]] in ("врач", "больница")
    assert SPANISH[spanish.rank(SPANISH, "aeropuertos")[0]] == "avión"
    assert russian.rank(RUSSIAN, "ывжщфцк") is None
    assert spanish.rank(SPANISH, "xqzzvk") is None
    assert russian.rank(["🐶", "piano", "хлеб"], "музыка")[0] == 1


@needs_models
@pytest.mark.parametrize(
    ("language", "card", "banned", "allowed"),
    [
        ("ru", "КОШКА", "кошки кошачий", "собака"),
        ("ru", "люди", "человек", "толпа"),
        ("ru", "лев", "львиный", "тигр"),
        ("es", "gato", "gatito gatos", "perro"),
        ("es", "sol", "girasol solar", "luna"),
        ("zh", "火山", "火 山 火车", "地震"),
    ],
)
def test_the_ai_keeps_clear_of_a_cards_relatives(models, language, card, banned, allowed):
    taboo = LanguageTaboo(language, Lookup(models), [card, "❤️"], [])
    assert not any(map(taboo.allows, banned.split()))
    assert taboo.allows(allowed)


def test_a_damaged_vocabulary_is_made_again_from_what_was_embedded(prepared, models, home):
    for folder in ("cache", "languages"):
        shutil.copytree(models.home / folder, home / folder)
    [file] = (home / "languages").glob("ru-*")
    file.write_bytes(file.read_bytes()[:1000])
    languages, steps = without_worker(home), []
    with pytest.raises(Refusal, match="not ready"):
        languages.ai("ru")
    languages.prepare("ru", RUSSIAN, lambda *step: steps.append(step))
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1] > SMALL_VOCABULARY
    assert languages.ai("ru").listener.clues == prepared.ai("ru").listener.clues


@needs_models
def test_a_model_that_cannot_be_downloaded_is_named_as_the_cause(ai, home, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(home / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with closing(Models(home)) as models:
        languages = Languages(ai, models, SMALL_VOCABULARY)
        with pytest.raises(Refusal, match="could not be downloaded"):
            languages.prepare("es", SPANISH, ignore)
        assert languages.detect(RUSSIAN) == "ru"


def test_the_english_ai_reads_emoji_by_their_names(ai_without_models):
    cards = ["🚀", "🍕", "🐶", "❤️", "🇫🇷"]
    for clue, card in {"puppy": "🐶", "astronaut": "🚀", "love": "❤️", "cheese": "🍕"}.items():
        assert cards[ai_without_models.rank(cards, clue)[0]] == card


def test_preparing_an_english_pack_leaves_nothing_for_the_model_to_do(languages, models):
    cards = ["sea otter", "🦔", "dog"]
    languages.prepare("en", cards, ignore)
    offline = without_worker(models.home).english.listener.clue_scores(cards)
    assert (offline == languages.english.listener.clue_scores(cards)).all()


def test_languages_have_names(languages):
    assert language_name("ru") == NAMES["ru"] == "Russian"
    assert "unknown" in language_name("und")


def test_the_bots_process_loads_no_heavy_package():
    code = "import sys, engines.codenames.ai.languages; print(*sys.modules)"
    root = __file__.rpartition("tests")[0]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert not {"torch", "wordfreq", "simplemma", "nltk"} & set(loaded)


def test_a_described_card_is_known_and_played_in_another_language(prepared):
    said = {"Oshkar": "un fantasma del castillo"}
    pack = Pack("mío", (*SPANISH, "Oshkar", "Zindlefap"), "es", said)
    assert prepared.unknown_cards(pack) is None
    prepared.prepare("es", pack.words, ignore, said)
    assert prepared.unknown_cards(pack) == ["Zindlefap"]
    assert prepared.ai("es").describing(said).rank(["queso", "Oshkar", "tren"], "espectro")[0] == 1
