import runpy
from dataclasses import replace

import numpy as np
import pytest
import sklearn

from engine.base.errors import InputError
from engine.base.work import complete
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.models.tree import HandCut
from engine.training.run import Run
from engine.training.scene import Scene

pytestmark = pytest.mark.filterwarnings("error")


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


@pytest.fixture
def run_script(tmp_path):
    def run(run_state, csv_name="points.csv"):
        (tmp_path / csv_name).write_bytes(predictions_csv(run_state).encode())
        (tmp_path / "model.py").write_bytes(sklearn_script(run_state, csv_name).encode())
        with sklearn.config_context():
            return runpy.run_path(str(tmp_path / "model.py"))

    return run


def assert_predicts_alike(script, run_state):
    outputs = run_state.evaluation.prediction.outputs
    if run_state.scene.data.classes:
        np.testing.assert_array_equal(script["predicted"], run_state.evaluation.decisions)
        np.testing.assert_allclose(script["outputs"].T, outputs, atol=1e-5)
    else:
        np.testing.assert_allclose(script["predicted"], outputs[0], atol=1e-5)
    assert "no equivalent" not in script["__doc__"]


@pytest.mark.parametrize(
    ("example", "settings"),
    [
        ("blobs", {}),
        ("blobs", {"threshold": 0.8, "reject_margin": 0.3}),
        ("blobs", {"model": "softmax", "l2": 5.0}),
        ("blobs", {"model": "one-vs-all", "l2": 5.0}),
        ("blobs", {"model": "linear", "threshold": 0.3}),
        ("moons", {"degree": 5, "l2": 0.1}),
        ("moons", {"degree": 3, "l2": 1.0, "scale": False}),
        ("moons", {"degree": 2, "l2": 1.0, "terms_off": ((1, 0), (1, 1))}),
        ("moons", {"degree": 2, "l2": 1.0, "terms_off": ((0, 0),)}),
        ("moons", {"degree": 2, "l2": 1.0, "terms_off": ((0, 3),)}),
        ("unbalanced", {"balance_classes": True, "l2": 1.0}),
        ("unbalanced", {"balance_classes": True, "l2": 1.0, "model": "linear"}),
        ("unbalanced", {"balance_leaves": True, "model": "tree", "max_depth": 2}),
        ("penguins", {"degree": 2, "l2": 1.0, "reject_below": 0.8}),
        ("penguins", {"l2": 1.0, "balance_classes": True}),
        ("penguins", {"model": "softmax", "degree": 3, "l2": 1.0}),
        ("penguins", {"model": "linear", "l2": 9.0}),
        ("penguins", {"model": "linear", "l2": 9.0, "output_weights": (1.0, 2.0, 5.0)}),
        ("moons", {"model": "tree", "impurity": "entropy", "min_samples_leaf": 5}),
        ("moons", {"model": "tree", "max_depth": None, "max_leaf_nodes": 4}),
        ("moons", {"model": "tree", "max_depth": None, "ccp_alpha": 0.02}),
        ("line", {"terms_off": ((1,),)}),
        ("quadratic", {"degree": 15, "scale": False}),
        ("hills", {"degree": 10}),
        ("hills", {"degree": 4, "l2": 3.0}),
        ("outliers", {"loss": "absolute"}),
        ("outliers", {"loss": "absolute", "degree": 3, "l1": 2.0}),
        ("sine", {"degree": 5, "l1": 0.3}),
        ("sine", {"degree": 3, "l1": 0.3, "l2": 1.0, "scale": False}),
        ("penguins", {"model": "linear", "l1": 9.0}),
        ("penguins", {"l1": 9.0}),
        ("circles", {"degree": 2, "l1": 3.0}),
        ("blobs", {"model": "softmax", "l1": 3.0, "l2": 5.0}),
        ("steps", {"model": "tree", "min_weight_fraction_leaf": 0.1}),
    ],
    ids=str,
)
def test_the_script_predicts_as_the_app_does(run_script, example, settings):
    run_state = finished(Scene.example(example).changed(**settings))
    assert_predicts_alike(run_script(run_state), run_state)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("model", ["one-vs-all", "softmax", "linear", "tree"])
def test_soft_labels(run_script, model, balanced):
    scene = Scene.example("three-classes").changed(
        model=model, l2=1.0, max_depth=2, balance_classes=balanced, balance_leaves=balanced
    )
    for index in range(0, 150, 15):
        scene = scene.with_data(scene.data.with_soft_label(index, np.array([1.0, 0, 3])))
    run_state = finished(scene)
    assert_predicts_alike(run_script(run_state), run_state)


def test_names_stay_data_and_gaps_stay_out(run_script):
    scene = Scene.example("iris").changed(l2=1.0)
    table = scene.data.table.copy()
    table[0, 0] = table[1, 2] = np.nan
    data = replace(
        scene.data,
        table=table,
        classes=("=1+1", "'it's\" \\", "猫\n1 / 0"),
        columns=("set", "NA", '"""\n1 / 0 #', "{0}, \u2028"),
        target="set",
    )
    run_state = finished(replace(scene, data=data, title='"""'))
    assert_predicts_alike(run_script(run_state, "it's {a} é.csv"), run_state)


@pytest.mark.parametrize(
    ("example", "settings", "words"),
    [
        ("outliers", {"loss": "huber"}, "no equivalent for the Huber loss"),
        ("blobs", {"loss": "squared"}, "no equivalent for the squared loss"),
        ("blobs", {"model": "tree", "prune_p": 0.05}, "no equivalent for pruning"),
        ("blobs", {"model": "tree", "max_features": 1}, "no equivalent for the app's random"),
        ("blobs", {"model": "tree", "cuts": (HandCut((), 0, 1.0),)}, "cuts made by hand"),
        ("iris", {}, "no minimum"),
    ],
)
@pytest.mark.filterwarnings("ignore")  # scikit-learn's, on separable data
def test_says_what_it_cannot_reproduce(run_script, example, settings, words):
    script = run_script(finished(Scene.example(example).changed(**settings)))
    assert words in " ".join(script["__doc__"].split())


def test_in_mid_descent_it_says_that_it_fits_the_optimum(run_script):
    scene = Scene.example("blobs")
    script = run_script(complete(Run(scene).reach(3)))
    assert "at step 3. This script fits the optimum" in script["__doc__"]
    assert_predicts_alike(script, finished(scene))


def test_a_sealed_test_set_is_not_scored(run_script, capsys):
    scene = Scene.example("blobs").changed(test=0.2, l2=1.0)
    run_script(finished(scene))
    assert "test" not in capsys.readouterr().out
    run_script(finished(scene.revealed()))
    assert "test accuracy: 0." in capsys.readouterr().out


def test_no_points_give_no_script():
    with pytest.raises(InputError, match="no model"):
        sklearn_script(finished(Scene.example("empty")), "points.csv")


def test_names_the_versions_that_it_was_written_for(run_script):
    script = run_script(finished(Scene.example("blobs")))
    assert "Written for scikit-learn 1.9 and 1.10." in script["__doc__"]
