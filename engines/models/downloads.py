"""Getting the pinned models, into the layout of the hub's own cache and by its settings.

huggingface_hub is not used, as it begins an interrupted file afresh and checks no digest.
"""

import hashlib
import os
import shutil
import ssl
import threading
from concurrent.futures import Future, wait
from functools import lru_cache, partial
from http.client import HTTPResponse
from pathlib import Path
from urllib.request import Request, urlopen

import truststore
from filelock import FileLock

from engines.files import fetching
from engines.files.fetching import Interrupted, Unavailable, part_of, size_of
from engines.game import Refusal
from engines.models.pins import PINS, File
from engines.models.progress import watcher_of

HUB = "https://huggingface.co"
POLL_SECONDS = 0.2
SPARE_BYTES = 50_000_000  # a model must not take the room that the games are saved in
SHA1_LENGTH = 40

_starting = threading.Lock()
_jobs: dict[Path, Future[None]] = {}  # by folder: all who want a model wait for one download


class NotDownloaded(Refusal):
    """A model is not on disk, and the hub did not supply it."""


class NotSaved(NotDownloaded):
    """The fault is the disk's."""


def folder_of(model: str, home: Path) -> Path:
    """Where the model's files are, once it has been fetched."""
    return _repository(model, home) / "snapshots" / PINS[model].revision


def is_on_disk(model: str, home: Path) -> bool:
    """Whether it can be used without a download. A file is read only when new or changed."""
    if model not in PINS:
        return True
    folder = folder_of(model, home)
    return all(_is_sound(folder / name, file) for name, file in PINS[model].files.items())


def bytes_on_disk(model: str, home: Path) -> int:
    folder = folder_of(model, home)
    return sum(
        min(size_of(folder / name) or size_of(part_of(folder / name)), file.size)
        for name, file in PINS[model].files.items()
    )


def fetch(model: str, home: Path, stop: threading.Event | None = None) -> Path:
    """The model's folder, once what it lacks is downloaded. Progress goes to the watcher."""
    folder, size, stop = folder_of(model, home), PINS[model].size, stop or threading.Event()
    if is_on_disk(model, home):
        return folder
    if _is_offline():
        _complete(model, home, stop)  # from what is on disk, or not at all
        return folder
    with _starting:
        if folder not in _jobs or _jobs[folder].done():
            _jobs[folder] = _start(model, home, stop)
        job = _jobs[folder]
    with watcher_of(model, bytes_on_disk(model, home), size) as tell:
        while not wait([job], POLL_SECONDS).done:
            if stop.is_set():
                raise NotDownloaded(f"The download of {model} was stopped.")
            tell(bytes_on_disk(model, home), size)  # which may be another process's doing
        job.result()
        tell(size, size)
    return folder


def check_afresh() -> None:
    """After a model has failed to load: a disk can spoil a file and leave its date."""
    _digest.cache_clear()


def _start(model: str, home: Path, stop: threading.Event) -> Future[None]:
    """In a daemon thread, so that a silent connection cannot keep the process from ending."""
    job: Future[None] = Future()

    def run() -> None:
        try:
            _complete(model, home, stop)
        except Exception as error:
            job.set_exception(error)
        else:
            job.set_result(None)

    threading.Thread(target=run, name="download", daemon=True).start()
    return job


def _complete(model: str, home: Path, stop: threading.Event) -> None:
    repository, folder = _repository(model, home), folder_of(model, home)
    locks = repository.parent / ".locks" / repository.name  # the hub's own client takes these too
    try:
        for name, file in PINS[model].files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with FileLock(locks / f"{file.digest}.lock"):
                if not _is_sound(folder / name, file):
                    _salvage(repository, name, folder / name, file)
                if not _is_sound(folder / name, file):
                    _download(model, name, folder / name, file, stop)
    except (Interrupted, Unavailable) as error:
        raise NotDownloaded(
            f"{model} could not be downloaded: {error}. "
            "`parlour fetch` goes on from where this stopped."
        ) from error
    except OSError as error:
        raise NotSaved(
            f"{model} could not be saved in {repository.parent}: {error.strerror or error}. "
            "Once that is mended, `parlour fetch` goes on from where this stopped."
        ) from error


def _salvage(repository: Path, name: str, path: Path, file: File) -> None:
    """Use a sound copy that the cache has elsewhere; else keep the longest start of one."""
    part, blobs = part_of(path), repository / "blobs"
    starts = [part, path, blobs / file.digest, *blobs.glob(f"{file.digest}*.incomplete")]
    copies = [*starts, *repository.glob(f"snapshots/*/{name}")]
    if sound := next((copy for copy in copies if _is_sound(copy, file)), None):
        if sound != part:
            part.unlink(missing_ok=True)
            try:
                part.hardlink_to(sound.resolve())
            except OSError:  # not every file system has links
                shutil.copyfile(sound, part)
        part.replace(path)
        leftovers = list(blobs.glob(f"{file.digest}*.incomplete"))
    else:
        short = [each for each in starts if not each.is_symlink() and 0 < size_of(each) < file.size]
        if short:
            max(short, key=size_of).replace(part)
        leftovers = starts[1:]
    for leftover in leftovers:
        leftover.unlink(missing_ok=True)


def _download(model: str, name: str, path: Path, file: File, stop: threading.Event) -> None:
    if _is_offline():
        raise Unavailable("HF_HUB_OFFLINE is set")
    endpoint = (os.environ.get("HF_ENDPOINT") or HUB).rstrip("/")
    if not endpoint.startswith(("http://", "https://")):
        raise Unavailable("HF_ENDPOINT does not start with https:// or http://")
    needed = max(file.size - size_of(part_of(path)), 0) + SPARE_BYTES
    if (free := shutil.disk_usage(path.parent).free) < needed:
        raise OSError(f"it needs {needed / 1e6:,.0f} MB of disk and {free / 1e6:,.0f} MB are free")
    url = f"{endpoint}/{model}/resolve/{PINS[model].revision}/{name}"
    fetching.download(url, path, partial(_is_sound, file=file), file.size, stop, send=_send)


def _send(request: Request) -> HTTPResponse:
    if token := os.environ.get("HF_TOKEN", "").strip():
        if not token.isprintable():  # else the library's error would quote it
            raise Unavailable("HF_TOKEN is not a token")
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    request.add_header("User-Agent", "parlour-bot")
    setting = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    timeout = (setting.isdecimal() and int(setting)) or fetching.TIMEOUT_SECONDS
    response: HTTPResponse = urlopen(request, timeout=timeout, context=_trusted())
    return response


@lru_cache(1)
def _trusted() -> ssl.SSLContext:
    """The system's certificates, which python.org's Mac builds do not find by themselves."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _is_offline() -> bool:
    setting = os.environ.get("HF_HUB_OFFLINE") or os.environ.get("TRANSFORMERS_OFFLINE", "")
    return setting.upper() in ("1", "ON", "YES", "TRUE")


def _repository(model: str, home: Path) -> Path:
    def setting(name: str) -> Path | None:
        value = os.environ.get(name)
        return Path(os.path.expandvars(value)).expanduser() if value else None

    chosen = setting("HF_HUB_CACHE") or setting("HUGGINGFACE_HUB_CACHE")
    cache = chosen or (setting("HF_HOME") or home / "models") / "hub"
    return cache / f"models--{model.replace('/', '--')}"


def _is_sound(path: Path, file: File) -> bool:
    try:
        status = path.stat()
        version = (status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
        # A part can be written twice within one tick of the disk's clock.
        digest = _digest.__wrapped__ if path.suffix == ".part" else _digest
        return status.st_size == file.size and digest(path, file, version) == file.digest
    except OSError:
        return False


@lru_cache(256)
def _digest(path: Path, file: File, version: tuple[int, ...]) -> str:
    is_gits = len(file.digest) == SHA1_LENGTH
    digest = hashlib.sha1(b"blob %d\0" % file.size) if is_gits else hashlib.sha256()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest()
