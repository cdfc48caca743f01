import pytest

from engine.base.errors import InputError
from engine.scoring import read_matrix, read_priors, write_matrix


@pytest.mark.parametrize(
    "text",
    [
        "15 3 / 2 7",
        "15\t3\r\n2\t7\r\n",
        "15, 3; 2, 7",
        "[[15, 3], [2, 7]]",
        "[[15  3]\n [ 2  7]]",
        "15;3\n2;7",
        "\n| 15 | 3 |\n\n| 2 | 7.0 |",
    ],
)
def test_ways_to_write_a_matrix(text):
    assert read_matrix(text).counts.tolist() == [[15, 3], [2, 7]]


def test_a_written_matrix_reads_back():
    assert write_matrix(read_matrix("1234567 0.5 / -0 7")) == "1234567\t0.5\n0\t7"


def test_names_are_kept_only_while_they_fit():
    assert read_matrix("1 0 / 0 1", ("a", "b")).classes == ("a", "b")
    assert read_matrix("1 0 / 0 1", ("a", "b", "c")).classes == ("Class A", "Class B")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Type the counts"),
        ("1 -2 / 3 4", "cannot be negative"),
        ("1 −2 / 3 4", "cannot be negative"),
        ("1 2 / 3", "Row 2 has 1 number, but row 1 has 2"),
        ("1 2 3 / 4 5 6", "2 rows and 3 columns"),
        ("1 dog / 3 4", "“dog” is not a number"),
        ("1 nan / 3 4", "“nan” is not a number"),
        ("1 inf / 3 4", "too large"),
        ("1e308 1e308 / 3 4", "too large"),
        ("5", "2 to 10 classes"),
        (("1 " * 11 + "\n") * 11, "2 to 10 classes"),
    ],
)
def test_bad_matrices(text, message):
    with pytest.raises(InputError, match=message):
        read_matrix(text)


@pytest.mark.parametrize("text", ["0.9 0.1", "90%, 10 %", "9/10; 1 / 10", "9:1", "[0.9, 10%]"])
def test_ways_to_write_priors(text):
    assert read_priors(text, 2) == pytest.approx([0.9, 0.1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "each of the 2 classes, not 0"),
        ("1 2 3", "each of the 2 classes, not 3"),
        ("-1 2", "cannot be negative"),
        ("0 0", "above zero"),
        ("half half", "“half” is not a number"),
        ("1/0 1", "divides by zero"),
    ],
)
def test_bad_priors(text, message):
    with pytest.raises(InputError, match=message):
        read_priors(text, 2)


def test_priors_may_lie_far_apart():
    assert read_priors("9 / 10" + " " * 10**6 + "10 %", 2) == pytest.approx([0.9, 0.1])
