"""Words as people type them, made comparable."""

import unicodedata

APOSTROPHES = str.maketrans("’‘ʼ`", "''''")
BLANK_LETTERS = "\u115f\u1160"  # the Hangul fillers, which draw nothing
DASHES = str.maketrans("‐‑–—", "----")
SMALL_WORDS = frozenset({"a", "an", "and", "of", "the", "to", "in", "on", "for"})


def tidy(text: str) -> str:
    """The text with plain punctuation, single spaces and nothing invisible."""
    if text.isascii():
        return " ".join(text.replace("`", "'").split())
    text = unicodedata.normalize("NFKC", text.translate(APOSTROPHES)).translate(DASHES)
    shown = (c for c in text if unicodedata.category(c) != "Cf" and c not in BLANK_LETTERS)
    # NFKC takes Thai's and Lao's vowel AM apart, which is not how anybody writes it.
    whole = "".join(shown).replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    return " ".join(whole.split())


def fold(text: str) -> str:
    """One spelling for all that differ only in case, Unicode form or Latin accents."""
    if text.isascii():
        return " ".join(text.lower().split())
    kept: list[str] = []
    for char in unicodedata.normalize("NFD", tidy(text).casefold()):
        # In other scripts a mark makes another letter: Russian й is not и.
        if not (unicodedata.combining(char) and kept and kept[-1].isascii()):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept))


def is_word_character(char: str) -> bool:
    """Letters, digits, and the marks that scripts such as Thai and Hindi spell with."""
    return unicodedata.category(char)[0] in "LMN"


def split_words(text: str) -> list[str]:
    return "".join(char if is_word_character(char) else " " for char in text).split()


def tokens(text: str) -> list[str]:
    """The folded words of a phrase. Text with no letters, such as an emoji, is one token."""
    if text.isascii() and text.isalnum():  # as are most of the thousands that a start reads
        return [text.lower()]
    folded = fold(text)
    bare = f"{folded} ".replace("'s ", " ").replace("'", "")
    return split_words(bare) or [folded]


def run_together(text: str) -> str:
    """One spelling for SPIDER-MAN, SPIDER MAN and SPIDERMAN."""
    return "".join(tokens(text))
