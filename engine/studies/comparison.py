"""A pinned model beside the present one: whether they compare, how they differ, how they score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.arrays import Floats
from ..base.sentence import counted, decimals, percent
from ..base.settings import declared
from ..data.dataset import Dataset
from ..data.encoding import Encoding
from ..data.points import Points, Set
from ..models.learning import Model, Prediction
from ..scoring import SCORES, DecisionRule, Evaluation, Score, SetEvaluation
from ..scoring.confusion import NO_POINTS
from ..training.run import RunState
from ..training.scene import Scene
from ..training.wall import short_names


class Difference(NamedTuple):
    label: str
    pinned: str
    present: str


class ComparedScore(NamedTuple):
    """A score, and its working or else the reason why it is undefined."""

    value: float | None
    working: str


class ComparisonRow(NamedTuple):
    """One score of both models on one set. `sign` is 1 if more is better, −1 if less, else 0."""

    label: str
    help: str
    write: Callable[[float], str]
    sign: int
    pinned: ComparedScore
    present: ComparedScore

    @property
    def winner(self) -> int | None:
        """0 for the pinned model, 1 for the present; None unless the written values differ."""
        pinned, present = self.pinned.value, self.present.value
        if pinned is None or present is None or self.write(pinned) == self.write(present):
            return None
        return int((present - pinned) * self.sign > 0) if self.sign else None


def misfit(pinned: Scene, scene: Scene) -> str | None:
    """Why a pinned model cannot be applied to a scene: "task", "axes" or "classes"."""
    old, new = pinned.data, scene.data
    if old.task != new.task:
        return "task"
    if not old.same_axes(new) or (not old.classes and old.targets != new.targets):
        return "axes"
    if len(old.classes) != len(new.classes):
        return "classes"
    # A class may have been renamed, but another table's classes are other classes.
    other = {was for was, now in zip(old.classes, new.classes, strict=True) if was != now}
    return (
        "classes" if other & set(new.classes) or (other and pinned.title != scene.title) else None
    )


def explain_misfit(pinned: Scene, scene: Scene) -> str | None:
    old, reason = pinned.data, misfit(pinned, scene)
    if reason is None:
        return None
    if reason == "task":
        predicts = "classes" if old.classes else "a number"
        return f"The pinned model predicts {predicts}, so it does not fit this task."
    if reason == "axes":
        axes = " and ".join(old.axis_names if old.classes else (*old.axis_names, *old.targets))
        return f"The pinned model does not fit these axes: it was trained on {axes}."
    return f"The pinned model does not fit these classes: it knows {len(old.classes)} of its own."


def differences(pinned: RunState, present: RunState) -> list[Difference]:
    """What tells two comparable models apart, the most important first."""
    old, new = pinned.scene, present.scene
    found = [Difference("Model", old.kind.label, new.kind.label)]
    family = new.family
    names = [*declared(DecisionRule), "seed"] if new.data.classes else ["seed"]
    alike = family is old.family
    for name in (*(declared(family.settings) if alike else ()), *names):
        if old.uses(name) and new.uses(name):
            setting = new.declaration(name)
            values = (setting.domain.write(scene.value(name)) for scene in (old, new))
            found.append(Difference(setting.label, *values))
    for name, label in family.by_hand.items() if alike else ():
        was, now = old.value(name), new.value(name)
        if was != now:
            found.append(Difference(label, *_by_hand(was, now)))
    before, after = old.data.subset(Set.TRAINING), _data_for(old, new).subset(Set.TRAINING)
    if not before.same_as(after):
        now = f"{len(after):,}" + (", changed" if len(before) == len(after) else "")
        found.append(Difference("Training points", f"{len(before):,}", now))
    if not (pinned.finished and present.finished):
        found.append(Difference("Trained for", _progress(pinned), _progress(present)))
    return [each for each in found if each.pinned != each.present]


def curve_labels(pinned: Scene, present: Scene) -> tuple[str, str]:
    """Such as "pinned: degree 1" and "now: degree 3". Models of one name get no name."""
    old, new = short_names([pinned, present])
    return ("pinned", "now") if old == new else (f"pinned: {old}", f"now: {new}")


def already_seen(pinned: Scene, scene: Scene, which: Set) -> int:
    """How many points of a held-out set the pinned model trained on. They inflate its scores."""
    held_out = _data_for(pinned, scene).subset(which)
    if held_out.same_as(pinned.data.subset(which)):
        return 0
    return int(np.isin(_as_items(held_out), _as_items(pinned.data.subset(Set.TRAINING))).sum())


def on_present_points(pinned: RunState, scene: Scene) -> Evaluation:
    """The pinned model keeps its own threshold and rejection."""
    return Evaluation(pinned.frame.model, _data_for(pinned.scene, scene), pinned.scene.rule)


def on_present_features(pinned: RunState, scene: Scene) -> Model:
    """The pinned model as a function of the scene's features, however their text is encoded."""
    own, present, model = pinned.scene.data, scene.data, pinned.frame.model
    same = own.features == present.features
    return model if same else _Recoded(model, own.encoding, present.encoding)


@dataclass(frozen=True)
class _Recoded(Model):
    model: Model
    own: Encoding
    given: Encoding

    @property
    def parameters(self) -> int:
        return self.model.parameters

    @property
    def loss_name(self) -> str:
        return self.model.loss_name

    @property
    def cost_per_place(self) -> int:
        return self.model.cost_per_place

    @property
    def jumps(self) -> bool:
        return self.model.jumps

    def predict(self, x: Floats) -> Prediction:
        return self.model.predict(self.own.encode(self.given.decode(x)))


def _data_for(pinned: Scene, scene: Scene) -> Dataset:
    """The scene's data, with its text encoded as the pinned model has it."""
    return scene.data.encoded(pinned.data.all_levels)


def same_loss(pinned: RunState, present: RunState) -> bool:
    """Whether the two models' losses are one measure, so that their numbers compare."""
    return _loss_key(pinned) == _loss_key(present)


def score_rows(
    pinned: Evaluation, present: Evaluation, which: Set, losses: bool
) -> list[ComparisonRow]:
    """The scores of one set, the most telling first; with `losses`, the mean loss among them."""
    return list(_rows(pinned.of(which), present.of(which), present.model.loss_name * losses))


def _rows(pinned: SetEvaluation, present: SetEvaluation, loss_name: str) -> Iterator[ComparisonRow]:
    def row(
        name: str, label: str, sign: int, pick: Callable[[SetEvaluation], Score]
    ) -> ComparisonRow:
        one, other = (
            ComparedScore(s.value, s.reason or s.formula) for s in map(pick, (pinned, present))
        )
        write = percent if present.points.classes else decimals
        return ComparisonRow(label, SCORES[name].help, write, sign, one, other)

    if present.points.classes:
        yield row("error", "Error", -1, lambda judged: judged.confusion.error)
        if pinned.confusion.abstains or present.confusion.abstains:
            yield row("coverage", "Coverage", 0, lambda judged: judged.confusion.coverage)
        yield row("balanced_accuracy", "Balanced", 1, lambda j: j.confusion.balanced_accuracy)
        yield row("f1", "Macro F1", 1, lambda judged: judged.confusion.macro("f1"))
    else:
        yield row("mse", "MSE", -1, lambda judged: judged.mse)
        yield row("mae", "MAE", -1, lambda judged: judged.mae)
        yield row("r2", "R²", 1, lambda judged: judged.r2)
    if loss_name:
        help = f"The mean {loss_name}, without any penalty."
        yield ComparisonRow(
            "Mean loss", help, decimals, -1, _mean_loss(pinned), _mean_loss(present)
        )


def _mean_loss(judged: SetEvaluation) -> ComparedScore:
    if judged.loss is not None:
        return ComparedScore(judged.loss, f"The mean over {counted(judged.rows, 'point')}.")
    return ComparedScore(None, "The losses are too large to add up." if judged.rows else NO_POINTS)


def _loss_key(run_state: RunState) -> tuple[object, ...]:
    return run_state.scene.family.loss_key(run_state.scene.spec, run_state.frame)


def _progress(run_state: RunState) -> str:
    if run_state.frame.solved:
        return "Finish"
    if run_state.run.schedule.stepless:
        return "no steps"
    return counted(run_state.frame.step, run_state.run.schedule.unit)


def _by_hand(was: object, now: object) -> tuple[str, str]:
    if isinstance(was, tuple) and isinstance(now, tuple) and len(was) != len(now):
        return str(len(was)), str(len(now))
    return "by hand" if was else "usual", ("changed" if was else "by hand") if now else "usual"


def _as_items(points: Points) -> "np.typing.NDArray[np.void]":
    """(n,) each point with its target as one opaque item."""
    rows = np.ascontiguousarray(
        np.column_stack([points.x, points.y if points.vector is None else points.vector])
    )
    return rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
