"""Asking the model workers, and doing without a model that does not fit or cannot be had."""

import hashlib
import json
import logging
import threading
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from engines.game import Json, Refusal
from engines.models.downloads import NotDownloaded, NotSaved, check_afresh, fetch, is_on_disk
from engines.models.encoders import MINILM, MINILM_ONNX, MULTILINGUAL, SIGLIP, WORDLLAMA
from engines.models.memory import free_megabytes
from engines.models.process import Worker
from engines.models.word_lists import WORD_LISTS
from engines.models.wordnet import WORDNET, WORDNET_TAGS

log = logging.getLogger(__name__)

IDLE_SECONDS = 600.0
COOL_OFF_SECONDS = 300.0  # after a model failed to load, so that not every turn waits for it
TORCH_MEGABYTES = 450  # with sentence-transformers, before any model
MODEL_MEGABYTES = {
    WORDNET: 40,
    WORDNET_TAGS: 40,
    MINILM_ONNX: 120,
    MINILM: 200,
    MULTILINGUAL: 850,
    SIGLIP: 600,
    WORD_LISTS: 120,
}
PACKAGES = {
    WORDNET: (),
    WORDNET_TAGS: (),
    MINILM_ONNX: ("onnxruntime", "tokenizers"),
    WORDLLAMA: ("wordllama",),
    WORD_LISTS: ("wordfreq", "simplemma"),
}
# A process each, so that English never waits while torch loads or a language's words are read.
ENGLISH, TORCH = "English", "torch's models"
WORKER_OF = {
    **dict.fromkeys((WORDNET, WORDNET_TAGS, MINILM_ONNX), ENGLISH),
    WORD_LISTS: WORD_LISTS,
}

NOT_INSTALLED = (
    "The models for other languages and for new picture decks are not installed. The bot's owner "
    "can add them with `pip install 'parlour-bot[models]'`."
)
BROKEN_INSTALL = (
    "The language model needs onnxruntime and tokenizers, which cannot be loaded. The bot's owner "
    "should install Parlour again."
)
CLOSED = "The language model is shutting down."
CRASHED = "The language model crashed or stopped answering, perhaps for want of memory."
FAILED = "The language model failed, and the bot's log says why. Try again in a few minutes."
NOT_DOWNLOADED = (
    "The language model could not be downloaded, and the bot's log says why. Try again in a few "
    "minutes, and it goes on from where it stopped; or the bot's owner can run `parlour fetch`."
)
NOT_SAVED = (
    "The language model could not be downloaded, as the bot's disk is full or cannot be written. "
    "Once its owner has mended that, the download goes on from where it stopped."
)


class ModelUnavailable(Refusal):
    """A model does not fit, cannot be had, or crashed. Callers turn to a lighter method."""


class Models:
    """Safe to call from any thread. Each worker serves one request at a time."""

    def __init__(
        self,
        home: Path,
        idle_seconds: float = IDLE_SECONDS,
        free_memory: Callable[[], int] = free_megabytes,
    ) -> None:
        self.home = home
        self._free_memory = free_memory
        self._workers = {n: Worker(n, home, idle_seconds) for n in (ENGLISH, WORD_LISTS, TORCH)}
        self._failures: dict[str, tuple[float, str]] = {}  # until when, and why
        self._killers: set[bytes] = set()
        self._closed = threading.Event()

    @property
    def pid(self) -> int | None:
        """The process id of a worker that is running: English's, if that one is."""
        return next(filter(None, (worker.pid for worker in self._workers.values())), None)

    def ask(self, model: str, texts: Sequence[str]) -> list[str]:
        """The worker's answer for each text. A download comes first, and holds up nobody else."""
        line = json.dumps({"model": model, "texts": list(texts)})
        fingerprint = hashlib.sha256(line.encode()).digest()
        worker = self._worker_for(model)
        if not worker.has(model) and not is_on_disk(model, self.home):
            self._check_available(model, fingerprint, worker)  # so as not to download in vain
            self._fetch(model)
        with worker.lock:
            self._check_available(model, fingerprint, worker)
            answer = worker.exchange(line)
            if not answer.endswith("\n"):
                self._killers.add(fingerprint)
                worker.stop()
                check_afresh()
                raise self._unavailable(model, CRASHED, "its process died")
            reply: Json = json.loads(answer)
            if "error" in reply:
                worker.stop()
                check_afresh()
                is_missing = reply["error"] == ModuleNotFoundError.__name__
                message = _not_installed(model) if is_missing else FAILED
                raise self._cool_off(model, message, f"{reply['error']}: {reply['detail']}")
            worker.loaded.add(model)
            return list(reply["answers"])

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers.values():
            worker.close()

    def _worker_for(self, model: str) -> Worker:
        return self._workers[WORKER_OF.get(model, TORCH)]

    def _fetch(self, model: str) -> None:
        log.info("Waiting for the download of %s", model)
        try:
            fetch(model, self.home, self._closed)
        except NotDownloaded as error:
            if self._closed.is_set():
                raise ModelUnavailable(CLOSED) from error
            message = NOT_SAVED if isinstance(error, NotSaved) else NOT_DOWNLOADED
            raise self._cool_off(model, message, str(error)) from error

    def _check_available(self, model: str, fingerprint: bytes, worker: Worker) -> None:
        if self._closed.is_set():
            raise ModelUnavailable(CLOSED)
        if fingerprint in self._killers:
            raise ModelUnavailable("The language model crashed on these words before.")
        until, message = self._failures.get(model, (0, ""))
        if time.monotonic() < until:
            fetched_since = message in (NOT_DOWNLOADED, NOT_SAVED) and is_on_disk(model, self.home)
            if not fetched_since:
                raise ModelUnavailable(message)
        if not worker.has(model):
            if not is_installed(model):
                raise self._cool_off(model, _not_installed(model), "its packages are not installed")
            has_torch = model not in WORKER_OF and worker.pid is not None
            needed = megabytes_for(model) - TORCH_MEGABYTES * has_torch
            if (free := self._free_memory()) < needed:
                lack = f"it needs {needed} MB and {free} MB are free"
                message = f"The bot has too little memory for the language model: {lack}."
                raise self._cool_off(model, message, lack)

    def _cool_off(self, model: str, message: str, reason: str) -> ModelUnavailable:
        self._failures[model] = (time.monotonic() + COOL_OFF_SECONDS, message)
        return self._unavailable(model, message, reason)

    @staticmethod
    def _unavailable(model: str, message: str, reason: str) -> ModelUnavailable:
        log.warning("Doing without %s: %s", model, reason)
        return ModelUnavailable(message)


def is_installed(model: str) -> bool:
    return all(map(find_spec, PACKAGES.get(model, ("sentence_transformers",))))


def megabytes_for(model: str) -> int:
    """The memory that it takes in a worker that has loaded nothing else."""
    return MODEL_MEGABYTES.get(model, 0) + TORCH_MEGABYTES * (model not in WORKER_OF)


def _not_installed(model: str) -> str:
    return BROKEN_INSTALL if model == MINILM_ONNX else NOT_INSTALLED
