"""Nearest neighbours: a drag at 200 points, and the first field and the stalls at 10,000."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.benchmarks.figure import Figure, milliseconds, moons
from tests.benchmarks.frames import APP, FULL_HD, LEFT, Driver
from tests.benchmarks.stalls import stall_figure


def until_shown(driver, act):
    """Until the canvas has painted the field of the edited scene's own model."""

    def work():
        act()
        while driver.run_state.run.scene is not driver.scene:
            APP.processEvents()
        APP.processEvents()

    return milliseconds(work)


def drag_times(driver, point=None):
    data, canvas = driver.scene.data, driver.canvas
    start = driver.pixel(*data.points.x[data.members(0)[0] if point is None else point])
    driver.selection.take_tool("move")
    QTest.mousePress(canvas, LEFT, pos=start)
    path = [start + QPoint(6 * index, -2 * index) for index in range(2, 42)]
    times = [until_shown(driver, lambda p=p: QTest.mouseMove(canvas, p)) for p in path]
    QTest.mouseRelease(canvas, LEFT, pos=path[-1])
    driver.selection.take_tool("place")
    assert driver.scene.data is not data
    return times


def at_rest(driver):
    """As after a pause, but unlike `settle` it leaves the canvas to refine in slices."""
    driver.settle()
    driver.document.changed.emit()
    driver.pump()


def neighbours():
    driver = Driver(moons(200, model="knn"), FULL_HD)
    what = "Neighbours, 200 points, a drag to the new boundary: median"
    figures = [Figure(what, np.median(drag_times(driver)), "ms", "target 33")]
    at_rest(driver)
    QTest.qWait(2000)
    hovers = [milliseconds(lambda x=x: driver.hover((x, 0.2))) for x in np.linspace(0, 1, 30)]
    figures.append(Figure("Neighbours, 200 points, pointing: median", np.median(hovers), "ms"))
    driver.window.close()

    driver = Driver(moons(10_000, model="knn"), FULL_HD)
    app, document = driver.app, driver.document
    changes = [until_shown(driver, lambda k=k: document.set(n_neighbors=k)) for k in (3, 5) * 8]
    for what, times in (("a change of k", changes), ("a drag", drag_times(driver))):
        what = f"Neighbours, 10,000 points, {what} to a coarse field: median"
        figures.append(Figure(what, np.median(times), "ms", "target 50"))
    document.set(model="logistic")
    driver.settle()
    actions = {
        "choosing the model": lambda: document.set(model="knn"),
        "placing a point": lambda: driver.click((2, 1)),
        "undo": document.undo,
        "zoom": lambda: driver.canvas.zoom(1.5),
        "the threshold": lambda: document.set(threshold=0.3),
        "pinning": document.pin,
        "Compare": lambda: app.show_panel("compare"),
        "k = 101": lambda: document.set(n_neighbors=101),
        "the sweep of k": lambda: app.show_panel("complexity"),
        "refits": lambda: document.set_option("canvas.overlay", "refits"),
    }
    for what, act in actions.items():
        figures.append(stall_figure(f"Neighbours, 10,000 points, stall, {what}", driver, act))
    return figures
