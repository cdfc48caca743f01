"""Uses an installed copy of the app from outside: in an empty folder, with an empty PATH."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from openpyxl import Workbook
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]

_LESSON = "03-the-sigmoid-and-the-boundary.blesson"  # it opens on a formula and a glossary term
_PATIENCE = 120  # seconds
_TO_PAINT = 1  # seconds


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {complaint}")


def sources(*folders: str) -> dict[str, Path]:
    """The files of the checkout that the app needs when it runs."""
    files = (each for name in folders for each in (ROOT / name).rglob("*") if each.is_file())
    named = {each.relative_to(ROOT).as_posix(): each for each in files}
    unneeded = ("__pycache__", "resources/packaging/", "/.")
    return {name: each for name, each in named.items() if not any(x in name for x in unneeded)}


def check_copies(home: Path, *folders: str) -> None:
    for name, source in sources(*folders).items():
        copy = home / name
        require(copy.is_file(), f"{name} is not installed")
        require(copy.read_bytes() == source.read_bytes(), f"{name} differs from the checkout's")


class User:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder, self._home = folder, folder / "home"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "QT_"))}
        self._environment = inherited | {
            "PATH": str(folder),
            "BOUNDARY_LAB_HOME": str(self._home),
            "QT_QPA_PLATFORM": os.environ.get("BOUNDARY_LAB_TEST_PLATFORM", "offscreen"),
        }

    def run(self, *command: str | Path, **variables: str) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self._environment | variables,
            capture_output=True,
            timeout=_PATIENCE,
        )
        said = done.stderr.decode(errors="replace")
        failed = done.returncode != 0 or "Traceback" in said  # Qt only prints a fault in painting
        require(not failed, f"{command} ended with {done.returncode}:\n{said}")
        return done.stdout.decode(errors="replace")

    def report_on_a_spreadsheet(self, program: Path) -> None:
        book = Workbook()
        for row in [
            ("a", "b", "kind"),
            *((n, n % 7, "low" if n < 20 else "high") for n in range(40)),
        ]:
            book.active.append(row)
        book.save(self.folder / "table.xlsx")
        report = self.run(program, "report", "table.xlsx", "--model", "tree")
        require("low" in report and "high" in report, f"the report lacks the classes:\n{report}")

    def draw_an_example(self, program: Path) -> None:
        scene = ("example:iris", "--model", "tree", "--max-depth", "2", "--save", "scene.blab")
        self.run(
            program, "figure", *scene, "--panel", "window", "--size", "1280x720", "-o", "a.pdf"
        )
        require(b"Inter" in (self.folder / "a.pdf").read_bytes(), "the figure lacks the app's font")

    def animate_in_a_second_process(self, *command: str | Path) -> None:
        """As the Export menu does, with the scene that `draw_an_example` saved."""
        request = {"subject": "canvas", "suffix": ".gif", "size": [480, 320]}
        request |= {"dark": False, "presenting": False}
        (self.folder / "request.json").write_text(json.dumps([request, None]), "utf-8")
        self.run(*command, _BOUNDARY_LAB_EXPORT_WORKER=str(self.folder))
        with Image.open(self.folder / "figure") as gif:
            require(gif.n_frames == 3, f"two cuts gave {gif.n_frames} frames")

    def open_a_lesson(self, program: Path, home: Path) -> None:
        preferences, log = self._home / "preferences.ini", self.folder / "window.log"
        command = [program, home / "resources" / "lessons" / _LESSON]

        def opened() -> bool:  # it is then among the recent files
            return preferences.exists() and _LESSON.encode() in preferences.read_bytes()

        with log.open("wb") as output:
            window = subprocess.Popen(
                command, cwd=self.folder, env=self._environment, stderr=output
            )
        try:
            deadline = time.monotonic() + _PATIENCE
            while window.poll() is None and not opened() and time.monotonic() < deadline:
                time.sleep(0.1)
            time.sleep(_TO_PAINT)
            alive = window.poll() is None
        finally:
            window.kill()
            window.wait()
        logs = (each for each in (log, self._home / "errors.log") if each.exists())
        said = "".join(each.read_text("utf-8", "replace") for each in logs)
        require(alive and opened() and "Traceback" not in said, f"the lesson did not open:\n{said}")
