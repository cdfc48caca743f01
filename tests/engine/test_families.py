"""The contract that every family of models keeps. A new family is tested by being in the table."""

import json
import runpy
from dataclasses import fields

import numpy as np
import pytest
import sklearn

from engine import train
from engine.base.sentence import plain
from engine.base.settings import declared
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.files import scene_file
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.models.families import FAMILIES, KINDS
from engine.models.learning import predict_in_slices
from engine.report import as_json, as_text, facts
from engine.studies.complexity import Sweep
from engine.studies.resampling import refit
from engine.studies.sweep_parameters import parameters_for, stops
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}-{kind.task}")

X = np.random.default_rng(0).normal(size=(40, 2))
SIGNAL = X[:, 0] + 0.5 * X[:, 1] + np.random.default_rng(1).normal(size=40)


def scene_of(kind, x=X, signal=SIGNAL):
    if kind.task == "regress":
        return Scene(Dataset.of(x, signal), Design(kind.name))
    return Scene(Dataset.of(x, signal > 0, ("a", "b")), Design(kind.name))


def example_for(kind):
    name = "sine" if kind.task == "regress" else "blobs" if kind.multiclass else "three-classes"
    return Scene.example(name).changed(model=kind.name)


def at(scene, step):
    state = complete(Run(scene).reach(step))
    complete(state.run.catch_up(state))
    return state


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


def outputs(state):
    return state.evaluation.prediction.outputs


def test_names_are_unique_and_settings_exist():
    assert len({family.name for family in FAMILIES}) == len(FAMILIES)
    assert len({(kind.name, kind.task) for kind in KINDS}) == len(KINDS)
    for family in FAMILIES:
        settings = set(declared(family.settings))
        assert {name for kind in family.kinds for name in (*kind.main, *kind.more)} <= settings
        assert {*family.without_flag, *(sweep.setting for sweep in family.sweeps)} <= settings
        assert {each.name for each in fields(family.settings)} == settings | set(family.by_hand)


@each_kind
def test_any_step_replays_exactly(kind):
    scene = example_for(kind)
    run = Run(scene)
    complete(run.reach(6))
    for step in (4, 0, 2):
        assert np.array_equal(outputs(complete(run.reach(step))), outputs(at(scene, step)))


@each_kind
def test_a_saved_scene_opens_at_the_same_step_and_goes_on_alike(kind):
    scene = example_for(kind)
    for state in (at(scene, 2), finished(scene)):
        file = scene_file.encode(Snapshot(scene, Position.of(state)))
        opened = scene_file.decode(file).resume()
        assert (opened.scene.design, opened.frame.step) == (scene.design, state.frame.step)
        assert np.array_equal(outputs(opened), outputs(state))
        assert np.array_equal(*(outputs(complete(s.run.reach(4))) for s in (opened, state)))


@each_kind
def test_a_file_stores_only_the_families_that_were_touched(kind):
    scene, families = scene_of(kind), {family.name for family in FAMILIES}
    assert not families & set(json.loads(scene_file.encode(Snapshot(scene)))["scene"])
    for sweep in scene.family.sweeps[:1]:
        present = scene.value(sweep.setting)
        values = (sweep.setting_for(stop, present) for stop in stops(sweep, scene))
        value = next(each for each in values if each != present)
        file = scene_file.encode(Snapshot(scene.changed(**{sweep.setting: value})))
        assert families & set(json.loads(file)["scene"]) == {scene.family.name}
        assert scene_file.decode(file).scene.value(sweep.setting) == value


@each_kind
def test_a_finished_model_follows_an_edit(kind):
    scene = scene_of(kind)
    edited = scene.with_data(scene.data.moved(0, np.array([1.5, -1.0])))
    assert complete(finished(scene).follow(edited)).finished


AWKWARD = {
    "no points": (X[:0], SIGNAL[:0]),
    "one point": (X[:1], SIGNAL[:1]),
    "one class": (X, np.ones(40)),
    "duplicates": (np.tile(X[:2], (20, 1)), SIGNAL),
    "all in one place": (np.ones((40, 2)), SIGNAL),
    "a constant column": (X * (1, 0), SIGNAL),
    "on a line": (X[:, :1] * (1, 2), SIGNAL),
    "one feature": (X[:, :1], SIGNAL),
    "huge": (X * 1e150, SIGNAL),
    "tiny": (X * 1e-150, SIGNAL),
}


@each_kind
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_gives_finite_answers_a_sentence_and_a_report(kind, case):
    scene = scene_of(kind, *AWKWARD[case])
    width = len(scene.data.axes)
    places = np.vstack([scene.data.points.x, np.zeros(width), np.full(width, 1e6)])
    for state in (at(scene, 0), at(scene, 2), finished(scene)):
        prediction = state.frame.model.predict(places)
        assert np.isfinite(prediction.outputs).all() and np.isfinite(prediction.scores).all()
        if prediction.probable:
            assert np.allclose(prediction.outputs.sum(axis=0), 1)
        assert plain(narrate(state)).endswith(".")
        report = facts(state)
        assert json.loads(as_json(report))["model"]["kind"] == kind.name
        assert kind.label in as_text(report)


@each_kind
@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_the_features_units_do_not_change_a_decision(kind, scale):
    usual, scaled = (finished(scene_of(kind, X * each)) for each in (1, scale))
    assert np.array_equal(usual.evaluation.decisions, scaled.evaluation.decisions)


@each_kind
def test_a_grid_and_slices_agree_with_one_prediction(kind):
    model = finished(scene_of(kind)).frame.model
    xs, ys = np.linspace(-2, 2, 5), np.linspace(-1, 3, 4)
    places = np.array([(x, y) for y in ys for x in xs])
    whole = model.predict(places)
    for other in (model.predict_grid(xs, ys), complete(predict_in_slices(model, places))):
        assert np.allclose(other.outputs, whole.outputs)
        assert np.array_equal(other.best, whole.best)


@each_kind
@pytest.mark.filterwarnings("error")
def test_the_script_predicts_alike_or_says_why_not(kind, tmp_path):
    state = finished(scene_of(kind))
    (tmp_path / "points.csv").write_bytes(predictions_csv(state).encode())
    (tmp_path / "model.py").write_bytes(sklearn_script(state, "points.csv").encode())
    with sklearn.config_context():
        script = runpy.run_path(str(tmp_path / "model.py"))
    own = state.evaluation.decisions if kind.task == "classify" else outputs(state)[0]
    assert len(script["predicted"]) == len(own)
    assert np.allclose(script["predicted"], own, atol=1e-5) or "no equivalent" in script["__doc__"]


@each_kind
def test_the_studies_can_fit_it(kind):
    scene = example_for(kind)
    sweep = Sweep(scene, next(iter(parameters_for(scene).values())))
    sweep.values = sweep.values[:2]
    complete(sweep.fill())
    assert all(errors.validation is not None for errors in sweep.errors.values())
    assert len(sweep.errors) == 2
    assert np.isfinite(complete(refit(scene, 0)).predict(scene.data.points.x).outputs).all()


@each_kind
def test_the_library_trains_it(kind):
    state = finished(scene_of(kind))
    fit = train(X, state.scene.data.y, model=kind.name, task=kind.task, validation=0)
    own = state.evaluation.decisions if kind.task == "classify" else outputs(state)[0]
    assert np.allclose(fit.predict(X).astype(float), own)
