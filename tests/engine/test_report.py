import json

import numpy as np
import pytest
from sklearn import metrics

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.report import as_json, as_text, facts
from engine.training.run import Run
from engine.training.scene import Scene


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


def textbook_tree():
    return finished(Scene.example("iris").changed(model="tree", max_depth=2, validation=0.0))


def test_the_textbook_tree():
    found = facts(textbook_tree(), [(5, 1.5)])
    assert found["data"]["classes"] == {"setosa": 50, "versicolor": 50, "virginica": 50}
    assert [node["threshold"] for node in found["model"]["nodes"]] == [2.45, None, 1.75, None, None]
    assert found["train"]["confusion"] == [[50, 0, 0], [0, 49, 1], [0, 5, 45]]
    assert found["validation"] is found["test"] is None
    assert found["at"][0]["prediction"] == "versicolor"
    assert found["at"][0]["probabilities"] == pytest.approx([0, 49 / 54, 5 / 54])


def test_the_textbook_tree_as_text():
    lines = [" ".join(line.split()) for line in as_text(facts(textbook_tree())).splitlines()]
    assert "petal width (cm) ≤ 1.75 100 0.5000 0 / 50 / 50" in lines
    assert "→ versicolor 54 0.1680 0 / 49 / 5" in lines
    assert "Accuracy 0.9600" in lines
    assert any(line.startswith("versicolor 0 49 1 0.9074 0.9800 0.9500") for line in lines)


def test_a_sealed_test_set_is_scored_as_scikit_learn_scores_it():
    run_state = finished(Scene.example("moons").changed(test=0.3))
    points = run_state.scene.data.subset(Set.TEST)
    found = facts(run_state)
    bias, *slopes = found["model"]["weights"][0]
    z = bias + points.x @ slopes
    test = found["test"]
    assert test["confusion"] == metrics.confusion_matrix(points.y, z >= 0).tolist()
    assert test["f1"] == pytest.approx(metrics.f1_score(points.y, z >= 0, average=None))
    assert test["macro"]["f1"] == pytest.approx(metrics.f1_score(points.y, z >= 0, average="macro"))
    assert test["auc"][1] == pytest.approx(metrics.roc_auc_score(points.y, z))


def test_regression_agrees_with_polyfit():
    run_state = finished(Scene.example("sine").changed(degree=3, validation=0.0))
    x, y = run_state.scene.data.points.x[:, 0], run_state.scene.data.points.y
    fit = np.polyfit(x, y, 3)
    found = facts(run_state, [(0.5,)])
    assert found["model"]["terms"] == ["1", "x", "x²", "x³"]
    assert found["model"]["weights"][0] == pytest.approx(fit[::-1])
    assert found["train"]["r2"] == pytest.approx(metrics.r2_score(y, np.polyval(fit, x)))
    assert found["at"][0]["prediction"] == pytest.approx(np.polyval(fit, 0.5))
    assert found["at"][0]["probabilities"] is None


def test_no_decision_is_null_and_a_last_column():
    found = facts(finished(Scene.example("blobs").changed(reject_below=1.0)), [(0, 0)])
    assert found["at"][0]["prediction"] is found["train"]["accuracy"] is None
    assert found["train"]["confusion"] == [[0, 0, 40], [0, 0, 40]]
    assert "no decision" in as_text(found)


def test_columns_line_up_under_wide_characters():
    data = Dataset.of(np.array([[0.0], [1.0]]), np.array([0, 1]), ("猫猫", "dogs"))
    text = as_text(facts(finished(Scene.of(data)))).replace("猫", "__")
    assert len({len(line) for line in text.splitlines()[-5:-2]}) == 1


@pytest.mark.parametrize("model", ["linear", "tree"])
@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_gives_strict_json_and_text(example, model):
    scene = Scene.example(example).changed(model=model)
    found = facts(finished(scene), [(1e300,) * len(scene.data.axes)])
    assert json.loads(as_json(found), parse_constant=pytest.fail) == found
    assert not {"None", "nan", "inf"} & set(as_text(found).split())
