import copy
import inspect
import json
import pickle
import pkgutil
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import engine
from engine import Fit, InputError, InputWarning, command_line, examples, train
from engine.command_line.flags import parser_of
from engine.files.scene_file import load

ROOT = Path(__file__).parents[2]
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(90, 3)) * [1, 5, 0.2]
WORDS = np.array(["u", "v", "w"])[(X / X.std(axis=0) + RANDOM.normal(size=X.shape)).argmax(axis=1)]
PLACES = RANDOM.normal(size=(20, 3))
LINE, AB = [1, 2, 3, 4], ["a", "a", "b", "b"]
ROW = {"note": "tall", "mass": 1, "age": 4}

# These are promises: add to them, but never take away.
NAMES = "Fit InputError InputWarning examples train"
KEYWORDS = """x all_features target task sheet separator decimal header encoding dates
    also_target output_weights model steps weights validation test seed
    degree rate l2 l1 scale optimizer batch_size momentum loss loss_width loss_order max_depth
    impurity min_samples_split min_samples_leaf min_weight_fraction_leaf max_leaf_nodes
    max_features prune_p ccp_alpha class_priors shrinkage n_neighbors metric neighbor_weights
    hidden activation weight_seed
    n_estimators bootstrap
    kernel c gamma
    threshold reject_below reject_margin"""
MEMBERS = {
    "classes": None,
    "curve": "(self)",
    "features": None,
    "predict": "(self, points)",
    "probabilities": "(self, points)",
    "report": "(self, *, at=None)",
    "save": "(self, path)",
}

pytestmark = pytest.mark.filterwarnings("error", "ignore:'C' was deprecated:FutureWarning")


class Frame:
    """As much of a data frame as pandas and polars have in common."""

    def __init__(self, **columns):
        self.columns, self._values = list(columns), columns

    def __getitem__(self, name):
        return np.array(self._values[name])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("a,--x b,label\n0.5,1,0\n1.5,2,1\n2.5,,0\n3.5,1,0\n4.5,0,1\n")
    Path("doubt.csv").write_text("a;b\n1,234;5\n2,345;6\n")


def signature(function):
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def test_the_public_names_and_signatures():
    assert dir(engine) == engine.__all__ == NAMES.split()
    assert not {module.name for module in pkgutil.iter_modules(engine.__path__)} & set(dir(engine))
    positional, _, keywords = signature(train).strip("()").partition(", *, ")
    assert positional == "source, y=None"
    assert sorted(keywords.split(", ")) == sorted(f"{name}=Ellipsis" for name in KEYWORDS.split())
    assert signature(examples) == "()"
    members = {name: getattr(Fit, name) for name in dir(Fit) if not name.startswith("_")}
    assert {k: signature(v) if callable(v) else None for k, v in members.items()} == MEMBERS
    assert all(each.__doc__ for each in members.values())
    assert issubclass(InputError, ValueError)
    assert issubclass(InputWarning, UserWarning)


def test_the_keywords_are_the_flags_of_report():
    flags = {action.dest for action in parser_of("report")._actions}
    assert flags == {*KEYWORDS.split(), "source", "json", "at", "save"}


def test_under_its_installed_name_it_is_lazy_and_needs_no_qt():
    code = f"""
import pickle, sys, types
sys.modules["boundarylab"] = package = types.ModuleType("boundarylab")
package.__path__ = [{str(ROOT)!r}]
import boundarylab.engine as lab
assert "numpy" not in sys.modules
data = pickle.dumps(lab.train("example:iris"))
assert b"boundarylab.engine" in data and b"boundarylab.engine." not in data
assert pickle.loads(data).predict([1, 0.2]) == ["setosa"]
assert not {{"engine", "gui", "PySide6"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_it_leaves_the_interpreters_switch_interval_alone(tmp_path):
    (tmp_path / "t.csv").write_text("a,label\n1,u\n2,v\n3,u\n4,v\n")
    code = """
import sys
changes = []
sys.setswitchinterval = changes.append
from engine import train
fit = train(sys.argv[1] + "/t.csv")
fit.save(sys.argv[1] + "/t.blab")
train(sys.argv[1] + "/t.blab", model="tree").report()
assert changes == []
"""
    command, root = [sys.executable, "-c", code, tmp_path], Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("source", "flags", "settings"),
    [
        ("example:iris", "--x 1 4 --l2 1 --test 0.1", {"x": [1, 4], "l2": 1, "test": 0.1}),
        ("example:sine", "--model tree --max-depth none", {"model": "tree", "max_depth": None}),
        ("example:xor", "--no-scale --steps 4", {"scale": np.False_, "steps": np.int64(4)}),
        ("example:xor", "--steps 0 --weights=-3,1,1", {"steps": 0, "weights": [[-3, 1, 1]]}),
        ("example:xor", "", {"steps": None, "model": None, "degree": ...}),
    ],
)
def test_a_report_is_the_commands(source, flags, settings, capsys):
    fit = train(source, **settings)
    place = [1] * len(fit.features)
    arguments = ["report", source, *shlex.split(flags)]
    command_line.run([*arguments, "--json", f"--at={','.join(map(str, place))}"], None, None)
    assert json.dumps(fit.report(at=[place]), indent=2) + "\n" == capsys.readouterr().out
    command_line.run(arguments, None, None)
    assert f"{fit}\n" == capsys.readouterr().out


@pytest.mark.parametrize(("model", "y"), [("softmax", WORDS), ("logistic", WORDS == "u")])
def test_logistic_models_agree_with_scikit_learn(model, y):
    fit = train(X, y, model=model, l2=2, validation=0)
    peer = make_pipeline(StandardScaler(), LogisticRegression(C=0.5, tol=1e-10)).fit(X, y)
    assert fit.classes == tuple(peer.classes_)
    assert fit.probabilities(PLACES) == pytest.approx(peer.predict_proba(PLACES), abs=1e-5)
    assert fit.predict(PLACES).tolist() == peer.predict(PLACES).tolist()


def test_a_tree_agrees_with_scikit_learn():
    fit = train(X.tolist(), list(WORDS), model="tree", max_depth=2, validation=0)
    peer = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, WORDS)
    assert fit.probabilities(PLACES) == pytest.approx(peer.predict_proba(PLACES))


def test_a_regression_agrees_with_polyfit():
    fit = train(X[:, 0], X[:, 1:2], degree=3, validation=0)
    expected = np.polyval(np.polyfit(X[:, 0], X[:, 1], 3), [0.5, 2])
    assert fit.predict([0.5, 2]) == pytest.approx(expected)
    assert fit.predict(2) == pytest.approx(expected[1:])
    assert (fit.features, fit.classes) == (("x",), ())


@pytest.mark.parametrize(
    "y",
    [
        AB,
        [10, 10, 9, 9],
        [0.0, 0.0, 1.0, 1.0],
        [True, True, False, False],
        np.array([7, 7, 3, 3], dtype=np.uint8),
    ],
    ids=str,
)
def test_labels_come_back_in_their_own_type(y):
    fit = train(LINE, y, validation=0)
    for each in (fit, pickle.loads(pickle.dumps(fit)), copy.deepcopy(fit)):
        assert each.classes == tuple(sorted(set(y)))
        assert each.predict(LINE).dtype == np.asarray(y).dtype
        assert each.predict(LINE).tolist() == list(y)


def test_no_decision_is_none():
    fit = train(LINE, [0, 0, 1, 1], l2=1, validation=0, reject_below=0.6)
    assert fit.predict([0, 2.5, 5]).tolist() == [0, None, 1]


@pytest.mark.parametrize("table", [dict, Frame])
def test_columns_go_by_name(table):
    fit = train(table(age=LINE, mass=[4, 3, 2, 1]), AB, validation=0)
    assert fit.features == ("age", "mass")
    assert fit.predict(table(mass=[1], note=["tall"], age=[4])) == ["b"]
    assert fit.predict(table(p=[1], q=[4])) == ["a"]
    with pytest.raises(InputError, match="lack “mass”"):
        fit.predict(table(age=[1], weight=[4]))


def test_one_row_of_a_data_frame_goes_by_name():
    class Row:
        keys, __getitem__, __contains__ = ROW.keys, ROW.__getitem__, ROW.__contains__

    fit = train({"age": LINE, "mass": [4, 3, 2, 1]}, AB, validation=0)
    assert fit.predict(Row()) == fit.predict(ROW) == ["b"]


def test_a_fit_shares_nothing_with_the_caller():
    x, y = np.array(LINE, dtype=float), np.array([2.0, 4, 6, 8.5])
    fit = train(x, y, model="tree", task="regress", validation=0)
    before = fit.report()
    x[:] = y[:] = fit.predict(LINE)[:] = 0
    assert fit.report() == before
    assert fit.predict(4) == [8.5]


def test_the_curve_ends_at_the_step():
    y = WORDS == "u"
    fit = train(X, y, steps=5, validation=0)
    curve = fit.curve()
    assert curve["step"].tolist() == [0, 1, 2, 3, 4, 5]
    assert curve["train"][[0, -1]] == pytest.approx([np.log(2), log_loss(y, fit.probabilities(X))])
    assert np.isnan(curve["validation"]).all()
    fit.save("a.blab")
    assert train("a.blab", steps=2).curve()["train"].tolist() == curve["train"][:3].tolist()
    assert train(X, y, steps=131).curve()["step"][-1] == 131


def test_a_saved_fit_opens_at_its_step_and_goes_on():
    settings = {"degree": 2, "optimizer": "momentum"}
    fit = train(X[:, :2], WORDS, steps=7, **settings)
    fit.save(Path("a.blab"))
    assert load("a.blab").resume().frame.step == 7
    assert (
        train(Path("a.blab")).report() == pickle.loads(pickle.dumps(fit)).report() == fit.report()
    )
    later = train(X[:, :2], WORDS, steps=9, **settings)
    assert train("a.blab", steps=9).report() == later.report()


def test_the_repr_says_what_was_held_out():
    assert repr(train("example:iris", model="tree", max_depth=1)) == (
        "<Fit: tree, 1 split; training accuracy 0.6667 on 120 points; "
        "validation accuracy 0.6667 on 30 points>"
    )
    assert "diverged after 1 step" in repr(train("example:line", rate=1e9, steps=1))
    assert "accuracy undefined" in repr(train("example:blobs", reject_below=1))


def test_every_example_trains():
    assert "example:iris" in examples()
    assert all(repr(train(name, steps=0)).startswith("<Fit") for name in examples())


def test_a_tables_notes_are_warnings_at_the_callers_line():
    with pytest.warns(InputWarning) as notes:
        fit = train("t.csv", target="label")
    assert [str(each.message) for each in notes] == [
        "Guessed the features “a” and “--x b” (x=); the task classify (task=).",
        "Dropped line 4: “--x b” is missing.",
    ]
    assert {each.filename for each in notes} == {__file__}
    assert (fit.classes, fit.report()["data"]["dropped"]) == (("0", "1"), 1)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, np.nan, 3, 4], AB),
        ([1, None, 3, 4], AB),
        (np.array([1, np.inf, 3, 4]), AB),
        (np.ma.masked_equal(LINE, 2), AB),
        (LINE, ["a", np.nan, "b", "b"]),
        (LINE, ["a", "", "b", "b"]),
        (LINE, [0, None, 1, 1]),
        (LINE, np.array([0.5, np.inf, 1.5, 1.5])),
    ],
)
def test_a_row_with_a_gap_is_dropped(x, y):
    with pytest.warns(InputWarning, match="Dropped 1 row .* at index 1"):
        data = train(x, y).report()["data"]
    assert (data["rows"], data["dropped"], data["means"]) == (3, 1, [pytest.approx(8 / 3)])


@pytest.mark.parametrize(
    ("y", "settings", "note"),
    [
        ([0, 1, 2] * 2, {}, r"Guessed the task classify \(task=\)"),
        (AB, {"max_depth": 2}, "^max_depth= has no effect on the model logistic"),
        (AB, {"model": "tree", "scale": False}, "^scale=False has no effect"),
        (AB, {"rate": 1}, "add steps=N"),
        (AB, {"momentum": 0.5, "steps": 1}, 'with optimizer="plain"'),
    ],
)
def test_nothing_is_silently_guessed_or_ignored(y, settings, note):
    with pytest.warns(InputWarning, match=note):
        train(range(len(y)), y, **settings)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((LINE,), r"train\(features, y\)"),
        (("t.csv", AB), "target="),
        (("missing.csv",), "no file"),
        (("doubt.csv",), 'decimal="point" or decimal="comma"'),
        (([], []), "empty"),
        ((np.zeros((4, 0)), AB), "empty"),
        ((5, AB), "shape"),
        ((np.zeros((4, 2, 2)), AB), "shape"),
        ((np.zeros((4, 1001)), AB), "1,001 columns"),
        (([[1, 2], [3]], AB[1:3]), "different lengths"),
        (([np.zeros((2, 2)), np.zeros((2, 3))], AB[1:3]), "different lengths"),
        (({"a": [1, 2], "b": [1]}, AB[1:3]), "one length"),
        (({1: LINE, "1": LINE}, AB), "Two columns are named “1”"),
        (({"a": LINE, "b": [1, 2, "a", 3]}, AB), "“b” must hold numbers, and it has 'a'"),
        ((np.array(LINE) * 1j, AB), "real numbers"),
        ((LINE, AB[:3]), r"shape \(4,\), not \(3,\)"),
        ((LINE, np.eye(4)), r"not \(4, 4\)"),
        ((LINE, ["a"] * 4), "only “a”"),
        ((LINE, ["1", 1, 2, 2]), "mixes"),
        ((LINE, [{}, {}, {}, {}]), "must hold numbers"),
        ((LINE, [None] * 4), "No row"),
        ((range(11), list("abcdefghijk")), "at most 10 classes"),
    ],
)
def test_bad_data_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        train(*arguments)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"degre": 2}, "Did you mean degree="),
        ({"at": [1]}, r"report\(at="),
        ({"degree": 2.5}, "degree= must be a whole number from 1 to 15, not 2.5"),
        ({"degree": None}, "degree= must be"),
        ({"degree": np.arange(2)}, "degree= must be"),
        ({"l2": np.nan}, "l2= must be"),
        ({"l2": 10**400}, "l2= must be"),
        ({"max_depth": "none"}, "or None"),
        ({"scale": 0}, "True or False"),
        ({"model": "oracle"}, "model= must be one of logistic"),
        ({"steps": -1}, "steps= must be"),
        ({"steps": True}, "steps= must be"),
        ({"weights": [1, np.nan]}, "weights= must be finite"),
        ({"weights": [1], "steps": 0}, "9 weights"),
        ({"x": []}, "x= must be"),
        ({"x": [1.5]}, "x= must be"),
        ({"x": [0, 1]}, "no column “0”"),
        ({"x": [1, 1]}, "twice in x="),
        ({"threshold": 0.4}, "^threshold= needs two classes"),
        ({"task": "regress"}, "another task="),
    ],
)
def test_a_bad_setting_is_refused_by_its_keyword(settings, cause):
    with pytest.raises(InputError, match=cause):
        train("example:iris", **settings)


def test_a_fit_refuses_what_it_cannot_answer():
    fit = train("example:blobs", model="linear")
    assert fit.predict([]).shape == (0,)
    for ask, cause in [
        (lambda: fit.predict([[1, 2, 3]]), r"needs 2 numbers .* \(1, 3\)"),
        (lambda: fit.predict([1, 2, 3, 4]), "needs 2 numbers"),
        (lambda: fit.predict([[1, 2], [np.nan, 1]]), "index 1 has a missing"),
        (lambda: fit.report(at=[1]), "needs 2 numbers"),
        (lambda: fit.probabilities([1, 2]), "no probabilities"),
        (lambda: fit.save("t.csv"), r"\.blab"),
        (lambda: fit.save("nowhere/a.blab"), "folder"),
        (lambda: train(LINE, AB, x=1), "x= is for a file"),
        (lambda: train(LINE, AB, task="regress"), "y must hold numbers"),
    ]:
        with pytest.raises(InputError, match=cause):
            ask()
