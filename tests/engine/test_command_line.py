import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine import command_line
from engine.base.errors import InputError
from engine.command_line import settings_page
from engine.command_line.flags import parser_of
from engine.command_line.terminal import legible
from engine.files.predictions import predictions_csv
from engine.files.scene_file import load

ROOT = Path(__file__).parents[2]
SAVED = shlex.quote(str(ROOT / "tests" / "engine" / "files" / "version-1.blab"))


class Shell:
    """Runs commands in this process, and notes what reaches the window's side."""

    def __init__(self, capsys):
        self.capsys, self.windows, self.figures = capsys, [], []

    def __call__(self, line):
        status = command_line.run(shlex.split(line), self.open_window, self.write_figure)
        self.out, self.err = self.capsys.readouterr()
        return status

    def report(self, line):
        assert self(f"report {line} --json") == 0, self.err
        return json.loads(self.out)

    def open_window(self, source):
        self.windows.append(source)
        return 7

    def write_figure(self, snapshot, path, panel, size, place):
        if panel == "unknown":
            raise InputError("There is no such panel.")
        self.place = place
        self.figures.append((snapshot, path, panel, size))


@pytest.fixture
def shell(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("a,b,label\n0.5,1,u\n1.5,2,v\n2.5,,u\n3.5,1,\n4.5,0,v\n")
    return Shell(capsys)


def python(*arguments, stdout=subprocess.PIPE, **environment):
    command, env = [sys.executable, *arguments], os.environ | environment
    return subprocess.run(command, cwd=ROOT, env=env, stdout=stdout, stderr=subprocess.PIPE)


def test_the_window_gets_its_source_unopened(shell):
    assert shell("") == shell("missing.csv") == 7
    assert shell.windows == [None, "missing.csv"]


def test_a_table_reports_its_guesses_and_drops_on_standard_error(shell):
    data = shell.report("t.csv")["data"]
    assert (data["rows"], data["dropped"], data["features"]) == (3, 2, ["a", "b"])
    assert "Guessed" in shell.err
    assert "line 4" in shell.err


def test_the_form_of_a_table_can_be_given(shell):
    Path("t.txt").write_text("1;2\n1,500;0\n2,500;1\n")
    data = shell.report("t.txt --separator ';' --decimal , --header --task classify")["data"]
    assert (data["features"], data["means"]) == (["1"], [2.0])


def test_an_example_uses_the_defaults_and_not_what_it_suggests(shell):
    assert shell.report("example:moons")["model"]["terms"] == ["1", "x₁", "x₂"]
    assert shell.err == ""


def test_an_examples_columns_can_be_chosen(shell):
    features = shell.report("example:iris --x 1 'Petal Width' --target species")["data"]["features"]
    assert features == ["sepal length (cm)", "petal width (cm)"]


def test_weights_by_hand(shell):
    found = shell.report("example:empty --steps 0 --weights=-3,1,1 --at=1,2 --at=-1,0")
    assert [each["probabilities"][1] for each in found["at"]] == pytest.approx([0.5, 0.0179862])


def test_a_saved_scene_reports_the_step_at_which_it_was_saved(shell):
    first = shell.report("example:moons --degree 3 --optimizer momentum --steps 7 --save a.blab")
    assert shell.report("a.blab") == shell.report("a.blab --degree 3") == first
    assert shell.report("a.blab --threshold 0.9")["model"]["steps"] == 7
    assert shell.report("a.blab --steps 9") == shell.report(
        "example:moons --degree 3 --optimizer momentum --steps 9"
    )
    assert shell.report("a.blab --steps finish")["model"]["finished"]
    assert shell.report("a.blab --l2 1")["model"]["finished"]


def test_a_finished_model_is_saved_as_it_is(shell):
    assert shell.report("example:iris --l2 1 --save a.blab") == shell.report("a.blab")


def test_flags_override_a_saved_scene_and_the_view_is_kept_while_it_fits(shell):
    assert shell.report(f"{SAVED} --no-scale --save a.blab")["model"]["settings"]["scale"] is False
    assert load("a.blab").view.bounds == (-4, 4, -3, 3)
    assert load("a.blab").pinned is not None
    found = shell.report("a.blab --scale --x 3 --save a.blab")
    assert (found["data"]["features"], found["model"]["settings"]["scale"]) == (["mass"], True)
    assert load("a.blab").view.bounds is None


def test_an_exported_table_keeps_its_sets_until_shares_are_given(shell):
    shell.report("example:iris --test 0.1 --seed 4 --save a.blab")
    Path("p.csv").write_bytes(predictions_csv(load("a.blab").resume()).encode())
    shell.report("p.csv --seed 9 --save b.blab")
    assert load("b.blab").scene.data.sets.tolist() == load("a.blab").scene.data.sets.tolist()
    assert shell.report("p.csv --validation 0.2")["test"] is None


def test_a_figure_gets_the_snapshot_at_the_asked_step(shell):
    assert shell("figure example:moons --steps 5 -o a.SVG") == 0
    assert shell("figure example:moons --model tree -o a.gif --panel window --size 800x600") == 0
    (snapshot, *first), (tree, *second) = shell.figures
    assert first == [Path("a.SVG"), "canvas", (1920, 1080)]
    assert second == [Path("a.gif"), "window", (800, 600)]
    assert snapshot.resume().frame.step == 5
    assert [each.step for each in snapshot.position.curve.readings] == [0, 1, 2, 3, 4, 5]
    assert tree.resume().frame.converged


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("example:blobs --max-depth none", "--max-depth has no effect on the model logistic"),
        ("example:blobs --model tree --no-scale", "--no-scale has no effect"),
        ("example:blobs --model tree --weights=1", "--weights has no effect on the model tree"),
        ("example:blobs --weights=1,2,3", "--weights has no effect on the finished model"),
        ("example:blobs --rate 1", "add --steps"),
        ("example:blobs --momentum 0.5 --steps 1", "with --optimizer plain"),
        ("example:line --loss-width 2", "with --loss standard"),
        ("example:line --reject-below 0.6", "in a regression"),
        ("example:line --model tree --impurity entropy", "in a regression"),
        ("example:line --no-header", "only a table"),
        ("t.csv --sheet 2", "not a workbook"),
        ("example:blobs --model tree --max-depth 1 --steps 5", "ends after 1 split,"),
        (f"{SAVED} --x mass", "Dropped 2 rows"),
        (f"{SAVED} --steps 3", "edited at step 12"),
    ],
)
def test_nothing_is_silently_ignored(shell, line, note):
    shell.report(line)
    assert note in shell.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reprot t.csv", "not a command"),
        ("t.csv --degree 2", "no flags"),
        ("report", "SOURCE"),
        ("report missing.csv", "no file"),
        ("report missing.blab", "no file"),
        ("report a.blesson", "only in the window"),
        ("report example:nothing", "moons"),
        ("report example:iris --deg 2", "--deg"),
        ("report example:iris --degree two", "whole number"),
        ("report example:iris --degree 11", "at most 10"),
        ("report example:iris --l2 nan", "Penalty"),
        ("report example:iris --steps -1", "--steps"),
        ("report example:iris --threshold 0.5", "two classes"),
        ("report example:iris --model logistic", "two classes"),
        ("report example:line --model softmax", "linear, tree"),
        ("report example:iris --validation 0.9 --test 0.9", "add up"),
        ("report example:iris --weights=1,2", "9 weights"),
        ("report example:iris --at=1", "2 numbers"),
        ("figure example:iris --at=1 -o a.png", "2 numbers"),
        ("figure example:iris --at=1,2 --at=3,4 -o a.png", "once"),
        ("report example:iris --at=1,inf", "finite"),
        ("report example:iris --x 1 height", "4 “petal width (cm)”"),
        ("report example:iris --x 1 1", "twice"),
        ("report example:iris --target 1", "species"),
        ("report example:iris --task regress", "--task"),
        ("report example:iris --save t.csv", ".blab"),
        ("report example:iris --save nowhere/a.blab", "folder"),
        ("figure example:iris", "-o"),
        ("figure example:iris -o a.jpg", ".png"),
        ("figure example:iris -o a.png --size 5x5", "1920x1080"),
        ("figure example:iris -o a.png --panel unknown", "no such panel"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(shell, line, cause):
    assert shell(line) == 2
    assert shell.out == ""
    assert cause in shell.err
    assert shell.err.count("\n") == 1


@pytest.mark.parametrize("line", ["--help", "report -h", "figure --help"])
def test_help(shell, line):
    assert shell(line) == 0
    assert shell.out.startswith("usage: boundary-lab")


def test_text_is_spelled_out_where_the_terminal_needs_it():
    assert legible("x₁² ≤ −3 Möwe 猫", "ascii") == "x1^2 <= -3 M\\xf6we \\u732b"
    assert legible("x₁² Möwe", "cp1252") == "x1² Möwe"
    assert legible("a\x1b[2J\nb\udce9", "utf-8") == "a\\x1b[2J\nb\\udce9"


def test_a_report_needs_no_qt_and_no_utf_8():
    done = python("-X", "importtime", "main.py", "report", "example:iris", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "x1 is petal length" in done.stdout.decode("ascii")
    assert b"numpy" in done.stderr
    assert b"PySide6" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("main.py", "report", "example:iris", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_running_out_of_memory_gives_one_message(shell, monkeypatch):
    monkeypatch.setattr("engine.models.history.History.after", lambda *_: bytearray(2**60))
    assert shell("report example:xor --steps 3") == 2
    assert shell.err.count("\n") == 1
    assert "not enough memory" in shell.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("report example:xor --steps 1000000 --save {}/a.blab", b"step"),
        ("figure example:xor --steps 100 -o {}/a.gif", b"frame"),
    ],
)
def test_ctrl_c_ends_a_command_quietly_and_leaves_no_file(line, status, tmp_path):
    screen, terminal = os.openpty()
    command = [sys.executable, "main.py", *(word.format(tmp_path) for word in line.split())]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stderr=terminal,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while status not in shown.lower():
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    shown += os.read(screen, 100_000)
    os.close(screen)
    assert b"\n" not in shown
    assert shown.endswith(b" \r")
    assert list(tmp_path.iterdir()) == []


def test_the_window_is_reached_before_numpy_or_any_reader_loads():
    code = (
        "import main, os, sys\n"
        "main._open_window = lambda _: print(os.environ['OPENBLAS_NUM_THREADS'], *sys.modules)\n"
        "os.environ.pop('OPENBLAS_NUM_THREADS', None)\n"
        "main.main()"
    )
    threads, *modules = python("-c", code).stdout.decode().split()
    assert threads == "1"
    assert not {"numpy", "engine.report", "engine.files"} & set(modules)


def test_the_page_of_settings_is_current():
    advice = "Run: python -m engine.command_line.settings_page"
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.page(), advice


def test_the_page_of_commands_has_every_flag():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    words = set(page.replace("`", " ").replace("=", " ").split())
    for command in command_line.COMMANDS:
        usage = parser_of(command).format_help().replace(",", " ").replace(")", " ").split()
        assert {word for word in usage if word.startswith("--")} <= words


def test_a_figure_gets_its_place(shell):
    assert shell("figure example:iris --steps 0 --panel explain --at=5,-1.5 -o a.svg") == 0
    assert shell.place == (5, -1.5)
