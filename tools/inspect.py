"""`inspect`: how a file is read, as JSON, without storing anything."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from engines.codenames.packs.reader import Loaded as LoadedPack
from engines.codenames.packs.reader import read_pack_file
from engines.connections.files.reader import read_puzzle_file
from engines.files.text import guess_note
from engines.game import Json
from tools.cli import verb_parser

KINDS = {
    "pack": "a word pack: a list, a table, JSON or the like",
    "puzzles": "Connections puzzles: JSON, a table or typed text",
}
IF_SO = "It was not read so. If it is, add --descriptions."


def run(arguments: list[str]) -> None:
    parser = verb_parser("inspect")
    kinds = parser.add_subparsers(required=True, metavar="KIND", dest="kind")
    for kind, summary in KINDS.items():
        kinds.add_parser(kind, help=summary).add_argument("file", type=Path, metavar="FILE")
    kinds.choices["pack"].add_argument(
        "--descriptions",
        action=argparse.BooleanOptionalAction,
        help="whether a line such as “Gengar: a purple ghost” is a card and its description",
    )
    request = parser.parse_args(arguments)
    loaded = (
        read_pack_file(request.file, request.descriptions)
        if request.kind == "pack"
        else read_puzzle_file(request.file)
    )
    if loaded.guessed:
        print(guess_note(loaded.guessed), file=sys.stderr)
    if isinstance(loaded, LoadedPack):
        found: Json = {"words": loaded.words}
        if loaded.descriptions:
            found = {**found, "descriptions": loaded.descriptions}
        for card, text in loaded.in_doubt[:1]:
            print(f"Is “{card}” a card, described as “{text}”? {IF_SO}", file=sys.stderr)
    else:
        found = {"puzzles": [puzzle.dump() for puzzle in loaded.puzzles]}
    skipped = [asdict(each) for each in loaded.skipped]
    print(json.dumps({**found, "skipped": skipped}, ensure_ascii=False, indent=1))
