"""The longest time for which the window does not answer, with 100,000 points or more."""

import os
from itertools import pairwise
from pathlib import Path
from time import perf_counter, thread_time

from PySide6.QtCore import QEventLoop, QTimer

from engine.files import scene_file
from engine.files.tables import points_csv
from engine.models.families import FAMILIES
from engine.training.snapshot import Snapshot
from gui.state.jobs import Job
from gui.storage.io_queue import IoQueue
from tests.benchmarks.figure import Figure, moons, ring
from tests.benchmarks.frames import FULL_HD, Driver

_LONGEST = 4  # seconds of processor time for which a long job, such as a sweep, is watched
_AFTERWARDS = 0.5  # seconds, in which the result is painted and then refined


def longest_stall(driver, act, seconds=1.0, longest=_LONGEST):
    """The longest gap between ticks of a timer, from an action until its work is over.

    In milliseconds: by the clock, and in processor time of the window's thread, which other
    programs do not lengthen but which leaves out any waiting.
    """
    window, ticks = driver.window, []
    queues, loop = window.findChildren(IoQueue), QEventLoop()

    last_busy = 0.0

    def tick():
        nonlocal last_busy
        ticks.append((perf_counter(), thread_time()))
        if len(ticks) == 1:
            act()
            return
        spent, computed = (now - then for now, then in zip(ticks[-1], ticks[0], strict=True))
        writing = window.commands.export.busy or any(each.busy for each in queues)
        if writing or (computed < longest and any(job.busy for job in window.findChildren(Job))):
            last_busy = spent
        if spent > max(seconds, last_busy + _AFTERWARDS):
            loop.exit()

    timer = QTimer(interval=1)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    clocks = zip(*ticks, strict=True)
    return [1000 * max(after - before for before, after in pairwise(each)) for each in clocks]


def stall_figure(what, driver, act, **limits):
    stall, computing = longest_stall(driver, act, **limits)
    return Figure(what, stall, "ms", f"target 100; {computing:.0f} in processor time")


def stalls():
    return [*file_stalls(), *family_stalls(), *million_stalls()]


def file_stalls(only=()):
    """`only` names the actions to measure, of which the first two bring the points."""
    folder = Path(os.environ["BOUNDARY_LAB_HOME"])
    table, scene = folder / "points.csv", folder / "scene.blab"
    table.write_text(points_csv(moons(100_000).data, {}), encoding="utf-8")
    driver = Driver("moons", FULL_HD)
    commands, document, app = driver.window.commands, driver.document, driver.app
    commands.files.begin(None)  # so that the work is saved in the background, as in the app
    export = commands.export
    actions = {
        "reading a table": lambda: commands.files.open_source(str(table)),
        "importing it": lambda: commands.files.opening.preview.accept(),
        "degree 3, playing": lambda: document.set(degree=3),
        "Finish": driver.player.finish,
        "placing a point": lambda: driver.click((2, 1)),
        "undo": document.undo,
        "zoom": lambda: driver.canvas.zoom(1.5),
        "the complexity curve": lambda: app.show_panel("complexity"),
        "the ROC panel": lambda: app.show_panel("roc"),
        "the landscape": lambda: app.show_panel("landscape"),
        "a tree of depth 6": lambda: document.set(model="tree", max_depth=6),
        "Finish of the tree": driver.player.finish,
        "the split search": lambda: app.show_panel("splits"),
        "saving": lambda: commands.files.saving.write(scene),
        "autosaving": lambda: commands.files.recovery.timer.start(0),
        "opening the scene": lambda: commands.files.open_source(str(scene)),
        "exporting the points": lambda: export.write_points(folder / "out.csv"),
        "exporting a script": lambda: export.write_script(folder / "out.py"),
        "exporting a PNG": lambda: export.write_figure("canvas", folder / "out.png"),
        "exporting an SVG": lambda: export.write_figure("canvas", folder / "out.svg"),
        "exporting a GIF": lambda: export.write_figure("canvas", folder / "out.gif"),
    }
    figures = [
        stall_figure(f"Longest stall, 100,000 points, {what}", driver, actions[what])
        for what in only or actions
    ]
    assert len(driver.scene.data.points) == 100_000
    written = {each.suffix for each in folder.glob("out.*")}
    assert only or written == {".csv", ".py", ".png", ".svg", ".gif"}
    driver.window.deleteLater()
    driver.pump()
    return figures


def family_stalls(only=()):
    """`only` names the models. Each comes after the first, so that it is chosen afresh."""
    driver = Driver(moons(100_000), FULL_HD)
    document, player, first = driver.document, driver.player, driver.scene.model
    document.set_option("speed.split", "60")  # or the first step would come after the watch
    kinds = (kind for family in FAMILIES[1:] for kind in family.kinds if kind.task == "classify")
    for model in only or [kind.name for kind in kinds]:
        actions = {
            "choosing": lambda model=model: document.set(model=model),
            "playing": player.play,
            "finishing": player.finish,
        }
        for what, act in actions.items():
            yield stall_figure(f"Longest stall, 100,000 points, {what} {model}", driver, act)
        assert driver.scene.model == model
        player.pause()
        document.set(model=first)
        driver.settle()
    driver.window.deleteLater()
    driver.pump()


def million_stalls():
    path = Path(os.environ["BOUNDARY_LAB_HOME"], "million.blab")
    scene_file.save(Snapshot(ring(1_000_000, 2)), path)
    driver = Driver("moons", FULL_HD)
    files = driver.window.commands.files
    files.begin(None)
    actions = {
        "opening the scene": lambda: files.open_source(str(path)),
        "autosaving": lambda: files.recovery.timer.start(0),
    }
    for what, act in actions.items():
        yield stall_figure(f"Longest stall, a million points, {what}", driver, act)
    assert len(driver.scene.data.points) == 1_000_000
