import json

import numpy as np
import pytest

from engines.game import Refusal
from engines.pictures.deck import NO_PICTURES, Card, DeckGone, write_deck
from engines.pictures.decks import MOST_OPEN, Decks


def write(home, name="pets", caption="A dog", score=1):
    cards, tables = [Card("1", "Dog", (caption,))], {"scores": np.full((1, 1), score)}
    return write_deck(home / "decks" / name, cards, tables, NO_PICTURES, "")


def test_the_edition_follows_the_content_and_nothing_else(home):
    assert write(home, "a") == write(home, "b")
    assert len({write(home), write(home, caption="A cat"), write(home, score=2)}) == 3


def test_a_deck_is_named_without_its_accents_unless_they_tell_two_apart(home):
    for name in ("español", "côte", "coté"):
        write(home, name)
    meant = Decks(home).meant
    assert [meant(typed) for typed in ("ＥＳＰＡＮＯＬ", "CÔTE", "coté")] == [
        "español",
        "côte",
        "coté",
    ]
    with pytest.raises(Refusal, match="could be coté or côte"):
        meant("cote")


def test_an_unchanged_deck_is_read_once_and_only_a_few_are_kept(home):
    decks = Decks(home)
    for number in range(MOST_OPEN + 1):
        write(home, f"d{number}")
    first = decks.get("d0")
    assert decks.get("d0") is first
    for number in range(MOST_OPEN):
        decks.get(f"d{number + 1}")
    assert decks.get("d0") is not first


@pytest.mark.parametrize("file", ["deck.json", "scores.npy"])
@pytest.mark.parametrize("content", [None, b"", b"[]", b'{"cards": 1}', b"\xff\x00", slice(-5)])
def test_a_deck_that_is_damaged_while_open_is_gone(home, file, content):
    decks, path = Decks(home), home / "decks" / "pets" / file
    write(home)
    decks.get("pets")
    if content is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[content] if isinstance(content, slice) else content)
    with pytest.raises(DeckGone, match="pets"):
        decks.get("pets")


def test_a_newer_release_s_deck_says_so(home):
    (folder := home / "decks" / "pets").mkdir(parents=True)
    (folder / "deck.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(DeckGone, match="newer release"):
        Decks(home).get("pets")


@pytest.mark.parametrize("name", ["../decks/pets", "", "\0", "x" * 5000])
def test_a_name_is_never_a_path(home, name):
    write(home)
    with pytest.raises(DeckGone):
        Decks(home).get(name)


def test_a_card_that_the_deck_lacks_is_gone(home):
    write(home)
    with pytest.raises(DeckGone, match="no longer has"):
        Decks(home).get("pets").card("2")
