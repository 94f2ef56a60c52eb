"""Downloading the deck `coco`: COCO's 2017 validation photos, and their captions."""

import contextlib
import threading
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from engines.files.fetching import Unavailable, download
from engines.game import Refusal
from engines.pictures.captions.entries import LARGEST_FILE, CaptionFile, Entry
from engines.pictures.captions.reader import read_caption_file
from engines.pictures.deck import Card, write_durably
from tools.decks.photos import MOST_PIXELS, fills_a_card

COCO = "coco"
HOST = "http://images.cocodataset.org"  # as in COCO's own files
ARCHIVE = "annotations/annotations_trainval2017.zip"
CAPTIONS = "annotations/captions_val2017.json"
PHOTO_FOLDER = "val2017"
LARGEST_ARCHIVE = 500 * 2**20
LARGEST_PHOTO = 20 * 2**20
CONNECTIONS = 8
TERMS = (
    "COCO's captions are by the COCO Consortium, under CC BY 4.0. Each photo is its Flickr "
    "owner's, under its own licence, and some of those are non-commercial: "
    "do not use this deck commercially."
)


def download_folder(home: Path) -> Path:
    return home / "downloads" / COCO


def fetch_captions(mirror: str, cache: Path) -> CaptionFile:
    file = cache / Path(CAPTIONS).name
    with contextlib.suppress(Refusal):  # not there yet, or damaged
        return read_caption_file(file)
    cache.mkdir(parents=True, exist_ok=True)
    url, archive = f"{mirror}/{ARCHIVE}", cache / Path(ARCHIVE).name
    with tqdm(desc="Downloading captions", unit="B", unit_scale=True) as bar:

        def progress(done: int, total: int | None) -> None:
            if not bar.n:  # so that what an earlier run fetched does not flatter the estimate
                bar.total, bar.n, bar.last_print_n, bar.initial = total, done, done, done
            bar.update(done - bar.n)

        try:
            download(url, archive, _has_captions, LARGEST_ARCHIVE, threading.Event(), progress)
        except Unavailable as error:
            raise Refusal(f"Cannot download {url}: {error}.") from error
    write_durably(file, _unpacked(archive))
    archive.unlink()
    return read_caption_file(file)


def fetch_photos(mirror: str, cache: Path, captions: CaptionFile, any_shape: bool) -> CaptionFile:
    """The entries that were worth fetching. A photo that the server lacks is simply not there."""
    wanted = [
        # Named by id: no name from a download becomes a path or an address.
        replace(entry, file=f"{entry.id:0>12}.jpg")
        for entry in captions.entries
        if entry.id.isascii() and entry.id.isdecimal()
        if any_shape or not entry.size or fills_a_card(*entry.size)
    ]
    (folder := cache / PHOTO_FOLDER).mkdir(exist_ok=True)
    stop = threading.Event()

    def fetch(entry: Entry) -> None:
        file, url = folder / entry.file, f"{mirror}/{PHOTO_FOLDER}/{entry.file}"
        with contextlib.suppress(Unavailable):
            download(url, file, _is_photo, LARGEST_PHOTO, stop)

    pool = ThreadPoolExecutor(CONNECTIONS)
    try:
        for _ in tqdm(pool.map(fetch, wanted), "Downloading", len(wanted), unit=" photos"):
            pass
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    notes = list(captions.notes)
    if unwanted := len(captions.entries) - len(wanted):
        notes.append(f"Not downloaded, {unwanted:,} of the wrong shape (--any-shape keeps them).")
    return CaptionFile(wanted, captions.credit, notes)


def licence_lines(cards: Sequence[Card]) -> list[str]:
    licences = Counter(card.credit.rpartition(", ")[2] or "not stated" for card in cards)
    counted = [
        f"  {count:5,}  {licence}{' (non-commercial)' if '-NC' in licence else ''}"
        for licence, count in licences.most_common()
    ]
    return [TERMS, *counted]


def _unpacked(archive: Path) -> bytes:
    with zipfile.ZipFile(archive) as files, files.open(CAPTIONS) as member:
        return member.read(LARGEST_FILE + 1)


def _has_captions(archive: Path) -> bool:
    try:
        return bool(_unpacked(archive))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, ValueError, RuntimeError):
        return False


def _is_photo(file: Path) -> bool:
    try:
        with Image.open(file, formats=["JPEG", "PNG"]) as image:
            if image.width * image.height <= MOST_PIXELS:  # else the build reports it
                image.draft(None, (1, 1))
                image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True
