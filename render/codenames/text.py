"""What Codenames says: the clue, the score, the history and the key."""

from collections.abc import Iterable

from engines.codenames.state import SOLO_TEAM, TEAMS, Clue, Colour, Ending, Turn, rival
from engines.codenames.view import View
from render.text import escape, plural

EMOJI = {Colour.RED: "🔴", Colour.BLUE: "🔷", Colour.NEUTRAL: "⬜", Colour.ASSASSIN: "💀"}
NAMES = {
    Colour.RED: "Red",
    Colour.BLUE: "Blue",
    Colour.NEUTRAL: "Bystander",
    Colour.ASSASSIN: "Assassin",
}
# The least chance for each of the things that an AI guesser says.
SURENESS = ((0.8, "sure"), (0.5, "fairly sure"), (0.25, "unsure"), (0.0, "a long shot"))
ENDINGS = {
    Ending.PASSED: "passed",
    Ending.WITHDRAWN: "withdrawn",
    Ending.TIMED_OUT: "out of time",
    Ending.ASKED_AGAIN: "the AI cannot use this clue and asks for another",
}


def team_label(team: Colour) -> str:
    return f"{EMOJI[team]} {NAMES[team]}"


def clue_text(clue: Clue) -> str:
    word = escape(clue.word.upper()) if clue.word else "(said aloud)"
    return f"{word} {'unlimited' if clue.count is None else clue.count}"


def words(view: View, cards: Iterable[int]) -> str:
    return ", ".join(escape(view.cards[card].upper()) for card in cards)


def headline(view: View) -> str:
    if view.winner:
        if view.rules.solo:
            return "🎉 You win!" if view.winner is SOLO_TEAM else "The computer wins"
        return f"{team_label(view.winner)} wins!"
    if view.over:
        return "Game ended"
    if view.open_turn and view.open_turn.clue:
        return f"{EMOJI[view.team]} Clue: {clue_text(view.open_turn.clue)}"
    if view.rules.solo and view.team is not SOLO_TEAM:
        return f"{EMOJI[view.team]} The computer's turn"
    return f"{team_label(view.team)} is waiting for a clue"


def situation(view: View) -> str:
    """Guesses left, or how the game was won."""
    if view.winner:
        if any(view.colours[card] is Colour.ASSASSIN for card in view.revealed):
            return f"{team_label(rival(view.winner))} found the 💀 assassin."
        return f"All of {NAMES[view.winner]}'s words are found."
    if view.open_turn is None:
        return ""
    left = view.open_turn.guesses_left
    guesses = "any number of guesses" if left is None else plural(left, "guess", "guesses")
    return f"{NAMES[view.team]} to guess: **{guesses} left**"


def score(view: View) -> str:
    def side(team: Colour) -> str:
        name = ("You" if team is SOLO_TEAM else "Computer") if view.rules.solo else NAMES[team]
        return f"{EMOJI[team]} {name} **{view.left[team]}**"

    teams = reversed(TEAMS) if view.rules.solo else TEAMS
    return " · ".join(map(side, teams)) + " to find"


def recap(view: View) -> str:
    """What the last turn did, for those who were not watching."""
    done = [turn for turn in view.turns if turn.ending]
    if view.over or not done or (view.open_turn and view.open_turn.guesses):
        return ""
    return f"Last turn: {turn_line(view, done[-1])}"


def history(view: View) -> list[str]:
    """A line a turn. Once the game is over, each AI clue is followed by what it meant."""
    lines = []
    for index, turn in enumerate(view.turns):
        line = f"{EMOJI[turn.team]} {turn_line(view, turn)}"
        if index in view.hints:
            line += " 💡\u00a0hint"
        if view.over and turn.clue and turn.clue.targets:
            line += f"\n↳ meant {words(view, turn.clue.targets)}"
        lines.append(line)
    return lines


def turn_line(view: View, turn: Turn) -> str:
    who = f"**{clue_text(turn.clue)}**" if turn.clue else NAMES[turn.team]
    if view.rules.solo and turn.team is not SOLO_TEAM:
        who = "Computer"
    events = [
        f"{words(view, [card])}\u00a0{EMOJI[colour]}{remark(view, turn, card)}"
        for card in turn.guesses
        if (colour := view.colours[card])
    ]
    events += [ENDINGS[turn.ending]] if turn.ending in ENDINGS else []
    events += ["peeked"] if turn.peeked else []
    return f"{who} → {', '.join(events)}" if events else who


def remark(view: View, turn: Turn, card: int) -> str:
    """How sure the AI was of a guess, and the earlier clue that it had in mind."""
    for guess in turn.remarks:
        if guess.card == card and guess.sureness is not None:
            said = next(word for least, word in SURENESS if guess.sureness >= least)
            if guess.recalled is not None and (clue := view.turns[guess.recalled].clue):
                said += f", for {escape((clue.word or '').upper())}"
            return f" *({said})*"
    return ""


def hint_notice(view: View) -> str:
    """Announces the hints taken for the clue that is awaited."""
    taken = 0 if view.over else view.hints.count(len(view.turns))
    return f"💡 {NAMES[view.team]}'s spymaster took {plural(taken, 'hint')}." if taken else ""


def key_lines(view: View, team: Colour) -> str:
    """The face-up words by colour, a spymaster's own first."""
    groups = (
        (team, "Your words"),
        (Colour.ASSASSIN, "Assassin"),
        (rival(team), "Their words"),
        (Colour.NEUTRAL, "Bystanders"),
    )
    return "\n".join(
        f"{EMOJI[colour]} **{title}:** {words(view, view.cards_of(colour))}"
        for colour, title in groups
        if view.cards_of(colour)
    )
