"""`inspect`: how a file is read, as JSON, without storing anything."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from engines.codenames.packs.reader import read_pack_file
from engines.connections.files.reader import read_puzzle_file
from engines.game import Json
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("inspect")
    kinds = parser.add_subparsers(required=True, metavar="KIND")
    pack = kinds.add_parser("pack", help="a word pack: a list, a table, JSON or the like")
    pack.add_argument("file", type=Path, metavar="FILE")
    pack.set_defaults(describe=describe_pack)
    puzzles = kinds.add_parser("puzzles", help="Connections puzzles: JSON, a table or typed text")
    puzzles.add_argument("file", type=Path, metavar="FILE")
    puzzles.set_defaults(describe=describe_puzzles)
    request = parser.parse_args(arguments)
    print(json.dumps(request.describe(request.file), ensure_ascii=False, indent=1))


def describe_pack(file: Path) -> Json:
    loaded = read_pack_file(file)
    if loaded.guessed:
        print(f"The encoding was guessed to be {loaded.guessed}: check accents.", file=sys.stderr)
    return {"words": loaded.words, "skipped": [asdict(skipped) for skipped in loaded.skipped]}


def describe_puzzles(file: Path) -> Json:
    loaded = read_puzzle_file(file)
    return {
        "puzzles": [puzzle.dump() for puzzle in loaded.puzzles],
        "skipped": [asdict(skipped) for skipped in loaded.skipped],
    }
