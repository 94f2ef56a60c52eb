"""95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence

Z = 1.96


def share(hits: int, total: int) -> str:
    """Wilson's interval, which holds up near 0 and 100%."""
    centre = (hits + Z**2 / 2) / (total + Z**2)
    half = Z * math.sqrt(hits * (total - hits) / total + Z**2 / 4) / (total + Z**2)
    return f"{hits / total:.1%} ({100 * (centre - half):.1f} to {100 * (centre + half):.1f})"


def mean(values: Sequence[float]) -> str:
    if len(values) < 2:
        return "too few"
    centre, half = statistics.fmean(values), Z * statistics.stdev(values) / math.sqrt(len(values))
    return f"{centre:.2f} ({centre - half:.2f} to {centre + half:.2f})"
