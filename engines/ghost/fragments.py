"""Every fragment of a dictionary's words, in layers by length, and the game solved over them.

A fragment is numbered within its layer, and has one or two *parents* in the layer before: itself
less its last letter and, in SuperGhost, less its first. Whole layers are worked on at once.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.ghost.dictionary import NEWLINE, Dictionary

Ints = NDArray[np.int32]

LETTERS = len(ascii_lowercase)
NEVER = np.iinfo(np.int32).max  # as a rank: no such word. As a need: nobody can make me lose.
REMEMBERED_SOLUTIONS = 6  # up to 5 MB each


@dataclass(frozen=True)
class Layer:
    keys: Ints  # sorted: the parent that lacks its last letter, times 26, plus that letter
    tails: Ints | None  # the parent that lacks its first letter
    commonest: Ints  # the rank of the commonest word that has this fragment
    cleanest: Ints  # the same among words that are not crude
    rank: Ints  # its own rank as a word


class Seating(NamedTuple):
    """Whose letter each one is: mine are those that make a fragment `mine` long, modulo players."""

    players: int
    mine: int

    @classmethod
    def to_play(cls, fragment: str, players: int) -> "Seating":
        return cls(players, (len(fragment) + 1) % players)


class Fragments:
    def __init__(self, dictionary: Dictionary, both_ends: bool, min_length: int) -> None:
        self.dictionary, self.both_ends, self.min_length = dictionary, both_ends, min_length
        self.layers = self._build()  # the fragments of one letter come first
        self.needs = lru_cache(REMEMBERED_SOLUTIONS)(self._needs)
        self.signed_weights = lru_cache(REMEMBERED_SOLUTIONS)(self._signed_weights)

    def extensions(self, fragment: str) -> list[str]:
        """Everything that one more letter makes, possible or not."""
        after = [fragment + letter for letter in ascii_lowercase]
        before = [letter + fragment for letter in ascii_lowercase] if self.both_ends else []
        return list(dict.fromkeys(after + before))

    def find(self, fragments: Sequence[str]) -> Ints:
        """The numbers of fragments of one length; -1 for one that is in no word."""
        length = len(fragments[0])
        if length > len(self.layers):
            return np.full(len(fragments), -1, np.int32)
        letters = np.frombuffer("".join(fragments).encode(), np.uint8).reshape(-1, length) - 97
        numbers = np.zeros(len(fragments), np.int32)
        for layer, letter in zip(self.layers, letters.T, strict=False):
            keys = numbers * LETTERS + letter
            places = np.minimum(layer.keys.searchsorted(keys), len(layer.keys) - 1)
            numbers = np.where(layer.keys[places] == keys, places, -1).astype(np.int32)
        return numbers

    def _walk(self) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
        """For each length: the keys, and each occurrence's fragment, word and place in the text."""
        words, text = self.dictionary, np.frombuffer(self.dictionary.text, np.uint8)
        ranks = np.flatnonzero(words.lengths >= self.min_length).astype(np.int32)
        places = words.starts[ranks]
        if self.both_ends:
            owner = np.repeat(np.arange(len(words), dtype=np.int32), words.lengths + 1)
            places = np.flatnonzero(words.lengths[owner] >= self.min_length).astype(np.int32) + 1
            ranks = owner[places - 1]
        numbers, count, length = np.zeros(len(places), np.int32), 1, 0
        while (fits := text[places + length] != NEWLINE).any():
            places, ranks = places[fits], ranks[fits]
            wanted = numbers[fits] * LETTERS + (text[places + length] - 97)
            present = np.zeros(count * LETTERS, bool)
            present[wanted] = True
            numbers = (present.cumsum(dtype=np.int32) - 1)[wanted]
            keys = np.flatnonzero(present).astype(np.int32)
            yield keys, numbers, ranks, places
            count, length = len(keys), length + 1

    def _build(self) -> list[Layer]:
        layers = []
        crude = np.fromiter(map(self.dictionary.crude.__contains__, self.dictionary), bool)
        number_at = np.zeros(len(self.dictionary.text) + 1 if self.both_ends else 0, np.int32)
        for length, (keys, numbers, ranks, places) in enumerate(self._walk(), 1):
            commonest, cleanest, rank = np.full((3, len(keys)), NEVER, np.int32)
            np.minimum.at(commonest, numbers, ranks)
            np.minimum.at(cleanest, numbers, np.where(crude[ranks], NEVER, ranks))
            whole = self.dictionary.lengths[ranks] == length
            rank[numbers[whole]] = ranks[whole]
            tails = None
            if self.both_ends:
                tails = np.zeros(len(keys), np.int32)
                tails[numbers] = number_at[places + 1]
                number_at[places] = numbers
            layers.append(Layer(keys, tails, commonest, cleanest, rank))
        return layers

    def knowing(self, words: Collection[str]) -> list[Layer]:
        """The layers, were these words the commonest of all. Each must be one that counts."""
        layers = list(self.layers)
        starts = range(len(layers) if self.both_ends else 1)
        rests = [(word[at:], at == 0) for word in words for at in starts if word[at:]]
        numbers = np.zeros(len(rests), np.int32)
        for length, layer in enumerate(self.layers, 1):
            numbers = numbers[[len(rest) >= length for rest, _ in rests]]
            if not (rests := [one for one in rests if len(one[0]) >= length]):
                break
            letters = np.array([ord(rest[length - 1]) - 97 for rest, _ in rests], np.int32)
            numbers = layer.keys.searchsorted(numbers * LETTERS + letters).astype(np.int32)
            commonest, rank = layer.commonest.copy(), layer.rank.copy()
            commonest[numbers] = 0
            rank[numbers[[whole and len(rest) == length for rest, whole in rests]]] = 0
            layers[length - 1] = replace(layer, commonest=commonest, rank=rank)
        return layers

    def _needs(self, known: int, seating: Seating) -> list[Ints]:
        return solve(self.layers, known, seating)

    def _signed_weights(self, seating: Seating) -> list[NDArray[np.float32]]:
        """For each fragment, its words' weights: minus where the word would end on my letter.

        In the classic game a word is never reached if it starts with a shorter one, so the whole
        group takes the sign of that one.
        """
        ends_at = self.dictionary.lengths.copy()
        if not self.both_ends:
            for length, (_, numbers, ranks, _) in enumerate(self._walk(), 1):
                stopped = ranks[self.layers[length - 1].rank[numbers] != NEVER]
                ends_at[stopped] = np.minimum(ends_at[stopped], length)
        signed = (
            np.where(ends_at % seating.players == seating.mine, -1, 1) * self.dictionary.weights
        )
        return [
            np.bincount(numbers, signed[ranks], len(keys)).astype(np.float32)
            for keys, numbers, ranks, _ in self._walk()
        ]


def solve(layers: Sequence[Layer], known: int, seating: Seating) -> list[Ints]:
    """Minimax over the first `known` words, with everybody playing against me.

    For each fragment: how many words the others need to know to make me lose from it. That is
    NEVER where I am safe, and otherwise tells the most obscure way to be lost.
    """
    needs: list[Ints] = []
    for length in range(len(layers), 0, -1):
        layer = layers[length - 1]
        my_turn_next = (length + 1) % seating.players == seating.mine
        need = np.full(len(layer.keys), 0 if my_turn_next else NEVER, np.int32)
        if needs:
            children = layers[length]
            possible = np.flatnonzero(children.commonest < known)
            options, choose = needs[-1][possible], np.maximum if my_turn_next else np.minimum
            if not my_turn_next:
                options = np.maximum(options, children.commonest[possible] + 1)
            choose.at(need, children.keys[possible] // LETTERS, options)
            if children.tails is not None:
                choose.at(need, children.tails[possible], options)
        need[layer.rank < known] = 0 if length % seating.players == seating.mine else NEVER
        needs.append(need)
    return needs[::-1]
