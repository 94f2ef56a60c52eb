"""How a game of Duet stands."""

from engines.codenames.duet.view import DuetView
from engines.codenames.teams import TEAMS, Colour, rival
from render.codenames.text import EMOJI, NAMES, clue_text, team_label, words
from render.text import plural


def headline(view: DuetView) -> str:
    if view.won:
        return "🎉 You win together!"
    if view.over:
        return "The mission has failed" if view.lost else "Game ended"
    if view.sudden_death:
        return "⚡ Sudden death"
    if view.open_turn and view.open_turn.clue:
        return f"{team_label(view.team)}'s clue: {clue_text(view.open_turn.clue)}"
    return f"{team_label(view.team)} is thinking of a clue"


def situation(view: DuetView) -> str:
    if view.over:
        return "\n".join(filter(None, [_ending(view), *_left_on_keys(view)]))
    lines = [f"All the agents on {NAMES[side]}'s key are found." for side in view.done]
    if view.sudden_death:
        lines.append("No more clues. Guess in any order: **one miss loses**.")
        lines += [f"{NAMES[side]} has passed." for side in view.standing_aside[-1:]]
    elif view.open_turn:
        lines.append(f"**{team_label(rival(view.team))} to guess**, until a miss or a pass")
    return "\n".join(lines)


def score(view: DuetView) -> str:
    agents = f"✅ **{plural(view.left[Colour.AGENT], 'agent')}** to find"
    if view.over:
        return "" if view.won else agents
    if view.sudden_death:
        return agents
    turns = "Last turn" if view.turns_left == 1 else f"{view.turns_left} turns left"
    return f"{agents} · ⏳ **{turns}**"


def _ending(view: DuetView) -> str:
    if view.won:
        spare = f", with {plural(view.turns_left, 'turn')} to spare" if view.turns_left else ""
        return f"All 15 agents are found{spare}."
    if not view.lost:
        return ""
    last = view.turns[-1]
    if not last.guesses:
        return "Time ran out in sudden death."
    fatal = view.result(last, last.guesses[-1]) is Colour.ASSASSIN
    found = "an 💀 assassin" if fatal else "a ⬜ bystander in sudden death"
    return f"{team_label(rival(last.team))} guessed {words(view, last.guesses[-1:])}: {found}."


def _left_on_keys(view: DuetView) -> list[str]:
    """What each key still hid."""
    lines = []
    for side in TEAMS:
        hidden = {
            colour: [card for card in view.face_up if view.keys[side][card] is colour]
            for colour in (Colour.AGENT, Colour.ASSASSIN)
        }
        parts = [f"{EMOJI[c]} {words(view, cards)}" for c, cards in hidden.items() if cards]
        lines += [f"Left on {NAMES[side]}'s key: {' · '.join(parts)}"] if parts else []
    return lines
