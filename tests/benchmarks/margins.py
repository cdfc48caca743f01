"""The SVM: Finish beside scikit-learn, a drag under a finished model, and stalls at its limit."""

import numpy as np
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from engine.base.work import complete
from engine.data.points import Set
from engine.training.run import Run
from tests.benchmarks.figure import Figure, milliseconds, moons
from tests.benchmarks.frames import FULL_HD, Driver
from tests.benchmarks.neighbours import drag_times
from tests.benchmarks.stalls import longest_stall


def finishing(count, kernel):
    scene = moons(count, model="svm", kernel=kernel, c=10_000.0)
    points, run = scene.data.subset(Set.TRAINING), Run(scene)
    own = milliseconds(lambda: complete(run.finish(run.origin)))
    theirs = SVC(kernel=kernel, C=10_000, gamma=0.5)
    note = milliseconds(lambda: theirs.fit(scale(points.x), points.labels))
    what = f"SVM, {len(points):,} training points, {kernel}, Finish at C = 10,000"
    return Figure(what, own, "ms", f"scikit-learn {note:.0f}")


def margins():
    figures = [finishing(200, "linear"), finishing(200, "rbf"), finishing(12_500, "rbf")]
    for c in (1.0, 10_000.0):
        driver = Driver(moons(200, model="svm", c=c), FULL_HD)
        driver.finish()
        driver.settle()
        vector = driver.scene.data.members(Set.TRAINING)[driver.frame.support[0]]
        what = f"SVM, 200 points, C = {c:,.0f}, a support vector dragged: median"
        figures.append(Figure(what, np.median(drag_times(driver, vector)), "ms", "target 33"))
        picture = driver.panel("lift").picture
        paints = [milliseconds(picture.repaint) for _ in range(20)]
        driver.window.close()
    figures.append(Figure("The lift, a repaint as it turns: median", np.median(paints), "ms"))

    driver = Driver(moons(12_500, model="svm"), FULL_HD)
    app, document = driver.app, driver.document
    actions = {
        "Finish": driver.player.finish,
        "moving a point": lambda: document.edit_data(driver.scene.data.moved(0, np.zeros(2)), ""),
        "undo": document.undo,
        "C = 100": lambda: document.set(c=100.0),
        "the lift": lambda: app.show_panel("lift"),
        "the perceptron": lambda: document.set(model="perceptron"),
        "its Finish": driver.player.finish,
    }
    for what, act in actions.items():
        stall, computing = longest_stall(driver, act)
        note = f"target 100; {computing:.0f} in processor time"
        figures.append(Figure(f"SVM, 10,000 points, longest stall, {what}", stall, "ms", note))
    return figures
