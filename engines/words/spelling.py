"""When two spellings are the same word in a language other than English."""

import re
import unicodedata

from engines.words.scripts import ENGLISH
from engines.words.server_emoji import around_emoji
from engines.words.text import split_words, tidy

SELECTORS = re.compile("[\ufe00-\ufe0f\u034f\U000e0100-\U000e01ef]")
# Marks that writers add or leave out at will: Arabic's and Hebrew's vowels, and the tatweel.
OPTIONAL_MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670\u0640]")
ACUTE, GRAVE, CIRCUMFLEX, DIAERESIS, CEDILLA = "\u0301\u0300\u0302\u0308\u0327"
# Accents that are often not typed. Every other mark makes a letter of its own: Ñ, Ä, Č, Й.
LOOSE_ACCENTS = {
    **dict.fromkeys(("es", "el", "ru", "nl"), ACUTE + DIAERESIS),
    **dict.fromkeys(("ca", "it"), ACUTE + GRAVE + DIAERESIS),
    **dict.fromkeys(("fr", "pt"), ACUTE + GRAVE + CIRCUMFLEX + DIAERESIS + CEDILLA),
    **dict.fromkeys(("uk", "bg", "de", "sv", "da", "nb"), ACUTE),
    "tr": CIRCUMFLEX,
}
# Model-written: words that would be another word without their accent or their ß.
KEPT_APART = frozenset(
    {
        *("papá", "mamá", "sábana", "inglés", "bebé", "carné", "revólver", "té", "sí"),
        *("pâté", "côté", "tâche", "mûr", "péché", "jeûne", "marché", "maïs", "sûr"),
        *("país", "avô", "cocô", "maçã", "força", "secretária", "sabiá", "camelô"),
        *("però", "papà", "metà", "maße", "buße"),
        *("ποτέ", "νομός", "γερός", "χαλί", "μιλιά", "нёбо"),
    }
)
SAME_LETTERS = {
    **{ord(a): b for a, b in zip("أإآىیک", "اااييك", strict=True)},
    **{ord("œ"): "oe", ord("ş"): "ș", ord("ţ"): "ț"},
    **{katakana: chr(katakana - 0x60) for katakana in range(ord("ァ"), ord("ヶ") + 1)},
}
# Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them.
BARE_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ø": "o", "đ": "d", "æ": "ae", "ة": "ه"})
ELIDED = re.compile(r"\b(?:[ldjmnstc]|qu|[dn]ell|all)'")  # L'EAU
TURKISH_FRONT_VOWELS = frozenset("EÖÜ")


def without_selectors(text: str) -> str:
    """Without the invisible marks that only choose how a character is drawn."""
    return SELECTORS.sub("", text)


def lower_case(text: str, language: str) -> str:
    if language == "tr":
        # Vowel harmony shows that KEDI was KEDİ, put in capitals by English rules.
        undotted = "İ" not in text and not TURKISH_FRONT_VOWELS.isdisjoint(text)
        text = text.replace("I", "i" if undotted else "ı").replace("İ", "i")
    return text.lower()


def capitals(text: str, language: str = ENGLISH) -> str:
    dotted = "İ" if language == "tr" else "I"
    return around_emoji(lambda words: words.replace("i", dotted).upper(), text)


def plain_words(phrase: str, language: str) -> list[str]:
    """A phrase's words, each in one spelling for all the ways in which it may be written."""
    text = OPTIONAL_MARKS.sub("", lower_case(tidy(without_selectors(phrase)), language))
    text = ELIDED.sub(" ", text).replace("'", "").replace("·", "")
    return [word if word in KEPT_APART else _plain(word, language) for word in split_words(text)]


def without_marks(text: str, marks: str | None = None) -> str:
    """Without the given combining marks, or without all that Latin, Greek and Cyrillic use."""
    letters = unicodedata.normalize("NFD", text)
    kept = (c for c in letters if not ("\u0300" <= c <= "\u036f" if marks is None else c in marks))
    return unicodedata.normalize("NFC", "".join(kept))


def unaccented(text: str) -> str:
    """The loosest spelling, in any language: for finding what somebody could not type exactly."""
    bare = OPTIONAL_MARKS.sub("", without_marks(tidy(without_selectors(text)).casefold()))
    return bare.translate(SAME_LETTERS).translate(BARE_LETTERS)


def _plain(word: str, language: str) -> str:
    return without_marks(word.casefold(), LOOSE_ACCENTS.get(language, "")).translate(SAME_LETTERS)
