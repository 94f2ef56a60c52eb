"""The owner's settings, from the environment or a `.env` file in the working directory."""

import io
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from dotenv.variables import parse_variables

from engines.files.text import decode
from engines.game import Refusal
from host.database.address import Address, Postgres, parse_address, parse_path
from host.database.shards import UNSHARDED, Shards, parse_shards
from host.settings.home import parse_home

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
DATABASE_FILE = "parlour.db"
LARGEST_ENV_FILE = 2**20


@dataclass(frozen=True)
class Settings:
    home: Path
    database: Address
    token: str | None = field(default=None, repr=False)
    dev_guild_id: int | None = None
    log_level: int = logging.INFO
    word_vectors: Path | None = None
    # Shards divide one database. A tool that swaps in a scratch one has all of it to itself.
    shards_by_database: Mapping[Address, Shards] = field(default_factory=dict)

    @property
    def shards(self) -> Shards:
        return self.shards_by_database.get(self.database, UNSHARDED)

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def secrets(self) -> list[str]:
        passwords = self.database.passwords if isinstance(self.database, Postgres) else ()
        return [secret for secret in (self.token, *passwords) if secret]


def env_file() -> Path:
    return Path.cwd() / ".env"


def load_settings() -> Settings:
    return parse_settings(read_settings())


def read_settings() -> dict[str, str]:
    """The environment wins over the file. An empty value is no value."""
    sources = (*read_env_file(env_file()).items(), *os.environ.items())
    return {name: value.strip() for name, value in sources if value.strip()}


def parse_settings(values: Mapping[str, str]) -> Settings:
    home, vectors = parse_home(values.get("PARLOUR_HOME")), values.get("WORD_VECTORS")
    url = values.get("DATABASE_URL")
    database = parse_address(url, "DATABASE_URL") if url else home / DATABASE_FILE
    shards = parse_shards(values.get("SHARD_COUNT"), values.get("SHARD_IDS"))
    return Settings(
        home=home,
        database=database,
        shards_by_database={database: shards},
        token=_token(values.get("DISCORD_TOKEN")),
        dev_guild_id=_guild_id(values.get("DEV_GUILD_ID")),
        log_level=_log_level(values.get("LOG_LEVEL", "INFO")),
        word_vectors=parse_path(vectors, "WORD_VECTORS") if vectors else None,
    )


def read_env_file(file: Path) -> dict[str, str]:
    if not file.is_file():
        return {}
    try:
        if file.stat().st_size > LARGEST_ENV_FILE:
            raise Refusal(f"{file} is over 1 MB, so start again from .env.example.")
        text = decode(file.read_bytes(), str(file)).text
    except OSError as error:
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


def _token(value: str | None) -> str | None:
    if value is None:
        return None
    return value.strip("\"'“”‘’").removeprefix("Bot ").strip()


def _guild_id(value: str | None) -> int | None:
    if value is None:
        return None
    if not (value.isascii() and value.isdigit() and len(value) < 20 and int(value)):
        raise Refusal(  # without the value, which may be a token pasted on the wrong line
            "DEV_GUILD_ID must be a server's number: right-click the server in Discord and choose "
            "Copy Server ID."
        )
    return int(value)


def _log_level(value: str) -> int:
    name = "WARNING" if value.upper() == "WARN" else value.upper()
    if name not in LOG_LEVELS:
        raise Refusal(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return logging.getLevelNamesMapping()[name]
