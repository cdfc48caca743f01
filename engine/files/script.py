"""A scikit-learn script that reproduces a model from the CSV of `predictions_csv`.

A name from the user's data enters the script only through `repr`, and never in a comment.
"""

import textwrap

import numpy as np

from ..base.errors import InputError
from ..data.column_types import NUMBER
from ..data.dataset import Dataset
from ..data.points import Set
from ..models.estimator import Estimator
from ..scoring import DecisionRule
from ..training.run import RunState, can_learn
from ..training.scene import Scene
from .tables import protect

Lines = list[str]

SCIKIT_LEARN = "1.9 and 1.10"  # the scripts have run on these, with warnings as errors
_WIDTH = 88


def sklearn_script(run_state: RunState, csv_name: str) -> str:
    """To be saved as UTF-8 beside the CSV. It leaves each point's answer in `predicted`."""
    scene = run_state.scene
    if not can_learn(scene):
        raise InputError("There is no model to write a script for until there are points to learn.")
    estimator = scene.family.estimator(scene.spec, run_state.frame)
    if not scene.data.classes:
        fitting = ["model.fit(X[train], y[train])", "predicted = model.predict(X)"]
    elif estimator.regresses:
        fitting = _fit_to_labels(scene.data, estimator)
    else:
        fitting = _fit_classifier(scene, estimator)
    body = [
        _reading(scene.data, csv_name),
        _expansion(estimator),
        [*estimator.setup, f"model = {estimator.call}", *fitting],
        _rule(scene),
        _scores(scene),
    ]
    paragraphs = [_heading(scene, estimator), *_imports(estimator), *body]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _heading(scene: Scene, estimator: Estimator) -> Lines:
    lines = [f'"""{scene.kind.label} from Boundary Lab, fitted again with scikit-learn.']
    lines += ["", f"Written for scikit-learn {SCIKIT_LEARN}. Later versions may differ."]
    for caveat in estimator.caveats:
        lines += ["", *textwrap.wrap(caveat, _WIDTH)]
    return [*lines, '"""']


def _imports(estimator: Estimator) -> list[Lines]:
    own = [
        f"from {f'sklearn.{module}'.rstrip('.')} import {', '.join(sorted(names))}"
        for module, names in sorted(estimator.imports.items())
    ]
    return [["import csv", "from pathlib import Path"], ["import numpy as np", *own]]


def _reading(data: Dataset, csv_name: str) -> Lines:
    target = len(data.columns)
    sets = target + 1 + (0 if data.soft is None else len(data.classes))
    needed = "(*FEATURES, *TARGETS)" if data.also else "FEATURES"
    targets = dict(zip((target, *map(int, data.also)), data.targets, strict=True))
    lines = [
        f"TABLE = Path(__file__).parent / {csv_name!r}",
        f"FEATURES = {dict(zip(map(int, data.axes), data.axis_names, strict=True))!r}  # by column",
        f"TARGETS, SET = {targets!r}, {sets}" if data.also else f"TARGET, SET = {target}, {sets}",
        *[f"CLASSES = {list(data.classes)!r}"] * bool(data.classes),
        "",
        'with TABLE.open(encoding="utf-8-sig", newline="") as file:',
        "    header, *rows = csv.reader(file)",
        f"rows = [row for row in rows if all(row[column] for column in {needed})]",
        *_features(data),
    ]
    if data.classes:
        lines += [
            "# An apostrophe keeps a spreadsheet from reading a name as a formula or a number.",
            """y = np.array([CLASSES.index(row[TARGET].removeprefix("'")) for row in rows])""",
        ]
    elif data.also:
        lines += ["y = np.array([[float(row[column]) for column in TARGETS] for row in rows])"]
    else:
        lines += ["y = np.array([float(row[TARGET]) for row in rows])"]
    return [*lines, "sets = np.array([row[SET] for row in rows])", 'train = sets == "training"']


def _features(data: Dataset) -> Lines:
    """Defines X, with text and dates encoded as the model has them."""
    if set(data.axis_types) == {NUMBER}:
        return ["X = np.array([[float(row[column]) for column in FEATURES] for row in rows])"]
    lines = ["cells = {column: np.array([row[column] for row in rows]) for column in FEATURES}"]
    lines += ["X = np.column_stack(["]
    for axis, level in data.encoding.sources:
        cells, kind = f"cells[{data.axes[axis]}]", data.axis_types[axis]
        if level is not None:
            lines.append(f"    {cells} == {protect(kind.levels[level])!r},")
        elif kind.date:
            since = f'{cells}.astype("datetime64[ms]") - np.datetime64("1970-01-01")'
            lines.append(f'    ({since}) / np.timedelta64(1, "D"),')
        else:
            lines.append(f"    {cells}.astype(float),")
    return [*lines, "]).astype(float)"]


def _expansion(estimator: Estimator) -> Lines:
    if not estimator.terms:
        return []
    estimator.use("pipeline", "make_pipeline")
    steps = [f"    {step}," for step in estimator.terms]
    return ["terms = make_pipeline(", *steps, ")", "X = terms.fit(X[train]).transform(X)"]


def _labels(data: Dataset, balanced: bool) -> Lines:
    """Defines d, the training labels as distributions, and each training point's weight."""
    if data.soft is None:
        lines = ["d = np.eye(len(CLASSES))[y[train]]"]
    else:
        lines = ["d = np.array([row[TARGET + 1 : SET] for row in rows], dtype=float)[train]"]
    if balanced:
        lines += [
            "counts = d.sum(axis=0)  # every class that is present is to weigh the same",
            "present = counts > 0",
            "weight = d[:, present] @ (len(d) / present.sum() / counts[present])",
        ]
    return lines


def _fit_to_labels(data: Dataset, estimator: Estimator) -> Lines:
    lines = _labels(data, estimator.weighted)
    weight = ", sample_weight=weight" if estimator.weighted else ""
    if len(data.classes) == 2:
        return [
            *lines,
            f"model.fit(X[train], d[:, 1]{weight})",
            "outputs = np.column_stack([1 - model.predict(X), model.predict(X)])",
            "predicted = (outputs[:, 1] >= 0.5).astype(int)",
        ]
    return [
        *lines,
        f"model.fit(X[train], d{weight})",
        "outputs = model.predict(X)",
        "predicted = outputs.argmax(axis=1)",
    ]


def _fit_classifier(scene: Scene, estimator: Estimator) -> Lines:
    data, balanced = scene.data, estimator.weighted
    if data.soft is not None and not estimator.takes_weights:
        estimator.lacks("soft labels in this model", "gives each point its likeliest class")
        lines = ["model.fit(X[train], y[train])"]
    elif data.soft is not None:
        weight = "d[point, label] * weight[point]" if balanced else "d[point, label]"
        lines = [
            *_labels(data, balanced),
            "point, label = d.nonzero()  # a soft label becomes one weighted copy for each class",
            f"model.fit(X[train][point], label, sample_weight={weight})",
        ]
    elif balanced:
        lines = [*_labels(data, balanced), "model.fit(X[train], y[train], sample_weight=weight)"]
    else:
        lines = ["model.fit(X[train], y[train])"]
    if estimator.signed:
        return [*lines, *_from_scores(data)]
    return [
        *lines,
        "outputs = np.zeros((len(X), len(CLASSES)))",
        "outputs[:, model.classes_] = model.predict_proba(X)",
        "predicted = model.predict(X)",
    ]


def _from_scores(data: Dataset) -> Lines:
    """One column of scores is all that two classes get, even if others are named but absent."""
    two = np.count_nonzero(np.bincount(data.subset(Set.TRAINING).labels)) == 2
    return [
        "z = model.decision_function(X)",
        *(["z = np.column_stack([-z, z])"] if two else []),
        "outputs = np.zeros((len(X), len(CLASSES)))  # σ(z), which is not a probability",
        "outputs[:, model.classes_] = (1 + np.tanh(z / 2)) / 2",
        "predicted = model.predict(X)",
    ]


def _rule(scene: Scene) -> Lines:
    rule, classes, lines = scene.rule, len(scene.data.classes), []
    if classes == 2 and rule.threshold != DecisionRule().threshold:
        lines.append(f"predicted = (outputs[:, 1] >= {rule.threshold}).astype(int)")
    if classes and rule.abstains:
        doubts = [f"top < {rule.reject_below}"] * (rule.reject_below > 0)
        doubts += [f"top - second < {rule.reject_margin}"] * (rule.reject_margin > 0)
        lines += [
            "second, top = np.sort(outputs, axis=1)[:, -2:].T",
            *(f"predicted[{doubt}] = -1  # no decision" for doubt in doubts),
        ]
    return lines


def _scores(scene: Scene) -> Lines:
    names = '"training", "validation"' + ("" if scene.seal == "sealed" else ', "test"')
    chosen, score = "sets == name", '"accuracy:", np.mean(predicted[chosen] == y[chosen])'
    if not scene.data.classes:
        each = ", axis=0" if scene.data.also else ""
        score = f'"MSE:", np.mean((predicted[chosen] - y[chosen]) ** 2{each})'
    elif scene.rule.abstains:
        chosen = "(sets == name) & (predicted >= 0)"
    return [
        f"for name in ({names}):",
        f"    chosen = {chosen}",
        "    if chosen.any():",
        f"        print(name, {score})",
    ]
