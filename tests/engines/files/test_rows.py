import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from engines.files.rows import DELIMITERS, delimiters_of, rows_of
from engines.files.text import plain

cells = st.text("aé😀,;\t|\"' \n", max_size=8).map("a{}z".format)
delimiters = st.sampled_from(DELIMITERS)


@given(
    st.lists(st.lists(cells, min_size=1, max_size=4), max_size=8),
    delimiters,
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(table, delimiter, quoting, end):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=end).writerows(table)
    rows = list(rows_of(plain(file.getvalue()).split("\n"), delimiter))
    assert [row.cells for row in rows] == table
    assert [row.line for row in rows[1:]] == [row.line + row.height for row in rows[:-1]]


@given(st.text('a,;\t|"= \n\0'), delimiters)
def test_any_text_gives_rows_in_order(text, delimiter):
    numbers = [row.line for row in rows_of(text.split("\n"), delimiter)]
    assert numbers == sorted(set(numbers))


def test_a_stray_quote_spoils_only_its_line():
    rows = rows_of(["a,b", 'c,"d', ",,", "---,---", '="007", "e, f"'], ",")
    assert [(row.line, row.cells) for row in rows][::2] == [(1, ["a", "b"]), (5, ["007", "e, f"])]


def test_a_stated_delimiter_is_tried_first():
    assert delimiters_of(["sep=~", "a~b"])[0] == "~"
