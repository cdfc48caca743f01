import numpy as np
import pytest

from engine.data.dataset import Dataset
from engine.training.design import Design
from engine.training.scene import Scene


@pytest.fixture
def iris(drive):
    """The petals at depth 2, fully grown: length ≤ 2.45, then width ≤ 1.75."""
    driver = drive("iris", model="tree", max_depth=2, validation=0.0)
    driver.finish()
    return driver


@pytest.fixture
def grown(drive):
    """Opens a window on the finished tree of some points, all of which train."""

    def open_window(x, y, classes=("a", "b"), columns=None, **options):
        x = np.array(x, dtype=float)
        data = Dataset.of(x[:, None] if x.ndim == 1 else x, np.array(y), classes, columns)
        driver = drive(Scene(data, Design("tree")), **options)
        driver.finish()
        return driver

    return open_window
