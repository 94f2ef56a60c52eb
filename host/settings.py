"""The owner's settings, from the environment or a `.env` file in the working directory."""

import io
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from dotenv.variables import parse_variables
from platformdirs import user_data_path

from engines.game import Refusal
from engines.text_files import decode

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
NOT_YET = ("SHARD_COUNT", "SHARD_IDS")
LARGEST_ENV_FILE = 2**20


@dataclass(frozen=True)
class Settings:
    home: Path
    database: Path
    token: str | None = field(default=None, repr=False)
    dev_guild_id: int | None = None
    log_level: int = logging.INFO
    word_vectors: Path | None = None


def env_file() -> Path:
    return Path.cwd() / ".env"


def load_settings() -> Settings:
    """The environment wins over the file. An empty value is no value."""
    sources = (*read_env_file(env_file()).items(), *os.environ.items())
    return parse_settings({name: value.strip() for name, value in sources if value.strip()})


def parse_settings(values: Mapping[str, str]) -> Settings:
    for name in NOT_YET:
        if name in values:
            raise Refusal(f"{name} is not supported by this version of Parlour, so remove it.")
    home, vectors = _home(values.get("PARLOUR_HOME")), values.get("WORD_VECTORS")
    return Settings(
        home=home,
        database=_database(values.get("DATABASE_URL"), home),
        token=_token(values.get("DISCORD_TOKEN")),
        dev_guild_id=_guild_id(values.get("DEV_GUILD_ID")),
        log_level=_log_level(values.get("LOG_LEVEL", "INFO")),
        word_vectors=_path("WORD_VECTORS", vectors) if vectors else None,
    )


def read_env_file(file: Path) -> dict[str, str]:
    if not file.is_file():
        return {}
    try:
        if file.stat().st_size > LARGEST_ENV_FILE:
            raise Refusal(f"{file} is over 1 MB, so start again from .env.example.")
        text = decode(file.read_bytes())
    except (OSError, UnicodeError) as error:
        raise Refusal(f"{file} cannot be read ({error}), so save it again as UTF-8.") from error
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.error or (binding.key and binding.value is None):
            written = binding.original.string
            line = binding.original.line + written[: -len(written.lstrip())].count("\n")
            raise Refusal(f"Line {line} of {file} must have the form NAME=value.")
        if binding.key and binding.value is not None:
            known = {**values, **os.environ}
            value = "".join(atom.resolve(known) for atom in parse_variables(binding.value))
            values[binding.key.upper()] = value
    return values


def _path(name: str, value: str) -> Path:
    try:
        return Path(value).expanduser().absolute()
    except RuntimeError as error:
        raise Refusal(
            f"{name} starts with the home of an unknown user: give a full path."
        ) from error


def _home(value: str | None) -> Path:
    if value is None:
        return user_data_path("parlour", appauthor=False)
    home = _path("PARLOUR_HOME", value)
    if home.exists() and not home.is_dir():
        raise Refusal(f"PARLOUR_HOME must name a folder, but {home} is a file.")
    return home


def _database(url: str | None, home: Path) -> Path:
    if url is None:
        return home / "parlour.db"
    scheme, _, path = url.partition(":///")
    # The value is not quoted back: it may hold a password.
    if scheme not in ("sqlite", "sqlite+aiosqlite") or path in ("", ":memory:"):
        raise Refusal("DATABASE_URL must look like sqlite:///path/to/parlour.db, or be left out.")
    return _path("DATABASE_URL", path)


def _token(value: str | None) -> str | None:
    if value is None:
        return None
    return value.strip("\"'“”‘’").removeprefix("Bot ").strip()


def _guild_id(value: str | None) -> int | None:
    if value is None:
        return None
    if not (value.isascii() and value.isdigit() and len(value) < 20 and int(value)):
        raise Refusal(
            f"DEV_GUILD_ID must be a server's number, not {value!r}: right-click the server "
            "in Discord and choose Copy Server ID."
        )
    return int(value)


def _log_level(value: str) -> int:
    name = "WARNING" if value.upper() == "WARN" else value.upper()
    if name not in LOG_LEVELS:
        raise Refusal(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {value!r}.")
    return logging.getLevelNamesMapping()[name]
