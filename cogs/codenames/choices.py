"""The options that `/codenames` and `/pictures` have in common."""

from dataclasses import replace
from typing import Any

from discord.app_commands import Choice

from cogs.core.controls import choices
from cogs.core.defaults import TIMER_DESCRIPTION, check_timer
from engines.codenames.options import Options
from engines.codenames.rules import MAX_COUNT

UNLIMITED = -1
COUNTS = [
    *(Choice(name=str(count), value=count) for count in (*range(1, MAX_COUNT + 1), 0)),
    Choice(name="unlimited", value=UNLIMITED),
]
DESCRIPTIONS = {
    "mode": "Who plays (teams in a server and solo in a DM, unless you choose)",
    "difficulty": "How quick the computer's team is; in Duet, how many turns you have",
    "timer": TIMER_DESCRIPTION,
    "input": "How you pick a card",
    "spymaster": "How the AI thinks up its clues",
    "role": "In solo, whether you guess or give the clues",
    "relaxed": "Relaxed clues: allow any phrase, not only one word or a name",
}
CHOICES = {
    "mode": choices(
        teams="teams: Red against Blue, with the AI in any empty seat",
        solo="solo: start at once, against the computer",
        duet="duet: two sides work together, each with its own key",
    ),
    "difficulty": choices(
        easy="easy: a slow rival, or 11 turns in Duet",
        normal="normal: a fair race, or 9 turns in Duet",
        hard="hard: a quick rival",
    ),
    "input": choices(
        buttons="buttons: tap a card",
        menu="menu: pick from a list, in one message that fits a phone",
        reactions="reactions: tap a card's letter",
    ),
    "role": choices(
        guesser="guesser: the AI gives the clues", spymaster="spymaster: the AI guesses"
    ),
}


def count_of(choice: int) -> int | None:
    return None if choice == UNLIMITED else choice


def with_chosen(usual: Options, role: str | None, **chosen: Any) -> Options:
    """The usual options, but for those that were given. A role alone means solo."""
    check_timer(chosen["timer"] or 0)
    chosen["mode"] = chosen["mode"] or ("solo" if role else None)
    return replace(usual, **{name: value for name, value in chosen.items() if value is not None})
