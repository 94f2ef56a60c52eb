import shutil
from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import ImageChops

from engines.codenames.ai.board import Board
from engines.codenames.options import Options
from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import SPYMASTERS, PictureAI
from engines.pictures.deck import GLYPHS, write_deck
from engines.pictures.decks import Decks, own_deck_name
from engines.pictures.glyphs import draw_mashup
from engines.pictures.keywords import stored_keywords
from engines.pictures.kit import PictureKit
from engines.shipped import DATA
from tools.building.pictures.mashups import read_idea, read_ideas

PICTURES, MASHUPS = Decks(DATA).get("openmoji"), Decks(DATA).get("mashups")


@pytest.fixture
def ai(home):
    return PictureAI(Lookup(Models(home, free_memory=lambda: 0)))


def parts_of(cards):
    return [part for card in cards for part in MASHUPS.card(card).parts]


def drawn(line):
    card = read_idea(line, PICTURES)
    return np.asarray(draw_mashup(card.parts, card.joins, 120))


def test_the_deck_is_its_ideas_spread_over_the_pictures():
    assert list(MASHUPS.cards) == read_ideas(PICTURES)
    assert len({card.name for card in MASHUPS.cards}) == len(MASHUPS.cards) >= 400
    assert {len(card.parts) for card in MASHUPS.cards} == {2, 3}
    uses = Counter(parts_of(MASHUPS.ids))
    assert len(uses) > 0.9 * len(PICTURES.cards) and max(uses.values()) == 3
    pairs = [pair for card in MASHUPS.cards for pair in combinations(sorted(card.parts), 2)]
    assert len(pairs) == len(set(pairs))


def test_every_part_has_its_captions_and_its_main_keyword():
    own, of_parts = stored_keywords(MASHUPS)[0], stored_keywords(PICTURES)[0]
    for card, keywords in zip(MASHUPS.cards, own, strict=True):
        for part in card.parts:
            assert set(PICTURES.card(part).captions) <= set(card.captions)
            main = of_parts[PICTURES.rows[part], 0]
            assert main in keywords, (card.name, lexicon.words()[main])


def test_every_card_fills_its_tile():
    for card in MASHUPS.cards:
        left, top, right, bottom = ImageChops.invert(MASHUPS.image(card.id, 85)).getbbox()
        assert max(right - left, bottom - top) >= 76, card.name


def test_a_vessel_hides_what_is_below_its_rim():
    def red(join):
        pixels = drawn(f"[tomato] in a [bathtub] | {join} | base").astype(int)
        return np.count_nonzero(pixels[..., 0] - pixels[..., 1] > 100)

    assert red("at 40 40 50") > 1.3 * red("in 40 40 50 sink 50") > 10 * red("in 40 40 50 sink 95")


def test_a_part_is_lowered_until_it_touches():
    inked = (drawn("[egg] on a [skateboard] | on 50 50 sink 1 | base") < 200).any(axis=(1, 2))
    rows = np.flatnonzero(inked)
    assert inked[rows[0] : rows[0] + len(rows) * 3 // 4].all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[whale] on a [lighthouse] | base | on 50 50", "no picture called 'lighthouse'"),
        ("[whale] on a [tower] | base | base", "one base"),
        ("[whale] on a [tower] | base | in 50 50", "not a join"),
        ("[whale] on a [tower] | base | on 50 50 flip tilt 5", "not a join"),
    ],
)
def test_a_faulty_idea_is_refused_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        read_idea(line, PICTURES)


@pytest.mark.parametrize("seed", range(5))
def test_no_part_is_on_a_board_twice_or_in_a_clue_for_it(ai, seed):
    rng = Random(seed)
    _, cards = PictureKit(Decks(DATA), ai).draw(Options(deck="mashups"), {}, rng, None)
    shown = parts_of(cards)
    assert len(shown) == len(set(shown))
    board = Board(tuple(cards[:9]), tuple(cards[9:17]), tuple(cards[17:24]), tuple(cards[24:]))
    clues = [ai.give_clue(MASHUPS, board, strategy).clue for strategy in SPYMASTERS]
    assert set(parts_of([*clues, *ai.hand(MASHUPS, board, 12, rng)])).isdisjoint(shown)
    sharing = {card.id for card in MASHUPS.cards if not set(shown).isdisjoint(card.parts)}
    assert sharing - set(cards) <= ai.near_copies(MASHUPS, cards)


@pytest.mark.parametrize("text", ["whale", "Whales", "🐳"])
def test_a_search_finds_every_card_with_that_part_first(ai, text):
    whales = {card.id for card in MASHUPS.cards if "1F433" in card.parts}
    assert set(ai.search(MASHUPS, text, len(whales))) == whales != set()


def test_an_owners_older_deck_keeps_the_name_until_it_is_removed(tmp_path):
    decks, theirs = Decks(tmp_path), PICTURES.cards[:30]
    assert decks.get("mashups").cards == MASHUPS.cards
    write_deck(decks.folder / "mashups", theirs, {}, GLYPHS, "")
    assert decks.names() == ["openmoji", "mashups (built in)", "mashups"]
    assert decks.get("mashups").cards == theirs and own_deck_name("Mashups", tmp_path) == "mashups"
    usual = decks.usual()
    assert decks.get(usual).cards == MASHUPS.cards
    shutil.rmtree(decks.folder / "mashups")
    assert decks.get(usual).cards == decks.get("mashups").cards == MASHUPS.cards
    with pytest.raises(Refusal, match="built-in"):
        own_deck_name("mashups", tmp_path)
