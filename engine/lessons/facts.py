"""Every live number of a state, by name."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..base.errors import InputError
from ..base.measures import Facts, Subject, index_among
from ..base.work import Work
from ..data.dataset import Dataset
from ..data.examples import true_curve
from ..data.points import Set
from ..data.slices import AT, Slice
from ..models.families import FAMILIES
from ..models.learning import Frame
from ..scoring import Evaluation, read_matrix
from ..studies.floor import bayes_rule
from ..studies.importance import importances
from ..training.run import Run, RunState, can_learn
from ..training.scene import SETTING_NAMES, Scene
from .changes import with_settings
from .place_facts import place_facts
from .process_facts import process_facts
from .set_facts import matrix_facts, point_facts, set_facts
from .state import LessonState, point_index

_MOST_STEPS = 5000
_FINISHED: WeakKeyDictionary[Run, Frame] = WeakKeyDictionary()


def facts_of(state: LessonState, opening: LessonState | None = None) -> Subject:
    """`opening` is the state in which the slide opened."""
    first = opening or state
    data, before = state.run_state.scene.data, first.run_state.scene.data
    family, frame = state.run_state.scene.family, state.run_state.frame

    def chosen_node() -> str | None:
        return None if state.node is None else family.route_to(frame, state.node)

    def sliced() -> Slice:
        return Slice.of(data, state.view.options)

    def held(name: str) -> float | str | None:
        """Where the slice holds a feature: a number, or the name of a level."""
        return sliced().through(sliced().values).get(AT + name)

    def member(number: float) -> Subject | None:
        """Counted from 1."""
        present = number in range(1, len(state.wall) + 1)
        return Subject(_run_state_facts(state.wall[int(number) - 1].run_state)) if present else None

    return Subject(
        _run_state_facts(state.run_state)
        | {
            "opening": lambda: facts_of(first),
            "pinned": lambda: state.pinned and Subject(_run_state_facts(state.pinned)),
            "wall": member,
            "wall_size": lambda: len(state.wall),
            "is_pinned": lambda: state.pinned is not None,
            "added": lambda: len(data.points) - len(before.points),
            "kept": lambda: _begins_with(data, before),
            "option": lambda name: state.view.options.get(name),
            "probe": lambda axis: state.probe and state.probe[(1, 2).index(axis)],
            "chosen_node": chosen_node,
            "axis": lambda number: data.axis_names[sliced().shown[(1, 2).index(number)]],
            "held": held,
            "matrix": lambda text: Subject(matrix_facts(read_matrix(text))),
        }
    )


def _run_state_facts(run_state: RunState) -> Facts:
    scene, frame = run_state.scene, run_state.frame
    best = bayes_rule(scene)
    curve = scene.recipe and true_curve(scene.recipe)

    def setting(name: str) -> Any:
        """A list, such as the widths of the layers, is given as it is typed."""
        value = scene.value(name) if scene.has(name) else None
        return scene.declaration(name).domain.write(value) if isinstance(value, tuple) else value

    # A slide may let the learner change the model, so every family's names are known.
    measures: Facts = {}
    for family in FAMILIES:
        measures |= family.measures(scene.spec_for(family), None)
    measures |= scene.family.measures(scene.spec, frame)

    return (
        _evaluation_facts(run_state.evaluation, scene)
        | measures
        | {
            "step": lambda: frame.step,
            "cost": lambda: frame.cost,
            "finished": lambda: run_state.finished,
            "at_rest": lambda: frame.converged,
            "seal": lambda: scene.seal,
            "all_points": lambda: len(scene.data.points),
            "classes": lambda: len(scene.data.classes),
            "axis": lambda number: scene.data.axis_names[(1, 2).index(number)],
            "features": lambda: len(scene.data.axes),
            "inputs": lambda: len(scene.data.features),
            "uses": lambda name: index_among(scene.data.columns, name, "column") in scene.data.axes,
            "importance": partial(_importance, run_state),
            "setting": lambda: Subject({n: partial(setting, n) for n in ("model", *SETTING_NAMES)}),
            "bayes_error": lambda: best and best.error,
            "bayes": lambda: (
                best and Subject(_evaluation_facts(Evaluation(best, scene.data), scene))
            ),
            "process": lambda: best and Subject(process_facts(scene, best)),
            "true_curve": lambda *x: curve and curve(np.array([x], dtype=np.float64))[0],
            "at": partial(_at, scene),
            "fit": lambda **values: _fit(scene, tuple(values.items())),
        }
    )


def _evaluation_facts(evaluation: Evaluation, scene: Scene) -> Facts:
    data = scene.data

    def sealed(which: int) -> bool:
        return which == Set.TEST and scene.seal == "sealed"

    def of_set(which: Set) -> Subject | None:
        if sealed(which):
            facts: Facts = dict.fromkeys(set_facts(evaluation, Set.TRAINING), lambda *_: None)
            return Subject(facts | {"points": lambda: len(data.members(which))})
        return Subject(set_facts(evaluation, which))

    def point(number: float) -> Subject | None:
        if abs(number) > len(data.points):
            return None
        index = point_index(data, number)
        return None if sealed(data.point_sets[index]) else Subject(point_facts(evaluation, index))

    sets: Facts = {which.label: partial(of_set, which) for which in Set}
    return set_facts(evaluation, Set.TRAINING) | place_facts(evaluation) | sets | {"point": point}


def _importance(run_state: RunState, name: str) -> Work[float | None]:
    data = run_state.scene.data
    column = index_among(data.columns, name, "column")
    found = yield from importances(run_state.scene, run_state.frame.model)
    return float(found.means[data.axes.index(column)]) if found and column in data.axes else None


def _begins_with(data: Dataset, before: Dataset) -> bool:
    count = len(before.points)
    return len(data.points) >= count and data.points.take(np.arange(count)).same_as(before.points)


@lru_cache(maxsize=8)
def _run(scene: Scene, settings: tuple[tuple[str, Any], ...]) -> Run:
    return Run(replace(with_settings(scene, dict(settings)), seal=scene.seal))


def _at(scene: Scene, step: float) -> Work[Subject]:
    if step not in range(_MOST_STEPS + 1):
        raise InputError(f"“at” needs a whole number of steps from 0 to {_MOST_STEPS}.")
    yield
    return Subject(_run_state_facts((yield from _run(scene, ()).reach(int(step)))))


def _fit(scene: Scene, settings: tuple[tuple[str, Any], ...]) -> Work[Subject]:
    yield
    run = _run(scene, settings)
    if run not in _FINISHED and can_learn(run.scene):
        _FINISHED[run] = (yield from run.finish(run.origin)).frame
    return Subject(_run_state_facts(run.at(_FINISHED.get(run, run.origin))))
