"""`boundary-lab questions` as JSON, and the Moodle XML."""

import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from engine import command_line
from engine.practice.catalogue import KINDS
from engine.practice.moodle import moodle_xml
from engine.practice.parts import LinePart, NumberPart
from engine.practice.plain import plain
from engine.practice.sheet import sheet


@pytest.fixture
def questions(capsys):
    def run(*arguments):
        return command_line.run(["questions", *arguments], None, None), *capsys.readouterr()

    return run


def test_every_kind_is_printed_without_qt():
    script = "import main, sys; main.main(); assert 'PySide6' not in sys.modules"
    command = [sys.executable, "-c", script, "questions", "--json"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, check=True)
    printed = json.loads(done.stdout)
    assert [each["kind"] for each in printed] == list(KINDS)
    assert {part["type"] for each in printed for part in each["parts"]} == {
        *("number", "choice", "order", "line", "cut")
    }
    for each in printed:
        assert each["answer"] == each["parts"][-1]["answer"] and each["tolerance"] >= 0
        assert len(each["solution"]) >= 2
        assert not re.search(r"[$\\{}]|\[\[|\*\*", " ".join([each["question"], *each["solution"]]))


def test_a_kinds_questions_depend_on_the_seed_alone(questions):
    def printed(*arguments):
        return json.loads(questions(*arguments, "--json")[1])

    both = printed("auc", "gini", "--count", "9", "--seed", "4")
    assert len({each["question"] for each in both}) == 18
    assert (
        both[9:11]
        == printed("gini", "--count", "2", "--seed", "4")
        != printed("gini", "--count", "2")
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ginni --json", "Did you mean “gini”"),
        ("gini", "--json"),
        ("--json -o a.pdf", "not allowed"),
        ("-o a.png", ".pdf or .xml"),
        ("--json --count 0", "from 1 up"),
        ("--json --seed x", "from 0 up"),
        ("--json --count 999999999", "limit is 20,000"),
    ],
)
def test_bad_input_is_refused(questions, arguments, cause):
    status, out, err = questions(*arguments.split())
    assert (status, out) == (2, "") and cause in err


def test_plain_formulas_are_not_ambiguous():
    assert plain(r"$\tfrac{1}{2} (d - y)^2$, $\ln \dfrac{p}{1 - p}$") == "(1/2)(d−y)², ln (p/(1−p))"
    assert plain(r"$x = \dfrac{0.8}{4} + \log_2 p$ at $(1, 2)$") == "x = 0.8/4+ log₂ p at (1, 2)"


FIELD = re.compile(r"\{1:(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}")


def test_moodle_accepts_the_right_answer_first_and_no_slip():
    asked = sheet(((kind, 1) for kind in KINDS.values()), 0)
    quiz = fromstring(moodle_xml(asked, {}))
    assert len({each.findtext("name/text") for each in quiz}) == len(asked)
    for each, element in zip(asked, quiz, strict=True):
        parts, text = each.question.parts, element.findtext("questiontext/text")
        assert "$" not in text + element.findtext("generalfeedback/text")
        if element.get("type") == "numerical":
            first, *others = element.findall("answer")
            assert float(first.findtext("text")) == pytest.approx(parts[0].value, abs=1e-6)
            assert float(first.findtext("tolerance")) == parts[0].tolerance
            assert [a.get("fraction") for a in (first, *others)] == ["100"] + ["0"] * len(others)
            assert others[-1].findtext("text") == "*"
            continue
        fields = [(kind, entries.split("~")) for kind, entries in FIELD.findall(text)]
        assert element.get("type") == "cloze" and len(fields) >= len(parts)
        assert all(sum(entry[0] == "=" for entry in entries) == 1 for _, entries in fields)
        if all(isinstance(part, NumberPart) for part in parts):
            typed = [entries[0][1:].split(":")[0] for _, entries in fields]
            assert all(mark.right for mark in each.question.mark(typed))
            for part, (_, (_, *slips)) in zip(parts, fields, strict=True):
                assert all(part.mark(slip[3:].split(":")[0]).slip for slip in slips)
        if isinstance(parts[0], LinePart):
            points = FIELD.sub(lambda field: field[2][1:].split(":")[0], text.rpartition("<p>")[2])
            assert parts[0].mark(tuple(map(float, re.findall(r"-?[\d.]+", points)))).right
