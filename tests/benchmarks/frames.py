"""How long the window takes over a frame, and over an edit."""

import gc

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine.models.families import KINDS
from gui.app.entry_points import application
from gui.workspace.catalogue import OVERLAY, OVERLAYS, PANELS, overlays_for
from gui.workspace.examples import example_scene
from tests.benchmarks.figure import Figure, median_of, milliseconds, moons, ring
from tests.gui.driver import LEFT, Driver, on_one_feature, one_scene_per_family

FULL_HD = (1920, 1080)
APP = application()
gc.freeze()  # as the app does


def frame_times(driver, count, repaint_all=False):
    """Training, scoring and painting, for each 1/60 s of play at the default pace.

    Where a step lasts several frames, only the slowest of them counts.
    The app paints what has changed; `repaint_all` paints every widget of the window instead.
    """
    player = driver.player
    player._timer.setInterval(10**9)  # the frames are made here instead

    def frame():
        player.advance(1 / 60)
        if repaint_all:
            driver.window.update()
        APP.processEvents()

    times = []
    while len(times) < count:
        if not player.playing:
            player.play()
            assert player.playing
        before = driver.frame
        took = milliseconds(frame)
        if driver.frame is not before:
            times.append(took)
        elif times:  # the panels follow in the frames between two slow steps
            times[-1] = max(times[-1], took)
    player.pause()
    return np.array(times)


def _spread(what, times, note):
    return [
        Figure(f"{what}: median", np.median(times), "ms", note),
        Figure(f"{what}: mean", np.mean(times), "ms"),
        Figure(f"{what}: 95th percentile", np.percentile(times, 95), "ms"),
    ]


def _peer_frame(scene):
    """The same picture by scikit-learn and matplotlib: field, boundary, points, curves, matrix."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure as Sheet
    from sklearn.linear_model import SGDClassifier
    from sklearn.metrics import confusion_matrix, log_loss
    from sklearn.preprocessing import PolynomialFeatures

    points, terms = scene.data.points, PolynomialFeatures(3)
    design, model, losses = terms.fit_transform(points.x), SGDClassifier(loss="log_loss"), []
    xs, ys = np.meshgrid(np.linspace(-2, 3, 128), np.linspace(-1.5, 2, 100))
    grid = terms.transform(np.column_stack([xs.ravel(), ys.ravel()]))
    sheet = Sheet((19.2, 10.8), dpi=100)
    canvas = FigureCanvasAgg(sheet)
    axes = sheet.subplot_mosaic("AAB;AAC")
    field = axes["A"].imshow(xs, extent=(-2, 3, -1.5, 2), origin="lower", vmin=0, vmax=1)
    axes["A"].scatter(*points.x.T, c=points.y)
    (curve,), matrix = axes["B"].plot([], []), axes["C"].imshow(np.eye(2), vmax=100)
    axes["B"].set(xlim=(0, 30), ylim=(0, 2))

    def frame():
        model.partial_fit(design, points.labels, classes=[0, 1])
        p = model.predict_proba(grid)[:, 1].reshape(xs.shape)
        losses.append(log_loss(points.labels, model.predict_proba(design)))
        field.set_data(p)
        curve.set_data(range(len(losses)), losses)
        matrix.set_data(confusion_matrix(points.labels, model.predict(design)))
        line = axes["A"].contour(xs, ys, p, [0.5])
        canvas.draw()
        line.remove()

    return median_of(frame, 5)


def small():
    driver = Driver(moons(200), FULL_HD)
    # In turns, so that both see the same spells of a machine whose speed wanders.
    turns = [(frame_times(driver, 100), _peer_frame(driver.scene)) for _ in range(5)]
    times, peer = np.concatenate([own for own, _ in turns]), np.median([peer for _, peer in turns])
    everything, what = frame_times(driver, 200, repaint_all=True), "Frame, 200 points, degree 3"
    return [
        *_spread(what, times, "target 10"),
        Figure(f"{what}, every widget repainted: median", np.median(everything), "ms"),
        Figure("The same picture by scikit-learn and matplotlib", peer, "ms"),
        Figure("Times faster than that", peer / np.median(times), "×", "target 20"),
    ]


def large():
    times = frame_times(Driver(ring(10_000, 8, degree=10), FULL_HD), 300)
    return _spread("Frame, 10,000 points, 8 classes, degree 10", times, "target: 95% under 16.7")


def panels():
    scenes = [
        moons(200),
        moons(200, model="tree", max_depth=6),
        ring(200, 3),
        example_scene("sine"),
        moons(200, model="lda"),
        example_scene("blobs"),
        on_one_feature("blobs"),
        example_scene("iris"),
        *(each.changed(size=200) for each in one_scene_per_family()),
    ]

    def slowest(what, driver):
        """A model with no steps to play is moved by a drag instead."""
        driver.document.set_option("speed.split", "60")
        times = frame_times(driver, 120) if driver.player.has_steps else _edit_times(driver)["Drag"]
        driver.window.close()
        return Figure(
            f"Frame, 95th percentile, {what}", np.percentile(times, 95), "ms", "target 33"
        )

    for kind in KINDS:
        example = "moons" if kind.task == "classify" else "sine"
        driver = Driver(example_scene(example).changed(size=200, model=kind.name), FULL_HD)
        yield slowest(f"model {kind.name} ({kind.task})", driver)
    for panel in [each for each in PANELS if each.position == "choice"]:
        scene = next(each for each in scenes if panel.suits(each))
        driver = Driver(scene, FULL_HD)
        driver.panel(panel.name)
        yield slowest(f"panel {panel.name} ({scene.model})", driver)
    for overlay in OVERLAYS:
        driver = Driver(
            next(each for each in scenes if overlay in overlays_for(each).values()), FULL_HD
        )
        driver.document.set_option(OVERLAY.name, overlay.name)
        driver.settle()
        yield slowest(f"overlay {overlay.name}", driver)
    yield slowest("presenting", Driver(moons(200), FULL_HD, presenting=True))


def doubled():
    times = frame_times(Driver(moons(200), FULL_HD), 200)
    return _spread("Frame at scale factor 2 (3840×2160 pixels)", times, "target: 95% under 33")


def _edit_times(driver):
    """Of clicks, and of the moves of a drag, until the canvas shows the finished model again."""
    canvas, corner = driver.canvas, driver.pixel(-1.2, -0.9)

    def until_redrawn(act):
        def work():
            act()
            while driver.run_state.provisional:
                APP.processEvents()
            APP.processEvents()

        return milliseconds(work)

    places = [corner + QPoint(25 * (index % 6), 25 * (index // 6)) for index in range(24)]
    clicks = [until_redrawn(lambda p=p: QTest.mouseClick(canvas, LEFT, pos=p)) for p in places]
    QTest.mousePress(canvas, LEFT, pos=places[0])
    path = [places[0] + QPoint(8 * index, -3 * index) for index in range(1, 40)]
    drags = [until_redrawn(lambda p=p: QTest.mouseMove(canvas, p)) for p in path]
    QTest.mouseRelease(canvas, LEFT, pos=path[-1])
    return {"Click": clicks, "Drag": drags}


def edits():
    """After Finish, so that every edit has to solve again before the boundary is redrawn."""
    figures = []
    for size, target in ((200, 16), (10_000, 50)):
        driver = Driver(moons(size), FULL_HD)
        driver.finish()
        for name, times in _edit_times(driver).items():
            what = f"{name} to redrawn optimum, {size:,} points: median"
            figures.append(Figure(what, np.median(times), "ms", f"target {target}"))
    return figures


def gaussian_drags():
    """With the estimated and the true ellipses, and once with descent's fit beside LDA's."""
    figures = []
    for model, beside in (("lda", False), ("qda", False), ("naive-bayes", False), ("lda", True)):
        driver = Driver(example_scene("blobs").changed(size=200, model=model), FULL_HD)
        driver.finish()
        if beside:
            driver.document.set_option(OVERLAY.name, "descent-line")
            driver.panel("as-logistic")
        what = f"Drag, 200 points, {model}" + (" beside descent" if beside else "")
        figures += _spread(what, _edit_times(driver)["Drag"], "target 33")
        driver.window.close()
    return figures


def handles():
    """A mean is dragged: the points are drawn again, and both boundaries and the error follow."""
    figures = []
    for name, model in (
        ("blobs", "logistic"),
        ("gaussian-fails", "logistic"),
        ("gaussian-fails", "qda"),
    ):
        driver = Driver(example_scene(name).changed(size=200, model=model), FULL_HD)
        driver.finish()
        driver.key("Shift+G")
        driver.settle()
        start = driver.pixel(*driver.scene.mixture.gaussians[0].mean)

        def move(to, driver=driver):
            QTest.mouseMove(driver.canvas, to)
            while driver.run_state.provisional:
                APP.processEvents()
            APP.processEvents()

        QTest.mousePress(driver.canvas, LEFT, pos=start)
        path = [start + QPoint(4 * index, 2 * index) for index in range(2, 62)]
        times = [milliseconds(lambda to=to: move(to)) for to in path]
        QTest.mouseRelease(driver.canvas, LEFT, pos=path[-1])
        assert driver.scene.process is not None
        figures += _spread(f"Drag a handle, 200 points, {name}, {model}", times, "target 33")
        driver.window.close()
    return figures
