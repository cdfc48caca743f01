"""Runs the examples in the README and docs/, a page at a time in an empty folder.

indented, sh   commands, which must succeed
bat            commands for Windows, which must be those for Linux in other words
console        commands after "$ ", each with its output; "..." stands for any lines
python         a session with its output, or a program
json, toml     a scene, a lesson
py PATH        a file of the example family, which tests/test_extending.py adds and runs
csv NAME       a file for the commands that follow
text           a diagram or a formula
"""

import doctest
import re
import shlex
import sys
import textwrap
import types
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image

import main
from engine import command_line, train
from engine.base.work import complete
from engine.command_line import settings_page
from engine.data.examples import EXAMPLES
from engine.files import scene_file
from engine.lessons import lesson_file
from engine.lessons.course import lesson_number
from engine.lessons.preparation import prepare_slides
from engine.models import families
from engine.practice import catalogue
from gui.app.entry_points import application
from gui.lessons.name_check import check_names
from gui.workspace.catalogue import OVERLAYS, PANELS, TOOLS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

_INSTALL = r"python3 -m venv \.venv && \.venv/bin/pip install -q "
# Commands that install, or take minutes, and where they are run instead.
RUN_ELSEWHERE = {
    _INSTALL + r"\. && \.venv/bin/boundary-lab": ".ci/check_wheel.py",
    _INSTALL + r"-e '\.\[test\]' && \.venv/bin/pytest [^&]*": ".ci/run",
    _INSTALL + r"'\.\[bundle\]' && +\.venv/bin/pyinstaller [^&]*": ".github/workflows/build.yml",
    r"\.ci/desktop .*": "by hand",
    r"sudo apt install [^&]*": "by hand",
    r"pytest tests/gui/lessons/test_course\.py --thorough -k \d+": "this suite",
    r"pytest tests/engine/lessons --thorough -k test_course": "this suite",
    r"\S*python -m tests\.benchmarks.*": "by hand",
}

_BLOCK = re.compile(
    r"^(?P<margin> *)```(?P<kind>[^\n]*)\n(?P<fenced>.*?)^ *```$"
    r"|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+)",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    kind: str
    text: str


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(text):
    return [
        Block(found["kind"] or "sh", textwrap.dedent(found["fenced"] or found["indented"]))
        for found in _BLOCK.finditer(text)
    ]


def prose(page):
    return _BLOCK.sub("", read(page))


class Reader:
    """Follows one page from top to bottom."""

    def __init__(self, capsys):
        self.capsys, self.names = capsys, {"__name__": "page"}

    def follow(self, text):
        for kind, body in blocks(text):
            kind, *name = kind.split()
            getattr(self, kind)(body, *name)

    def sh(self, body):
        for line in filter(None, body.replace("\\\n", " ").splitlines()):
            if not any(re.fullmatch(pattern, line) for pattern in RUN_ELSEWHERE):
                self.run(line)

    def bat(self, body):
        """PowerShell 5.1 has no &&, and cmd no single quotes."""
        assert not re.search("&&|'", body)
        line = " && ".join(body.splitlines()).replace("py -m", "python3 -m").replace('"', "'")
        line = line.replace("\\Scripts", "\\bin").replace("\\", "/")
        assert any(re.fullmatch(pattern, line) for pattern in RUN_ELSEWHERE), line

    def console(self, body):
        for session in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            line, *shown = session.splitlines()
            pattern = "".join(r"(.*\n)*" if s == "..." else re.escape(s) + r"\n" for s in shown)
            printed = self.run(line)
            assert re.fullmatch(pattern, printed), f"{line} prints:\n{printed}"

    def python(self, body):
        if not body.startswith(">>>"):
            exec(body, self.names)
            return
        session = doctest.DocTestParser().get_doctest(body, self.names, "the page", None, 0)
        told = []
        doctest.DocTestRunner(verbose=False).run(session, out=told.append, clear_globs=False)
        assert not told, "".join(told)
        self.names = session.globs

    def json(self, body):
        scene_file.decode(body.encode())

    def toml(self, body, name=None):
        check_names(complete(prepare_slides(lesson_file.decode(body))))
        if name:
            Path(name).write_text(body, encoding="utf-8")

    def py(self, body, path):
        compile(body, path, "exec")

    def csv(self, body, name):
        Path(name).write_text(body, encoding="utf-8")

    def text(self, body):
        assert not re.search(r"^(\$|\S*(boundary-lab|python|pip)\b)", body, re.MULTILINE)

    def run(self, line):
        program, *arguments = shlex.split(line, comments=True)
        if [program, *arguments] == ["python", "-m", settings_page.__name__]:
            # As if it lay in this folder, since it writes beside the package that it is in.
            copy = Path("engine", "command_line", "page.py").resolve()
            names = {"__name__": "__main__", "__package__": command_line.__name__}
            exec(read(Path(settings_page.__file__)), {**names, "__file__": str(copy)})
            assert read(Path("docs", "settings.md")) == settings_page.page()
            return ""
        assert Path(program).name == "boundary-lab", f"Neither run here nor elsewhere: {line}"
        status = command_line.run(
            arguments, self.open_window, main._write_figure, main._draw_handout, main._draw_sheet
        )
        out, err = self.capsys.readouterr()
        assert status == 0, f"{line}\n{err}"
        assert "no effect" not in err
        if "-o" in arguments:
            _check_figure(Path(arguments[arguments.index("-o") + 1]))
        return out

    def open_window(self, source):
        if source is not None:
            train(source)
        return 0


def _check_figure(path):
    assert path.stat().st_size > 1000
    if path.parent.name == "docs":
        with Image.open(path) as made, Image.open(ROOT / path) as kept:
            assert (made.size, made.n_frames) == (kept.size, kept.n_frames)


@pytest.fixture
def reader(capsys, tmp_path, monkeypatch):
    application()
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    package = types.ModuleType("boundarylab")
    package.__path__ = [str(ROOT)]  # the checkout, under the name that an install gives it
    monkeypatch.setitem(sys.modules, "boundarylab", package)
    return Reader(capsys)


@each_page
def test_the_examples_work(page, reader):
    reader.follow(read(page))


@pytest.mark.parametrize(
    "text",
    [
        "\n\n    make install\n",
        "\n\n    boundary-lab report example:iris --depth 2\n",
        "```console\n$ boundary-lab report example:iris\n...\n  Rows       151\n...\n```",
        "```python\n>>> 1 + 1\n3\n```",
        "```text\nboundary-lab report\n```",
    ],
)
def test_a_wrong_example_is_found(text, reader):
    with pytest.raises(AssertionError):
        reader.follow(text)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", prose(page))
    for path, _, anchor in (each.partition("#") for each in targets if "://" not in each):
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


@each_page
def test_links_and_paths_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), f"{path.name}#{anchor}"
    paths = re.findall(r"`((?:engine|gui|tests|resources|\.ci|\.github)/[\w./*-]*)`", prose(page))
    assert [path for path in paths if not list(ROOT.glob(path))] == []


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {path for path, _ in links(PAGES[0])}


def test_the_names_that_files_and_flags_use_are_the_documented_ones():
    page = read(ROOT / "docs" / "lesson-files.md")

    def first_column(heading):
        table = page[page.index(f"\n| {heading} |") :].partition("\n\n")[0]
        return set(re.findall(r"`([\w-]+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.M))))

    assert first_column("Example") == set(EXAMPLES)
    assert first_column("Panel") == {each.name for each in PANELS}
    assert first_column("Overlay") == {each.name for each in OVERLAYS}
    tools = re.search(r"The tools are (.*)", page)[1]
    assert set(re.findall(r"`(.*?)`", tools)) == {each.name for each in TOOLS}


def test_the_counts_are_right():
    numbers = [lesson_number(path) for path in (ROOT / "resources" / "lessons").glob("*.blesson")]
    counts = {
        "lessons": sum(number > 0 for number in numbers),
        "models": len({kind.name for kind in families.KINDS}),
        "kinds": len(catalogue.KINDS),
    }
    text = " ".join(prose(page) for page in PAGES if page.name != "performance.md")
    said = re.findall(r"(\d+)\s(lessons|models|kinds)\b", text)
    assert {(noun, int(count)) for count, noun in said} == set(counts.items())
    rows = re.findall(r"^\|[^|]*\| (\d+)\. ", read(ROOT / "docs" / "lessons.md"), re.MULTILINE)
    assert [int(row) for row in rows] == sorted(numbers)


def test_the_recipes_name_what_is_there():
    page = " ".join(prose(ROOT / "docs" / "extending.md").split())
    found = re.findall(r"`(\w+)` in `([\w/]+\.py)`", page)
    assert len(found) > 5
    assert [(name, path) for name, path in found if name not in read(ROOT / path)] == []
