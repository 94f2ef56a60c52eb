"""Connecting to PostgreSQL, directly or through a pooler.

A pooler may run each transaction in another session, which it shares with other programs. So
through one, nothing is kept in the session: no prepared statement, no setting and no lock.
"""

import errno
import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

import sqlalchemy as sql
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from host.database.address import Postgres

POOLED = "pooled"  # in a connection's `info`
SYSTEM_ROOTS = "system"
TLS_FILES = ("sslrootcert", "sslcert", "sslkey")
# They free the locks of a process whose machine has vanished.
KEEPALIVES = {
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}
UNNAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def connect_to(engine: AsyncEngine, server: Postgres, lock_seconds: float) -> None:
    """Point the engine at the server. A query waits `lock_seconds` for a lock; 0 is for ever."""
    place, _, query = server.dsn.partition("?")
    options = dict(parse_qsl(query))
    settings = {"lock_timeout": str(int(1000 * lock_seconds))}
    if "search_path" in options:  # which a pooler would refuse as a start-up parameter
        settings["search_path"] = options.pop("search_path")
    dsn = f"{place}?{urlencode(options)}"  # asyncpg reads sslmode and its kin only from here
    pooled = False

    def connect(dialect: sql.Dialect, record: Any, _: Any, given: dict[str, Any]) -> Any:
        nonlocal pooled
        arguments = {**given, "dsn": dsn, "ssl": _tls(options)}
        if not pooled:
            connection: Any = dialect.connect(**arguments)
            if connection.run_async(lambda driver: _set_up_if_direct(driver, settings)):
                return connection
            connection.close()
        record.info[POOLED] = pooled = True
        return dialect.connect(**arguments, **UNNAMED_STATEMENTS)

    def begin(connection: sql.Connection) -> None:
        if connection.info.get(POOLED):
            local = (sql.func.set_config(name, value, True) for name, value in settings.items())
            connection.execute(sql.select(*local))

    def replace_if_closed(connection: Any, *_: Any) -> None:
        """The event loop has seen any hang-up already, so this needs no ping."""
        if connection.driver_connection.is_closed():
            raise sql.exc.DisconnectionError

    sql.event.listen(engine.sync_engine, "do_connect", connect)
    sql.event.listen(engine.sync_engine, "begin", begin)
    sql.event.listen(engine.sync_engine, "checkout", replace_if_closed)


def is_pooled(connection: AsyncConnection) -> bool:
    return POOLED in connection.info


async def _set_up_if_direct(driver: Any, settings: dict[str, str]) -> bool:
    """A pooler greets its clients with a made-up process id. Asking this way prepares nothing."""
    same_process = f"SELECT WHERE pg_backend_pid() = {driver.get_server_pid()}"
    if await driver.execute(same_process) != "SELECT 1":
        return False
    await driver.executemany("SELECT set_config($1, $2, false)", (settings | KEEPALIVES).items())
    return True


def _tls(options: dict[str, str]) -> ssl.SSLContext | None:
    """For `sslrootcert=system`, which asyncpg takes for a file. None leaves TLS to asyncpg."""
    roots, certificate, key = (options.get(n) or os.getenv(f"PG{n.upper()}") for n in TLS_FILES)
    if options.get("sslmode") == "disable":
        return None
    for name in TLS_FILES:  # ssl's own error would not say which
        if options.get(name, SYSTEM_ROOTS) != SYSTEM_ROOTS and not Path(options[name]).is_file():
            raise FileNotFoundError(errno.ENOENT, f"its {name}, {options[name]}, is missing")
    if roots != SYSTEM_ROOTS:
        return None
    # Anybody can get a certificate from these authorities, so the host's name is always checked.
    context = ssl.create_default_context()
    if certificate:
        context.load_cert_chain(certificate, key, options.get("sslpassword", ""))
    return context
