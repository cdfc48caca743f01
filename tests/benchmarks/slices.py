"""Moving a slice, on the penguins and on 100,000 rows of 30 mixed columns."""

from dataclasses import replace

import numpy as np

from engine.data.column_types import NUMBER, ColumnType
from engine.data.dataset import Dataset
from engine.training.scene import Scene
from tests.benchmarks.figure import Figure, milliseconds
from tests.benchmarks.frames import APP, FULL_HD, Driver
from tests.benchmarks.stalls import longest_stall


def wide_table(rows=100_000):
    random = np.random.default_rng(0)
    table = np.hstack([random.normal(size=(rows, 24)), random.integers(0, 4, (rows, 6))])
    y = table[:, :3].sum(axis=1) + (table[:, -1] == 2) + random.normal(size=rows) > 0
    types = (NUMBER,) * 24 + (ColumnType(tuple("abcd")),) * 6
    return Scene.of(replace(Dataset.of(table, y, ("no", "yes")), types=types))


def slider_moves(driver):
    slider = driver.workspace.picture.slice_bar.sliders[0].slider

    def move(value):
        slider.setValue(value)
        APP.processEvents()

    return [milliseconds(lambda value=value: move(value)) for value in range(10, 40)]


def slices():
    penguins = Scene.example("penguins")
    penguins = penguins.with_data(penguins.data.with_axes((0, 2, 1, 3)))
    figures = []
    for name, scene in (("342 × 4", penguins), ("100,000 × 30", wide_table())):
        driver = Driver(scene, FULL_HD)
        driver.finish()
        moves = np.median(slider_moves(driver))
        figures.append(Figure(f"Slice, {name}, a move of a slider: median", moves, "ms"))
    app, document = driver.app, driver.document
    actions = {
        "other axes": lambda: document.show_columns(29, 1),
        "Pairs": lambda: app.show_panel("pairs"),
        "Importance": lambda: app.show_panel("importance"),
        "placing a point": lambda: driver.click((1, 1)),
    }
    for what, act in actions.items():
        stall, computing = longest_stall(driver, act)
        note = f"{computing:.0f} in processor time"
        figures.append(Figure(f"Slice, {name}, longest stall, {what}", stall, "ms", note))
    return figures
