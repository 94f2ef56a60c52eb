"""A caption file's entries. Its form is told from its content, not from its name."""

from pathlib import Path

from engines.files.json_text import OPENING
from engines.files.text import check_size, decode, guess_note, plain, read_bytes
from engines.game import Refusal
from engines.pictures.captions.coco import read_coco
from engines.pictures.captions.entries import LARGEST_FILE, CaptionFile
from engines.pictures.captions.fences import unfenced
from engines.pictures.captions.table import read_table


def read_caption_file(file: Path) -> CaptionFile:
    if file.is_dir():
        raise Refusal(f"{file} is a folder, not a caption file.")
    return read_captions(read_bytes(file, LARGEST_FILE))


def read_captions(data: bytes) -> CaptionFile:
    check_size(len(data), LARGEST_FILE)
    try:
        text, guessed = decode(data, "The caption file")
        text, outside = unfenced(text)
        text = plain(text).replace("\0", "")
        if not text or text.isspace():
            raise Refusal("The caption file is empty.")
        read = read_coco(text) if OPENING.match(text) else read_table(text)
    except MemoryError as error:
        raise Refusal("There is not enough memory to read the caption file.") from error
    if not any(entry.captions for entry in read.entries):
        raise Refusal("No picture in the caption file has a caption.")
    read.notes += [*outside, guess_note(guessed)] if guessed else outside
    return read
