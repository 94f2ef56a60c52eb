"""The bot's side of the model worker, which starts on demand and is ended when idle."""

import contextlib
import hashlib
import json
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from engines.game import Json, Refusal
from engines.models.encoders import (
    MINILM,
    MINILM_ONNX,
    MPNET,
    MULTILINGUAL,
    WORDLLAMA,
    NotDownloaded,
)
from engines.models.memory import free_megabytes
from engines.models.word_lists import WORD_LISTS
from engines.models.wordnet import WORDNET, WORDNET_TAGS
from engines.shipped import DATA

log = logging.getLogger(__name__)

IDLE_SECONDS = 600.0
REPLY_SECONDS = 300.0  # the first request may have to download its model
COOL_OFF_SECONDS = 300.0  # after a model failed to load, so that not every turn waits for it
TORCH_MEGABYTES = 450  # with sentence-transformers, before any model
MODEL_MEGABYTES = {
    WORDNET: 80,
    WORDNET_TAGS: 80,
    MINILM_ONNX: 110,
    WORDLLAMA: 130,
    MINILM: 200,
    MPNET: 500,
    MULTILINGUAL: 850,
    WORD_LISTS: 120,
}
WITHOUT_TORCH = frozenset({WORDNET, WORDNET_TAGS, MINILM_ONNX, WORDLLAMA, WORD_LISTS})
SECRET_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL")
PACKAGES = {
    WORDNET: (),
    WORDNET_TAGS: (),
    MINILM_ONNX: ("onnxruntime", "tokenizers"),
    WORDLLAMA: ("wordllama",),
    WORD_LISTS: ("wordfreq", "simplemma"),
}

NOT_INSTALLED = (
    "The language models are not installed. The bot's owner can add them with "
    "`pip install 'parlour-bot[models]'`."
)
CRASHED = "The language model crashed or stopped answering, perhaps for want of memory."
FAILED = "The language model failed, and the bot's log says why. Try again in a few minutes."
BY_ERROR = {
    ModuleNotFoundError.__name__: NOT_INSTALLED,
    NotDownloaded.__name__: (
        "The language model could not be downloaded from huggingface.co. The bot's owner should "
        "check its connection and free disk space, then try again in a few minutes."
    ),
}


class ModelUnavailable(Refusal):
    """A model does not fit, cannot be had, or crashed. Callers turn to a lighter method."""


class Models:
    """Safe to call from any thread; requests are served one at a time."""

    def __init__(
        self,
        home: Path,
        idle_seconds: float = IDLE_SECONDS,
        free_memory: Callable[[], int] = free_megabytes,
    ) -> None:
        self.home = home
        self._idle_seconds = idle_seconds
        self._free_memory = free_memory
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._idle_timer: threading.Timer | None = None
        self._loaded: set[str] = set()
        self._failures: dict[str, tuple[float, str]] = {}  # until when, and why
        self._killers: set[bytes] = set()
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The worker's process id, while it runs."""
        process = self._process
        return process.pid if process and process.poll() is None else None

    def ask(self, model: str, texts: Sequence[str]) -> list[str]:
        """The worker's answer for each text."""
        line = json.dumps({"model": model, "texts": list(texts)})
        fingerprint = hashlib.sha256(line.encode()).digest()
        with self._lock:
            if self.pid is None:
                self._stop()
            self._check_available(model, fingerprint)
            answer = self._exchange(line)
            if not answer.endswith("\n"):
                self._killers.add(fingerprint)
                self._stop()
                raise self._unavailable(model, CRASHED, "its process died")
            reply: Json = json.loads(answer)
            if "error" in reply:
                self._stop()
                message = BY_ERROR.get(reply["error"], FAILED)
                raise self._cool_off(model, message, f"{reply['error']}: {reply['detail']}")
            self._loaded.add(model)
            self._idle_timer = _start_timer(self._idle_seconds, self._stop_if_idle)
            return list(reply["answers"])

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # before the lock, which a request in progress holds
        with self._lock:
            self._stop()

    def _check_available(self, model: str, fingerprint: bytes) -> None:
        if self._closed:
            raise ModelUnavailable("The language model is shutting down.")
        if fingerprint in self._killers:
            raise ModelUnavailable("The language model crashed on these words before.")
        until, message = self._failures.get(model, (0, ""))
        if time.monotonic() < until:
            raise ModelUnavailable(message)
        if model not in self._loaded:
            if not is_installed(model):
                raise self._cool_off(model, NOT_INSTALLED, "the models extra is not installed")
            loads_torch = model not in WITHOUT_TORCH and self._loaded <= WITHOUT_TORCH
            needed = MODEL_MEGABYTES.get(model, 0) + TORCH_MEGABYTES * loads_torch
            if (free := self._free_memory()) < needed:
                lack = f"it needs {needed} MB and {free} MB are free"
                message = f"The bot has too little memory for the language model: {lack}."
                raise self._cool_off(model, message, lack)

    def _exchange(self, line: str) -> str:
        """The worker's reply; cut short if it died or hung."""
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

    def _start(self) -> subprocess.Popen[str]:
        log.info("Starting the model worker")
        environment = {k: v for k, v in os.environ.items() if k not in SECRET_SETTINGS}
        search_path = filter(None, [str(DATA.parent), os.environ.get("PYTHONPATH")])
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "engines.models.worker", str(self.home)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**environment, "PYTHONPATH": os.pathsep.join(search_path)},
            text=True,
        )

    def _stop_if_idle(self) -> None:
        with self._lock:
            if self._idle_timer is threading.current_thread():  # else a request came meanwhile
                self._stop()

    def _stop(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._process:
            with contextlib.suppress(OSError), self._process as process:
                process.kill()
        self._process = self._idle_timer = None
        self._loaded.clear()

    def _cool_off(self, model: str, message: str, reason: str) -> ModelUnavailable:
        self._failures[model] = (time.monotonic() + COOL_OFF_SECONDS, message)
        return self._unavailable(model, message, reason)

    @staticmethod
    def _unavailable(model: str, message: str, reason: str) -> ModelUnavailable:
        log.warning("Doing without %s: %s", model, reason)
        return ModelUnavailable(message)


def is_installed(model: str) -> bool:
    return all(map(find_spec, PACKAGES.get(model, ("sentence_transformers",))))


def _start_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
