"""Time zones by name, as people type them. The first call reads the disk."""

from functools import cache
from zoneinfo import available_timezones

from engines.game import Refusal

NOT_PLACES = {"localtime", "Factory"}


def find_zone(typed: str) -> str:
    """By its whole name or by its city, in any case."""
    key, zones = _key(typed), _zones()
    if key in zones:
        return zones[key]
    # "GMT+2" is left to be refused: the database's "Etc/GMT+2" is two hours behind.
    cities = [zones[k] for k in zones if k.endswith(f"/{key}") and not k.startswith("etc/")]
    if cities:
        return cities[0]
    raise Refusal(
        "I do not know that time zone. Type the nearest big city and pick from the list, "
        "such as Europe/Madrid."
    )


def zones_like(typed: str) -> list[str]:
    """Those whose city starts with what was typed come first."""
    key = _key(typed)
    found = [k for k in _zones() if key in k and not k.startswith("etc/")]
    found.sort(key=lambda k: not k.rpartition("/")[2].startswith(key))
    return [_zones()[k] for k in found]


@cache
def _zones() -> dict[str, str]:
    return {_key(name): name for name in ("UTC", *sorted(available_timezones() - NOT_PLACES))}


def _key(name: str) -> str:
    return "_".join(name.casefold().split())
