from dataclasses import replace

import numpy as np
import pytest

from engines.codenames.ai.board import Board
from engines.meaning import lexicon
from engines.meaning.listener import SCORE_STEP
from engines.meaning.lookup import Lookup
from engines.pictures.ai import PictureAI
from engines.pictures.deck import NO_PICTURES, Card, read_deck, write_deck
from engines.pictures.tables import link_table

LINKS = {
    ("bus at a sign", "sign"): 6,
    ("bus at a sign", "another sign"): 5.5,
    ("bus at a sign", "bus"): 5.2,
    ("sign", "another sign"): 6.5,
    ("skier", "sign"): 0,
}
IDS = sorted({card for pair in LINKS for card in pair})


@pytest.fixture
def deck(tmp_path):
    links = np.zeros((len(IDS), len(IDS)), np.int8)
    for (one, other), link in LINKS.items():
        links[IDS.index(one), IDS.index(other)] = link / SCORE_STEP
    tables = {"links": links + links.T, "scores": np.zeros(links.shape, np.uint8)}
    write_deck(tmp_path, [Card(card, card, (card,)) for card in IDS], tables, NO_PICTURES, "")
    return read_deck("street", tmp_path)


def test_a_card_that_a_clue_failed_to_find_gets_another_kind_of_clue(deck, models):
    ai, board = PictureAI(Lookup(models)), Board(("bus at a sign",), assassin=("skier",))
    assert ai.give_clue(deck, board).clue == "sign"
    assert ai.give_clue(deck, replace(board, used=("sign", "not in the deck"))).clue == "bus"
    assert ai.give_clue(deck, board, spent=["sign"]).clue == "another sign"


def test_a_word_that_captions_agree_on_links_photos_more_than_one_writers_whim():
    zebra, fence, *others = (lexicon.rows()[word] for word in ("zebra", "fence", "bus", "cake"))
    # The first three say their words equally often, and the two words are equally rare.
    photos = [{zebra: 0.2, fence: 0.2}, {zebra: 0.2}, {fence: 0.2}, {zebra: 1.0}, {fence: 0.2}]
    photos += [{word: 1.0} for word in others]
    links = link_table([np.eye(len(photos), dtype=np.float32)], photos, scenes=True)
    assert links[0, 1] > links[0, 2] > links[0, -1]
