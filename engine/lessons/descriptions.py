"""Live numbers and changes in an author's words."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..base.errors import InputError
from ..base.measures import Subject
from ..base.sentence import counted
from ..training.scene import Scene
from .changes import with_settings
from .expressions import evaluate
from .format import Build, Change
from .markup import written
from .state import LessonState


@dataclass(frozen=True)
class LiveNumber:
    """`style` is how a text writes it, as in `markup.written`."""

    group: str
    label: str
    expression: str
    style: str = ""

    @property
    def name(self) -> str:
        """Its label, for where the group is not in sight."""
        of_a_set = self.group in ("Validation", "Test")
        return f"{self.label} ({self.group.lower()})" if of_a_set else self.label

    @property
    def markup(self) -> str:
        return f"<<{self.expression}|{self.style}>>" if self.style else f"<<{self.expression}>>"


_OF_A_SET = (
    ("Accuracy", "accuracy", "%"),
    ("Error rate", "error", "%"),
    ("Wrong points", "errors", ""),
    ("Right points", "correct", ""),
    ("Points", "points", ""),
    ("Mean loss", "loss", ".3"),
    ("Precision", "precision", "%"),
    ("Recall", "recall", "%"),
    ("F1", "f1", ".2"),
    ("Balanced accuracy", "balanced_accuracy", "%"),
    ("AUC", "auc", ".3"),
    ("MSE", "mse", ""),
    ("MAE", "mae", ""),
    ("R²", "r2", ".2"),
)
_OF_THE_MODEL = (
    ("Step", "step", ""),
    ("Cost", "cost", ".3"),
    ("Parameters", "parameters", ""),
    ("Learning rate", "learning_rate", ""),
    *((f"Weight w{'₀₁₂'[j]}", f"weight({j})", ".2") for j in range(3)),
    ("Largest weight", "largest_weight", ".1"),
    ("Place of the boundary", "boundary", ".2"),
    ("Leaves", "leaves", ""),
    ("Depth", "depth", ""),
    ("Impurity of the root", "node('').impurity", ".3"),
    ("Feature of the first cut", "node('').feature", ""),
    ("Threshold of the first cut", "node('').threshold", ""),
    ("Cost of the first cut", "node('').cost", ".3"),
)
_OF_THE_DATA = (
    ("Points in all sets", "all_points", ""),
    ("Points added on this slide", "added", ""),
    ("Classes", "classes", ""),
    ("Bayes error", "bayes_error", "%"),
)


def live_numbers_of(state: LessonState, facts: Subject) -> dict[LiveNumber, str]:
    """The numbers that an author is offered for a state, each with its value as written."""
    values = {}
    for each in _offered(state):
        with suppress(InputError):  # a number of the other task, or of another family
            if (value := evaluate(each.expression, facts)) is not None:
                values[each] = written(value, each.style)
    return values


def _offered(state: LessonState) -> Iterator[LiveNumber]:
    scene = state.run_state.scene
    for group, prefix in (("Training", ""), ("Validation", "validation."), ("Test", "test.")):
        yield from (LiveNumber(group, label, prefix + name, s) for label, name, s in _OF_A_SET)
    yield from (LiveNumber("Model", *each) for each in _OF_THE_MODEL)
    yield from (LiveNumber("Data", *each) for each in _OF_THE_DATA)
    for index, name in enumerate(scene.data.classes):
        yield LiveNumber("Data", f"Training points of {name}", f"points({index})")
    yield LiveNumber("Settings", "Model", "setting.model")
    for name in (*scene.kind.main, *scene.kind.more):
        yield LiveNumber("Settings", scene.declaration(name).label, f"setting.{name}")
    score, style = ("error", "%") if scene.data.classes else ("mse", "")
    for number in range(1, len(state.wall) + 1):
        for which in ("training", "validation"):
            label = f"Model {number}, {which} error"
            yield LiveNumber("Wall", label, f"wall({number}).{which}.{score}", style)


def described(change: Change, scene: Scene) -> list[str]:
    """What a change does to this scene, as short phrases."""
    phrases = ["change to a recorded picture"] if change.standalone else []
    phrases += [_setting(scene, change, name) for name in change.settings]
    others: dict[str, object] = {
        "edit the points": change.move or change.remove or change.add,
        "set the model by hand": change.weights or change.cuts or change.terms_off,
        "change the axes": change.axes,
        "reveal the test set": change.reveal_test,
        f"go to step {change.step}": change.step is not None,
        "finish": change.finish,
        "play": change.play,
        "change the pinned model": change.pinned is not None,
        "change the wall": change.wall is not None,
        "change the view": change.bounds or change.options or change.overlay,
        "point at a place": change.probe and not change.standalone,
        "choose a node": change.node is not None and not change.standalone,
    }
    if isinstance(change, Build):
        others |= {f"take {counted(change.advance, 'step')}": change.advance}
        others |= {"play to the end": change.to_end}
    return phrases + [phrase for phrase, does in others.items() if does]


def _setting(scene: Scene, change: Change, name: str) -> str:
    try:
        after = with_settings(scene, change.settings)
    except InputError:
        return f"set {name}"
    if name == "model":
        return f"switch to “{after.kind.label}”"
    declaration = after.declaration(name)
    return f"set “{declaration.label}” to {declaration.domain.write(after.value(name))}"
