"""What can go wrong with a database, in a sentence for the player and one for the owner."""

import contextlib
import errno
import sqlite3
import ssl
from collections.abc import Iterator
from enum import Enum

import sqlalchemy as sql

from engines.game import Refusal
from host.database.address import Address, Postgres


class Trouble(Enum):
    FULL = (
        "My disk is full, so that was not saved. Nothing else is lost: tell the bot's owner.",
        "free some space on its disk",
    )
    BUSY = (
        "My database is locked or busy, so that was not saved. Try again in a moment.",
        "close the other program that is using it",
    )
    DAMAGED = (
        "My database is damaged, so that could not be done. Ask the bot's owner to restore it.",
        "restore a backup with `parlour copy FILE --replace`",
    )
    UNWRITABLE = (
        "I cannot write to my database, so that was not saved. Tell the bot's owner.",
        "check that its disk has room and that Parlour may write there",
    )
    # A connection can break after the server has committed, so this one promises nothing.
    UNREACHABLE = (
        "I cannot reach my database. The game is safe: look at it and try again in a moment.",
        "check DATABASE_URL and that the server is running",
    )
    UNTRUSTED = (
        "I cannot reach my database. The game is safe: tell the bot's owner.",
        "check that DATABASE_URL has the host that the server's certificate names, and that its "
        "sslrootcert is the file of the authority that signed it",
    )

    def __init__(self, sentence: str, advice: str) -> None:
        self.sentence, self.advice = sentence, advice


BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
    sqlite3.SQLITE_IOERR: Trouble.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Trouble.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNWRITABLE,
    sqlite3.SQLITE_PERM: Trouble.UNWRITABLE,
}
# By PostgreSQL's whole SQLSTATE, or else its class.
BY_SQLSTATE = {
    "53100": Trouble.FULL,
    **dict.fromkeys(("40", "53", "55P03", "57014"), Trouble.BUSY),
    **dict.fromkeys(("XX001", "XX002"), Trouble.DAMAGED),
    **dict.fromkeys(("25006", "42501", "58"), Trouble.UNWRITABLE),
    **dict.fromkeys(("08", "28", "3D", "57"), Trouble.UNREACHABLE),
}


class Fault(sql.exc.SQLAlchemyError):
    """The database failed, in a sentence for a player. No `Refusal`: it is worth trying again."""

    def __init__(self, trouble: Trouble, error: BaseException) -> None:
        super().__init__(trouble.sentence)
        self.trouble = trouble
        self.cause = cause_of(error)


def trouble_of(error: BaseException, address: Address) -> Trouble | None:
    """None for a mistake in a query, or a broken constraint."""
    if isinstance(error, sql.exc.TimeoutError):  # every connection is in use
        return Trouble.BUSY
    if code := getattr(error, "sqlite_errorcode", None):
        return BY_SQLITE_CODE.get(code & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return BY_SQLSTATE.get(state) or BY_SQLSTATE.get(state[:2])
    if isinstance(error, ssl.SSLCertVerificationError):
        return Trouble.UNTRUSTED
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return Trouble.FULL
        return Trouble.UNREACHABLE if isinstance(address, Postgres) else Trouble.UNWRITABLE
    return None


def cause_of(error: BaseException) -> str:
    """The driver's first line. The others quote rows."""
    error = getattr(error, "orig", None) or error
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return text.splitlines()[0]


def statement_of(error: BaseException) -> str | None:
    """The query that failed, without its values."""
    return error.statement if isinstance(error, sql.exc.StatementError) else None


@contextlib.contextmanager
def refusing_on_failure(failure: str, address: Address) -> Iterator[None]:
    """Turn a database's or a disk's error into a refusal for the owner, which starts `failure`."""
    try:
        yield
    except Fault as fault:
        raise Refusal(f"{failure} ({fault.cause}), so {fault.trouble.advice}.") from fault
    except (OSError, sqlite3.Error, sql.exc.DBAPIError) as error:
        trouble = trouble_of(error, address)
        advice = f", so {trouble.advice}" if trouble else ""
        raise Refusal(f"{failure} ({cause_of(error)}){advice}.") from error
