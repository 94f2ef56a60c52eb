"""Dealing a puzzle: one category a level, with red herrings and exactly one solution."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import combinations, islice
from math import prod
from random import Random
from typing import TypeVar

from engines.connections.bank import FEWEST_PUNS, Bank, Category
from engines.connections.puzzle import GROUP_SIZE, Group, Puzzle
from engines.words.forms import english_forms

LINKS_SOUGHT = 2  # the fourth category is a free choice, so those with few puns get dealt too
MOST_HERRINGS = 4  # on a board; with more, four mistakes are too few to sort them out
MOST_SPARE_FITS = 2  # for one group: a player then has 15 ways to pick its four
FEWEST_PLAIN_TILES = 2  # in each group, that fit no other: somewhere to start from
MOST_OF_A_KIND = 2  # on a board
MOST_GIVEAWAYS = 1  # on a board
SHORTEST_ECHO, LONG_ECHO = 4, 5  # letters: a whole tile that ends another, or an end of both
TRIES = 200  # a full bank needs a few; the rest are for its last categories
TRIES_FOR_EACH_CHOICE = 10  # of four categories: after that, other tiles seldom help

Item = TypeVar("Item")
Hand = dict[Category, list[str]]  # the tiles dealt for each category
Solution = tuple[frozenset[str], ...]


def deal(
    bank: Bank,
    choices: Sequence[Sequence[Category]],
    rng: Random,
    allowed: Callable[[Sequence[Category]], bool] = lambda categories: True,
) -> Puzzle | None:
    """A puzzle of one category from each level's choices: with a red herring, if any try has one.

    None if no try gave a fair puzzle.
    """
    plain = None
    for hand in fair_hands(bank, choices, rng, allowed):
        if herrings(hand):
            return puzzle_of(hand)
        plain = hand
    return puzzle_of(plain) if plain else None


def fair_hands(
    bank: Bank,
    choices: Sequence[Sequence[Category]],
    rng: Random,
    allowed: Callable[[Sequence[Category]], bool],
) -> Iterator[Hand]:
    """One for each try that works. After the first, only those that may have a red herring."""
    found = False
    for _ in range(min(TRIES, TRIES_FOR_EACH_CHOICE * prod(map(len, choices)))):
        categories = _pick_categories(bank, choices, rng)
        if categories is None or not allowed(categories):
            continue
        if found and not any(_lures(category, categories) for category in categories):
            continue
        hand = _pick_tiles(bank, categories, rng)
        if hand and few_giveaways(bank, hand) and is_fair(bank, hand):
            found = True
            yield hand


def mixes_kinds(categories: Iterable[Category]) -> bool:
    return max(Counter(category.kind for category in categories).values()) <= MOST_OF_A_KIND


def few_giveaways(bank: Bank, hand: Hand) -> bool:
    return sum(bank.gives_away(*group) for group in hand.items()) <= MOST_GIVEAWAYS


def herrings(hand: Hand) -> list[str]:
    """The tiles that another of the categories lists. Computed fits are too loose to count."""
    return [tile for own, tiles in hand.items() for tile in tiles if tile in _lures(own, hand)]


def is_fair(bank: Bank, hand: Hand, more_fits: Hand | None = None) -> bool:
    tiles = [tile for group in hand.values() for tile in group]
    fitting = fitting_tiles(bank, tiles)
    for category, more in (more_fits or {}).items():
        fitting[category] = sorted({*fitting[category], *more})
    spare = [set(fitting[category]).difference(group) for category, group in hand.items()]
    doubtful = set[str]().union(*spare)
    return (
        len(doubtful) <= MOST_HERRINGS
        and all(len(extra) <= MOST_SPARE_FITS for extra in spare)
        and all(len(set(group) - doubtful) >= FEWEST_PLAIN_TILES for group in hand.values())
        # Two tiles torn between the same two groups mean an overlap of sense, not a pun.
        and all(len(extra.intersection(group)) <= 1 for extra in spare for group in hand.values())
        and len(list(islice(_solutions(fitting, tiles), 2))) == 1
    )


def repeats_a_word(hand: Hand) -> bool:
    """Whether a tile echoes one of its group, or is a form of a tile, a base or a name's word."""
    if any(echoes(*pair) for tiles in hand.values() for pair in combinations(tiles, 2)):
        return True
    forms = [_forms(tile, category) for category, tiles in hand.items() for tile in tiles]
    forms.append(_name_forms(hand))
    return sum(map(len, forms)) > len(set[str]().union(*forms))


def echoes(one: str, other: str) -> bool:
    """Whether two tiles look like one word twice: OOPS and WHOOPS, KEYSTONE and CORNERSTONE."""
    size = max(SHORTEST_ECHO, min(LONG_ECHO, len(one), len(other)))
    parts = english_forms().parts
    return (
        one[:size] == other[:size]
        or one[-size:] == other[-size:]
        or not parts(one).isdisjoint(parts(other))
    )


def _lures(own: Category, board: Iterable[Category]) -> set[str]:
    """A category's members that would be red herrings on this board."""
    others = (other for other in board if other is not own)
    return {word for other in others for word in other.listed.intersection(own.members)}


def _pick_categories(
    bank: Bank, choices: Sequence[Sequence[Category]], rng: Random
) -> list[Category] | None:
    picked: list[Category] = []
    links = 0
    for level in shuffled(choices, rng):
        sought = map(bank.linked_to, picked if links < LINKS_SOUGHT else ())
        linked = [new for partners in sought for new in level if new in partners]
        options = (new for pool in (linked, level) for new in shuffled(pool, rng))
        apart = (new for new in options if not any(bank.share_theme(new, old) for old in picked))
        if (category := next(apart, None)) is None:
            return None
        links += category in linked
        picked.append(category)
    return sorted(picked, key=lambda category: category.level)


def _pick_tiles(bank: Bank, categories: Sequence[Category], rng: Random) -> Hand | None:
    """Lures first, then some puns, and none that repeats a word."""
    taken = _name_forms(categories)
    hand: Hand = {}
    for category in shuffled(categories, rng):
        members = shuffled(category.members, rng)
        lures = _lures(category, categories)
        one_for_each = (
            next((word for word in members if word in other.listed), None)
            for other in categories
            if other is not category
        )
        wanted = list(filter(None, one_for_each))[: GROUP_SIZE - FEWEST_PLAIN_TILES]
        rest = [word for word in members if word not in lures]
        tiles = hand[category] = []
        for word in wanted + bank.puns(rest)[:FEWEST_PUNS] + rest:
            if len(tiles) == GROUP_SIZE:
                break
            forms = _forms(word, category)
            if taken.isdisjoint(forms) and not any(echoes(word, tile) for tile in tiles):
                tiles.append(word)
                taken |= forms
        if len(tiles) < GROUP_SIZE:
            return None
    return hand


def _forms(tile: str, category: Category) -> set[str]:
    return _stems([*tile.split(), category.bases.get(tile, tile)])


def _name_forms(categories: Iterable[Category]) -> set[str]:
    return _stems(word for category in categories for word in category.key_words)


def _stems(words: Iterable[str]) -> set[str]:
    return set[str]().union(*map(english_forms().stems, words))


def shuffled(items: Iterable[Item], rng: Random) -> list[Item]:
    """Of Random's methods, only `random` is promised to give the same in every Python."""
    return sorted(items, key=lambda _: rng.random())


def puzzle_of(hand: Hand) -> Puzzle:
    groups = (
        Group(category.name, category.level, tuple(sorted(tile.upper() for tile in tiles)))
        for category, tiles in hand.items()
    )
    return Puzzle(tuple(sorted(groups, key=lambda group: group.level)))


def fitting_tiles(bank: Bank, tiles: Sequence[str]) -> dict[Category, list[str]]:
    fitting: dict[Category, list[str]] = {}
    for tile in tiles:
        for category in bank.fitted_by(tile):
            fitting.setdefault(category, []).append(tile)
    return fitting


def solutions(bank: Bank, tiles: Sequence[str]) -> Iterator[Solution]:
    """Every way to sort a board. A group is any four tiles that fit one category, dealt or not."""
    return _solutions(fitting_tiles(bank, tiles), tiles)


def _solutions(fitting: Hand, tiles: Sequence[str]) -> Iterator[Solution]:
    groups = {frozenset(four) for fit in fitting.values() for four in combinations(fit, GROUP_SIZE)}
    options = Counter(tile for group in groups for tile in group)
    # Starting from the tiles with fewest options meets the dead ends soonest.
    return _partitions(sorted(tiles, key=options.__getitem__), groups)


def _partitions(tiles: Sequence[str], groups: Set[frozenset[str]]) -> Iterator[Solution]:
    if not tiles:
        yield ()
        return
    for group in groups:
        if tiles[0] in group:  # it must be in some group, so each partition is met once
            apart = {other for other in groups if other.isdisjoint(group)}
            for rest in _partitions([tile for tile in tiles if tile not in group], apart):
                yield (group, *rest)
