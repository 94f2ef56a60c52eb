from hypothesis import given
from hypothesis import strategies as st

from engines.pictures.deck import Card
from engines.pictures.names import short_names

WORDS = [
    "a",
    "the",
    "of",
    "in",
    "and",
    "his",
    "man",
    "dog",
    "red",
    "two",
    "riding",
    "well-known",
    "motorcycles,",
    "beach.",
    "front",
]


def photo(*captions):
    return Card(captions[0], captions[0], captions)


def test_a_name_is_a_whole_phrase_and_differs_from_the_others_on_the_board():
    cat = photo(
        "A close up of a cat sleeping on top of a very old computer keyboard.",
        "There is a cat on a keyboard in the office",
    )
    birthday = photo("Grandma's 80th birthday in the garden at Leeds")
    assert short_names([cat, birthday, cat, photo("A dog.")], 24) == [
        "cat on keyboard",
        "Grandma's 80th birthday",
        "cat",
        "dog",
    ]
    german = photo("Ein Hund läuft am Sonntagnachmittag den Strand entlang")
    assert short_names([german], 24) == ["Ein Hund läuft am…"]
    assert short_names([photo("犬" * 30)], 24) == ["犬" * 23 + "…"]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join), min_size=1, max_size=3))
def test_a_name_fits_and_has_only_whole_words(captions):
    [name] = short_names([photo(*captions)], 24)
    assert 0 < len(name) <= 24
    assert {word.strip("…,.") for word in name.split()} <= {word.strip(",.") for word in WORDS}
