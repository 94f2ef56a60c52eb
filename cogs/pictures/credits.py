"""Whom a picture and its deck are by. All of it is text, but for a link to a photo on Flickr."""

import re

from engines.pictures.deck import Deck
from render.text import clip, escape

LONGEST_CREDIT = 300  # escaping may double it, and two must fit a message
# COCO gives the address of the bare image. The photo's page names its owner.
FLICKR_IMAGE = re.compile(
    r"https?://farm\d+\.static\.?flickr\.com/\d+/(\d{1,20})_\w+\.\w+", re.ASCII
)


def picture_credit(deck: Deck, card_id: str) -> str:
    credit = deck.card(card_id).credit
    if image := FLICKR_IMAGE.match(credit):
        page = f"https://www.flickr.com/photo.gne?id={image[1]}"
        return f"-# [Photo on Flickr](<{page}>){_as_text(credit[image.end() :])}"
    return f"-# {_as_text(credit)}" if credit else ""


def deck_credit(deck: Deck) -> str:
    return f"-# Deck: {_as_text(deck.credit)}" if deck.credit else ""


def _as_text(credit: str) -> str:
    return escape(clip(credit, LONGEST_CREDIT))
