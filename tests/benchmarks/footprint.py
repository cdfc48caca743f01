"""Start-up time, memory and idle load. Memory is read from /proc, so it needs Linux."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.figure import Figure, milliseconds, moons

# Both leave as soon as their whole window has been painted.
_BARE = """
import os, pyqtgraph as pg
app = pg.mkQApp()
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
plot = Plot(); plot.plot([1, 3, 2]); plot.resize(1600, 900); plot.show(); app.exec()
"""
_OWN = """
import contextlib, os, main, gui.app.starting
loading_qt = gui.app.starting.loading_qt
@contextlib.contextmanager
def loading_qt_and_watching(**options):
    with loading_qt(**options):
        yield
    from PySide6.QtCore import QTimer
    from gui.canvas.canvas import Canvas
    paint = Canvas.paintEvent
    def paint_and_leave(self, event):
        paint(self, event)
        QTimer.singleShot(0, lambda: os._exit(0))
    Canvas.paintEvent = paint_and_leave
gui.app.starting.loading_qt = loading_qt_and_watching
main.main()
"""


def _megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000


def start():
    """From the second start on, when both have their bytecode cached."""
    home = os.environ["BOUNDARY_LAB_HOME"]
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{home}/bytecode"}

    def took(script):
        command = [sys.executable, "-c", script]
        return milliseconds(lambda: subprocess.run(command, check=True, env=cached))

    took(_OWN), took(_BARE)
    own, bare = np.median([(took(_OWN), took(_BARE)) for _ in range(7)], axis=0)
    return [
        Figure("Start to first picture", own, "ms", f"a bare pyqtgraph window {bare:.0f}"),
        Figure("Times as long as the bare window", own / bare, "×", "target 1.4"),
    ]


def memory():
    from PySide6.QtCore import QTimer

    from engine.data.examples import EXAMPLES
    from engine.models.families import KINDS
    from gui.workspace.catalogue import OVERLAY, overlays_for, panels_for
    from tests.benchmarks.frames import APP, FULL_HD, Driver, frame_times

    driver = Driver("moons", FULL_HD)

    def tour():
        driver.finish()
        for panel in panels_for(driver.scene):
            driver.panel(panel)

    for name in EXAMPLES:
        driver.window.commands.examples.open(name)
        driver.settle()
        if EXAMPLES[name].size and driver.player.has_steps:
            frame_times(driver, 2)
        tour()
    examples, models = _megabytes(), []
    for kind in KINDS:
        driver.window.commands.examples.open("moons" if kind.task == "classify" else "sine")
        driver.document.set(model=kind.name)
        tour()
        assert driver.scene.kind is kind
        for overlay in (*overlays_for(driver.scene), "none"):
            driver.document.set_option(OVERLAY.name, overlay)
            driver.settle()
        models.append(_megabytes())
    began = time.process_time()
    QTimer.singleShot(3000, APP.exit)
    APP.exec()
    return [
        Figure("Memory after every example with every panel", examples, "MB"),
        Figure(
            "The most after any model's panels and overlays, in turn",
            max(models),
            "MB",
            "target 250",
        ),
        Figure("Load on one core when idle", (time.process_time() - began) / 3 * 100, "%"),
    ]


def long_run():
    from tests.benchmarks.frames import FULL_HD, Driver

    driver, figures = Driver(moons(200), FULL_HD), []
    for step in (1000, 100_000, 1_000_000):
        driver.player.go_to(step)
        driver.settle()
        figures.append(Figure(f"Memory after {driver.frame.step:,} steps", _megabytes(), "MB"))
    return figures
