"""Picture cards, for the rules of Codenames. A card or a picture clue is its id in the deck."""

import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engines.codenames.ai.board import Board, Suggestion
from engines.codenames.clue_rule import check_clue
from engines.codenames.kit import Pack, in_dealing_order, seen_of, with_seen
from engines.codenames.options import Options
from engines.codenames.state import Source, State
from engines.codenames.view import View
from engines.game import IllegalMove, Json, Refusal
from engines.meaning.hearing import Reading, hear
from engines.pictures.ai import DEFAULT_DECAY, PictureAI
from engines.pictures.deck import GLYPHS, NO_PICTURES, Deck, DeckGone
from engines.pictures.decks import Decks
from engines.vectors import Floats


@dataclass(frozen=True)
class PictureSeatAI:
    ai: PictureAI
    deck: Deck
    options: Options
    spent: tuple[str, ...]  # the pictures that can no longer be a clue
    rng: Random

    def give_clue(self, board: Board) -> Suggestion:
        if not self.options.picture_clues:
            return self.ai.give_word_clue(self.deck, board, self.rng)
        decay = DEFAULT_DECAY if self.options.decay is None else self.options.decay
        return self.ai.give_clue(self.deck, board, self.options.spymaster, decay, self.spent)

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        if self.options.picture_clues:
            return self.ai.picture_scores(self.deck, cards, clue)
        return self.ai.word_scores(self.deck, cards, clue)

    def hear(self, clue: str) -> Reading:
        return Reading(clue) if self.options.picture_clues else hear(clue)


@dataclass(frozen=True)
class PictureKit:
    decks: Decks
    ai: PictureAI

    def names(self) -> list[str]:
        """The decks that can be played."""
        names = []
        for name in self.decks.names():
            with contextlib.suppress(Refusal):
                names.append(self.playable(name).name)
        return names

    def playable(self, name: str) -> Deck:
        deck = self.decks.get(self.decks.meant(name))
        if deck.pictures == NO_PICTURES:
            raise Refusal(f"The deck {deck.name} has captions but no pictures to play with.")
        return deck

    def draw(
        self, options: Options, memory: Json, rng: Random, pack: Pack | None
    ) -> tuple[Source, Sequence[str]]:
        deck = self.playable(options.deck)
        if len(deck.cards) < options.size:
            raise Refusal(f"The deck {deck.name} has too few pictures for this board.")
        order = in_dealing_order(deck.ids, seen_of(memory, deck.name), rng)
        cards = self._without_near_copies(deck, order, options.size)
        rng.shuffle(cards)
        fingerprint = _fingerprint(deck, cards)
        return Source(deck.name, False, "en", True, options.picture_clues, fingerprint), cards

    def remember(self, state: State, memory: Json) -> Json:
        return with_seen(memory, state.source.deck, state.cards)

    def deck_of(self, game: State | View) -> Deck:
        """A game plays on through a rebuild that leaves its own pictures as they were."""
        name = game.source.deck
        try:
            deck = self.decks.get(name)
        except DeckGone as error:
            raise DeckGone(f"This game's deck, {name}, was removed or is damaged.") from error
        clues = [turn.clue.word for turn in game.turns if turn.clue and game.source.picture_clues]
        whole = all(card in deck.rows for card in (*game.cards, *clues))
        if not whole or _fingerprint(deck, game.cards) != game.source.fingerprint:
            raise DeckGone(f"This game's deck, {name}, was rebuilt with other pictures.")
        return deck

    def check_intact(self, state: State) -> None:
        self.deck_of(state)

    def check_clue(self, state: State, clue: str) -> str:
        if not state.source.picture_clues:
            return check_clue(clue, (), state.rules.relaxed)  # it may name what a picture shows
        deck = self.deck_of(state)
        if clue not in deck.rows:
            raise IllegalMove("A clue in this game is a picture from the deck.")
        if clue in state.cards:
            raise IllegalMove("That picture is on the board.")
        if clue in self.ai.near_copies(deck, state.cards):
            raise IllegalMove("That picture is too like one on the board.")
        if any(turn.clue and turn.clue.word == clue for turn in state.turns):
            raise IllegalMove("That picture has already been a clue.")
        return clue

    def spent(self, view: View) -> tuple[str, ...]:
        """The pictures that `check_clue` would refuse."""
        copies = self.ai.near_copies(self.deck_of(view), view.cards)
        return (*view.cards, *view.clues_given, *sorted(copies))

    def seat_ai(self, view: View, options: Options, rng: Random) -> PictureSeatAI:
        return PictureSeatAI(self.ai, self.deck_of(view), options, self.spent(view), rng)

    def _without_near_copies(self, deck: Deck, order: Sequence[str], size: int) -> list[str]:
        """The first cards in an order, passing over near copies if the deck has enough others."""
        cards: list[str] = []
        copies: set[str] = set()
        for card in order:
            if card not in copies:
                cards.append(card)
                copies |= self.ai.near_copies(deck, [card])
            if len(cards) == size:
                return cards
        return list(order[:size])


def _fingerprint(deck: Deck, cards: Sequence[str]) -> str:
    """A file's name may pass to another photo, but a glyph's code never does."""
    captions = [] if deck.pictures == GLYPHS else [deck.card(card).captions for card in cards]
    return hashlib.sha256(repr((deck.pictures, captions)).encode()).hexdigest()[:16]
