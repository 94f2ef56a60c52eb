"""What an English word could be made of, going by its spelling alone."""

from collections.abc import Container

SHORTEST_ROOT = 3
INFLECTIONS = ("s", "es", "ed", "ing")
SUFFIXES = (
    *("er", "est", "or", "ess", "ist", "ian", "an", "ee", "ie", "let", "ette", "ling"),
    *("y", "ly", "ally", "ful", "less", "ish", "like", "able", "ible", "al", "ial", "ic", "ical"),
    *("ous", "ive", "en", "ary", "ar", "ern", "ese"),
    *("ness", "ment", "ion", "ation", "ism", "ity", "ery"),
    *("ry", "hood", "ship", "dom", "ance", "ence", "age", "ure", "th", "ize", "ise", "ify", "ate"),
)
PREFIXES = ("un", "re", "dis", "non", "pre", "mis", "anti", "de", "en", "sub", "semi")
PARTICLES = frozenset({"up", "in", "on", "by", "off", "out", "over", "under", "down", "away"})


def without_ending(word: str, endings: tuple[str, ...]) -> set[str]:
    """Every spelling that would give the word when one of the endings is added."""
    bases = set()
    for ending in endings:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2 or (ending == "s" and stem.endswith("s")):
            continue
        bases.add(stem)
        if ending[0] in "aeiouy":
            bases.add(stem + "e")
            if stem[-1] == stem[-2]:
                bases.add(stem[:-1])
        if stem.endswith("i") and ending != "s":
            bases.add(stem[:-1] + "y")
        if ending in ("ic", "ical", "ial", "ist", "ize", "ise"):
            bases.add(stem + "y")
    return {base for base in bases if len(base) >= SHORTEST_ROOT and base != word}


def without_prefix(word: str) -> set[str]:
    bases = {word.removeprefix(prefix) for prefix in PREFIXES} - {word}
    return {base for base in bases if len(base) >= SHORTEST_ROOT}


def splits(word: str, words: Container[str]) -> list[tuple[str, str]]:
    """Every way to cut the word into two others."""

    def is_part(part: str) -> bool:
        return part in PARTICLES or (len(part) >= SHORTEST_ROOT and part in words)

    halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
    return [
        (head, tail)
        for head, tail in halves
        if is_part(head) and is_part(tail) and tail not in ("on", "in")  # BUTTON, ROBIN
    ]
