"""A server's own emoji, which Discord writes as `<:name:id>`, or `<a:name:id>` if it moves."""

import re
from collections.abc import Callable, Iterable

SERVER_EMOJI = re.compile(r"<(?P<moves>[aA]?):(?P<name>\w{1,32}):(?P<id>\d{15,20})>", re.ASCII)
TYPED_EMOJI = re.compile(rf"{SERVER_EMOJI.pattern}|:(?P<typed>\w+):", re.ASCII)
NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")  # party_parrot, PartyParrot2
# In a limit on length. One is a single picture, but takes up to 58 characters of a message.
COUNTS_AS = 15


def with_names(text: str) -> str:
    """With `:name:` for each, for where only plain text can be shown."""
    return SERVER_EMOJI.sub(r":\g<name>:", text)


def without_server_emoji(text: str) -> str:
    return " ".join(SERVER_EMOJI.sub(" ", text).split())


def names_in_words(text: str) -> str:
    """The text's emoji alone, as in `party parrot`."""
    names = (emoji["name"] for emoji in SERVER_EMOJI.finditer(text))
    return " ".join(part for name in names for part in NAME_PARTS.findall(name)).lower()


def around_emoji(change: Callable[[str], str], text: str) -> str:
    """The text changed, such as to capitals, with its emoji left as they are."""
    parts, start = [], 0
    for emoji in SERVER_EMOJI.finditer(text):
        parts += [change(text[start : emoji.start()]), emoji[0]]
        start = emoji.end()
    return "".join(parts) + change(text[start:])


def counted_length(text: str) -> int:
    return len(SERVER_EMOJI.sub("_" * COUNTS_AS, text))


def first_characters(text: str, most: int) -> str:
    """The longest start of the text that has a `counted_length` within `most`."""
    end = most
    for emoji in SERVER_EMOJI.finditer(text):
        if emoji.start() + COUNTS_AS > end:
            return text[: min(end, emoji.start())]
        end += len(emoji[0]) - COUNTS_AS
    return text[:end]


def as_written_in(cards: Iterable[str], typed: str) -> str:
    """What was typed, with each emoji or `:name:` as the cards have it. It may be renamed since."""
    known = [emoji for card in cards for emoji in SERVER_EMOJI.finditer(card)]

    def written(found: re.Match[str]) -> str:
        name = found["typed"] or found["name"]
        by_id = [emoji[0] for emoji in known if emoji["id"] == found["id"]]
        by_name = {emoji[0] for emoji in known if emoji["name"].lower() == name.lower()}
        return by_id[0] if by_id else by_name.pop() if len(by_name) == 1 else found[0]

    return TYPED_EMOJI.sub(written, typed)


# What else a card with an emoji may be called in a typed guess, the fullest first.
OTHER_NAMES: tuple[Callable[[str], str], ...] = (
    with_names,
    lambda card: SERVER_EMOJI.sub(r"\g<name>", card),
    lambda card: SERVER_EMOJI.sub(lambda emoji: names_in_words(emoji[0]), card),
    without_server_emoji,
    lambda card: " ".join(emoji[0] for emoji in SERVER_EMOJI.finditer(card)),
    lambda card: " ".join(with_names(emoji[0]) for emoji in SERVER_EMOJI.finditer(card)),
    lambda card: " ".join(emoji["name"] for emoji in SERVER_EMOJI.finditer(card)),
    names_in_words,
)
