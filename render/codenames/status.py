"""How a game stands: the headline, the lines under it, and a key in words."""

from collections.abc import Callable

from engines.codenames.duet.view import DuetView
from engines.codenames.moves import Clue
from engines.codenames.state import Ending
from engines.codenames.teams import SOLO_TEAM, TEAMS, Colour, rival
from engines.codenames.view import View
from render.codenames import duet
from render.codenames.text import EMOJI, NAMES, clue_text, noun, team_label, words
from render.text import plural


def headline(view: View) -> str:
    if isinstance(view, DuetView):
        return duet.headline(view)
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


def in_sudden_death(view: View) -> bool:
    return isinstance(view, DuetView) and view.sudden_death


def cue(view: View, spell: Callable[[Clue], str]) -> str:
    """The clue and whose turn it is, in as few words as will do."""
    team = view.team
    if view.over or (view.rules.solo and team is not SOLO_TEAM):
        return headline(view)
    if isinstance(view, DuetView) and view.sudden_death:
        sides = (
            s for s in TEAMS if rival(s) not in view.done and s not in view.standing_aside[-1:]
        )
        return f"⚡ {' or '.join(NAMES[side] for side in sides)} to guess · sudden death"
    if not (view.open_turn and view.open_turn.clue):
        return f"{team_label(team)} to give a clue"
    guessers = rival(team) if isinstance(view, DuetView) else team
    return f"{EMOJI[guessers]} {spell(view.open_turn.clue)} · {NAMES[guessers]} to guess"


def situation(view: View) -> str:
    """Guesses left, or how the game was won."""
    if not view.over and view.turns and view.turns[-1].ending is Ending.ASKED_AGAIN:
        return "The AI cannot use that clue. Please **Give clue** again, with another word."
    if isinstance(view, DuetView):
        return duet.situation(view)
    if view.winner:
        if any(view.colours[card] is Colour.ASSASSIN for card in view.revealed):
            return f"{team_label(rival(view.winner))} found the 💀 assassin."
        return f"All of {NAMES[view.winner]}'s {noun(view)} are found."
    if view.open_turn is None:
        return ""
    left = view.open_turn.guesses_left
    guesses = "any number of guesses" if left is None else plural(left, "guess", "guesses")
    return f"{NAMES[view.team]} to guess: **{guesses} left**"


def score(view: View) -> str:
    if isinstance(view, DuetView):
        return duet.score(view)

    def side(team: Colour) -> str:
        name = ("You" if team is SOLO_TEAM else "Computer") if view.rules.solo else NAMES[team]
        return f"{EMOJI[team]} {name} **{view.left[team]}**"

    teams = reversed(TEAMS) if view.rules.solo else TEAMS
    return " · ".join(map(side, teams)) + " to find"


def key_lines(view: View, team: Colour) -> str:
    """The face-up cards by colour, a clue giver's own first."""
    groups = [
        (team, f"Your {noun(view)}"),
        (Colour.ASSASSIN, "Assassin"),
        (rival(team), f"Their {noun(view)}"),
    ]
    if isinstance(view, DuetView):
        groups = [(Colour.AGENT, "For your partner to find"), (Colour.ASSASSIN, "Assassins")]
    return "\n".join(
        f"{EMOJI[colour]} **{title}:** {words(view, view.cards_of(colour))}"
        for colour, title in (*groups, (Colour.NEUTRAL, "Bystanders"))
        if view.cards_of(colour)
    )
