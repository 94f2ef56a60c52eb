import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engines.connections.puzzle_samples import UNDATED, only_skipped, read


def dated(*spellings):
    return [{**UNDATED[0].dump(), "id": n, "date": date} for n, date in enumerate(spellings, 1)]


def dates(*spellings):
    return [puzzle.dump()["date"] for puzzle in read(dated(*spellings)).puzzles]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2031/3/14", "14.03.2031", "3/14/31", "14-Mar-31", "2031年3月14日", "14. März 2031"),
        *("Friday, March 14th, 2031", "14 de marzo de 2031", "2031-03-14T23:30:00.000-05:00"),
        *("3/14/2031 12:00:00 AM", "Fri, 14 Mar 2031 00:00:00 GMT"),
        *(20310314, 47921, 1931212800, 1931212800000),
    ],
)
def test_other_spellings_give_the_same_day(spelling):
    assert dates(spelling) == ["2031-03-14"]


@pytest.mark.parametrize("spelling", ["03/04/2031", "3.4.2031", "03/04/31"])
def test_an_ambiguous_date_is_reported_with_both_readings(spelling):
    reason = only_skipped(dated(spelling, "2031-03-14"), ["2"]).reason
    assert reason == f"The date {spelling} is ambiguous: write it as 2031-03-04 or 2031-04-03."


def test_another_date_in_the_file_settles_the_order():
    assert dates("03/04/2031", "14/04/2031") == ["2031-04-03", "2031-04-14"]
    assert dates("03/04/2031", "03/14/2031") == ["2031-03-04", "2031-03-14"]


def test_dates_that_disagree_or_read_both_ways_settle_nothing():
    mixed = dated("03/04/2031", "14/04/2031", "04/15/2031")
    assert "ambiguous" in only_skipped(mixed, ["2", "3"]).reason
    assert "ambiguous" in only_skipped(dated("03/04/2031", "05/05/2031"), ["2"]).reason


def test_a_shortened_iso_date_is_not_taken_for_day_first():
    assert "2014-03-31 or 2031-03-14" in only_skipped(dated("31-03-14"), []).reason


def test_a_blank_date_is_no_date():
    assert dates("", None, "N/A") == [None] * 3


@given(
    st.lists(
        st.dates(datetime.date(1970, 1, 1), datetime.date(2068, 1, 1)), min_size=1, max_size=4
    ),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y-%m-%d", "%b %d, %Y"]),
)
def test_a_date_is_read_right_or_reported(days, spelling):
    loaded = read(dated(*(day.strftime(spelling) for day in days)))
    assert all(puzzle.date == days[int(puzzle.id) - 1] for puzzle in loaded.puzzles)
    assert all("ambiguous" in skipped.reason for skipped in loaded.skipped)
    assert len(loaded.puzzles) + len(loaded.skipped) == len(days)
