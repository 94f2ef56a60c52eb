"""`backup`: the database as one checked SQLite file, while the bot runs or not."""

import asyncio
import os
import sys

from engines.game import Refusal
from host.database.address import parse_path
from host.database.backups import back_up, dated_file, prune
from host.database.faults import refusing_on_failure
from host.settings.home import check_writable
from host.settings.owner import load_settings
from tools.cli import positive, verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("backup")
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="the file to write, or a folder for a dated one (default: PARLOUR_HOME/backups)",
    )
    parser.add_argument(
        "--keep", type=positive, metavar="N", help="then delete all but the N newest dated backups"
    )
    request, settings = parser.parse_args(arguments), load_settings()
    if not request.file:
        check_writable(settings.home)
    file = parse_path(request.file, "FILE") if request.file else settings.backups
    with refusing_on_failure(f"{file} cannot be used", file):
        if not request.file or request.file.endswith(("/", os.sep)) or file.is_dir():
            file = dated_file(file)
        elif request.keep:
            raise Refusal("--keep counts dated backups, so name a folder (ending in /) or nothing.")
        asyncio.run(back_up(settings.database, file))
        print(file)
        for old in prune(file, request.keep) if request.keep else ():
            print(f"Deleted {old}", file=sys.stderr)
