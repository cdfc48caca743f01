"""Exported points are an ordinary CSV, and come back as they were."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.files.tables import points_csv, protect, read_text, select, to_dataset, unprotect

NAMES = ("=1+1", "NA", "?", "1.0", "1", "-x", 'a,"b";\n2', "'c", "1,234", "inf")


@pytest.mark.parametrize(
    ("classes", "soft"), [((), False), (("b", "a"), True), (NAMES, False), (NAMES, True)]
)
def test_round_trip(classes, soft):
    table = np.random.default_rng(0).normal(size=(9, 4))
    table[:, 0], table[2, 3] = range(9), np.nan
    y = np.arange(9) % (len(classes) or 2)
    data = Dataset.of(table, y, classes, ("id", "set", "+x", "predicted"), (3, 0), "@x")
    data = replace(data, sets=np.arange(9) % 3)
    if soft:
        data = data.with_soft_label(0, np.arange(len(classes)) + 1.0)
    text = points_csv(data, {"predicted": ["=1"] * 8, "p(a)": np.linspace(0, 1, 8)})

    rows = list(csv.reader(io.StringIO(text)))
    assert (len(rows), len({len(row) for row in rows})) == (10, 1)
    assert not any(cell.startswith(("=", "+", "@", "-x")) for row in rows for cell in row)
    read = complete(read_text(text))
    back = to_dataset(read, select(read))
    assert back.has_sets
    for name in ("columns", "axes", "target", "classes", "table", "y", "sets", "soft"):
        np.testing.assert_equal(getattr(back.data, name), getattr(data, name))


def test_a_bare_carriage_return_in_a_name_stays_in_its_cell():
    data = Dataset.of(np.eye(2), np.arange(2), ("a\rb", "c"), ("x\r1", "x2"))
    text = points_csv(data, {})
    rows = list(csv.reader(io.StringIO(text, newline="")))
    assert (len(rows), rows[0][0], rows[1][2]) == (3, "x\r1", "a\rb")
    read = complete(read_text(text))
    back = to_dataset(read, select(read)).data
    assert (back.classes, back.columns) == (data.classes, data.columns)


def test_protection_is_undone():
    assert tuple(unprotect(protect(name)) for name in NAMES) == NAMES
