import pytest

from engines.files import fetching
from engines.pictures.decks import Decks
from tests.packages import needs_models
from tests.tools.decks.deck_sources import colour, deck, shows
from tests.tools.decks.mock_coco import ARCHIVE, LANDSCAPES, MockCoco, photo_path
from tools.decks import coco

pytestmark = needs_models


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with MockCoco() as server:
        monkeypatch.setattr(coco, "HOST", f"{server.url}/not-the-mirror")
        monkeypatch.setattr(fetching, "PAUSES", (0, 0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def add(server):
    def add(*options):
        server.requests.clear()
        return deck("add", "coco", "--mirror", f"{server.url}/", *options)

    return add


def test_only_well_shaped_photos_are_fetched_and_each_keeps_its_credit(server, add, home, capsys):
    assert add() == 0
    built = Decks(home).get("coco")
    assert built.ids == tuple(map(str, LANDSCAPES))
    assert {path for path, _ in server.requests} == {ARCHIVE, *map(photo_path, LANDSCAPES)}
    assert shows(built.image("7", 240), colour(7))
    assert built.card("8").credit == "http://flickr.example/8.jpg, CC BY-NC 2.0"
    assert "COCO Consortium" in built.credit
    out, err = capsys.readouterr()
    assert "27  CC BY-NC 2.0 (non-commercial)" in out and "28  CC BY 2.0\n" in out
    assert err.index("non-commercial") < err.index("Downloading")


def test_captions_alone_need_no_photo(server, add, home):
    assert add("--captions-only") == 0
    assert server.requests == [(ARCHIVE, 0)]
    assert len(Decks(home).get("coco").ids) == len(LANDSCAPES)


@pytest.mark.parametrize("honours_range", [True, False])
def test_a_broken_download_goes_on_from_its_last_byte(server, add, capsys, honours_range):
    server.honours_range, server.breaks_at = honours_range, {ARCHIVE: 1000}
    assert add("--captions-only") == 1
    assert "again to resume" in capsys.readouterr().err.splitlines()[-1]
    server.breaks_at = {}
    assert add("--captions-only") == 0
    assert server.requests == [(ARCHIVE, 1000)]


def test_a_connection_that_keeps_dropping_is_outlasted(server, add):
    server.most_at_once = 1000
    assert add("--captions-only") == 0
    assert [start for _, start in server.requests][:5] == [0, 1000, 2000, 3000, 4000]


def test_a_second_run_fetches_only_what_is_absent_or_damaged(server, add, home):
    server.failing = {photo_path(55)}
    assert add() == 1
    assert "coco" not in Decks(home).names()
    server.failing = set()
    photos = coco.download_folder(home) / "val2017"
    cut, half_done, wrongly_begun = (photos / f"{n:012}.jpg" for n in (1, 2, 3))
    cut.write_bytes(cut.read_bytes()[:-30])
    half_done.with_suffix(".jpg.part").write_bytes(half_done.read_bytes()[:100])
    wrongly_begun.with_suffix(".jpg.part").write_bytes(b"x" * 5000)
    half_done.unlink()
    wrongly_begun.unlink()
    assert add() == 0
    fetched = [(1, 0), (2, 100), (3, 0), (3, 5000), (55, 0)]
    assert sorted(server.requests) == [(photo_path(n), start) for n, start in fetched]
    assert len(Decks(home).get("coco").ids) == len(LANDSCAPES)


def test_damaged_captions_in_the_cache_are_fetched_again(server, add, home):
    (cache := coco.download_folder(home)).mkdir(parents=True)
    (cache / "captions_val2017.json").write_text('{"images": [')
    (cache / "annotations_trainval2017.zip").write_bytes(server.files[ARCHIVE][:-50])
    assert add("--captions-only") == 0


def test_a_photo_that_the_server_lacks_is_reported_and_the_rest_are_built(server, add, capsys):
    del server.files[photo_path(4)]
    server.files[photo_path(5)] = b"<html>Sign in to this network</html>"
    assert add() == 0
    out = capsys.readouterr().out
    assert "2 missing:\n  000000000004.jpg\n  000000000005.jpg" in out and "of 53 pictures" in out


def test_a_server_without_the_captions_is_named(server, add, capsys):
    del server.files[ARCHIVE]
    assert add() == 1
    assert f"{server.url}{ARCHIVE}: the server answered 404" in capsys.readouterr().err


def test_a_download_past_its_limit_is_dropped(add, capsys, monkeypatch):
    monkeypatch.setattr(coco, "LARGEST_ARCHIVE", 100)
    assert add() == 1
    assert "over the limit" in capsys.readouterr().err


def test_a_local_copy_builds_the_same_deck_with_no_request(server, add, home, tmp_path):
    add()
    edition = Decks(home).get("coco").edition
    copy = coco.download_folder(home).rename(tmp_path / "copy")
    server.requests.clear()
    arguments = "--captions", copy / "captions_val2017.json", "--images", copy / "val2017"
    assert deck("add", "coco", *arguments) == 0
    assert Decks(home).get("coco").edition == edition
    assert not server.requests


def test_removing_the_deck_removes_its_downloads(add, home):
    add("--captions-only")
    assert deck("remove", "coco") == 0
    assert not coco.download_folder(home).exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "add mine",
        "add mine --captions c.csv",
        "add coco --images here",
        "add mine --captions c.csv --images here --captions-only",
        "add coco --mirror here",
    ],
)
def test_wrong_usage_downloads_nothing(server, arguments):
    with pytest.raises(SystemExit, match="2"):
        deck(*arguments.split())
    assert not server.requests
