"""How long a wall of six takes over a frame, and over a drag."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from engine.data.points import Set
from engine.studies.walls import every_family
from engine.training.snapshot import Snapshot, WallMember
from gui.wall.tile import MemberCanvas
from tests.benchmarks.figure import Figure, milliseconds, moons
from tests.benchmarks.frames import APP, FULL_HD
from tests.gui.driver import LEFT, Driver


def _frame_times(driver, count=200):
    """Each 1/30 s of play in which a member steps, with its painting."""
    player, times = driver.player, []
    player._timer.setInterval(10**9)  # the frames are made here instead
    player.reset()

    def frame():
        player.advance(1 / 30)
        APP.processEvents()

    while len(times) < count:
        if not player.playing:
            player.play()
        before, took = player.run_states, milliseconds(frame)
        if player.run_states != before:
            times.append(took)
    player.pause()
    return times


def training_point(canvas):
    """The pixel of the one nearest to the middle. Moving any other would train nothing."""
    context = canvas.context()
    nearest = context.near(QPointF(canvas.rect().center()), canvas.width())
    trained = nearest[context.scene.data.point_sets[nearest] == Set.TRAINING]
    return QPointF(*context.placed.pixels[trained[0]]).toPoint()


def _drag_times(driver):
    """After Finish, each move until all six show their new optimum."""
    driver.finish()
    canvas = driver.window.findChild(MemberCanvas)
    start = training_point(canvas)

    def move(to):
        QTest.mouseMove(canvas, to)
        while any(run.run_state.provisional for run in driver.document.runs):
            APP.processEvents()
        APP.processEvents()

    QTest.mousePress(canvas, LEFT, pos=start)
    path = [start + QPoint(4 * index, -2 * index) for index in range(3, 33)]
    times = [milliseconds(lambda to=to: move(to)) for to in path]
    QTest.mouseRelease(canvas, LEFT, pos=path[-1])
    return times


def wall():
    scene, figures = moons(200), []
    descents = [WallMember(Snapshot(scene.changed(degree=d))) for d in (1, 2, 3, 5, 7, 10)]
    walls = {"six descents": descents, "every family": [*every_family(scene), *descents[1:]][:6]}
    for name, members in walls.items():
        driver = Driver(Snapshot(scene, wall=tuple(members)), FULL_HD, presenting=True)
        driver.key("W")
        driver.settle()
        times, what = _frame_times(driver), f"Wall of {name} on stage, 200 points"
        figures += [
            Figure(f"{what}: median frame", np.median(times), "ms"),
            Figure(f"{what}: 95th percentile", np.percentile(times, 95), "ms", "target 33"),
            Figure(f"{what}: median move of a drag", np.median(_drag_times(driver)), "ms"),
        ]
        driver.window.close()
    return figures
