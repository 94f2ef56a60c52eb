"""A server's emoji, hidden from the readers that would take its colons and digits for layout."""

from collections.abc import Iterator
from contextlib import contextmanager

from engines.game import Refusal
from engines.words.server_emoji import SERVER_EMOJI

PRIVATE_USE = range(0xF0000, 0x110000)


class StandIns:
    """`text` has one spare character for each, so it reads as if they were Unicode's emoji."""

    def __init__(self, text: str) -> None:
        found = dict.fromkeys(emoji[0] for emoji in SERVER_EMOJI.finditer(text))
        taken = set(text) if found else set()
        spare = (char for char in map(chr, PRIVATE_USE) if char not in taken)
        stand_ins = dict(zip(found, spare, strict=False))
        self._emoji = str.maketrans({char: emoji for emoji, char in stand_ins.items()})
        self.text = SERVER_EMOJI.sub(lambda emoji: stand_ins.get(emoji[0], emoji[0]), text)

    def restored(self, text: str) -> str:
        return text.translate(self._emoji) if self._emoji else text

    @contextmanager
    def restoring_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.args = (self.restored(str(refusal)),)
            raise
