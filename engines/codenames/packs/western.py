"""Whether text that was read as Windows-1252 really is that.

Any bytes can be read so, but those of another encoding come out as words that no Western European
language would spell. Statistical detectors need more than the handful of accents in a pack.
"""

import re
from collections.abc import Iterable
from itertools import islice

LOWER = "a-zß-öø-ÿšžœ"
CAPITAL = "À-ÖØ-ÞŠŽŒŸ"
LETTER = f"[A-Z{LOWER}{CAPITAL}]"
ACCENTED = f"[ß-öø-ÿšžœ{CAPITAL}]"
VOWEL = "[aeiouáéíóú]"
NEVER_IN_A_WORD = "[ƒ†‡ˆ‰˜¢¤¥¦§¨¬¯±¶¸¹÷]"
ONLY_AT_AN_END = "[€£¼½¾‚„‹›“”•™©«»®°²³ªº¡¿]"

IMPOSSIBLE = re.compile(
    "|".join(
        (
            "\ufffd",  # a byte that Windows-1252 does not use
            f"{ACCENTED}{{4}}",  # other alphabets
            f"{NEVER_IN_A_WORD}{LETTER}|{LETTER}{NEVER_IN_A_WORD}",
            f"({NEVER_IN_A_WORD}|[¼½¾])[^\0-\x7f\xa0]",  # two bytes a character
            f"{LETTER}{ONLY_AT_AN_END}{LETTER}",
            f"[{LOWER}]{{2}}[{CAPITAL}]|^[{LOWER}][ŠŽŒŸ]",  # Mac Roman
        )
    )
)
# Each of these occurs in some Western word, but seldom in many words of one list.
UNLIKELY = re.compile(
    "|".join(
        (
            f"^(?!þ[áóúæ]){ACCENTED}{{2,}}$",
            f"[ìù]{LETTER}|è[aiouáí]|^è[^rx]|[aeoáéíóú][èøæ]|ø[íáì]|æ[aiu]",  # Czech
            "iè[^cgtvrnm]|[^q]uè|uæ|iæ|è[kjš]|[šž].*[èæ]|[èæ].*[šž]",  # Slovene and Croatian
            f"ÿ|[^nslþbdt]ý|.{{2}}ý|ý$|{VOWEL}þ|þ$|ç[^aouãõáéóúà]",  # Turkish
            "^ð|[dtkv]ø$|[^l]jø$|ës$|ëj",  # Baltic
            "ã[^oes]|[^çmhlfv]ã$|â$|^º[a-z]|[a-z]{2}º$",  # Romanian
            "õ$|û[^tlrncm]|[^dr]û$",  # Hungarian
            "[^m]³|^³[a-z]|[a-z]¿|^[¿£¼¾][a-z]{3,}$|[a-z][¼¾]|œ[^iu]",  # Polish
            f"{VOWEL}–[aeo]|^[a-z]{{,2}}—[a-z]|[a-z]—(n|$)|[bfghlm]š[^aeiouáí]",  # Mac Roman
            "[a-z][‚„]|^”[a-z]",  # DOS
        )
    )
)
# Letters that give away a Central European list when some of its words have the first and a few
# the second: Hungarian ő reads as õ, and č beside š and ž as è.
CLASHES = ((re.compile("[áé]"), re.compile("õ(?!e)")), (re.compile("[šž]"), re.compile("[èæø]")))
FEWEST_COMPANIONS = 3
WORD = re.compile("[^\0-@\\[-`{-\x7f\xa0]+")
MOST_WORDS = 2000
LONGEST_WORD = 60
# Shares of the words that are not plain ASCII. Western lists stay well below these.
IMPOSSIBLE_SHARE = 0.1
ODD_SHARE = 0.15
CLASH_SHARE = 0.03
FEWEST_UNLIKELY = 3


def is_western(pieces: Iterable[str]) -> bool:
    every = (found[0][:LONGEST_WORD] for piece in pieces for found in WORD.finditer(piece))
    words = set(islice((word for word in every if not word.isascii()), MOST_WORDS))
    impossible = sum(bool(IMPOSSIBLE.search(word)) for word in words)
    odd = sum(map(is_odd, words))
    if impossible > IMPOSSIBLE_SHARE * len(words):
        return False
    for common, telling in CLASHES:
        companions = sum(bool(common.search(word.lower())) for word in words)
        clashes = sum(bool(telling.search(word.lower())) for word in words)
        if companions >= FEWEST_COMPANIONS and clashes > CLASH_SHARE * len(words):
            return False
    return odd < FEWEST_UNLIKELY or odd <= ODD_SHARE * len(words)


def is_odd(word: str) -> bool:
    return bool(IMPOSSIBLE.search(word) or UNLIKELY.search(word.lower()))
