"""The live numbers of a model: its answers at a place, its weights and its nodes."""

from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..descent import DescentFrame, LinearModel
from ..errors import InputError
from ..learning import Frame, Prediction
from ..scoring import Evaluation
from ..trees import Node, Tree
from ..trees.chi_squared import p_value
from .expressions import Facts, Subject
from .set_facts import decision_name
from .state import index_among, node_at

_SAMPLES = 400


def place_facts(evaluation: Evaluation) -> Facts:
    model, data, rule = evaluation.model, evaluation.data, evaluation.rule
    label = partial(index_among, data.classes)

    def at(*x: float) -> Prediction:
        if len(x) != len(data.axes):
            raise InputError(f"A place needs {len(data.axes)} coordinates here, not {len(x)}.")
        return model.predict(np.array([x], dtype=np.float64))

    def prediction(*x: float) -> object:
        if not data.classes:
            return at(*x).outputs[0, 0]
        return decision_name(data.classes, rule.decide(at(*x))[0])

    def boundary() -> float | None:
        """The leftmost change of class, looked for from a span below the points to one above."""
        if len(data.axes) != 1 or not data.classes or not len(data.points):
            return None
        x = data.points.x[:, 0]
        low, high = x.min() - np.ptp(x), x.max() + np.ptp(x)
        for _ in range(5):
            places = np.linspace(low, high, _SAMPLES)
            changes = np.flatnonzero(np.diff(rule.choose(model.predict(places[:, np.newaxis]))))
            if not len(changes):
                return None
            low, high = places[changes[0]], places[changes[0] + 1]
        return round(float(high), 10)

    return {
        "output": lambda *x: at(*x).outputs[-1, 0],
        "probability": lambda which, *x: at(*x).outputs[label(which), 0],
        "score": lambda which, *x: at(*x).scores[label(which), 0],
        "prediction": prediction,
        "boundary": boundary,
        "parameters": partial(getattr, model, "parameters"),
    }


def descent_facts(frame: Frame, data: Dataset) -> Facts:
    """All undefined under a tree, since a slide may let the learner change the model."""
    if not isinstance(frame, DescentFrame):
        return dict.fromkeys(_DESCENT, lambda *_: None)
    return {name: partial(fact, frame, data) for name, fact in _DESCENT.items()}


def _entry(values: Floats | None, data: Dataset, term: float, which: object = None) -> object:
    if values is None or term not in range(values.shape[1]):
        return None
    several = len(values) > 1 and which is not None
    return values[index_among(data.classes, which) if several else 0, int(term)]


def _own_output(model: LinearModel, data: Dataset, which: object, *x: float) -> object:
    outputs = model.own_outputs(model.predict(np.array([x], dtype=np.float64)))
    return outputs[index_among(data.classes, which) if model.rows > 1 else 0, 0]


_DESCENT: Facts = {
    "weight": lambda frame, data, *which: _entry(frame.model.data_weights, data, *which),
    "trained_weight": lambda frame, data, *which: _entry(frame.model.weights, data, *which),
    "gradient": lambda frame, data, *which: _entry(frame.gradient, data, *which),
    "largest_weight": lambda frame, data: abs(frame.model.weights).max(),
    "own_output": lambda frame, data, *rest: _own_output(frame.model, data, *rest),
    "terms": lambda frame, data: len(frame.model.exponents),
    "learning_rate": lambda frame, data: frame.rate,
    "diverged": lambda frame, data: frame.diverged,
    "event": lambda frame, data: frame.event.value,
}


def tree_facts(frame: Frame, data: Dataset) -> Facts:
    tree = frame.model
    if not isinstance(tree, Tree):
        return dict.fromkeys(("leaves", "depth", "smallest_leaf", "node", "leaf"), lambda *_: None)

    def subject(node: Node | None) -> Subject | None:
        return Subject(_node_facts(tree, node, data)) if node else None

    return {
        "leaves": lambda: tree.leaves,
        "depth": lambda: tree.depth,
        "smallest_leaf": lambda: min(node.samples for node in tree.nodes if node.is_leaf),
        "node": lambda route="": subject(node_at(tree, route)),
        "leaf": lambda *x: subject(tree.path(np.array(x, dtype=np.float64))[-1][0]),
    }


def route_of(tree: Tree, id: int) -> str:
    return "".join("LR"[turn] for turn in tree.route(id))


def _node_facts(tree: Tree, node: Node, data: Dataset) -> Facts:
    label = partial(index_among, data.classes)
    children = [tree.node(id) for id in node.children]
    cost: Any = None
    if children and node.weight:
        cost = sum(child.weight * child.impurity for child in children) / node.weight
    return {
        "impurity": lambda: node.impurity,
        "points": lambda which=None: node.samples if which is None else node.counts[label(which)],
        "probability": lambda which: node.value[label(which)],
        "prediction": lambda: (
            data.classes[int(node.prediction)] if data.classes else node.prediction
        ),
        "feature": lambda: None if node.feature is None else data.features[node.feature],
        "threshold": lambda: node.threshold,
        "cost": lambda: cost,
        "gain": lambda: None if cost is None else node.impurity - cost,
        "p_value": lambda: p_value(np.array([c.counts for c in children])) if children else None,
        "depth": lambda: node.depth,
        "is_leaf": lambda: node.is_leaf,
        "by_hand": lambda: node.by_hand,
        "stop": lambda: node.stop and node.stop.value,
        "route": lambda: route_of(tree, node.id),
    }
