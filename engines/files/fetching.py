"""Fetching a file over HTTP, going on from wherever an earlier try stopped."""

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TIMEOUT_SECONDS = 30
PAUSES = (0.5, 2.0, 5.0)  # seconds before each new try; a try that gets further resets them
CHUNK = 2**16
CONTENT_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")
ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.FORBIDDEN)  # S3 says 403 for 404

Progress = Callable[[int, int | None], None]  # bytes so far, and in all
Send = Callable[[Request], HTTPResponse]


class Unavailable(Exception):
    """The server answers, but has no sound copy of this file."""


class Interrupted(Exception):
    """The server or the connection failed. Another try may get further."""


def download(
    url: str,
    file: Path,
    is_sound: Callable[[Path], bool],
    largest: int,
    stop: threading.Event,
    progress: Progress = lambda done, total: None,
    send: Send = lambda request: urlopen(request, timeout=TIMEOUT_SECONDS),
) -> None:
    """Does nothing if `file` is sound already. An `OSError` is the disk's, not the network's."""
    if file.exists() and is_sound(file):
        return
    part = part_of(file)
    for _ in range(2):  # what was there to resume from may itself have been damaged
        _persist(lambda: _append(url, part, largest, stop, progress, send), part, stop)
        if is_sound(part):
            part.replace(file)
            return
        part.unlink()
    raise Unavailable("the file is damaged")


def part_of(file: Path) -> Path:
    """Where a file is until it is whole and sound."""
    return file.with_name(f"{file.name}.part")


def _persist(attempt: Callable[[], None], part: Path, stop: threading.Event) -> None:
    failures, furthest = 0, size_of(part)
    while True:
        try:
            return attempt()
        except Interrupted:
            if size_of(part) > furthest:
                failures, furthest = 0, size_of(part)
            if failures == len(PAUSES) or stop.wait(PAUSES[failures]):
                raise
            failures += 1


def _append(
    url: str, part: Path, largest: int, stop: threading.Event, progress: Progress, send: Send
) -> None:
    response = _request(url, size_of(part), send)
    if response is None:
        return
    with response:
        done, total = _extent(response)
        if done not in (0, size_of(part)):
            part.unlink(missing_ok=True)
            raise Interrupted("the server sent the wrong part of the file")
        with part.open("ab" if done else "wb") as stream:
            while chunk := _read(response):
                done += len(chunk)
                if max(done, total or 0) > largest:
                    raise Unavailable(f"the file is over the limit of {largest >> 20} MB")
                stream.write(chunk)
                progress(done, total)
                if stop.is_set():
                    raise Interrupted("stopped")
    if total and done < total:
        raise Interrupted("the connection broke")


def _request(url: str, start: int, send: Send) -> HTTPResponse | None:
    """None if the file has nothing from `start` on."""
    request = Request(url, headers={"Range": f"bytes={start}-"} if start else {})
    try:
        return send(request)
    except HTTPError as error:
        error.close()
        if start and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return None
        fault = Unavailable if error.code in ABSENT else Interrupted
        raise fault(f"the server answered {error.code}") from error
    except (OSError, HTTPException, ValueError) as error:
        raise Interrupted(str(getattr(error, "reason", error))) from error


def _extent(response: HTTPResponse) -> tuple[int, int | None]:
    """Where the body starts, and the whole file's size. A server may ignore `Range`."""
    if partial := CONTENT_RANGE.fullmatch(response.headers.get("Content-Range", "")):
        return int(partial[1]), int(partial[2])
    return 0, response.length


def _read(response: HTTPResponse) -> bytes:
    try:
        return response.read1(CHUNK)
    except (OSError, HTTPException) as error:
        raise Interrupted("the connection broke") from error


def size_of(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0
