"""Does the main job with real clicks and keys, on the X display that DISPLAY names.

    python .ci/drive_window.py FOLDER COMMAND...

COMMAND starts the app. FOLDER gets a screenshot of each step. It needs xdotool, and a virtual
screen of 1600×900 with nothing else on it, as `.ci/desktop` makes.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from installed import require
from PIL import Image, ImageGrab

_PATIENCE = 90  # seconds
_FIRST_POINTS = 150  # of the example that the app starts with
_CANVAS = np.s_[200:700, 400:900]
_TOP = np.s_[0:90, :]
_ALL = np.s_[:, :]


def screen() -> np.ndarray:
    return np.asarray(ImageGrab.grab().convert("RGB")).astype(int)


def differs(earlier: np.ndarray, part: tuple[slice, slice], share: float = 0.02) -> bool:
    return (np.abs(screen() - earlier)[part].max(axis=2) > 8).mean() > share


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)
    time.sleep(0.5)


def enter(text: str) -> None:
    xdotool("type", text)
    xdotool("key", "Return")


class Session:
    """One start of the app. `home` holds its preferences."""

    def __init__(self, folder: Path, home: Path, command: list[str]) -> None:
        self._folder, self._home = folder, home
        self._log = self._home / "output.log"
        with self._log.open("wb") as log:
            self.app = subprocess.Popen(
                command,
                env=os.environ | {"BOUNDARY_LAB_HOME": str(self._home)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,  # Python under Wine does not start with a file here
                stderr=subprocess.STDOUT,
            )
            subprocess.Popen(["cat"], stdin=self.app.stdout, stdout=log)

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.app.kill()

    def expect(self, step: str, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not (held := holds()) and self.app.poll() is None and time.monotonic() < deadline:
            time.sleep(0.2)
        time.sleep(1.5)
        Image.fromarray(screen().astype(np.uint8)).save(self._folder / f"{step}.png")
        logs = (each for each in (self._log, self._home / "errors.log") if each.exists())
        said = "".join(each.read_text("utf-8", "replace") for each in logs)
        require(held and "Traceback" not in said, f"{step}\n{said}")
        print(step, flush=True)

    def wait_for_the_window(self, step: str) -> None:
        self.expect(step, lambda: (screen() == 255).all(axis=2).mean() > 0.15)

    def press(self, key: str, step: str, part: tuple[slice, slice]) -> None:
        before = screen()
        xdotool("key", "--delay", 0, key)  # the quickest tap
        self.expect(step, lambda: differs(before, part))

    def present_and_leave(self, presents: str, leaves: str) -> None:
        windowed = screen()
        self.press("F5", presents, _TOP)
        xdotool("key", "Escape")
        self.expect(leaves, lambda: not differs(windowed, _TOP))

    def quit(self, step: str) -> None:
        xdotool("key", "ctrl+q")
        self.expect(step, lambda: self.app.poll() == 0)


def points_in(scene: Path) -> list[list[object]]:
    return json.loads(scene.read_text("utf-8"))["data"]["rows"] if scene.exists() else []


def main() -> None:
    folder, command = Path(sys.argv[1]).resolve(), sys.argv[2:]
    folder.mkdir(parents=True, exist_ok=True)
    first, second = (Path(mkdtemp(dir=folder)) for _ in range(2))
    scene = first / "scene.blab"
    name = "Z:" + str(scene).replace("/", "\\") if command[0] == "wine" else str(scene)
    with Session(folder, first, command) as me:
        me.wait_for_the_window("01 opens")
        xdotool("key", "Home")
        me.press("space", "02 trains", _CANVAS)
        xdotool("key", "End")
        time.sleep(2)
        me.press("F10", "03 opens the menu", np.s_[0:400, 0:200])
        xdotool("key", "Escape")
        me.press("t", "04 opens the form for a point", _CANVAS)
        enter("0,125\t0,375")
        xdotool("mousemove", 450, 350)
        for x in (500, 600, 700):
            xdotool("mousemove", x, 300, "sleep", 0.2, "click", 1)
        me.press("ctrl+s", "05 asks where to save", _ALL)
        xdotool("key", "Home", "shift+End")  # Wine does not select the proposed name
        enter(name)
        me.expect("06 saves", lambda: len(points_in(scene)) == _FIRST_POINTS + 4)
        require(points_in(scene)[-4][0] == [0.125, 0.375], "the typed point is not in the file")
        xdotool("mousemove", 1000, 47, "sleep", 0.2, "click", 1)  # Weston gives no focus back
        me.present_and_leave("07 presents", "08 leaves")
        me.quit("09 quits")
    with Session(folder, second, [*command, name]) as me:
        me.wait_for_the_window("10 reopens")
        time.sleep(2)
        xdotool("mousemove", 800, 300, "sleep", 0.2, "click", 1, "sleep", 1, "key", "ctrl+s")
        me.expect("11 saves again", lambda: len(points_in(scene)) == _FIRST_POINTS + 5)
        me.quit("12 quits")
    with Session(folder, second, command) as me:
        me.wait_for_the_window("13 starts where it left off")
        me.present_and_leave("14 presents", "15 leaves")
        me.quit("16 quits")


if __name__ == "__main__":
    main()
