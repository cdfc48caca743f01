"""Text and date columns: what a model sees of them, and what the user does."""

from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.work import complete
from engine.data.column_types import DATE, NUMBER, ColumnType
from engine.data.dataset import Dataset
from engine.data.sets import Shares
from engine.models.families import KINDS
from engine.training.run import Run
from engine.training.scene import Scene

SKY, WIND = ColumnType(("cloud", "rain", "sun")), ColumnType(("calm", "gale"))


def weather(classes=("stay", "go")):
    random = np.random.default_rng(0)
    sky, wind = np.arange(60) % 3, random.integers(2, size=60)
    table = np.column_stack([sky, wind, 19_000 + np.arange(60), random.normal(size=60)])
    data = Dataset.of(table, sky == 1, classes, ("sky", "wind", "day", "heat"))
    return replace(data, types=(SKY, WIND, DATE, NUMBER))


def test_models_with_weights_leave_out_the_first_level():
    scene = Scene.of(weather())
    assert scene.data.features == ("sky=rain", "sky=sun", "wind=gale", "day", "heat")
    assert scene.data.points.x[:3, :2].tolist() == [[0, 0], [1, 0], [0, 1]]
    tree = scene.changed(model="tree").data
    assert tree.features == ("sky=cloud", "sky=rain", "sky=sun", "wind=gale", "day", "heat")
    assert tree.points.x[:3, :3].tolist() == np.eye(3).tolist()
    for data in (scene.data, tree):
        assert data.axis_names == ("sky", "wind", "day", "heat")
        assert np.array_equal(data.encoding.decode(data.points.x), data.table)


def test_a_placed_or_moved_point_lands_on_a_level():
    data = weather().added(np.array([[1.4, 7, 19_001, 0.3]]), 0, Shares())
    assert data.values[-1].tolist() == [1, 1, 19_001, 0.3]
    assert data.moved(0, np.array([1.6, -3, 5, 0.1])).values[0].tolist() == [2, 0, 5, 0.1]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}-{kind.task}")
def test_every_model_learns_from_the_middle_level(kind):
    data = weather(("stay", "go") if kind.task == "classify" else ()).with_axes((0, 1))
    run = Run(Scene.of(data).changed(model=kind.name))
    evaluation = complete(run.finish(run.origin)).evaluation
    if data.classes:
        assert not evaluation.wrong.any()
    else:
        assert np.abs(evaluation.residuals).max() < 0.25


def test_values_are_written_and_read():
    assert DATE.read("1970-01-11", "day") == 10
    assert DATE.read("1970-01-01T14:00+02:00", "day") == 0.5
    assert [DATE.write(days) for days in (-1, 0.25, 1e9)] == ["1969-12-31", "1970-01-01 06:00", "–"]
    assert (SKY.read("sun", "sky"), SKY.write(1)) == (2, "rain")
    with pytest.raises(InputError, match="“fog” is not a level of “sky”, which has cloud, rain"):
        SKY.read("fog", "sky")
    with pytest.raises(InputError, match="“day” needs a date"):
        DATE.read("12", "day")
