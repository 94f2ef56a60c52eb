"""How a game of Duet stands."""

from engines.codenames.duet.view import DuetView
from engines.codenames.teams import TEAMS, Colour, rival
from render.codenames.text import NAMES, clue_text, team_label, words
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
        return "\n".join(filter(None, [_ending(view), *_reckoning(view)]))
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
    last, card = view.turns[-1], fatal_card(view)
    side = team_label(rival(last.team))
    if card is None:
        return f"{side} ran out of time in sudden death."
    found = "an 💀 assassin" if view.result(last, card) is Colour.ASSASSIN else "a ⬜ bystander"
    when = ", in sudden death" if view.last_chances else ""
    fatal = f"💥 **{words(view, [card])}** was fatal"
    return f"{fatal}: {side} guessed it{when}, and it is {found} on {NAMES[last.team]}'s key."


def _reckoning(view: DuetView) -> list[str]:
    """Each side's wrong guesses and the agents that it still had to find; then the assassins."""

    def hidden(side: Colour, colour: Colour) -> list[int]:
        """One side's fatal assassin may be an agent that the other had to find."""
        cards = (card for card, on_key in enumerate(view.keys[side]) if on_key is colour)
        return [card for card in cards if view.colours[card] is not colour]

    lines = []
    for side in TEAMS:
        faults = {
            "missed with ⬜": sorted(view.misses[side]),
            "did not find ✅": hidden(rival(side), Colour.AGENT),
        }
        parts = [f"{fault} {words(view, cards)}" for fault, cards in faults.items() if cards]
        lines += [f"{team_label(side)} {' and '.join(parts)}."] if parts else []
    assassins = (f"{NAMES[s]}'s key: {words(view, hidden(s, Colour.ASSASSIN))}" for s in TEAMS)
    return [*lines, f"💀 left on {' · '.join(assassins)}"]


def fatal_card(view: DuetView) -> int | None:
    return view.turns[-1].guesses[-1] if view.lost and view.turns[-1].guesses else None


def missed_by(view: DuetView, card: int) -> str:
    return _whoever([side for side in TEAMS if card in view.misses[side]], "missed")


def verdict(view: DuetView, card: int) -> tuple[Colour, str]:
    """A card on the last board, with a note short enough for its tile."""
    if card == fatal_card(view):
        last = view.turns[-1]
        return view.result(last, card), f"FATAL: {NAMES[rival(last.team)]}"
    missed = missed_by(view, card)
    if colour := view.colours[card]:
        return colour, missed if colour is Colour.NEUTRAL else ""
    if seekers := [rival(side) for side in TEAMS if view.keys[side][card] is Colour.AGENT]:
        return Colour.AGENT, missed or _whoever(seekers, "needed")
    if missed:
        return Colour.NEUTRAL, missed
    if keys := [side for side in TEAMS if view.keys[side][card] is Colour.ASSASSIN]:
        return Colour.ASSASSIN, "both keys" if len(keys) > 1 else f"{NAMES[keys[0]]}'s key"
    return Colour.NEUTRAL, ""


def _whoever(sides: list[Colour], did: str) -> str:
    return f"{'both' if len(sides) > 1 else NAMES[sides[0]]} {did}" if sides else ""
