import csv
import io

import numpy as np
import pytest

from engine.base.work import complete
from engine.data.points import Set
from engine.files.predictions import predictions_csv
from engine.files.tables import read_text, select, to_dataset
from engine.training.run import Run
from engine.training.scene import Scene


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


def rows_of(scene):
    return list(csv.DictReader(io.StringIO(predictions_csv(finished(scene)))))


@pytest.mark.parametrize(
    ("example", "model"), [("iris", "softmax"), ("moons", "linear"), ("sine", "tree")]
)
def test_imports_back_unchanged(example, model):
    scene = Scene.example(example).changed(model=model, test=0.2, reject_below=0.7)
    if example == "iris":
        data = scene.data.with_class_name(0, "=1+1").with_soft_label(3, np.array([1.0, 0, 2]))
        scene = scene.with_data(data)
    table = complete(read_text(predictions_csv(finished(scene))))
    data = to_dataset(table, select(table)).data
    for name in ("table", "columns", "axes", "target", "y", "classes", "sets", "soft"):
        np.testing.assert_array_equal(getattr(data, name), getattr(scene.data, name))


def test_holds_the_decisions_and_the_probabilities():
    scene = Scene.example("iris").changed(model="tree", max_depth=2, validation=0.0)
    rows = rows_of(scene)
    assert sum(row["predicted"] == row["species"] for row in rows) == 144
    assert float(rows[50]["p(versicolor)"]) == pytest.approx(49 / 54)
    doubtful = rows_of(scene.changed(reject_below=0.95))
    assert sum(row["predicted"] == "no decision" for row in doubtful) == 54


@pytest.mark.parametrize("example", ["blobs", "line"])
def test_a_sealed_test_set_gets_no_predictions(example):
    scene = Scene.example(example).changed(test=0.25)
    rows = rows_of(scene)
    answers = [name for name in rows[0] if name.startswith("p")]
    for row, which in zip(rows, scene.data.sets, strict=True):
        assert [row[name] == "" for name in answers] == [which == Set.TEST] * len(answers)
    assert all(row[name] for row in rows_of(scene.revealed()) for name in answers)


def test_no_points_give_only_the_header():
    assert rows_of(Scene.example("empty")) == []
