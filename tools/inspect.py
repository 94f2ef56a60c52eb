"""`inspect`: how a file is read, as JSON, without storing anything."""

import json
from dataclasses import asdict
from pathlib import Path

from engines.connections.files.reader import read_puzzle_file
from engines.game import Json
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("inspect")
    kinds = parser.add_subparsers(required=True, metavar="KIND")
    puzzles = kinds.add_parser("puzzles", help="Connections puzzles: JSON, a table or typed text")
    puzzles.add_argument("file", type=Path, metavar="FILE")
    puzzles.set_defaults(describe=describe_puzzles)
    request = parser.parse_args(arguments)
    print(json.dumps(request.describe(request.file), ensure_ascii=False, indent=1))


def describe_puzzles(file: Path) -> Json:
    loaded = read_puzzle_file(file)
    return {
        "puzzles": [puzzle.dump() for puzzle in loaded.puzzles],
        "skipped": [asdict(skipped) for skipped in loaded.skipped],
    }
