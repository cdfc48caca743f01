"""Small tables with more than two features, text and dates."""

from dataclasses import replace

import numpy as np

from engine.data.column_types import DATE, NUMBER, ColumnType
from engine.data.dataset import Dataset
from engine.training.scene import Scene

SKY = ColumnType(("cloud", "rain", "snow", "sun"))
WINDY = ColumnType(("no", "yes"))
COLUMNS = ("warmth", "damp", "sky", "day", "windy")


def weather(axes=(0, 1, 2, 3, 4), task="classify", count=90):
    """People stay in when it is cold or raining. Damp, day and wind play no part."""
    random = np.random.default_rng(5)
    table = np.column_stack(
        [
            random.normal(15, 6, count).round(1),
            random.uniform(20, 90, count).round(),
            random.integers(0, 4, count),
            random.integers(19_000, 19_700, count),
            random.integers(0, 2, count),
        ]
    )
    joy = table[:, 0] - 14 * (table[:, 2] == 1) + random.normal(0, 1, count)
    y, classes = (joy > 11, ("in", "out")) if task == "classify" else (joy, ())
    data = Dataset.of(table, y, classes, COLUMNS, axes, "plan")
    return Scene.of(replace(data, types=(NUMBER, NUMBER, SKY, DATE, WINDY)))
