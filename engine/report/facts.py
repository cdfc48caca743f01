"""Everything that a report says, as JSON values. The keys are listed in docs/commands.md."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.arrays import Floats, plain_counts
from ..base.sentence import plain
from ..data.column_types import NUMBER, ColumnType
from ..data.dataset import Dataset
from ..data.points import Set
from ..models.family import Json
from ..scoring import (
    AVERAGES,
    CLASS_SCORES,
    MATRIX_SCORES,
    NO_DECISION,
    SetEvaluation,
    regression,
)
from ..studies.floor import bayes_rule, true_gaussians
from ..training.narration import narrate
from ..training.run import RunState
from ..training.scene import Scene

SET_KEYS = {"train": Set.TRAINING, "validation": Set.VALIDATION, "test": Set.TEST}


def facts(run_state: RunState, places: Sequence[Sequence[float]] = (), dropped: int = 0) -> Json:
    """With predictions at places of one value an axis. `dropped` counts rows that the data lacks.

    The test set is scored even while the scene keeps it sealed. What is undefined is None.
    """
    found = {
        "data": _data(run_state.scene.data, dropped),
        "process": _process(run_state.scene),
        "model": _model(run_state),
        **{key: _scores(run_state.evaluation.of(which)) for key, which in SET_KEYS.items()},
        "at": [_answer(run_state, place) for place in places],
    }
    return {key: _strict(value) for key, value in found.items()}


def as_json(found: Json) -> str:
    """In ASCII, so that no terminal's encoding can change a name."""
    return json.dumps(found, indent=2, allow_nan=False)


def _data(data: Dataset, dropped: int) -> Json:
    points = data.points
    counts = plain_counts(points.class_counts) if data.classes else []
    # Divided first, since the sum of the largest floats overflows.
    means = (data.values / max(len(points), 1)).sum(axis=0)
    return {
        "rows": len(points),
        "dropped": dropped + len(data.table) - len(points),
        "task": data.task,
        "features": data.axis_names,
        "inputs": data.features,
        "levels": [kind.levels or None for kind in data.axis_types],
        "dates": [kind.date for kind in data.axis_types],
        "target": data.target,
        **({"targets": data.targets} if data.also else {}),
        "means": [
            None if kind.levels or not len(points) else mean
            for kind, mean in zip(data.axis_types, means, strict=True)
        ],
        "classes": dict(zip(data.classes, counts, strict=True)) if data.classes else None,
    }


def _process(scene: Scene) -> Json | None:
    if (rule := bayes_rule(scene)) is None:
        return None
    gaussians = [
        {"class": scene.data.classes[each.label]}
        | {name: getattr(each, name) for name in ("weight", "mean", "spread", "tilt", "covariance")}
        for each in true_gaussians(scene)
    ]
    return {"gaussians": gaussians, "priors": rule.mixture.priors, "bayes_error": rule.error}


def _model(run_state: RunState) -> Json:
    scene, frame, model = run_state.scene, run_state.frame, run_state.frame.model
    names = [name for name in (*scene.kind.main, *scene.kind.more) if scene.uses(name)]
    names += ["validation", "test", "seed"]
    if scene.data.classes:
        names += ["threshold"] * (len(scene.data.classes) == 2) + ["reject_below", "reject_margin"]
    common = {
        "kind": scene.model,
        "steps": frame.step,
        "finished": run_state.finished,
        "cost": frame.cost,
        "loss_name": model.loss_name,
        "parameters": model.parameters,
        "settings": {name: scene.value(name) for name in names},
        "sentence": plain(narrate(run_state)),
    }
    return common | scene.family.report(scene.spec, frame)


def _scores(scored: SetEvaluation) -> Json | None:
    if not scored.rows:
        return None
    found: Json = {"rows": scored.rows, "loss": scored.loss}
    if not scored.points.classes:
        each = list(map(_regression_scores, scored.all_residuals, scored.points.targets))
        return found | each[0] | ({"by_target": each} if len(each) > 1 else {})
    matrix, dummy = scored.confusion, scored.dummy
    found["confusion"] = [plain_counts(row) for row in matrix.counts]
    found |= {name: getattr(matrix, name).value for name in MATRIX_SCORES}
    found |= {name: [each.value for each in getattr(matrix, name)] for name in CLASS_SCORES}
    found["auc"] = [each.value for each in scored.auc]
    for average in AVERAGES:
        found[average] = {name: getattr(matrix, average)(name).value for name in CLASS_SCORES}
    found["p_error"] = {
        "data": matrix.p_error("data").value,
        "uniform": matrix.p_error("uniform").value,
    }
    found["dummy"] = {
        "prediction": matrix.classes[scored.majority],
        "accuracy": dummy.accuracy.value,
        "balanced_accuracy": dummy.balanced_accuracy.value,
    }
    return found


def _regression_scores(residuals: Floats, targets: Floats) -> Json:
    return {name: score.value for name, score in regression.scores(residuals, targets).items()}


def _answer(run_state: RunState, place: Sequence[float]) -> Json:
    data = run_state.scene.data
    x = data.encoding.encode(np.array([place], dtype=np.float64))
    prediction, shown = run_state.frame.model.predict(x), list(map(_shown, data.axis_types, place))
    outputs = prediction.outputs[:, 0]
    if not data.classes:
        return {
            "x": shown,
            "prediction": outputs if data.also else outputs[0],
            "probabilities": None,
            "outputs": None,
        }
    decision = int(run_state.scene.rule.decide(prediction)[0])
    return {
        "x": shown,
        "prediction": None if decision == NO_DECISION else data.classes[decision],
        "probabilities": outputs if prediction.probable else None,
        "outputs": outputs,
    }


def _shown(kind: ColumnType, value: float) -> float | str:
    return value if kind == NUMBER else kind.write(value)


def _strict(value: Any) -> Any:
    if value is None or type(value) in (int, str):  # most values, so it is tested first
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
