"""The engine against scikit-learn, and how it grows with the data."""

import tracemalloc
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.training.design import Design
from engine.training.scene import Scene
from tests.benchmarks.figure import Figure, median_of, moons, ring


def _finished(scene):
    trainer = scene.trainer()
    return complete(trainer.finish(trainer.start()))


def tree():
    scene = moons(100_000, validation=0.0, model="tree", max_depth=6)
    points = scene.data.subset(Set.TRAINING)
    own = median_of(partial(_finished, scene), 7)
    peer = median_of(lambda: DecisionTreeClassifier(max_depth=6).fit(points.x, points.labels), 7)
    return [
        Figure("Tree of depth 6, 100,000 points", own, "ms", f"scikit-learn {peer:.1f}"),
        Figure("Times faster than scikit-learn", peer / own, "×", "target 2"),
    ]


def deep_tree():
    """Two classes that overlap widely, which gives a leaf for every four points."""
    figures = []
    for size, alpha in ((10_000, 0.0), (30_000, 0.0), (100_000, 0.0), (100_000, 0.001)):
        random = np.random.default_rng(0)
        x = random.normal(size=(size, 2))
        y = x[:, 0] + random.normal(size=size) > 0
        scene = Scene(Dataset.of(x, y, ("a", "b")), Design("tree")).changed(
            max_depth=None, ccp_alpha=alpha
        )
        own = median_of(partial(_finished, scene), 3)
        peer = median_of(partial(DecisionTreeClassifier(ccp_alpha=alpha).fit, x, y), 3)
        what = f"Tree with no depth limit, {size:,} noisy points{', pruned' if alpha else ''}"
        figures.append(Figure(what, own, "ms", f"scikit-learn {peer:.1f}; target 3× that"))
    return figures


def finish():
    """Both sides start from the points, and so expand and scale the terms themselves."""
    warnings.simplefilter("ignore")
    figures = []
    for size in (200, 10_000):
        scene = moons(size, validation=0.0)
        points, cost = scene.data.subset(Set.TRAINING), _finished(scene).cost
        peers = {}
        for solver in ("lbfgs", "newton-cholesky", "newton-cg"):
            for tolerance in (1e-4, 1e-6, 1e-8):
                fit = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=10_000)
                terms = PolynomialFeatures(3, include_bias=False)
                model = make_pipeline(StandardScaler(), terms, StandardScaler(), fit)
                work = partial(model.fit, points.x, points.labels)
                if log_loss(points.labels, work().predict_proba(points.x)) <= cost + 1e-6:
                    peers[solver] = median_of(work, 15)
                    break
        best = min(peers, key=peers.get)
        own = median_of(partial(_finished, scene), 15)
        note = f"scikit-learn ({best}) {peers[best]:.1f}"
        figures.append(Figure(f"Finish, degree 3, {size:,} points", own, "ms", note))
    return figures


def hard_finish():
    """Ten classes at degree 10 with no penalty: 660 weights, and a minimum out of reach."""
    figures = []
    for model in ("softmax", "one-vs-all"):
        took = median_of(partial(_finished, ring(2000, 10, spread=1, model=model, degree=10)), 3)
        what = f"Finish, {model}, 10 classes, degree 10, 2,000 points"
        figures.append(Figure(what, took / 1000, "s", "target 10"))
    return figures


def growth():
    figures = []
    for name, settings in (("Finish", {}), ("Tree of depth 6", {"model": "tree", "max_depth": 6})):
        for size in (10_000, 100_000, 1_000_000):
            scene = moons(100_000, validation=0.0, **settings)
            scene = scene.with_data(_resized(scene.data, size))
            work = partial(_finished, scene)
            took = median_of(work, 3)
            tracemalloc.start()
            work()
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            figures.append(Figure(f"{name}, {size:,} points", took, "ms", f"peak {peak:.1f} MB"))
    return figures


def _resized(data, size):
    random = np.random.default_rng(0)
    rows = random.integers(len(data.y), size=size)
    return data.of(data.table[rows] + random.normal(0, 0.01, (size, 2)), data.y[rows], data.classes)
