"""What every mode says of clues and guesses. Cards and clues come spelled as they are shown."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from engines.codenames.duet.view import DuetView
from engines.codenames.moves import Clue
from engines.codenames.state import Ending, Turn
from engines.codenames.teams import SOLO_TEAM, TEAMS, Colour, rival
from engines.codenames.view import View
from engines.words.server_emoji import with_names
from render.text import clip, escape, isolated, plural, shorten

EMOJI = {
    Colour.RED: "🔴",
    Colour.BLUE: "🔷",
    Colour.NEUTRAL: "⬜",
    Colour.ASSASSIN: "💀",
    Colour.AGENT: "✅",
}
NAMES = {colour: colour.title() for colour in Colour} | {Colour.NEUTRAL: "Bystander"}
# The least chance for each of the things that an AI guesser says.
SURENESS = ((0.8, "sure"), (0.5, "fairly sure"), (0.25, "unsure"), (0.0, "a long shot"))
EARLIER_CLUES = 11  # the most that a side can give in Duet
LONG_GAME = 40  # turns; past this, those without a guess would crowd out the others
ENDINGS = {
    Ending.PASSED: "passed",
    Ending.WITHDRAWN: "withdrawn",
    Ending.TIMED_OUT: "out of time",
    Ending.ASKED_AGAIN: "the AI cannot use this clue and asks for another",
}


def respelled(view: View, cards: Iterable[str], clue: Callable[[str], str]) -> View:
    """The view with its cards and clues as players are to read them."""

    def spell(turn: Turn) -> Turn:
        if turn.clue and turn.clue.word:
            return replace(turn, clue=replace(turn.clue, word=clue(turn.clue.word)))
        return turn

    turns = tuple(map(spell, view.turns))
    return replace(view, cards=tuple(cards), turns=turns, open_turn=view.open_turn and turns[-1])


def fitting(view: View, write: Callable[[View], str], limit: int) -> str:
    """What `write` says of a view. Long names are cut, rather than the last cards left out."""
    written = write(view)
    for longest in (40, 20, 10):
        if len(written) > limit:
            cut = partial(_cut, longest)
            written = write(respelled(view, map(cut, view.cards), cut))
    return clip(written, limit)


def _cut(longest: int, name: str) -> str:
    return shorten(with_names(name), longest)


def noun(view: View) -> str:
    return "pictures" if view.source.pictures else "words"


def team_label(team: Colour) -> str:
    return f"{EMOJI[team]} {NAMES[team]}"


def clue_text(clue: Clue, safe: Callable[[str], str] = escape) -> str:
    word = safe(clue.word) if clue.word else "(said aloud)"
    return f"{word} {'unlimited' if clue.count is None else clue.count}"


def plain_clue(clue: Clue) -> str:
    """For where nothing is markdown."""
    return with_names(clue_text(clue, isolated))


def words(view: View, cards: Iterable[int]) -> str:
    return ", ".join(escape(view.cards[card]) for card in cards)


def recap(view: View) -> str:
    """What this turn has done so far, or else all that happened since a person last guessed.

    An AI's turn is over before the table is drawn, and must not hide the guess that led to it.
    """
    if view.open_turn and view.open_turn.guesses:
        return f"This turn: {', '.join(_events(view, view.open_turn))}"
    done = [turn for turn in view.turns if turn is not view.open_turn and not _stands_aside(turn)]
    if not done:
        return ""
    by_ai = done[-1].remarks or (view.rules.solo and done[-1].team is not SOLO_TEAM)
    lines = (turn_line(view, turn, remarks=False) for turn in done[-2 if by_ai else -1 :])
    return "Last turn: " + "\nThen: ".join(lines)


def earlier_clues(view: View, spell: Callable[[Clue], str] = clue_text) -> list[str]:
    """Those that the guessers may still be working on: their own team's, or in Duet all."""
    lines = []
    for team in TEAMS if isinstance(view, DuetView) else [view.team]:
        clues = [t.clue for t in view.turns if t.team is team and t.clue and t.ending]
        if clues:
            latest = ", ".join(map(spell, clues[-EARLIER_CLUES:]))
            lines.append(f"{NAMES[team]}'s earlier clues: {latest}")
    return lines


def history(view: View) -> list[str]:
    """A line a turn. Once the game is over, each AI clue is followed by what it meant."""
    lines, is_long = [], len(view.turns) > LONG_GAME
    for index, turn in enumerate(view.turns):
        if _stands_aside(turn) or (is_long and view.over and not turn.guesses):
            continue
        if turn is view.open_turn:  # its guesses are in the recap, so that each edits one message
            turn = replace(turn, guesses=())
        line = f"{EMOJI[_actor(view, turn)]} {turn_line(view, turn)}"
        if index in view.hints:
            line += " 💡\u00a0hint"
        if view.over and turn.clue and turn.clue.targets:
            line += f"\n↳ meant {words(view, turn.clue.targets)}"
        lines.append(line)
    return lines


def turn_line(view: View, turn: Turn, remarks: bool = True) -> str:
    who = f"**{clue_text(turn.clue)}**" if turn.clue else NAMES[_actor(view, turn)]
    if turn.remarks and (reading := turn.remarks[0].read_as):
        who += f" *(read as {escape(reading.upper())})*"
    if view.rules.solo and turn.team is not SOLO_TEAM:
        who = "Computer"
    events = _events(view, turn if remarks else replace(turn, remarks=()))
    return f"{who} → {', '.join(events)}" if events else who


def _events(view: View, turn: Turn) -> list[str]:
    events = [
        f"{words(view, [card])}\u00a0{EMOJI[view.result(turn, card)]}{remark(view, turn, card)}"
        for card in turn.guesses
    ]
    events += [ENDINGS[turn.ending]] if turn.ending in ENDINGS else []
    return [*events, "peeked"] if turn.peeked else events


def remark(view: View, turn: Turn, card: int) -> str:
    """How sure the AI was of a guess, and the earlier clue that it had in mind."""
    for guess in turn.remarks:
        if guess.card == card and guess.sureness is not None:
            said = next(word for least, word in SURENESS if guess.sureness >= least)
            if guess.recalled is not None and (clue := view.turns[guess.recalled].clue):
                said += f", for {escape(clue.word or '')}"
            return f" *({said})*"
    return ""


def hint_notice(view: View) -> str:
    """Announces the hints taken for the clue that is awaited."""
    taken = 0 if view.over else view.hints.count(len(view.turns))
    giver = "" if isinstance(view, DuetView) else "'s spymaster"
    return f"💡 {NAMES[view.team]}{giver} took {plural(taken, 'hint')}." if taken else ""


def _actor(view: View, turn: Turn) -> Colour:
    """Whose line it is: the clue giver's or, in sudden death, the guesser's."""
    last_chance = isinstance(view, DuetView) and any(turn is last for last in view.last_chances)
    return rival(turn.team) if last_chance else turn.team


def _stands_aside(turn: Turn) -> bool:
    return turn.ending is Ending.PASSED and not turn.clue
