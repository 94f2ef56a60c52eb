"""The names of packs, decks and puzzles, as they are typed on any keyboard."""

from collections.abc import Callable, Iterable, Sequence

from engines.game import Refusal
from engines.words.spelling import unaccented


def meant(names: Sequence[str], typed: str, key: Callable[[str], str]) -> str:
    """The name that was typed, in any case or width, or else what was typed.

    Accents count only where they tell two names apart. `key` is how the names are kept distinct.
    """
    for spell in (key, unaccented):
        wanted = spell(typed)
        found = [name for name in names if spell(name) == wanted]
        if len(found) > 1:
            raise Refusal(f"“{typed}” could be {' or '.join(found)}: give it with its accents.")
        if found:
            return found[0]
    return typed


def matching(names: Iterable[str], typing: str) -> list[str]:
    """The names that start with what was typed, then those that contain it."""
    wanted = unaccented(typing)
    found = (name for name in names if wanted in unaccented(name))
    return sorted(found, key=lambda name: not unaccented(name).startswith(wanted))
