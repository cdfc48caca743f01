import numpy as np
import pytest
from sklearn.datasets import load_iris

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.models.tree import Cart, TreeSettings


@pytest.fixture
def iris():
    flowers = load_iris()
    names, columns = tuple(flowers.target_names), tuple(flowers.feature_names[2:])
    return Dataset.of(flowers.data[:, 2:], flowers.target, names, columns)


@pytest.fixture
def table():
    """Data from lists. A flat x is one feature; no classes means regression."""

    def table(x, y, classes=2):
        x = np.asarray(x, dtype=float)
        return Dataset.of(x[:, None] if x.ndim == 1 else x, y, tuple("abcdefghij"[:classes]))

    return table


@pytest.fixture
def train():
    """The trainer and its last frame."""

    def train(data, seed=0, **settings):
        cart = Cart(data.points, TreeSettings(**settings), seed)
        return cart, complete(cart.finish(cart.start()))

    return train


@pytest.fixture
def play():
    """Every frame of a trainer, step by step."""

    def play(cart):
        frames = [cart.start()]
        while following := cart.step(frames[-1]):
            frames.append(following)
        return frames

    return play
