"""The colours of cards and teams, and the names of the seats."""

from enum import StrEnum


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    NEUTRAL = "neutral"
    ASSASSIN = "assassin"
    AGENT = "agent"  # in Duet, a card that both sides want found


TEAMS = (Colour.RED, Colour.BLUE)
SOLO_TEAM = Colour.BLUE
COMPUTER = "computer"  # the seat of solo's other team, which turns cards over without clues


def rival(team: Colour) -> Colour:
    return Colour.BLUE if team is Colour.RED else Colour.RED


def spymaster_of(team: Colour) -> str:
    return f"{team}-spymaster"


def guessers_of(team: Colour) -> str:
    return f"{team}-guessers"
