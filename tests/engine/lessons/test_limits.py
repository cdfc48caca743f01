"""Costly lessons are refused by a stated limit, or worked out in slices."""

import pytest

from engine.base.errors import InputError
from engine.base.measures import Subject
from engine.base.work import complete
from engine.lessons import lesson_file, preparation
from engine.lessons.expressions import evaluate
from engine.lessons.latex import check_formula, formula_size
from engine.lessons.markup import read, words
from engine.lessons.titles import plain_title, title_spans
from engine.models.history import History
from engine.models.linear import DescentFrame

HEAD = 'format = "Boundary Lab lesson"\nversion = 1\ntitle = "T"\n'
SLIDE = '[[slide]]\ntitle = "S"\nscene = { example = "moons" }\n'


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        (r"\frac{1}{", "}"),
        ("x^{", "}"),
        (r"\left(", r"\right)"),
        (r"\begin{cases}", r"\end{cases}"),
        (r"{\right.", "}"),
    ],
)
def test_deep_nesting_is_refused_by_its_limit(opening, closing):
    check_formula(opening * 9 + "x" + closing * 9)
    with pytest.raises(InputError, match="at most 5,000 symbols"):
        check_formula(opening * 13 + "x" + closing * 13)


def test_a_symbol_counts_double_in_a_group():
    assert formula_size(r"a + \sqrt{b^{c}}") == 4 + 2 * 2 + 4


@pytest.mark.parametrize(
    "fields",
    [
        "text = '<<at(60).loss>> <<at(59).loss>>'",
        "claims = ['at(60).loss < 1']",
        "number = { question = 'Q', hint = 'H', answer = 'at(60).loss' }",
        "task = { question = 'Q', hint = 'H', solution = {}, done = ['at(60).loss < 1'] }",
    ],
)
def test_live_numbers_train_once_and_a_step_at_a_time(fields, monkeypatch):
    trained, remember = [], History._remember
    monkeypatch.setattr(History, "_remember", lambda *a: (trained.append(a[1]), remember(*a)))
    counts = [
        len(trained) for _ in preparation.prepare_slides(lesson_file.decode(HEAD + SLIDE + fields))
    ]
    assert all(isinstance(frame, DescentFrame) for frame in trained)
    assert (sorted(set(counts)), len(trained)) == (list(range(61)), 60)


def test_the_models_of_a_lesson_have_a_limit(monkeypatch):
    monkeypatch.setattr(preparation, "_MOST_NUMBERS", 2 * 150 * (10 + 10))
    continued = '[[slide]]\ntitle = "The same model"\n'
    complete(preparation.prepare_slides(lesson_file.decode(HEAD + SLIDE * 2 + continued * 3)))
    with pytest.raises(InputError, match=r"Slide 3 .* at most 6,000 numbers"):
        complete(preparation.prepare_slides(lesson_file.decode(HEAD + SLIDE * 3)))


def test_a_number_beyond_floats_is_undefined():
    assert evaluate("0x" + "f" * 290, Subject({})) is None


def test_unclosed_live_numbers_in_a_formula_are_read_without_backtracking():
    assert words(read("$" + "<<|" * 1600 + "$")) == "<<|" * 1600


@pytest.mark.parametrize(
    ("title", "plain"),
    [
        (r"The rate $\alpha$", "The rate α"),
        (r"$w_1^2 \le \frac{a+b}{2}$", "w₁² ≤ (a+b)/2"),
        (r"$\hat y = \sqrt{x}$ and $e^{-z}$", "y\u0302 = √x and e^(−z)"),
        (r"$\ln x$", "ln x"),
    ],
)
def test_a_title_is_written_in_unicode(title, plain):
    assert plain_title(title) == plain


@pytest.mark.parametrize(
    "title",
    [
        "$5 or $10",
        "$5-$10",
        "**a** <<b [[c",
        r"$\href{x}$",
        "$x^$",
        "$" + "{" * 40 + "}" * 40 + "$",
    ],
)
def test_what_is_no_formula_stays_in_a_title(title):
    assert plain_title(title) == title
    assert not any(span.formula for span in title_spans(title))
