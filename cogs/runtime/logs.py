"""The log, which holds no token, password, key or answer at any level."""

import logging
import re
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

import aiohttp
import discord

from host.database.faults import Fault, statement_of

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
OWN_PACKAGES = ("bot", "cogs", "engines", "host", "render", "tools")
HIDDEN = "[hidden]"
# Any other error may quote a game: KeyError('apple'), or the refusal of the AI's own guess.
QUOTES_NO_DATA = (
    *(ArithmeticError, AttributeError, ImportError, IndexError, MemoryError, NameError),
    *(OSError, RecursionError, TypeError, Fault),
)
NO_GATEWAY = (aiohttp.WSServerHandshakeError, aiohttp.ClientConnectorError)
SECRETS_BY_PLACE = (
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"),  # an interaction's token
    re.compile(r"(\b(?:exception|result)=).*"),  # asyncio's description of a task
    re.compile(r"(\bpostgres[\w+]*://[^:/\s]*:)\S+(?=@)"),
)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__(FORMAT)
        # As whole words, or a password like "a" would blot out the log and give itself away.
        self._secrets = [
            re.compile(rf"()(?<!\w){re.escape(secret)}(?!\w)")
            for secret in sorted(secrets, key=len, reverse=True)
        ]

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler's version
        text = super().format(record)
        for pattern in (*SECRETS_BY_PLACE, *self._secrets):
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text

    def formatException(self, ei: Any) -> str:
        """Every frame and every type, but only the messages that cannot hold a secret."""
        if isinstance(ei[1], Fault):  # the cause is logged once, and is not in the code
            return _summary(ei[1])
        if isinstance(ei[1], NO_GATEWAY):  # which discord.py logs at each try
            return f"Discord cannot be reached ({ei[1]})"
        return "\n\nWhich led to:\n".join(
            f"Traceback (most recent call last):\n"
            f"{''.join(traceback.format_tb(error.__traceback__))}{_summary(error)}"
            for error in reversed(list(_chain(ei[1])))
        )


def set_up_logging(level: int, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    # Below WARNING, libraries log whole payloads and rows, with keys and tokens in them.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    for name in OWN_PACKAGES:
        logging.getLogger(name).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, (*QUOTES_NO_DATA, discord.HTTPException)):
        return f"{name}: {error}"
    if statement := statement_of(error):
        return f"{name} in: {statement}"
    return f"{name}: {HIDDEN}" if error.args else name
