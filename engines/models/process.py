"""One worker process, which starts on demand and is ended when idle."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from engines.shipped import DATA

log = logging.getLogger(__name__)

REPLY_SECONDS = 300.0  # a request may have to load its model, but never to download it
SECRET_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL")


class Worker:
    """Hold `lock` to call `exchange` or `stop`."""

    def __init__(self, name: str, home: Path, idle_seconds: float) -> None:
        self.lock = threading.Lock()
        self.loaded: set[str] = set()
        self._name, self._home, self._idle_seconds = name, home, idle_seconds
        self._process: subprocess.Popen[str] | None = None
        self._idle_timer: threading.Timer | None = None

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process and process.poll() is None else None

    def has(self, model: str) -> bool:
        return model in self.loaded and self.pid is not None

    def exchange(self, line: str) -> str:
        """The worker's reply; cut short if it died or hung."""
        if self.pid is None:
            self.stop()
        if self._idle_timer:
            self._idle_timer.cancel()
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        watchdog = _start_timer(REPLY_SECONDS, process.kill)
        try:
            print(line, file=process.stdin, flush=True)
            return process.stdout.readline()
        except OSError:
            return ""
        finally:
            watchdog.cancel()
            self._idle_timer = _start_timer(self._idle_seconds, self._stop_if_idle)

    def stop(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._process:
            with contextlib.suppress(OSError), self._process as process:
                process.kill()
        self._process = self._idle_timer = None
        self.loaded.clear()

    def close(self) -> None:
        if process := self._process:
            process.kill()  # before the lock, which a request in progress holds
        with self.lock:
            self.stop()

    def _start(self) -> subprocess.Popen[str]:
        log.info("Starting the model worker for %s", self._name)
        environment = {k: v for k, v in os.environ.items() if k not in SECRET_SETTINGS}
        search_path = filter(None, [str(DATA.parent), os.environ.get("PYTHONPATH")])
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "engines.models.worker", str(self._home)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**environment, "PYTHONPATH": os.pathsep.join(search_path)},
            text=True,
        )

    def _stop_if_idle(self) -> None:
        with self.lock:
            if self._idle_timer is threading.current_thread():  # else a request came meanwhile
                self.stop()


def _start_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
