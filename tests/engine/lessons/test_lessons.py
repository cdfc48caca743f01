import math
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.base.errors import InputError
from engine.base.measures import Subject
from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.answers import NOT_A_NUMBER, judge_number
from engine.lessons.expressions import evaluate, holds
from engine.lessons.facts import facts_of
from engine.lessons.format import NumberQuestion, WrongNumber
from engine.lessons.markup import read, words
from engine.lessons.preparation import prepare_slides

HEAD = 'format = "Boundary Lab lesson"\nversion = 1\ntitle = "T"\n'
FIRST = '[[slide]]\ntitle = "One"\nscene = { example = "blobs" }\n'
DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "lesson-files.md").read_text(encoding="utf-8")
SCENES = {
    "iris": 'example = "iris"\nsettings = { model = "tree", max_depth = 2, validation = 0 }\n'
    'finish = true\nnode = "RL"\npinned = { settings = { max_depth = 1 } }',
    "cut": 'example = "iris"\nsettings = { model = "tree", greedy = false, validation = 0 }\n'
    'cuts = [{ feature = 0, threshold = 2.45 }, { node = "R", feature = 1, threshold = 1.75 }]',
    "hand": 'classes = ["a", "b"]\n'
    'points = [[0, 0, "a"], [2, 3, [1, 1]], [5, 5, 0, "validation"]]\n'
    "weights = [-3, 1, 1]\nsettings = { scale = false }\nprobe = [2, 1]",
    "line": 'columns = ["x"]\npoints = [[0, 0], [1, 2], [2, 1], [9, 9]]\n'
    "remove = [-1]\nfinish = true",
    "sealed": 'example = "blobs"\nsettings = { test = 0.2, rate = "auto" }\nstep = 3',
}


def prepared(text):
    return complete(prepare_slides(lesson_file.decode(text)))


def facts(name):
    return facts_of(
        prepared(f'{HEAD}[[slide]]\ntitle = "S"\n[slide.scene]\n{SCENES[name]}')[0].opening
    )


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (
            "iris",
            {
                "accuracy": 0.96,
                "cell('virginica', 'versicolor') + leaves": 8,
                "recall('virginica')": 0.9,
                "precision(1)": 49 / 54,
                "dummy.balanced_accuracy": 1 / 3,
                "node('').threshold": 2.45,
                "node('').cost": 1 / 3,
                "node('RL').impurity": 1 - (49 / 54) ** 2 - (5 / 54) ** 2,
                "leaf(5, 1.5).probability('virginica')": 5 / 54,
                "node('').p_value < 1e-9 and node('LL').points == none": True,
                "prediction(1, 0.2)": "setosa",
                "chosen_node": "RL",
                "pinned.leaves": 2,
                "at(1).accuracy": 2 / 3,
                "fit(max_depth = none).errors": 1,
                "weight(0)": None,
                "matrix('15 3 / 2 7').precision(0)": 15 / 17,
                "matrix('15 3 / 2 7').p_error('uniform')": 1 - (15 / 18 + 7 / 9) / 2,
            },
        ),
        ("cut", {"accuracy": 0.96, "hand_cuts": 2, "node('R').by_hand": True}),
        (
            "hand",
            {
                "output(2, 1)": 0.5,
                "score('b', 2, 3)": 2,
                "own_output(1, 0, 0)": 1 / (1 + math.exp(3)),
                "point(2).entropy": math.log(2),
                "point(2).kl + point(2).entropy == point(2).loss": True,
                "gradient(0)": (1 / (1 + math.exp(3)) + 1 / (1 + math.exp(-2)) - 0.5) / 2,
                "validation.errors + points + probe(1)": 5,
                "penalty": 0,
            },
        ),
        ("line", {"weight(1)": 0.5, "mse": 0.5, "r2": 0.25, "worst": 1, "prediction(4)": 2.5}),
        (
            "sealed",
            {
                "test.points": 20,
                "test.accuracy": None,
                "setting.rate": None,
                "step": 3,
                "near(bayes_error, 0.0516, 0.001) and bayes.validation.accuracy > 0.8": True,
            },
        ),
    ],
)
def test_live_numbers(scene, expected):
    known = facts(scene)
    assert {name: evaluate(name, known) for name in expected} == pytest.approx(expected)


def test_the_page_names_every_live_number():
    tree, line = facts("iris").facts, facts("line").facts
    names = {*tree, *line, *tree["node"]().facts, *tree["point"](1).facts}
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []


def test_the_pages_lesson_is_sound():
    (slide,) = prepared(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    before, after = facts_of(slide.opening), facts_of(slide.answered)
    assert all(holds(claim, before) for claim in slide.slide.claims)
    assert all(holds(each, after) for each in slide.slide.task.done + slide.slide.claims_after)


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ("txt = 'a'", "field “txt”: There is no such field"),
        ("panels = 3", "field “panels”: Expected 'array'"),
        ("scene.settings.degre = 2", "field “scene.settings”: .*Did you mean “degree”"),
        ("scene.settings.degree = 0", "field “scene.settings.degree”"),
        ("scene.settings.model = 4", "field “scene.settings”"),
        ("scene.example = '../x'", "field “scene.example”"),
        ("scene.snapshot = 'scene.blab'", "field “scene.snapshot”"),
        ("scene.weights = [1]", "field “scene.weights”: This model needs 3"),
        ("scene.add = [[1, nan, 0]]", "field “scene.add”"),
        ("scene.remove = [0]", "field “scene.remove”"),
        ("scene.bounds = [1, 0, 0, 1]", "field “scene.bounds”"),
        ("scene.step = 10000000", "field “scene.step”"),
        ("scene.cuts = [{feature = 0}]", r"field “scene.cuts\[1\].threshold”: It is missing"),
        ("text = '<<acuracy>>'", "field “text”: .*Did you mean “accuracy”"),
        ("text = '[[nothing]]'", "field “text”: There is no glossary term"),
        ("text = 'a $x'", "field “text”: .* never closed"),
        ("claims = ['step']", "field “claims”: .*neither true nor false"),
        ("claims = ['open(1) == 1']", "field “claims”: There is no live number “open”"),
        ("claims = ['step.__class__ == 1']", "field “claims”: There is no live number"),
        ("claims = ['[x for x in step]']", "field “claims”: .*holds more than"),
        ("claims = ['output(1) > 0']", "field “claims”: A place needs 2"),
        ("text = ", "is not valid TOML"),
    ],
)
def test_a_fault_names_its_slide_and_field(second, told):
    with pytest.raises(InputError, match=f"^Slide 2.*{told}"):
        prepared(f'{HEAD}{FIRST}[[slide]]\ntitle = "Two"\n{second}\n')


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "not a Boundary Lab lesson"),
        ("x,y\n1,2", "not a Boundary Lab lesson"),
        (HEAD.replace("1", "3"), "newer"),
        (HEAD, "no slides"),
        (HEAD + '[[slide]]\ntitle = "A"', "Slide 1.*needs an example"),
    ],
)
def test_what_is_no_lesson(text, told):
    with pytest.raises(InputError, match=told):
        prepared(text)


@pytest.mark.parametrize("text", ["9^9^9", "1/0", "ln(0)", "1e308 * 10", "1" + "0" * 200 + "^2"])
def test_impossible_arithmetic_is_undefined(text):
    assert evaluate(text, Subject({})) is None


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("'\n\"\\")))
def test_any_notes_survive_saving(notes):
    lesson = lesson_file.load(lesson_file.built_in()[0])
    lesson = replace(lesson, slides=(replace(lesson.slides[0], notes=notes), *lesson.slides[1:]))
    assert lesson_file.decode(lesson_file.encode(lesson)) == lesson


def test_markup():
    text = (
        r"<<leaves|leaf|leaves>>, <<accuracy|%>> <b>\$</b>" + "\n- **[[Gini|it]]**\n$$<<-1/3|.2>>$$"
    )
    prose = read(text, facts("iris"), strict=True)
    assert words(prose) == "3 leaves, 96% <b>$</b>\nit\n{-0.33}"
    assert [each.kind for each in prose] == ["text", "item", "display"]
    assert (prose[1].spans[0].strong, prose[1].spans[0].term) == (True, "Gini")


def test_typed_numbers():
    question = NumberQuestion(
        "", "15/17", "general", percent=True, wrong=(WrongNumber("15/18", "recall"),)
    )

    def verdict(typed):
        judged = judge_number(question, typed, Subject({}))
        return judged.right or judged.hint

    assert all(verdict(each) is True for each in ("0.88", "0,882", "88.2", "88 %", "15/(15+2)"))
    assert [verdict(each) for each in ("83.3%", "2", "", "many")] == [
        *("recall", "general", NOT_A_NUMBER, NOT_A_NUMBER)
    ]
