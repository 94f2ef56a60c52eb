import json
import shutil

import pytest
from PIL import ExifTags, Image

from engines.codenames.ai.board import Board
from engines.meaning.lookup import Lookup
from engines.models.downloads import NotDownloaded, fetch
from engines.models.encoders import SIGLIP
from engines.pictures.ai import PictureAI
from engines.pictures.decks import Decks
from tests.packages import needs_models
from tests.tools.decks.deck_sources import ANIMALS, PLACES, album, deck
from tools.cli import main
from tools.decks import building

pytestmark = needs_models
THINGS = {"guitar.png": "1F3B8", "trip/day 1/bus.jpg": "1F68C", "violin.webp": "1F3BB"}


def test_a_folder_of_photos_is_named_and_played_with_no_captions(
    home, tmp_path, monkeypatch, capsys, models
):
    try:
        fetch(SIGLIP, home)
    except NotDownloaded as refusal:  # not every mirror of the hub has it
        pytest.skip(str(refusal))
    monkeypatch.setattr(building, "FEWEST_TO_PLAY", 4)  # the model takes half a second for each
    folder, glyphs = tmp_path / "album", Decks(home).get()
    (folder / "trip" / "day 1").mkdir(parents=True)
    for name, code in THINGS.items():
        glyphs.image(code, 240).save(folder / name)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    glyphs.image("1F355", 240).resize((240, 180)).rotate(90, expand=True).save(
        folder / "pizza.JPG", exif=exif
    )
    shutil.copy(folder / "guitar.png", folder / "trip" / "again.png")
    for name in ("torn.jpg", "phone.heic", "film.mov", "._guitar.png"):
        (folder / name).write_bytes(b"no picture")

    assert deck("add", "family", "--images", folder) == 0
    out, err = capsys.readouterr()
    assert "Naming: 100%" in err and "._guitar" not in out
    for said in ("film.mov", "torn.jpg", "export HEIC photos as JPEG", "again.png (guitar.png)"):
        assert said in out
    built, ai = Decks(home).get("family"), PictureAI(Lookup(models))
    assert set(built.ids) == {*THINGS, "pizza.JPG"}
    assert built.image("pizza.JPG", 640).size == (240, 180)
    for card in built.cards:
        thing = card.id.rpartition("/")[2].partition(".")[0]
        assert thing in card.name
        assert ai.search(built, thing, 1) == [card.id]
    board = Board(("guitar.png",), assassin=("pizza.JPG",))
    assert ai.give_clue(built, board).clue == "violin.webp"
    assert ai.word_scores(built, ["guitar.png", "pizza.JPG"], "food").argmax() == 1
    assert deck("add", "family", "--images", folder) == 0
    assert "Naming" not in capsys.readouterr().err


def test_without_the_image_model_the_cause_is_named_and_no_deck_is_left(
    home, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert deck("add", "family", *album(tmp_path, range(50))[2:]) == 1
    said = capsys.readouterr().err
    assert "siglip" in said and "HF_HUB_OFFLINE" in said and "--captions FILE" in said
    assert not (home / "decks" / "family").exists()


def test_bench_compares_the_first_guesses_of_two_decks(tmp_path, capsys):
    """The second deck's captions are of other photos, so its clues are no better than chance."""
    kinds = {"true": lambda n: n % 10, "false": lambda n: n // 6}
    for name, kind in kinds.items():
        rows = (f"{n:04}.jpg,{ANIMALS[kind(n)]} {PLACES[n * 7 // 10 % 6]}\n" for n in range(1, 60))
        (tmp_path / "captions.csv").write_text("".join(rows))
        assert deck("add", name, "--captions", "captions.csv", "--captions-only") == 0
    labels = {n: {ANIMALS[n % 10]: 0.5} for n in range(1, 60)}
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    flags = "--deck false --against true --labels labels.json --boards 40"
    assert main(["bench", "pictures", *flags.split()]) == 0
    share = capsys.readouterr().out.splitlines()[-1].removeprefix("share of the gain over chance")
    assert float(share.split()[0]) == pytest.approx(0, abs=0.6)
