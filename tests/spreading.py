"""How the tests are shared among processes: a file or a group stays in one, with its fixtures."""

import pytest

# Loading torch and a model takes about ten seconds, which each of these groups then pays once.
GROUPS = {
    "decks": (
        "tests/tools/decks/",
        "tests/engines/pictures/test_ask_and_bench.py",
        "tests/engines/pictures/test_picture_ai.py",
        "tests/discord_play/codenames/test_pictures.py",
    ),
    "languages": (
        "tests/engines/codenames/test_languages.py",
        "tests/engines/codenames/test_described_cards.py",
        "tests/engines/connections/test_solver_strategies.py",
        "tests/discord_play/codenames/test_playing_packs.py",
    ),
}
# The longest go first, so that no core stands idle at the end. Those in tests/tools mostly wait.
# Not the languages: their model worker gives way to other work, and CI's other checks run at first.
FIRST = (*GROUPS["decks"], "tests/tools/")


def spread(items):
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))
    for item in items:
        groups = (name for name, paths in GROUPS.items() if item.nodeid.startswith(paths))
        item.add_marker(pytest.mark.xdist_group(next(groups, item.path.stem)))
