"""The tiles that fit a Connections category by their letters or sounds, not their meaning."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set

from engines.connections.bank import Category
from engines.connections.wordplay import FREE_KINDS, HOMOPHONE, Pronunciations

Keys = Callable[[str], Iterable[str]]
Step = tuple[Keys, Keys]  # a tile is made from a base if the tile's keys and the base's meet

FEWEST_EXPLAINED = 3  # members that a step must make, for it to be a category's own rule
MOST_EXCEPTIONS = 1  # members that may lack a property of their category
# What any word may happen to be. A category has those that its members have.
PATTERNS = {
    "the same backward": r"(.)(.?)(.?)(.?).?\4\3\2\1",
    "the same half twice": r"(..+) ?\1",
    "the same half with a new vowel": r"(.+)[aeiou](.+) ?\1[aeiou]\2",
    "halves that rhyme": r".{1,2}(...+) ?.{1,2}\1",
    "ends as it starts": r"(..).*\1",
    "two double letters": r".*(.)\1.*(.)\2.*",
    "an unlikely double letter": r".*([ahikuvwy])\1.*",
    "in alphabetical order": "".join(f"{letter}*" for letter in "abcdefghijklmnopqrstuvwxyz"),
    "all five vowels": "".join(f"(?=.*{vowel})" for vowel in "aeiou") + ".*",
    "no vowel": r"[^aeiou]+",
    "the top row of keys": r"[qwertyuiop]+",
    "the middle row of keys": r"[asdfghjkl]+",
    "the same in a mirror": r"[ahimotuvwxy]+",
    "on a calculator": r"[beghilosz]+",
    "musical notes": r"[a-g]+",
    "do, re, mi": r"(do|re|mi|fa|sol?|la|ti)+",
    "Roman numerals": r"[ivxlcdm]+",
    "alphabet neighbours": r".*(abc|def|ghi|hij|lmn|mno|nop|rst|stu|tuv).*",
    "a silent first letter": r"(kn|gn|wr|p[nst]|mn|ts|hour|hon[eo][rs]|heir).*",
    "a silent B": r".*(mb|mbs|mber|bt.*)",
    "a silent L": r".*(al[fkmv]|ol[km]|ould).*",
    "a silent T": r".*(st[le][en]|ften|tg|stm|[lfqu]et$|pot$).*",
    "CH": r".*ch.*",
    "-ING": r".*ing",
    "-LY": r".*ly",
    "-EST": r".*est",
    "-LET": r".*let",
    "DE-": r"de.+",
    "EX-": r"ex.+",
    "PRO-": r"pro.+",
    "RE-": r"re.+",
}


def _whole(word: str) -> list[str]:
    return [word]


def _backward(word: str) -> list[str]:
    return [word[::-1]]


def _sorted(word: str) -> list[str]:
    return ["".join(sorted(word))]


def _fronts(word: str) -> list[str]:
    return [word[:cut] for cut in range(1, len(word))]


def _backs(word: str) -> list[str]:
    return [word[cut:] for cut in range(1, len(word))]


def _middles(word: str) -> list[str]:
    return [middle for back in _backs(word) for middle in _fronts(back)]


def _less_one(word: str) -> list[str]:
    return [word[:place] + word[place + 1 :] for place in range(len(word))]


def _one_blanked(word: str) -> list[str]:
    return [f"{word[:place]}?{word[place + 1 :]}" for place in range(len(word))]


class Letters:
    def __init__(self, tiles: Set[str], pronunciations: Pronunciations) -> None:
        def sounds(word: str) -> list[str]:
            """Without stress, and with each phone marked off at both ends."""
            spoken = pronunciations.get(word, ())
            return ["".join(f"<{phone.rstrip('012')}>" for phone in each) for each in spoken]

        def of_sounds(keys: Keys) -> Keys:
            return lambda word: [key for sound in sounds(word) for key in keys(sound)]

        def sounds_of(keys: Keys) -> Keys:
            return lambda word: [sound for key in keys(word) if key[1:] for sound in sounds(key)]

        self._steps: dict[str, Step] = {
            "starts": (_fronts, _whole),
            "ends": (_backs, _whole),
            "hidden": (_middles, _whole),
            "anagram": (_sorted, _sorted),
            "reversed": (_whole, _backward),
            "added": (_less_one, _whole),
            "dropped": (_whole, _less_one),
            "changed": (_one_blanked, _one_blanked),
            HOMOPHONE: (sounds, sounds),
            "starts backward": (_fronts, _backward),
            "ends backward": (_backs, _backward),
            "starts with the sound": (of_sounds(_fronts), sounds),
            "ends with the sound": (of_sounds(_backs), sounds),
            "starts with a homophone": (sounds_of(_fronts), sounds),
            "ends with a homophone": (sounds_of(_backs), sounds),
            "the front of": (_whole, _fronts),
            "the back of": (_whole, _backs),
        }
        self._tiles: dict[Keys, defaultdict[str, list[str]]] = {}
        for keys in {of_tile for of_tile, _ in self._steps.values()}:
            index = self._tiles[keys] = defaultdict(list)
            for tile in tiles:
                for key in keys(tile):
                    index[key].append(tile)
        self._spelled = [set(filter(re.compile(p).fullmatch, tiles)) for p in PATTERNS.values()]

    def made_like(self, category: Category, subject: Set[str]) -> set[str]:
        """What its rule makes of the subject.

        A free kind's rule is the step that makes most of its members, and of those the narrowest.
        """

        def made(step: str) -> set[str]:
            return {tile for base in subject for tile in self._made(step, base)}

        if category.kind not in FREE_KINDS:
            return made(category.kind)
        explained = {
            step: sum(tile in self._made(step, base) for tile, base in category.bases.items())
            for step in self._steps
        }
        most = max(FEWEST_EXPLAINED, *explained.values())
        return min(
            (made(step) for step in explained if explained[step] == most), key=len, default=set()
        )

    def spelled_like(self, members: Sequence[str]) -> set[str]:
        fewest = len(members) - MOST_EXCEPTIONS
        shared = (tiles for tiles in self._spelled if len(tiles.intersection(members)) >= fewest)
        return set[str]().union(*shared)

    def _made(self, step: str, base: str) -> set[str]:
        of_tile, of_base = self._steps[step]
        index = self._tiles[of_tile]
        return {tile for key in of_base(base) for tile in index.get(key, ())} - {base}
