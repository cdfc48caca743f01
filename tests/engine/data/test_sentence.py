import math

import pytest

from engine.base.sentence import (
    UNDEFINED,
    Strong,
    amount,
    contrasted,
    counted,
    decimals,
    number,
    percent,
    plain,
    rounded,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.45, "2.45"),
        (1200, "1200"),
        (123456, "123500"),
        (2 / 3, "0.6667"),
        (-0.0, "0"),
        (-3e-7, "−3e-07"),
        (1.5e9, "1.5e9"),
        (1e100, "1e100"),
        (math.inf, UNDEFINED),
        (math.nan, UNDEFINED),
    ],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.5, "0.500"), (-0.0, "0.000"), (-2, "−2.000"), (2e-4, "0.0002"), (math.nan, UNDEFINED)],
)
def test_decimals(value, text):
    assert decimals(value) == text


@pytest.mark.parametrize(
    ("first", "second", "texts"),
    [
        (0.11, 0.5, ("0.110", "0.500")),
        (0.00691, 0.00702, ("0.0069", "0.0070")),
        (0.0009999, 0.001, ("0.0009999", "0.0010")),
        (-1.0001e-9, -1.0002e-9, ("−1.0001e-09", "−1.0002e-09")),
        (2.0001e9, 2.0002e9, ("2.0001e9", "2.0002e9")),
        (0.3, 0.1 + 0.2, ("0.300", "0.300")),
        (math.nan, 1, (UNDEFINED, "1.000")),
    ],
)
def test_contrasted_numbers_show_their_difference(first, second, texts):
    assert contrasted(first, second) == texts


def test_percent():
    assert [percent(10 / 68), percent(0.2, 0)] == ["14.7%", "20%"]
    assert percent(None) == percent(math.nan) == UNDEFINED


def test_counts():
    assert [amount(count) for count in (0, 100, 1200, 2.5)] == ["0", "100", "1,200", "2.5"]
    assert [counted(count, "leaf", "leaves") for count in (1, 2)] == ["1 leaf", "2 leaves"]
    assert counted(0, "point") == "0 points"


def test_names_are_never_markup():
    assert plain(("Class ", Strong("<b>"), ".")) == "Class <b>."


def test_rounding_keeps_the_whole_digits():
    values = (12.34, 1076.2, -15234.0, 2.5e6)
    assert [rounded(each) for each in values] == ["12.3", "1076", "−15234", "2.5e6"]
