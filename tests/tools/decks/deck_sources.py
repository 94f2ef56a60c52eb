"""What an owner builds a deck from, made up for the tests."""

import io
import random

from PIL import Image

from tools.cli import main

ANIMALS = ("dog", "cat", "horse", "owl", "crab", "bear", "goat", "frog", "swan", "fox")
PLACES = ("on a beach", "in the snow", "by a bus", "in a kitchen", "at night", "in a wood")


def caption(number):
    return f"A {ANIMALS[number % 10]} {PLACES[number // 10 % 6]}"


def colour(number):
    return tuple(random.Random(number).randbytes(3))


def jpeg(number, size=(64, 48)):
    file = io.BytesIO()
    Image.new("RGB", size, colour(number)).save(file, "JPEG")
    return file.getvalue()


def shows(image, expected, at=(0, 0)):
    return all(abs(a - b) < 12 for a, b in zip(image.getpixel(at), expected, strict=True))


def album(folder, numbers, more_rows=""):
    """The arguments that build a deck of these photos."""
    images = folder / "images"
    images.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        (images / f"{number}.jpg").write_bytes(jpeg(number))
    rows = "".join(f"{number}.jpg,{caption(number)}\n" for number in numbers)
    (folder / "captions.csv").write_text(f"file,caption\n{rows}{more_rows}", encoding="utf-8")
    return "--captions", folder / "captions.csv", "--images", images


def deck(*arguments):
    return main(["deck", *map(str, arguments)])
