"""Where a database is: a SQLite file, or a PostgreSQL server named as hosts hand its URL out."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode

from engines.game import Refusal

# A password runs to the last @ before the host, since people paste it without encoding it.
POSTGRES_URL = re.compile(
    r"(?i:postgres(?:ql)?(?:\+\w+)?)://"
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>(?:(?!\?\w+=).)*))?@)?"
    r"(?P<hosts>[\w.,%:\[\]-]*)(?:/(?P<name>[^?@]*))?(?:\?(?P<query>.*))?"
)
HOST = re.compile(r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::(?P<port>[0-9]{1,5}))?")
# Other clients' options, which the server would reject as unknown settings.
IGNORED = (
    *("channel_binding", "connect_timeout", "connection_limit", "gssencmode", "pool_timeout"),
    *("pgbouncer", "pool_mode", "statement_cache_size", "prepared_statement_cache_size"),
)
RENAMED = {"ssl": "sslmode", "schema": "search_path", "currentSchema": "search_path"}
SSL_SWITCH = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


@dataclass(frozen=True)
class Postgres:
    label: str  # fit to be shown
    dsn: str = field(repr=False)
    passwords: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.label


Address = Path | Postgres


def parse_address(url: str, name: str) -> Address:
    """`name` is what a refusal calls the URL. It never quotes it: it may hold a password."""
    url = url.strip().strip("\"'“”‘’")
    scheme, _, path = url.partition(":///")
    if scheme in ("sqlite", "sqlite+aiosqlite") and path not in ("", ":memory:"):
        return parse_path(path, name)
    found = POSTGRES_URL.fullmatch(url)
    if found is None or not all(map(_is_host, found["hosts"].split(","))):
        raise Refusal(
            f"{name} must look like postgresql://user:password@host:5432/parlour or "
            "sqlite:///path/to/parlour.db."
        )
    user, password = (unquote(found[part] or "") for part in ("user", "password"))
    options = _options(found["query"] or "", name)
    place = f"{found['hosts']}/{quote(unquote(found['name'] or ''))}"
    login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user or password else ""
    passwords = (password, found["password"], options.get("password"), options.get("sslpassword"))
    return Postgres(
        label=f"postgresql://{place}",
        dsn=f"postgresql://{login}{place}?{urlencode(options)}".removesuffix("?"),
        passwords=tuple(filter(None, passwords)),
    )


def parse_path(value: str, name: str) -> Path:
    try:
        return Path(value).expanduser().absolute()
    except RuntimeError as error:
        raise Refusal(
            f"{name} starts with the home of an unknown user: give a full path."
        ) from error


def _is_host(text: str) -> bool:
    found = HOST.fullmatch(text)
    return found is not None and 0 < int(found["port"] or 1) < 2**16


def _options(query: str, name: str) -> dict[str, str]:
    options = {
        RENAMED.get(key, key): value for key, value in parse_qsl(query) if key not in IGNORED
    }
    if mode := options.get("sslmode", "").lower():
        options["sslmode"] = SSL_SWITCH.get(mode, mode)
        if options["sslmode"] not in SSL_MODES:
            raise Refusal(f"The sslmode in {name} must be one of {', '.join(SSL_MODES)}.")
    return options
