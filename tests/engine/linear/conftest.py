from types import SimpleNamespace

import numpy as np
import pytest

from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.points import Points
from engine.models.linear import Descent, DescentSettings


class Helpers:
    """Seeded data, and short ways to train on it."""

    @staticmethod
    def points(x, y, classes=0):
        y = np.array(y, dtype=float)
        x = np.array(x, dtype=float)
        return Points(x[:, None] if x.ndim == 1 else x, y, classes)

    @staticmethod
    def blobs(classes=2, count=60, gap=1.0, soft=False):
        random = np.random.default_rng(0)
        y = np.arange(count) % classes
        angle = 2 * np.pi * y / classes
        x = gap * np.c_[np.cos(angle), np.sin(angle)] + random.normal(size=(count, 2))
        shares = random.dirichlet(np.ones(classes), count) if soft else None
        return Points(x * [1, 3] + [2, -1], y.astype(float), classes, shares)

    @staticmethod
    def line(count=40, outliers=0):
        random = np.random.default_rng(0)
        x = random.uniform(0, 10, count)
        y = 1 + 2 * x + random.normal(0, 0.5, count)
        y[:outliers] += 40
        return Points(x[:, None], y, 0)

    @staticmethod
    def trainer(points, kind, seed=0, **settings):
        return Descent(points, kind, DescentSettings(**settings), seed)

    @staticmethod
    def play(trainer, steps, frame=None):
        """The frames up to rest, or for so many steps."""
        frames = [frame or trainer.start()]
        while len(frames) <= steps and not frames[-1].converged:
            frames.append(trainer.step(frames[-1]))
        return frames

    @staticmethod
    def finish(trainer):
        return complete(trainer.finish(trainer.start()))

    @staticmethod
    def says(trainer, frame):
        sentence = plain(trainer.describe(frame, SimpleNamespace(classes=tuple("ABCDEFGHIJ"))))
        assert len(sentence) < 130
        return sentence


@pytest.fixture
def helpers():
    return Helpers
