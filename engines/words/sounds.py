"""English respelled by sound, so that FIZZIX and PHYSICS come out the same.

Soundex and Metaphone drop the vowels, which leaves QUOKKA no different from CAKE.
"""

import re

RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"\b[kgp]n", "n"),
        (r"\bps|\bx", "s"),
        (r"\bwr|rh", "r"),
        (r"wh", "w"),
        (r"m[bn]\b", "m"),
        (r"ph", "f"),
        (r"ight", "ite"),
        (r"gh(?=t|\b)", ""),
        (r"gh", "g"),
        (r"[tsc]i(?=[ao][nul])", "sh"),
        (r"ch(?=[rln])|(?<=s)ch", "k"),
        (r"t?ch", "C"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"d?g(?=[eiy])", "j"),
        (r"(?<=[^aeiou\s])le\b", "el"),
        (r"e[aei]|ie|ey\b", "i"),
        (r"a[iy]", "a"),
        (r"oo|ew|ue\b", "u"),
        (r"oa|ow\b", "o"),
        (r"\By", "i"),
        (r"(\w)\1+", r"\1"),
        (r"(?<=\w\w)e\b", ""),
    )
]
VOWELS = re.compile("[aeiou]+")


def by_sound(text: str) -> str:
    """Of lower-case words, however many."""
    for pattern, sound in RULES:
        text = pattern.sub(sound, text)
    return text


def blurred(sounds: str) -> str:
    """With all vowels alike: they are what people are least sure of."""
    return VOWELS.sub("a", sounds)
