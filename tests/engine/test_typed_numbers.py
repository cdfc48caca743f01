import tracemalloc

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.typed_numbers import read_number, split_numbers
from engine.scoring.typed import read_matrix, read_priors
from engine.training.scene import Scene


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,9 0,1", "0.9 0.1"),
        ("0,9; 0,1", "0.9 0.1"),
        ("(−3, 1,5, 1)", "−3 1.5 1"),
        ("0.9,0.1", "0.9 0.1"),
        ("9,1", "9 1"),
        ("1,2,3", "1 2 3"),
        ("1,2,3 4", "1 2 3 4"),
    ],
)
def test_a_comma_in_a_list_is_decimal_only_beside_another_separator(text, words):
    assert split_numbers(text) == words.split()


def test_a_comma_that_may_mark_thousands_is_refused():
    assert (read_number("−2,5"), read_number("0,125")) == (-2.5, 0.125)
    with pytest.raises(ValueError, match="1,000"):
        read_number("1,000")


@pytest.mark.parametrize("text", ["0,75 0,25", "0,75, 0,25", "1,5 : 0,5", "37,5 % 12,5 %", "3,1"])
def test_priors_take_a_decimal_comma(text):
    np.testing.assert_allclose(read_priors(text, 2), [0.75, 0.25])


def test_commas_still_separate_where_that_gives_the_right_count():
    np.testing.assert_allclose(read_priors("1,2, 1", 3), [0.25, 0.5, 0.25])
    assert read_matrix("15,3 / 2,7").decided.tolist() == [[15, 3], [2, 7]]
    assert read_matrix("1,5\t3\n2\t7,25").decided.tolist() == [[1.5, 3], [2, 7.25]]


def test_settings_take_a_decimal_comma():
    def read(model, name, text):
        return Scene.example("blobs").changed(model=model).declaration(name).read(text)

    assert read("logistic", "l2", "0,5") == 0.5
    assert read("lda", "class_priors", "0,9 0,1") == (0.9, 0.1)
    assert read("network", "hidden", "8,4 2") == (8, 4, 2)
    with pytest.raises(InputError):
        read("logistic", "l2", "1,000")


def test_a_long_word_takes_little_memory():
    word = "3" * 10**6
    tracemalloc.start()
    words = split_numbers(word)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert words == [word]
    assert peak < 5 * len(word)
