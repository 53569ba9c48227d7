from itertools import islice

import pytest

from battles.engine.core.errors import BadInput
from battles.engine.core.names import clean_patterns, free_names


def first(count, *patterns, seed="", taken=()):
    return list(islice(free_names(clean_patterns(patterns), seed, taken), count))


def test_every_name_is_offered_once_before_any_is_numbered():
    names = first(7, "{Red|Gold} {08-10}", "Leader", taken=["red 09"])
    assert set(names[:6]) == {"Red 08", "Red 10", "Gold 08", "Gold 09", "Gold 10", "Leader"}
    assert names[6].endswith(" 2")


def test_the_seed_fixes_the_order_even_of_a_vast_pattern():
    vast = "{0-999}" * 16
    assert first(3, vast, seed="a") == first(3, vast, seed="a") != first(3, vast, seed="b")


def test_a_pattern_is_only_text():
    assert first(1, "{__class__} %s $x") == ["__class__ %s $x"]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("{Red", "partner"),
        ("{a|{b}}", "partner"),
        ("{Red|}", "blank"),
        ("x" * 51, "over 50"),
        (7, "text"),
    ],
)
def test_a_faulty_pattern_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(BadInput, match=cause):
        clean_patterns([pattern])
