"""A network of two layers of 8 on 200 points: frames, steps beside scikit-learn, and memory."""

import warnings
from functools import partial

import numpy as np
from sklearn.neural_network import MLPClassifier

from engine.base.work import complete
from engine.training.run import Run
from engine.training.scene import Scene
from tests.benchmarks.figure import Figure, milliseconds
from tests.benchmarks.footprint import _megabytes
from tests.benchmarks.frames import FULL_HD, Driver, _spread, frame_times

STEPS = 1000


def _spirals(**settings):
    usual = {"model": "network", "hidden": (8, 8), "optimizer": "adam", "validation": 0.0}
    return Scene.example("spirals").changed(**usual | settings)


def _steps():
    """Both take full-batch steps of Adam at the same rate, in turns."""
    warnings.simplefilter("ignore")
    scene = _spirals(rate=0.03)
    points = scene.data.points
    peer = MLPClassifier((8, 8), "tanh", alpha=0, batch_size=len(points), shuffle=False)
    peer.set_params(learning_rate_init=0.03, max_iter=STEPS, n_iter_no_change=STEPS, random_state=0)
    works = (lambda: complete(Run(scene).reach(STEPS)), partial(peer.fit, points.x, points.labels))
    own, theirs = np.median([[milliseconds(work) for work in works] for _ in range(5)], axis=0)
    assert peer.n_iter_ == STEPS
    return [
        Figure("1,000 steps", own, "ms", f"scikit-learn {theirs:.0f}"),
        Figure("Times faster than scikit-learn", theirs / own, "×", "target 3"),
    ]


def network():
    figures = _steps()
    for panel in ("network", "hidden-space"):
        driver = Driver(_spirals(l2=0.01), FULL_HD)
        driver.panel(panel)
        figures += _spread(
            f"Frame, with the panel {panel}", frame_times(driver, 400), "target 16.7"
        )
        driver.window.close()
    driver = Driver(_spirals(rate=0.03), FULL_HD)
    for step in (1000, 10_000, 100_000):
        driver.player.go_to(step)
        driver.settle()
        figures.append(Figure(f"Memory after {driver.frame.step:,} steps", _megabytes(), "MB"))
    return figures
