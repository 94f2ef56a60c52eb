from random import Random

import pytest

from engines.codenames.packs.reader import read_pack
from engines.game import Refusal
from tests.engines.codenames.packs.words import PLAIN, RUSSIAN, listed

WESTERN = ["fr", "de", "es", "pt", "it", "nl", "sv", "da", "nb", "fi", "is", "ca"]
LEGACY = {
    "cp1251": "ru",
    "koi8_r": "ru",
    "cp1253": "el",
    "cp1255": "he",
    "cp1256": "ar",
    "shift_jis": "ja",
    "euc_jp": "ja",
    "big5": "zh",
    "iso2022_jp": "ja",
    "gbk": "zh",
    "euc_kr": "ko",
}
# How many lists of twelve are refused, at the least. The rest come out with wrong letters.
SOMETIMES = {
    ("mac_roman", "fr"): 10,
    ("iso8859_2", "pl"): 5,
    ("cp1250", "cs"): 4,
    ("cp1254", "tr"): 0,
    ("cp1257", "lv"): 0,
}
THAI = ["แมว", "หมา", "บ้าน", "น้ำ", "ไฟ", "ภูเขา", "ทะเล", "รถ", "ข้าว", "ปลา"]


def real_lists(language, encoding, size):
    """Twelve lists of common words: in lower case, capitalised, and in capitals."""
    common = pytest.importorskip("wordfreq").top_n_list(language, 5000, "small")
    rng = Random(1)
    for case in (str.lower, str.title, str.upper):
        words = (case(word) for word in common if word.isalpha() and len(word) > 1)
        sound = [w for w in words if w.encode(encoding, "ignore").decode(encoding) == w]
        yield from (rng.sample(sorted(set(sound)), size) for _ in range(4))


@pytest.mark.parametrize("language", WESTERN)
def test_windows_1252_is_read_in_each_western_language(language):
    for words in real_lists(language, "cp1252", 60):
        assert list(read_pack("\r\n".join(words).encode("cp1252")).words) == words


@pytest.mark.parametrize(("encoding", "language"), LEGACY.items())
def test_another_legacy_encoding_is_refused(encoding, language):
    for words in real_lists(language, encoding, 100):
        with pytest.raises(Refusal, match="save it as UTF-8"):
            read_pack("\r\n".join(words).encode(encoding))


@pytest.mark.parametrize(("encoding", "language"), SOMETIMES)
def test_an_encoding_that_is_not_always_told_apart_is_refused_or_called_a_guess(encoding, language):
    refused = 0
    for words in real_lists(language, encoding, 100):
        try:
            assert read_pack("\r\n".join(words).encode(encoding)).guessed == "Windows-1252"
        except Refusal:
            refused += 1
    assert refused >= SOMETIMES[encoding, language]


def test_a_few_words_in_another_alphabet_are_enough_to_refuse():
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read_pack(listed(*THAI, encoding="tis_620"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("language", ["en", "de", "cs", "ru", "el", "ar", "hi", "ja", "zh", "ko"])
def test_unicode_without_a_mark_is_read_in_each_script(language, encoding):
    for words in real_lists(language, encoding, 30):
        loaded = read_pack("\n".join(words).encode(encoding))
        assert (list(loaded.words), loaded.guessed) == (
            words,
            None if encoding == "utf-8" else "UTF-16",
        )


def test_loanwords_and_typography_are_not_taken_for_another_encoding():
    entries = ["smørrebrød", "São Paulo", "crème", "Škoda", "naïve", "¿qué?", "“hi”", "£5", "m²"]
    entries += ["cost–benefit", "Lego™", "Straße", "½ pint", "20°C", "œuf", "wait…", "€", "nº 1"]
    for some in [entries, *([entry] for entry in entries)]:
        loaded = read_pack(listed(*some, encoding="cp1252"))
        assert (loaded.words, loaded.guessed) == ((*some, *PLAIN), "Windows-1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_letter_is_refused(encoding):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read_pack("\n".join(RUSSIAN).encode(encoding)[:-1])
