"""Adds the example family of docs/extending.md to a copy of the project, and tests that copy."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_family_takes_one_folder_and_one_table_line_in_each_package(tmp_path):
    for name in ("engine", "gui", "resources", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("main.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    files = re.findall(r"^```py (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(files) == 4
    for name, text in files:
        path = tmp_path / name
        if path.exists():  # a table, which gets the import and the line before its closing bracket
            statement, *_, line, _ = text.splitlines()
            table = path.read_text(encoding="utf-8")
            text = re.sub(
                r"^((FAMILIES|VIEWS)\b.*?)^\)",
                rf"{statement}\n\1{line}\n)",
                table,
                count=1,
                flags=re.M | re.S,
            )
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    contract = ("tests/engine/test_families.py", "tests/gui/test_families.py")
    passed = python("-m", "pytest", "-q", *contract, "-k", "nearest-mean or unique or one_view")
    assert int(re.search(r"(\d+) passed", passed)[1]) > 20
    report = python("main.py", "report", "example:iris", "--model", "nearest-mean", "--median")
    assert "Nearest class mean (6 parameters)" in report and "Use the median: on" in report
