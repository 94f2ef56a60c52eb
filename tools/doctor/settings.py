"""The owner's settings, each by itself, and the files that they name."""

import os
import shutil
import tempfile
from pathlib import Path

from engines.game import Refusal
from engines.pictures.deck import DeckGone
from engines.pictures.decks import Decks
from host.settings.home import check_writable, nearest
from host.settings.owner import env_file, parse_settings, read_settings
from render.text import listing
from tools.doctor.report import REINSTALL, Report

CAN_BE_WRONG = (
    *(["PARLOUR_HOME"], ["DATABASE_URL"], ["SHARD_COUNT", "SHARD_IDS"]),
    *(["DEV_GUILD_ID"], ["LOG_LEVEL"], ["WORD_VECTORS"]),
)
LEAST_FREE_MEGABYTES = 100  # for the database to grow, and a backup
FREE_MEGABYTES_FOR_MODELS = 1200


async def check(report: Report) -> None:
    values = read_settings()
    stand_in = {"PARLOUR_HOME": tempfile.gettempdir()}  # so that the other parts can go on
    for names in CAN_BE_WRONG:
        try:
            others = {} if "PARLOUR_HOME" in names else stand_in
            parse_settings(others | {name: values[name] for name in names if name in values})
        except Refusal as refusal:
            report.mend(str(refusal))
            report.unusable.update(names)
    values = {name: value for name, value in values.items() if name not in report.unusable}
    report.settings = settings = parse_settings(
        values | stand_in if "PARLOUR_HOME" in report.unusable else values
    )
    if not report.unusable:
        file = env_file()
        source = f"{file} and the environment" if file.is_file() else f"the environment (no {file})"
        report.ok(f"They are read from {source}.")
    if (misnamed := env_file().with_name(".env.txt")).exists() and not settings.token:
        report.mend(f"There is a {misnamed}: rename it to .env to have it read.")
    if (vectors := settings.word_vectors) and not os.access(vectors, os.R_OK):
        report.mend(f"WORD_VECTORS names {vectors}, which cannot be read: correct or remove it.")
    if "PARLOUR_HOME" not in report.unusable:
        _check_home(report, settings.home)


def _check_home(report: Report, home: Path) -> None:
    try:
        check_writable(home)
    except Refusal:
        report.unusable.add("PARLOUR_HOME")
        raise
    free = shutil.disk_usage(nearest(home)).free // 2**20
    room = f"PARLOUR_HOME is {home}, with {free:,} MB free"
    if free < LEAST_FREE_MEGABYTES:
        report.mend(f"{room}: free some space, or moves will fail to be saved.")
    elif free < FREE_MEGABYTES_FOR_MODELS:
        report.note(f"{room}: the models need about 1,000 MB, if they are not downloaded yet.")
    else:
        report.ok(f"{room}.")
    decks, sound = Decks(home), []
    for name in decks.names():
        try:
            decks.get(name)
            sound.append(name)
        except DeckGone as fault:
            own = f"Add it again, or run `parlour deck remove {name}`"
            report.mend(f"{fault} {f'So {REINSTALL}' if decks.is_built_in(name) else own}.")
    if sound:
        report.ok(f"Picture decks: {listing(sound)}.")
