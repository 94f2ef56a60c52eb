"""The languages that Parlour can name, and the scripts that they are written in."""

import unicodedata
from collections import Counter

ENGLISH = "en"
UNKNOWN = "und"
HAN, KANA, HANGUL, LATIN, THAI = "CJK", "KANA", "HANGUL", "LATIN", "THAI"

# By script, as Unicode's character names begin. The codes are wordfreq's.
BY_SCRIPT = {
    LATIN: {
        **{"en": "English", "es": "Spanish", "fr": "French", "de": "German", "pt": "Portuguese"},
        **{"it": "Italian", "nl": "Dutch", "pl": "Polish", "tr": "Turkish", "sv": "Swedish"},
        **{"ca": "Catalan", "cs": "Czech", "da": "Danish", "fi": "Finnish", "fil": "Filipino"},
        **{"hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "lt": "Lithuanian"},
        **{"lv": "Latvian", "ms": "Malay", "nb": "Norwegian", "ro": "Romanian", "sk": "Slovak"},
        **{"sh": "Serbo-Croatian", "sl": "Slovenian", "vi": "Vietnamese"},
    },
    "CYRILLIC": {"ru": "Russian", "uk": "Ukrainian", "bg": "Bulgarian", "mk": "Macedonian"},
    "ARABIC": {"ar": "Arabic", "fa": "Persian", "ur": "Urdu"},
    HAN: {"zh": "Chinese", "ja": "Japanese"},
    KANA: {"ja": "Japanese"},
    HANGUL: {"ko": "Korean"},
    "GREEK": {"el": "Greek"},
    "HEBREW": {"he": "Hebrew"},
    "DEVANAGARI": {"hi": "Hindi"},
    "BENGALI": {"bn": "Bengali"},
    "TAMIL": {"ta": "Tamil"},
    THAI: {"th": "Thai"},
    "ARMENIAN": {"hy": "Armenian"},
    "GEORGIAN": {"ka": "Georgian"},
}
NAMES = {code: name for languages in BY_SCRIPT.values() for code, name in languages.items()}
SAME_SCRIPT = {"HIRAGANA": KANA, "KATAKANA": KANA, "IDEOGRAPHIC": HAN}


def script(letter: str) -> str:
    name = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    return SAME_SCRIPT.get(name, name)


def scripts_of(text: str) -> Counter[str]:
    """How many of the text's letters are in each script."""
    return Counter(script(char) for char in text if char.isalpha())


def is_written_in(language: str, word: str) -> bool:
    """Whether the word has letters, and all in a script of the language."""
    found = scripts_of(word)
    return bool(found) and all(language in BY_SCRIPT.get(name, ()) for name in found)
