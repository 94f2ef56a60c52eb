import json

import pytest

from engines.codenames.packs.descriptions import LONGEST_DESCRIPTION
from engines.codenames.packs.reader import read_pack_text
from engines.game import Refusal
from tests.engines.codenames.packs.words import DESCRIBED, PLAIN
from tools.cli import main


def lines(form, head=""):
    return head + "\n".join(form.format(*pair) for pair in DESCRIBED.items())


FILES = {
    "colons": lines("{}: {}"),
    "dashes and bullets": lines("* {} - {}"),
    "numbered": "\n".join(f"{n}. {c}: {t}" for n, (c, t) in enumerate(DESCRIBED.items(), 1)),
    "no-break spaces, from a web page": lines("{}: {}").replace(" ", "\xa0", 9),
    "tabs": lines("{}\t{}"),
    "csv": lines('{},"{}"', "word,description\n"),
    "csv, the description first": lines('"{1}";7;{0}', "Description;Level;Name\n"),
    "markdown": lines("| {} | {} |", "| Pokémon | Description |\n|---|---|\n"),
    "json object": json.dumps(DESCRIBED),
    "json with a terminal's colours": json.dumps({c: f"\x1b[32m{t}" for c, t in DESCRIBED.items()}),
    "json objects": json.dumps([{"name": c, "description": t} for c, t in DESCRIBED.items()]),
    "json pairs": json.dumps(list(DESCRIBED.items())),
    "json beside the words": json.dumps({"words": list(DESCRIBED), "descriptions": DESCRIBED}),
    "yaml": lines("  - {}: {}", "words:\n"),
}


@pytest.mark.parametrize("layout", FILES)
def test_each_card_has_its_description(layout):
    pack = read_pack_text(FILES[layout])
    assert (pack.words, pack.descriptions) == (tuple(DESCRIBED), DESCRIBED)
    assert not pack.skipped
    assert not pack.in_doubt


@pytest.mark.parametrize("text", [lines("{}: {}, alas"), lines("{},{}, alas", "name,meaning\n")])
def test_commas_belong_to_a_description(text):
    assert read_pack_text(text).descriptions["Oshka"] == f"{DESCRIBED['Oshka']}, alas"


def test_a_description_column_may_be_mostly_empty():
    pack = read_pack_text("\n".join(["Name,Description", "Oshka,Ghost", *PLAIN]))
    assert (pack.words, pack.descriptions) == (("Oshka", *PLAIN), {"Oshka": "Ghost"})


def test_a_few_colons_stay_in_their_cards_until_somebody_says_otherwise():
    entries = ("Alien: Covenant", "Oshka: a purple ghost", "12:30", "Re:Zero")
    text = "\n".join([*entries, *PLAIN])
    pack = read_pack_text(text)
    assert (pack.words, pack.descriptions) == ((*entries, *PLAIN), {})
    assert pack.in_doubt == [("Alien", "Covenant"), ("Oshka", "a purple ghost")]
    assert read_pack_text(text, described=True).words[:4] == ("Alien", "Oshka", "12:30", "Re:Zero")
    assert not read_pack_text(text, described=False).in_doubt


def test_titles_are_not_taken_for_descriptions():
    text = "\n".join(f"{word}: The Return" for word in PLAIN)
    pack = read_pack_text(text)
    assert (pack.words, pack.descriptions) == (PLAIN, {})
    assert pack.in_doubt[0] == (PLAIN[0], "The Return")
    assert read_pack_text(text, described=False).words[0] == f"{PLAIN[0]}: The Return"


def test_a_card_in_quotes_keeps_its_colon():
    pack = read_pack_text('"Alien: Covenant": a film\n' + FILES["colons"], described=True)
    assert pack.descriptions["Alien: Covenant"] == "a film"


def test_a_list_too_short_without_its_long_lines_is_read_as_described_or_asked_about():
    def with_line(line):
        return read_pack_text("\n".join([*PLAIN[:24], line]))

    assert "Oshka" in with_line("Oshka: a purple ghost that hides in shadows").descriptions
    with pytest.raises(Refusal, match="turn the descriptions option on"):
        with_line("Star Wars: The Rise Of The Very Last Skywalker")


def test_a_long_description_is_cut_and_its_card_kept():
    pack = read_pack_text(f"{FILES['colons']}\nWindbag: {'talks on and on ' * 50}")
    assert 100 < len(pack.descriptions["Windbag"]) <= LONGEST_DESCRIPTION


def test_inspect_asks_on_stderr_and_takes_the_answer_as_a_flag(tmp_path, capsys):
    (tmp_path / "pack").write_text("\n".join(["Oshka: a ghost", *PLAIN]))
    main(["inspect", "pack", "pack"])
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"words": ["Oshka: a ghost", *PLAIN], "skipped": []}
    assert "add --descriptions" in printed.err
    main(["inspect", "pack", "pack", "--descriptions"])
    assert json.loads(capsys.readouterr().out)["descriptions"] == {"Oshka": "a ghost"}
