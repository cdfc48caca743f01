import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import command_line
from engine.lessons.lesson_file import built_in

LESSON = """
format = "Boundary Lab lesson"
version = 2
title = "T"
[[slide]]
title = "One"
scene = { example = "iris", settings = { model = "tree", validation = 0 } }
[[slide]]
title = "Cut it"
explanation = "Why."
scene = { step = 1 }
"""
TASK = """
[slide.task]
question = "Grow it."
hint = "Step."
done = ["leaves == 3"]
solution = { step = 2 }
"""
NUMBER = '[slide.number]\nquestion = "?"\nhint = "h"\nanswer = "leaves"\n'


@pytest.fixture
def check(tmp_path, capsys):
    def run(more, *flags):
        path = tmp_path / "a.blesson"
        path.write_text(LESSON + more, encoding="utf-8")
        status = command_line.run(["check", str(path), *flags], None, None)
        return status, *capsys.readouterr()

    return run


def turns(*pairs):
    listed = (f'{{ when = ["{w}"], hint = "{w} {m}", mistake = {{ {m} }} }}' for w, m in pairs)
    return f"{TASK}wrong = [{', '.join(listed)}]"


@pytest.mark.parametrize(
    ("more", "field", "told"),
    [
        ("claims = ['accuracy > 0.9']", "claims", "accuracy is 0.6667"),
        ("claims = ['near(leaves, 5)']", "claims", "leaves is 2"),
        ("claims = ['test.accuracy > 0']", "claims", "test.accuracy is undefined"),
        ("reveal.step = 2\nclaims_after = ['leaves == 2']", "claims_after", "leaves is 3"),
        (TASK.replace("step = 2", "step = 3"), "task.solution", "leaves is 4"),
        (TASK.replace("== 3", ">= 2"), "task.done", "before the learner does anything"),
        (f"builds = [{{ advance = 1 }}]{TASK}", "task.done", "before the learner does anything"),
        (turns(("leaves > 2", "step = 2")), "task.wrong[1].mistake", "solves the task"),
        (turns(("leaves > 3", "step = 0")), "task.wrong[1].mistake", "leaves is 1"),
        (turns(("leaves > 3", "remove = [999]")), "task.wrong[1].mistake", "no point 999"),
        (
            turns(("leaves > 3", "step = 3"), ("leaves > 4", "step = 4")),
            "task.wrong[2].mistake",
            "hint of an earlier one",
        ),
        (NUMBER + "wrong = [{ value = 2.001, hint = 'a' }]", "number.wrong[1].value", "accepted"),
        (
            NUMBER + "wrong = [{ value = 3, hint = 'a' }, { value = '1 + 2', hint = 'b' }]",
            "number.wrong[2].value",
            "hint of an earlier one",
        ),
    ],
)
def test_a_fault_names_its_slide_and_gives_status_1(check, more, field, told):
    status, out, err = check(more, "--json")
    (fault,) = json.loads(out)["faults"]
    assert (status, err, json.loads(out)["ok"]) == (1, "", False)
    assert (fault["slide"], fault["title"], fault["field"]) == (2, "Cut it", field)
    assert told in fault["message"]


def test_the_text_lists_every_fault(check):
    status, out, _ = check("claims = ['accuracy > 0.9', 'leaves == 2', 'depth == 0']")
    first, second, summary = out.splitlines()
    assert first in (Path(__file__).parents[3] / "docs" / "commands.md").read_text("utf-8")
    assert (status, "depth is 1" in second, summary) == (1, True, "2 slides: 2 faults.")


def test_what_is_only_missing_is_a_warning(check):
    more = f"text = '<<test.accuracy>>'{TASK}wrong = [{{ when = ['leaves > 3'], hint = 'a' }}]"
    status, out, _ = check(more, "--json")
    fields = [each["field"] for each in json.loads(out)["warnings"]]
    assert (status, fields) == (0, ["task.wrong[1].mistake", "text"])


@pytest.mark.parametrize("more", ["text = ", "claims = ['acuracy > 0']"])
def test_a_file_that_cannot_be_read_gives_status_2(check, more):
    status, out, err = check(more, "--json")
    assert (status, out) == (2, "")
    assert err.startswith("“a.blesson” cannot be opened. Slide 2")


@pytest.mark.thorough
def test_it_needs_no_qt():
    script = "import main, sys; status = main.main(); sys.exit(status or 'PySide6' in sys.modules)"
    command = [sys.executable, "-c", script, "check", built_in()[0]]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("every claim, solution and wrong turn holds.\n")
