"""Forests and boosting at 200 points: fits beside scikit-learn, and frames while they play."""

from functools import partial
from itertools import product

import numpy as np
from sklearn import ensemble

from engine.base.work import complete
from engine.training.scene import Scene
from tests.benchmarks.figure import Figure, milliseconds, moons
from tests.benchmarks.frames import FULL_HD, Driver, _spread, frame_times
from tests.benchmarks.stalls import longest_stall

PEERS = {
    ("forest", "moons"): ensemble.RandomForestClassifier(100),
    ("forest", "sine"): ensemble.RandomForestRegressor(100),
    ("boosting", "moons"): ensemble.GradientBoostingClassifier(n_estimators=100, max_depth=2),
    ("boosting", "sine"): ensemble.GradientBoostingRegressor(n_estimators=100, max_depth=2),
    ("adaboost", "moons"): ensemble.AdaBoostClassifier(n_estimators=100),
}


def _scene(model, example, steps=100):
    return Scene.example(example).changed(model=model, n_estimators=steps, size=200, validation=0.0)


def _fit(scene):
    trainer = scene.trainer()
    assert complete(trainer.finish(trainer.start())).step == 100


def fits():
    """In turns. Ours also measures the cost, and the out-of-bag error, after every step."""
    figures = []
    for (model, example), peer in PEERS.items():
        scene = _scene(model, example)
        points = scene.data.points
        works = partial(_fit, scene), partial(peer.fit, points.x, points.y)
        own, theirs = np.median([[milliseconds(work) for work in works] for _ in range(7)], axis=0)
        figures.append(
            Figure(f"100 steps of {model} on {example}", own, "ms", f"scikit-learn {theirs:.0f}")
        )
    return figures


def stalls(sizes=(200, 10_000, 100_000)):
    """The longest of playing, finishing, scrubbing back and opening a member, in processor time."""
    figures = []
    for size, model in product(sizes, ("forest", "boosting", "adaboost")):
        driver = Driver(moons(size).changed(model=model, n_estimators=20), FULL_HD)
        player = driver.player
        acts = (
            player.play,
            player.finish,
            partial(player.go_to, 10),
            partial(driver.app.show_panel, "tree"),
        )
        times = [longest_stall(driver, act, 2.5)[1] for act in acts]
        note = "target 100; " + ", ".join(f"{each:.0f}" for each in times)
        figures.append(Figure(f"Longest stall of {model}, {size:,} points", max(times), "ms", note))
        driver.window.close()
    return figures


def ensembles():
    figures = fits() + stalls()
    for model in ("forest", "boosting", "adaboost"):
        driver = Driver(_scene(model, "moons", 500), FULL_HD)
        figures += _spread(f"Frame of {model}", frame_times(driver, 300), "target 16.7")
        driver.window.close()
    return figures
