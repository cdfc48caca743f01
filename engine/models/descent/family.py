"""What every `Family` that is trained by gradient descent has in common."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..family import Family, Json, ModelSpec
from .frame import GradientFrame
from .settings import LOSS_SHAPE, GradientSettings

S = TypeVar("S", bound=GradientSettings)
F = TypeVar("F", bound=GradientFrame[Any])


class GradientFamily(Family[S, F]):
    """Its models must have a `criterion`."""

    several_targets = True
    without_flag = ("balance_classes", "start")

    def has_weights(self, model: str) -> bool:
        return True

    def automatic_values(self, frame: F) -> Mapping[str, float]:
        return {"rate": frame.rate}

    def report(self, spec: ModelSpec[S], frame: F) -> Json:
        return {
            "steps": frame.iterations if frame.solved else frame.step,
            "outcome": frame.event.value if frame.solved or frame.diverged else None,
        }

    def loss_key(self, spec: ModelSpec[S], frame: F) -> tuple[object, ...]:
        criterion, settings = frame.model.criterion, spec.settings
        if criterion.loss is None:  # several sigmoids add up K losses
            return criterion.name, criterion.link == "sigmoid" and len(criterion.alpha) > 1
        shape = [getattr(settings, name) for name in LOSS_SHAPE if settings.uses(name)]
        return criterion.full_name, *shape, settings.output_weights


def outputs_changed(before: ModelSpec[Any], after: ModelSpec[Any]) -> bool:
    """Whether an edit changed the number of classes, or the targets."""
    old, new = before.data, after.data
    return (len(old.classes), old.also) != (len(new.classes), new.also)
