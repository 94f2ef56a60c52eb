"""The clue contest in words and tiles."""

from collections.abc import Sequence
from dataclasses import replace

from engines.codenames.contest.clues import is_crude
from engines.codenames.contest.results import Prizes, Winner
from engines.codenames.contest.rules import FOUND, OURS, SHORT, THEIR_WORD, THEIRS, Entry, Key
from engines.codenames.state import Ending, State, Turn
from engines.codenames.teams import Colour, spymaster_of
from engines.codenames.view import View, view
from engines.days import MOST_POINTS
from engines.words.spelling import capitals
from render.codenames.board import board_tiles, key_tiles
from render.codenames.text import EMOJI
from render.grid import Tile
from render.text import escape, listing, plural, shorten

SCORING = (
    f"+{FOUND} for each word found, −{-SHORT} for each short of your count, −{-THEIR_WORD} for a "
    f"red word. A wrong guess ends it, and the assassin scores 0. The most is {MOST_POINTS}."
)
ORDINALS = ("1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 10)))
WITHHELD = "*a clue kept off this post*"
LONGEST_NAME = 20
RECAP_LIMIT = 800  # with the AI's clue, it must fit the field of an embed
# How many tied clues are shown, and how many names for each: the first of these that fits.
BREVITY = ((2, 3), (1, 2), (1, 1))


def as_board(key: Key, guesses: tuple[int, ...] = ()) -> View:
    """As a spymaster of Codenames sees it, for all that draws such a board."""
    state = State(tuple(map(capitals, key.cards)), key.colours, OURS)
    if guesses:
        state = replace(state, turns=(Turn(OURS, None, guesses, Ending.PLAYED),), stopped=True)
    return view(state, spymaster_of(OURS))


def tiles(key: Key, guesses: tuple[int, ...]) -> tuple[Tile, ...]:
    if not guesses:
        return key_tiles(as_board(key))
    order = dict(zip(guesses, ORDINALS, strict=False))
    drawn = board_tiles(as_board(key, guesses), {}, letters=False)
    return tuple(tile._replace(tag=order.get(card, "")) for card, tile in enumerate(drawn))


def words_line(key: Key, colour: Colour) -> str:
    return f"{EMOJI[colour]} {capitals(', '.join(key.words_of(colour)))}"


def word(clue: str) -> str:
    return escape(capitals(clue))


def veiled(clue: str) -> str:
    """Somebody else's clue, in private. A crude one takes a tap to see."""
    return f"||{word(clue)}||" if is_crude(clue) else word(clue)


def label(clue: str) -> str:
    """The same in a menu, which has no spoilers."""
    return capitals(f"{clue[0]}{'•' * (len(clue) - 1)}" if is_crude(clue) else clue)


def guesses_line(key: Key, entry: Entry) -> str:
    cards = (f"{EMOJI[key.colours[c]]}\u00a0{capitals(key.cards[c])}" for c in entry.guesses)
    return " → ".join(cards)


def score_line(key: Key, entry: Entry) -> str:
    """The score, and the sum that made it."""
    found, mistake = key.found(entry), key.mistake(entry)
    total = f"**{key.score(entry)} of {MOST_POINTS} points**"
    if mistake is Colour.ASSASSIN:
        return f"{total}: it found the assassin."
    parts = [f"{found} found (+{FOUND * found})"]
    if short := entry.count - found:
        parts.append(f"{short} short (−{-SHORT * short})")
    if mistake is THEIRS:
        parts.append(f"a red word (−{-THEIR_WORD})")
    return f"{total}: {', '.join(parts)}."


def ai_line(key: Key, entry: Entry) -> str:
    score = plural(key.score(entry), "point")
    return f"🤖 **The AI's clue**, {score}\n{word(entry.word)} {entry.count} → {_cards(key, entry)}"


def winners(key: Key, prizes: Prizes, public: bool) -> str:
    best, favourites, votes = prizes.best, prizes.favourites, prizes.votes

    def line(winner: Winner, most_names: int) -> str:
        entry, names = winner.entry, [escape(shorten(n, LONGEST_NAME)) for n in winner.names]
        if more := names[most_names:]:
            names[most_names:] = [plural(len(more), "other")]
        clue = WITHHELD if public and is_crude(entry.word) else veiled(entry.word)
        return f"{listing(names)}: {clue} {entry.count} → {_cards(key, entry)}"

    def prize(heading: str, tied: Sequence[Winner], most: int, most_names: int) -> list[str]:
        more = [f"…and {plural(len(tied) - most, 'more clue')}"] if len(tied) > most else []
        return [heading, *(line(winner, most_names) for winner in tied[:most]), *more]

    points = plural(key.score(best[0].entry), "point") if best else ""
    parts = [(f"🏆 **Best score**, {points}" if best else "🏆 Nobody scored.", best)]
    if favourites is not None:
        each = f"{plural(votes, 'vote')}{' each' if len(favourites) > 1 else ''}"
        parts.append((f"❤️ **Favourite**, {each}" if votes else "❤️ Nobody voted.", favourites))
    texts = ("\n".join(line for p in parts for line in prize(*p, *most)) for most in BREVITY)
    return next(text for text in texts if len(text) <= RECAP_LIMIT)


def _cards(key: Key, entry: Entry) -> str:
    """Only a wrong one has its colour, which keeps the line short."""
    return ", ".join(
        key.cards[c] if key.colours[c] is OURS else f"{key.cards[c]}\u00a0{EMOJI[key.colours[c]]}"
        for c in entry.guesses
    )
