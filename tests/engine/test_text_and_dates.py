"""A table with text and dates, from the commands and the library to the files that they write."""

import json
import runpy
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from engine import InputError, train
from engine.base.work import complete
from engine.command_line.places import read_place
from engine.data.column_types import ColumnType
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.data.sets import Shares
from engine.files import scene_file
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.files.stored_data import same_data
from engine.files.tables import points_csv, read_text, select, to_dataset
from engine.studies import comparison
from engine.training.run import Run
from engine.training.scene import Scene

pytestmark = pytest.mark.filterwarnings("ignore::engine.InputWarning")

RANDOM = np.random.default_rng(1)
SKY = RANDOM.choice(["sun", "=fog", "rain, light"], 90)
DAYS = [date(2024, 1, 1) + timedelta(days=int(each)) for each in RANDOM.permutation(90)]
HEAT = RANDOM.normal(size=90)
FRAME = {"sky": SKY, "day": DAYS, "heat": HEAT}
NUMBERS = np.column_stack(
    [SKY == "rain, light", SKY == "sun", [(day - date(1970, 1, 1)).days for day in DAYS], HEAT]
)
SOLD = NUMBERS @ [2, 9, 0.05, 1] + RANDOM.normal(size=90)
LABELS = np.where(SOLD + RANDOM.normal(size=90) * 3 > np.median(SOLD), "many", "few")


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


@pytest.fixture
def scene(tmp_path):
    train(FRAME, LABELS, steps=0).save(tmp_path / "t.blab")
    return scene_file.load(tmp_path / "t.blab").scene


@pytest.mark.parametrize(
    "days",
    [DAYS, np.array(DAYS, "datetime64[ns]"), list(map(str, DAYS))],
    ids=["date", "ns", "ISO"],
)
def test_a_frame_gives_the_weights_of_scikit_learn(days):
    fit, other = train(FRAME | {"day": days}, SOLD, validation=0), LinearRegression()
    other.fit(NUMBERS, SOLD)
    model = fit.report()["model"]
    assert fit.features == ("sky", "day", "heat")
    assert model["terms"] == ["1", "sky=rain, light", "sky=sun", "day", "heat"]
    np.testing.assert_allclose(model["weights"][0], [other.intercept_, *other.coef_], rtol=1e-6)
    np.testing.assert_allclose(fit.predict(FRAME), other.predict(NUMBERS))
    at = fit.report(at=["sun", "1970-01-03", 1])["at"][0]
    assert at["x"] == ["sun", "1970-01-03", 1]
    assert at["prediction"] == pytest.approx(other.predict([[0, 1, 2, 1]])[0])


def test_gaps_and_faults_in_a_frame():
    frame = {"sky": [None, *SKY[1:]], "day": np.array([*DAYS[:-1], "NaT"], "datetime64[D]")}
    fit = train(frame, LABELS)
    assert fit.report()["data"]["dropped"] == 2
    for call, words in (
        (lambda: fit.predict(["snow", DAYS[0]]), "“snow” is not a level of “sky”, which has"),
        (lambda: fit.predict(["sun", 3]), "“day” needs a date"),
        (lambda: train({"who": [f"n{i}" for i in range(90)]}, LABELS), "“who” cannot be a feature"),
        (lambda: train({"day": ["01/02/2024"] * 90}, LABELS), "day or the month first"),
    ):
        with pytest.raises(InputError, match=words):
            call()


def test_a_tree_asks_for_a_level_or_a_date():
    fit = train(FRAME, SKY == "sun", model="tree", validation=0)
    lines = str(fit).partition("yes comes first")[2].splitlines()[2:5]
    assert [line.strip().split("  ")[0] for line in lines] == ["sky is sun", "→ True", "→ False"]
    late = train(FRAME, np.array(DAYS) > date(2024, 2, 9), model="tree", validation=0)
    assert late.report()["model"]["nodes"][0]["test"] == "day ≤ 2024-02-09"


def test_a_place_has_levels_and_dates(scene):
    assert read_place(scene.data, '"rain, light", 1970-01-05,−2') == (1, 4, -2)
    for text, words in (
        ("sun,1", "3 values"),
        ("sun,5,1", "needs a date"),
        ("x,1,1", "=fog, rain"),
    ):
        with pytest.raises(InputError, match=words):
            read_place(scene.data, text)


@pytest.mark.parametrize("model", ["logistic", "tree", "knn", "lda"])
def test_the_script_encodes_alike(scene, model, tmp_path):
    run_state = finished(scene.changed(model=model, max_depth=2))
    (tmp_path / "points.csv").write_bytes(predictions_csv(run_state).encode())
    (tmp_path / "model.py").write_bytes(sklearn_script(run_state, "points.csv").encode())
    predicted = runpy.run_path(str(tmp_path / "model.py"))["predicted"]
    np.testing.assert_array_equal(predicted, run_state.evaluation.decisions)


@pytest.mark.parametrize("levels", [("1", "2", "3"), ("2024-01-01", "'a'", "NA", "unused"), "?-+"])
def test_exported_points_come_back_unchanged(scene, levels):
    data = replace(scene.data, types=(ColumnType(tuple(levels)), *scene.data.types[1:]))
    data = data.added(np.array([[1.2, 19_000.123456789, 0.1]]), 0, Shares())
    data = data.with_axes((2,)).added(np.array([[0.5]]), 1, Shares()).with_axes((1, 0))
    table = complete(read_text(points_csv(data, {})))
    assert same_data(to_dataset(table, select(table)).data, data)


def test_a_scene_file_with_a_wrong_level_is_refused(scene, tmp_path):
    stored = json.loads((tmp_path / "t.blab").read_bytes())
    assert stored["data"]["types"] == [["=fog", "rain, light", "sun"], "date", "number"]
    stored["data"]["rows"][4][0][0] = 3
    with pytest.raises(InputError, match="row 5 has a value that is no level of “sky”"):
        scene_file.decode(json.dumps(stored).encode())


def test_models_that_encode_differently_can_be_compared(scene):
    pinned, tree = finished(scene), finished(scene.changed(model="tree"))
    assert comparison.misfit(scene, tree.scene) is None
    own = pinned.evaluation.prediction.outputs
    assert np.array_equal(comparison.on_present_points(pinned, tree.scene).prediction.outputs, own)
    drawn = comparison.on_present_features(pinned, tree.scene).predict(tree.scene.data.points.x)
    np.testing.assert_allclose(drawn.outputs, own)
    assert comparison.already_seen(scene, tree.scene, Set.VALIDATION) == 0
    assert len(comparison.differences(pinned, tree)) == 1


def test_too_many_levels_in_all_are_refused():
    types = (ColumnType(tuple(f"v{i:02}" for i in range(50))),) * 21
    with pytest.raises(InputError, match="1,029 features"):
        Scene.of(replace(Dataset.of(np.zeros((4, 21)), np.arange(4.0)), types=types))
