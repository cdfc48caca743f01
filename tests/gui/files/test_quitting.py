"""Closing the real application in the middle of background work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.files import scene_file
from engine.files.tables import points_csv
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from tests.gui.driver import HARMLESS

POINTS = 2000
_PROGRAM = """
import sys
from itertools import repeat
from pathlib import Path
from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication
from engine.lessons import lesson_file
from gui.app import entry_points as app
from gui.files import opening, saving
from gui.state.jobs import Job
from gui.lessons import lesson_loader

app._FIRST_SIZE = QSize(760, 540)
opening._BLOCKING = saving._BLOCKING = 0
folder, work = Path(sys.argv[1]), sys.argv[2]

def act():
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, app.Window))
    state, files, export = window.app, window.commands.files, window.commands.export
    files.opening.io.wait()
    if work == "reading":
        files.open_source(str(folder / "in.csv"))
        files.opening.preview.draft.read(at_once=0)
        assert files.opening.preview.draft.job.busy
    elif work == "preparing a lesson":
        lesson_loader.prepare_slides = lambda *_: repeat(None)  # never ends
        window.lessons.open_file(lesson_file.built_in()[0])
        assert window.lessons.loader.preparing.busy
    elif work == "training, saving and opening":
        state.document.set(degree=8)
        state.show_panel("complexity")
        state.player.finish()
        files.saving.write(folder / "out.blab")
        files.open_source(str(folder / "in.blab"))
        assert any(job.busy for job in window.findChildren(Job))
    else:
        export.write_figure("window", folder / "out.gif")
        while not list(folder.glob("boundary-lab-*/boundary-lab-*")):  # the drawing has begun
            assert export.busy
            QApplication.processEvents()
        export.write_points(folder / "out.csv")
    assert window.close()
    print("closed")

app.application()
app.FaultLog.record = lambda self, *fault: (sys.__excepthook__(*fault), QApplication.exit(1))
QTimer.singleShot(0, act)
sys.exit(app.run(None if work == "reading" else str(folder / "in.blab")))
"""


@pytest.mark.parametrize(
    ("work", "written"),
    [
        ("reading", []),
        ("preparing a lesson", []),
        ("training, saving and opening", ["out.blab"]),
        ("exporting", ["out.csv"]),
    ],
)
def test_closing_during_work_ends_well_and_leaves_only_whole_files(tmp_path, work, written):
    scene = Scene.example("moons").changed(size=POINTS)
    scene_file.save(Snapshot(scene), tmp_path / "in.blab")
    (tmp_path / "in.csv").write_text(points_csv(scene.data, {}), encoding="utf-8")
    places = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    places |= {"BOUNDARY_LAB_HOME": str(tmp_path / "home"), "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(
        [sys.executable, "-c", _PROGRAM, tmp_path, work],
        cwd=Path(__file__).parents[3],
        env=os.environ | places,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    said = [line for line in done.stderr.splitlines() if not line.startswith(HARMLESS)]
    assert (done.returncode, done.stdout, said) == (0, "closed\n", [])
    assert {each.name for each in tmp_path.iterdir()} == {"home", "in.blab", "in.csv", *written}
    if "out.blab" in written:
        assert scene_file.load(tmp_path / "out.blab").scene.value("degree") == 8
    if "out.csv" in written:
        assert len((tmp_path / "out.csv").read_bytes().splitlines()) == POINTS + 1
