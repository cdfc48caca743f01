"""The examples that are the same every time: empty canvases, a made-up table and measurements."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from .column_types import DATE, NUMBER, ColumnType
from .dataset import Dataset, default_classes

_FOLDER = Path(__file__).resolve().parents[2] / "resources" / "data"


def empty() -> Dataset:
    return Dataset.of(np.empty((0, 2)), np.empty(0), default_classes(2))


def empty_line() -> Dataset:
    return Dataset.of(np.empty((0, 1)), np.empty(0))


def tumours() -> Dataset:
    """Made-up sizes. The classes are so close that one outlier makes a fitted line misclassify."""
    benign = [0.6, 0.9, 1.2, 1.4, 1.7, 2.0, 2.2, 2.5]
    malignant = [3.0, 3.2, 3.4, 3.7, 3.9, 4.2, 4.5, 4.9]
    return Dataset.of(
        np.array(benign + malignant)[:, np.newaxis],
        np.repeat([0, 1], [len(benign), len(malignant)]),
        classes=("benign", "malignant"),
        columns=("tumour size",),
        target="diagnosis",
    )


def iris() -> Dataset:
    return _measurements("iris.csv", axes=(2, 3))


def penguins() -> Dataset:
    return _measurements("penguins.csv", axes=(0, 2))


def penguin_survey() -> Dataset:
    return _measurements("penguin-survey.csv", axes=(4, 6))


def _measurements(file: str, axes: tuple[int, ...]) -> Dataset:
    """A table with a header and no gaps, whose last column names the class."""
    header, *rows = csv.reader((_FOLDER / file).read_text(encoding="utf-8").splitlines())
    columns = list(zip(*rows, strict=True))
    types = [_type_of(cells) for cells in columns]
    *table, labels = (
        [kind.read(cell, name) for cell in cells]
        for name, kind, cells in zip(header, types, columns, strict=True)
    )
    data = Dataset.of(
        np.column_stack(table),
        np.array(labels),
        types[-1].levels,
        tuple(header[:-1]),
        axes,
        header[-1],
    )
    return replace(data, types=tuple(types[:-1])) if set(types[:-1]) != {NUMBER} else data


def _type_of(cells: tuple[str, ...]) -> ColumnType:
    if cells[0].isalpha():
        return ColumnType(tuple(sorted(set(cells))))
    return DATE if cells[0].count("-") == 2 else NUMBER
