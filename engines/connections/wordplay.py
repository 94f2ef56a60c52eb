"""The rules that make a tile out of a base word: ARMY starts with ARM, TOGA is GOAT rearranged."""

from collections.abc import Callable, Mapping, Sequence

Rule = Callable[[str, str], bool]  # of a tile and its base
Pronunciations = Mapping[str, Sequence[Sequence[str]]]  # a word's, each a list of CMUdict phones

HOMOPHONE = "homophone"
FREE_KINDS = frozenset({"disguise", "twostep"})  # each has its own rule, which a reader checks


def starts(tile: str, base: str) -> bool:
    return tile != base and tile.startswith(base)


def ends(tile: str, base: str) -> bool:
    return tile != base and tile.endswith(base)


def hidden(tile: str, base: str) -> bool:
    return base in tile[1:-1]


def anagram(tile: str, base: str) -> bool:
    return tile != base and len(tile) == len(base) and sorted(tile) == sorted(base)


def added(tile: str, base: str) -> bool:
    return len(tile) == len(base) + 1 and any(
        tile[:place] + tile[place + 1 :] == base for place in range(len(tile))
    )


def dropped(tile: str, base: str) -> bool:
    return added(base, tile)


def changed(tile: str, base: str) -> bool:
    return len(tile) == len(base) and sum(a != b for a, b in zip(tile, base, strict=True)) == 1


def backward(tile: str, base: str) -> bool:
    return tile != base and tile == base[::-1]


SPELLING_RULES: Mapping[str, Rule] = {
    **{rule.__name__: rule for rule in (starts, ends, hidden, anagram, added, dropped, changed)},
    "reversed": backward,
}
WORDPLAY_KINDS = frozenset({HOMOPHONE, *SPELLING_RULES, *FREE_KINDS})


def homophone_rule(pronunciations: Pronunciations) -> Rule:
    """The one rule that needs a dictionary, so the build and the tests apply it, not the bot."""

    def homophone(tile: str, base: str) -> bool:
        sounds = pronunciations.get(base, ())
        return tile != base and any(sound in sounds for sound in pronunciations.get(tile, ()))

    return homophone
