from random import Random

import pytest

from engines.connections.casing import case_for, tiles_meant
from engines.connections.files.group_lines import group_line, parse_group_line
from engines.connections.likeness import fingerprint, gives_away, would_help
from engines.connections.puzzle import Group, tile_key

PARROT = "<:party_Parrot:1100000000000000001>"


@pytest.mark.parametrize(
    ("tiles", "shown"),
    [
        (["Straße", "pizza", "İstanbul", f"big {PARROT}"], f"STRASSE PIZZA İSTANBUL BIG {PARROT}"),
        (["ılık", "dağ", "kedi", "SU"], "ILIK DAĞ KEDİ SU"),
        (["kır", "kir", "at", "su"], "KIR KİR AT SU"),
        (["kır", "KIR", "At", "su"], "kır kir at su"),
    ],
)
def test_tiles_take_one_case_stay_apart_and_can_be_typed_either_way(tiles, shown):
    labels = list(map(case_for(tiles), tiles))
    assert " ".join(labels) == shown
    assert fingerprint(labels) == fingerprint(tiles)
    for typed in (labels, tiles):
        for order in (1, -1):
            assert tiles_meant(", ".join(typed[::order]), tiles) == tuple(tiles[::order])


def test_any_group_of_short_tiles_has_a_line_that_reads_back():
    rng = Random(0)
    for _ in range(300):
        name, *words = (
            " ".join("".join(rng.choices("ab1 ,;:|\"'/-", k=6)).split()) for _ in range(5)
        )
        if len(set(map(tile_key, words))) == len(words):
            group = Group(name, 2, tuple(words))
            assert parse_group_line(group_line(group), 2) == group


def test_half_a_board_gives_it_away_and_so_does_most_of_what_is_left():
    tiles, decoys = ([f"{kind} {n}" for n in range(16)] for kind in ("tile", "decoy"))
    seven, eight = (tiles[-n:] + decoys[n:] for n in (7, 8))
    assert gives_away(fingerprint(f'"{tile.upper()}."' for tile in eight), fingerprint(tiles))
    assert not gives_away(fingerprint(seven), fingerprint(tiles))
    assert [would_help(seven, tiles, tiles[found:]) for found in (0, 8)] == [False, True]
