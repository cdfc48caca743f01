"""The longest time for which the window does not answer, with 100,000 points."""

import os
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from engine.files.tables import points_csv
from gui.jobs import Job
from tests.benchmarks.figure import Figure, moons
from tests.benchmarks.frames import APP, FULL_HD, Driver


def longest_stall(driver, act, seconds=1.5):
    """The longest gap between ticks of a timer, from an action until its work is over."""
    ticks = []

    def tick():
        ticks.append(perf_counter())
        if len(ticks) == 1:
            act()
        busy = any(job.busy for job in driver.window.findChildren(Job))
        if ticks[-1] - ticks[0] > (20 if busy else seconds):
            APP.exit()

    timer = QTimer(interval=1)
    timer.timeout.connect(tick)
    timer.start()
    APP.exec()
    timer.stop()
    return 1000 * max(after - before for before, after in pairwise(ticks))


def stalls():
    folder = Path(os.environ["BOUNDARY_LAB_HOME"])
    table, scene = folder / "points.csv", folder / "scene.blab"
    table.write_text(points_csv(moons(100_000).data, {}), encoding="utf-8")
    driver = Driver("moons", FULL_HD)
    commands, document, lab = driver.window.commands, driver.document, driver.lab
    commands.files.begin(None)  # so that the work is saved in the background, as in the app
    actions = {
        "reading a table": lambda: commands.files.open_source(str(table)),
        "importing it": lambda: driver.window.findChild(QDialog).accept(),
        "degree 3, playing": lambda: document.set(degree=3),
        "Finish": driver.player.finish,
        "placing a point": lambda: driver.click((2, 1)),
        "undo": document.undo,
        "zoom": lambda: driver.canvas.zoom(1.5),
        "the complexity curve": lambda: lab.show_panel("complexity"),
        "the ROC panel": lambda: lab.show_panel("roc"),
        "the landscape": lambda: lab.show_panel("landscape"),
        "a tree of depth 6": lambda: document.set(model="tree", max_depth=6),
        "Finish of the tree": driver.player.finish,
        "the split search": lambda: lab.show_panel("splits"),
        "saving": lambda: commands.files.saving.write(scene),
        "opening the scene": lambda: commands.files.open_source(str(scene)),
        "exporting the points": lambda: commands.export.write_points(folder / "out.csv"),
        "exporting a PNG": lambda: commands.export.write_figure("canvas", folder / "out.png"),
    }
    figures = [
        Figure(
            f"Longest stall, 100,000 points, {what}", longest_stall(driver, act), "ms", "target 100"
        )
        for what, act in actions.items()
    ]
    assert len(driver.scene.data.points) == 100_000
    assert all(each.exists() for each in (scene, folder / "out.csv", folder / "out.png"))
    return figures
