import json
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.files.values import document_of
from engines.game import Refusal

texts = st.text("aé😀'\"\\,:#/[]{}= \n", min_size=1, max_size=6)
keys = st.sampled_from(["name", "words", "two words", "no"])
inner = st.recursive(
    texts | st.sampled_from(["no", "null", "007", "1.50"]),
    lambda value: (
        st.lists(value, min_size=1, max_size=3) | st.dictionaries(keys, value, min_size=1)
    ),
    max_leaves=6,
)
FORMS = {
    "json": json.dumps,
    "json with comments": lambda value: f"// ours\n{json.dumps(value, indent=1)[:-2]}, /* end */}}",
    "python": lambda value: f"import os\ntop = (\n{value['top']!r}\n)",
    "javascript": lambda value: f"export const top: Card[] =\n[ {json.dumps(value['top'])[1:]};",
    "yaml": yaml.safe_dump,
}


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=60)
@given(st.lists(inner, min_size=1, max_size=3))
def test_values_are_read_back_from_each_form(form, items):
    assert document_of(FORMS[form]({"top": items})).values == [{"top": items}]


@pytest.mark.parametrize(
    "text", ['{"a": [1.50, 7]}', "a = [1.50, 7] ;\n b = [ ]", "a:\n- 1.50\n- 7"]
)
def test_numbers_stay_as_written(text):
    assert document_of(text).values == [{"a": ["1.50", "7"]}]


@pytest.mark.parametrize(
    "text", ["anchor\nbarrel", "a,b\n1,2", "[1]\nanchor", "PETS: CAT, DOG", ""]
)
def test_a_list_or_a_table_is_no_document(text):
    assert document_of(text) is None


@pytest.mark.parametrize(
    "text",
    ['import os\nall = [\n"a", os.mkdir("made")]', "all:\n- !!python/object/apply:os.mkdir [made]"],
)
def test_nothing_is_run(text, tmp_path):
    assert document_of(text)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("start", ["", "a = \n[ ", "a: ", "[t]\na = "])
def test_each_form_has_the_same_limit_on_depth(start):
    with pytest.raises(Refusal, match="20 deep"):
        document_of(start + "[" * 21 + "]" * 21)


@settings(max_examples=300)
@given(
    st.sampled_from(["", "[", '{"a": ', "a = [\n", "a:\n- ", "[t]\na = "]),
    st.text("a1'\"`\\u,:#/*&!-[]{}()= \n\0é"),
)
def test_any_text_gives_values_or_a_refusal(start, text):
    with suppress(Refusal):
        document_of(start + text)
