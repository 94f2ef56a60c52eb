"""Writing a deck's cards and tables into a folder, in the form that `read_deck` reads."""

import hashlib
import io
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from engines.pictures.deck import FORMAT, INDEX, PHOTOS, Card, photo_file


def write_deck(
    folder: Path,
    cards: Sequence[Card],
    tables: Mapping[str, np.ndarray],
    pictures: str,
    credit: str,
) -> str:
    """Returns the edition, a hash of the content. Photos must be in the folder already."""
    folder.mkdir(parents=True, exist_ok=True)
    head = {"format": FORMAT, "pictures": pictures, "credit": credit, "tables": sorted(tables)}
    lines = ",\n".join(json.dumps(asdict(card), ensure_ascii=False) for card in cards)
    content = hashlib.sha256(f"{head}{lines}".encode())
    for name in sorted(tables):
        # Given a real file, numpy reports a full disk without its error number.
        table = io.BytesIO()
        np.save(table, tables[name], allow_pickle=False)
        write_durably(folder / f"{name}.npy", table.getbuffer())
        content.update(table.getbuffer())
    if pictures == PHOTOS:
        for row in range(len(cards)):
            if (photo := photo_file(folder, row)).exists():
                content.update(photo.read_bytes())
    edition = content.hexdigest()[:16]
    opening = json.dumps({"edition": edition, **head}, ensure_ascii=False).removesuffix("}")
    write_durably(folder / INDEX, f'{opening}, "cards": [\n{lines}\n]}}\n'.encode())
    return edition


def write_durably(file: Path, content: bytes | memoryview) -> None:
    """On the disk before it returns, so that a power cut cannot leave a deck of empty files."""
    with file.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
