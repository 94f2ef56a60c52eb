"""Model-written puzzles for the solver's tests."""

from engines.connections.puzzle import Group, Puzzle


def puzzle(*groups):
    return Puzzle(
        tuple(Group(f"Kind {at}", at, tuple(words.split())) for at, words in enumerate(groups))
    )


PLAIN = puzzle(
    "MANGO PAPAYA GUAVA APRICOT",
    "OBOE CELLO BASSOON TROMBONE",
    "Perú CHILE BOLIVIA ECUADOR",
    "WRENCH PLIERS CHISEL HAMMER",
)
WORDPLAY = puzzle(
    "OBOE CELLO BASSOON TROMBONE",
    "TOOTH PAINT HAIR SAGE",  # ___BRUSH
    "SPIN FANCE ITLY GREEC",  # countries, a letter short
    "WON TOO FORE ATE",
)
EMOJI = puzzle("🍎 🍌 🍇 🍑", "🐶 🐱 🐴 🐷", "🎻 🎺 🎷 🎸", "🚌 🚕 🚂 ✈️")
