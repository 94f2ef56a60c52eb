"""What the worker has said of each text, kept on disk so that it is asked only once."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path

log = logging.getLogger(__name__)

MOST_ENTRIES = 100_000  # about 200 MB; the oldest go first
CREATE = "CREATE TABLE IF NOT EXISTS answers (model, text, answer, UNIQUE (model, text))"
READ = "SELECT answer FROM answers WHERE model = ? AND text = ?"
WRITE = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)"
TRIM = "DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?"


class WordCache:
    """Only ever a saving: a cache that is full, locked or damaged is done without."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def read(self, model: str, texts: Iterable[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}

        def read(connection: sqlite3.Connection) -> None:
            for text in texts:
                if row := connection.execute(READ, (model, text)).fetchone():
                    found[text] = row[0]

        self._use(read)
        return found

    def write(self, model: str, answers: Mapping[str, bytes]) -> None:
        def write(connection: sqlite3.Connection) -> None:
            connection.executemany(WRITE, [(model, *entry) for entry in answers.items()])
            connection.execute(TRIM, (MOST_ENTRIES,))

        self._use(write)

    def _use(self, work: Callable[[sqlite3.Connection], None]) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._file)) as connection, connection:
                connection.execute(CREATE)
                work(connection)
        except (OSError, sqlite3.Error) as error:
            log.warning("Doing without the cache %s (%s); it is safe to delete", self._file, error)
