from random import Random

import pytest

from engines.codenames.packs.reader import read_pack
from engines.game import Refusal
from tests.engines.codenames.packs.words import ACCENTED, PLAIN, RUSSIAN, listed

WESTERN = ["fr", "de", "es", "pt", "it", "nl", "sv", "da", "nb", "fi", "is", "ca"]
LEGACY = {
    "cp1251": "ru",
    "koi8_r": "ru",
    "cp1253": "el",
    "cp1255": "he",
    "cp1256": "ar",
    "shift_jis": "ja",
    "euc_jp": "ja",
    "iso2022_jp": "ja",
    "gbk": "zh",
    "big5": "zh",
    "euc_kr": "ko",
    "cp1250": "cs",
    "iso8859_2": "pl",
    "cp1254": "tr",
    "cp1257": "lv",
    "mac_roman": "fr",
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


@pytest.mark.parametrize(
    ("entries", "encoding"),
    [(THAI, "tis_620"), (["ёж", "якорь"], "cp1251"), (["café"], "mac_roman"), (["東京"], "sjis")],
)
def test_a_few_words_in_another_encoding_are_enough_to_refuse(entries, encoding):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read_pack(listed(*entries, encoding=encoding))


def test_loanwords_and_typography_are_not_taken_for_another_encoding():
    entries = ["smørrebrød", "São Paulo", "crème", "Škoda", "naïve", "¿qué?", "“hi”", "£5", "m²"]
    entries += ["cost–benefit", "Lego™", "Straße", "½ pint", "20°C", "œuf", "wait…", "€", "nº 1"]
    for some in [entries, *([entry] for entry in entries)]:
        loaded = read_pack(listed(*some, encoding="cp1252"))
        assert (loaded.words, loaded.guessed) == ((*some, *PLAIN), "Windows-1252")


def test_a_file_that_two_editors_saved_keeps_the_accents_of_both():
    data = "\ufeffpiñata\n".encode() + listed("café", encoding="cp1252")
    assert read_pack(data).words[:2] == ("piñata", "café")


def test_utf_8_that_was_encoded_twice_is_mended_and_called_a_guess():
    loaded = read_pack("\n".join(ACCENTED).encode().decode("cp1252").encode())
    assert loaded.words == ACCENTED
    assert loaded.guessed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_letter_loses_only_that_entry(encoding):
    loaded = read_pack("\n".join(RUSSIAN).encode(encoding)[:-1])
    assert loaded.words == RUSSIAN[:-1]
    assert [skip.line for skip in loaded.skipped] == [len(RUSSIAN)]
