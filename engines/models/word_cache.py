"""What the worker has said of each text, kept on disk so that it is asked only once."""

import logging
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)

MOST_ENTRIES = 100_000  # about 200 MB; the oldest go first
CREATE = "CREATE TABLE IF NOT EXISTS answers (model, text, answer, UNIQUE (model, text))"
READ = "SELECT text, answer FROM answers WHERE model = ? AND text = ?"
WRITE = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)"
TRIM = "DELETE FROM answers WHERE rowid <= (SELECT max(rowid) FROM answers) - ?"


class WordCache:
    """Only ever a saving: a cache that is full, locked or damaged is done without."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._warned = False

    def read(self, model: str, texts: Iterable[str]) -> dict[str, bytes]:
        return dict(self._run([(READ, (model, text)) for text in texts]))

    def write(self, model: str, answers: Mapping[str, bytes]) -> None:
        writes = [(WRITE, (model, *entry)) for entry in answers.items()]
        self._run([*writes, (TRIM, (MOST_ENTRIES,))])

    def _run(self, statements: Iterable[tuple[str, tuple[object, ...]]]) -> list[Any]:
        """The rows that they give, in one transaction."""
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._file)) as connection, connection:
                connection.execute(CREATE)
                return [row for each in statements for row in connection.execute(*each)]
        except (OSError, sqlite3.Error) as error:
            if not self._warned:
                log.warning(
                    "Doing without the cache %s (%s); it is safe to delete", self._file, error
                )
            self._warned = True
            return []
