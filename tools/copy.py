"""`copy`: a SQLite file into the database. It moves to PostgreSQL, and it restores a backup."""

import asyncio
from pathlib import Path

from engines.game import Refusal
from host.database.address import Address, parse_address, parse_path
from host.database.copying import copy_database
from host.settings.home import check_writable
from host.settings.owner import DATABASE_FILE, load_settings
from tools.cli import verb_parser


def run(arguments: list[str]) -> None:
    parser = verb_parser("copy")
    parser.add_argument(
        "source",
        nargs="?",
        metavar="FILE",
        help=f"a SQLite database or a backup (default: {DATABASE_FILE} in PARLOUR_HOME)",
    )
    parser.add_argument(
        "target", nargs="?", metavar="URL", help="where to (default: the bot's own database)"
    )
    parser.add_argument(
        "--replace", action="store_true", help="set aside what the target holds, and copy over it"
    )
    request, settings = parser.parse_args(arguments), load_settings()
    source = _address(request.source, "FILE") if request.source else settings.home / DATABASE_FILE
    if not isinstance(source, Path):
        raise Refusal("FILE must be a SQLite file. `backup` makes one of a PostgreSQL database.")
    target = parse_address(request.target, "URL") if request.target else settings.database
    check_writable(settings.home)  # where the copy is prepared
    counts = asyncio.run(copy_database(source, target, settings.backups, request.replace))
    print(f"Copied {source} to {target}")
    for name, count in counts.items():
        print(f"{count:10,} {name}")


def _address(text: str, name: str) -> Address:
    return parse_address(text, name) if "://" in text else parse_path(text, name)
