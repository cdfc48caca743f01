"""The linear models as a `Family`."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from ...base.measures import Facts
from ...base.sentence import number
from ...base.settings import Number, Setting
from ...data.dataset import Dataset
from ..descent.family import GradientFamily, outputs_changed
from ..descent.settings import LOSS_SHAPE, OPTIMIZER_SETTINGS, offered_losses
from ..estimator import Estimator
from ..family import Json, Kind, SweepParameter
from . import report
from .estimator import estimator
from .frame import DescentFrame
from .measures import measures
from .problem import MAX_TERMS
from .settings import DescentSettings, LinearSpec, losses_for, max_degree
from .start_weights import StartWeights
from .trainer import Descent

_MAIN = ("degree", "rate", "l2")
_MORE = ("l1", *OPTIMIZER_SETTINGS, "loss", *LOSS_SHAPE, "start", "scale", "balance_classes")


class LinearFamily(GradientFamily[DescentSettings, DescentFrame]):
    name, title, settings = "descent", "linear models", DescentSettings
    kinds = (
        Kind(
            "logistic",
            "classify",
            "Logistic regression",
            "One boundary between two classes, with a probability that rises smoothly across it.",
            _MAIN,
            _MORE,
            prominent=True,
            multiclass="one-vs-all",
        ),
        Kind(
            "one-vs-all",
            "classify",
            "One-vs-all",
            "One logistic model for each class against the rest. The most confident one wins.",
            _MAIN,
            _MORE,
            prominent=True,
        ),
        Kind(
            "softmax",
            "classify",
            "Softmax",
            "One score for each class, trained together so that the probabilities sum to one.",
            _MAIN,
            _MORE,
        ),
        Kind(
            "linear",
            "classify",
            "Linear regression",
            "Fits the labels 0 and 1 as numbers. One far-away point is enough to break it.",
            _MAIN,
            _MORE,
        ),
        Kind(
            "linear",
            "regress",
            "Polynomial",
            "A line or a curve through the points, fitted by making the cost small.",
            ("degree", "loss", *LOSS_SHAPE, "l2"),
            ("l1", "rate", *OPTIMIZER_SETTINGS, "start", "scale"),
            prominent=True,
        ),
    )
    sweeps = (
        SweepParameter("degree", "degree", "degree", "degree {}", 1),
        SweepParameter("l2", "l2", "penalty λ", "λ = {}", -1),
        SweepParameter("l1", "l1", "lasso λ₁", "λ₁ = {}", -1),
    )
    by_hand: ClassVar = {
        "terms_off": "Terms off",
        "output_weights": "Output weights",
        "weights": "Start",
    }

    def trainer(self, spec: LinearSpec) -> Descent:
        return Descent(spec.training, spec.model, spec.settings, spec.seed)

    def estimator(self, spec: LinearSpec, frame: DescentFrame) -> Estimator:
        return estimator(spec, frame)

    def adapt(self, before: LinearSpec, after: LinearSpec) -> DescentSettings:
        old, new = before.settings, after.settings
        if (before.model, old.degree) != (after.model, new.degree) and new.weights == old.weights:
            new = replace(new, weights=None)
        if new.loss == old.loss and new.loss not in losses_for(after.model):
            new = replace(new, loss=self.defaults.loss)
        if outputs_changed(before, after):
            new = replace(new, weights=None, output_weights=None)
        if before.data.axes != after.data.axes:
            features = len(after.data.features)
            degree = min(new.degree, max_degree(features))
            while degree > 1 and math.comb(features + degree, degree) > MAX_TERMS:
                degree -= 1
            new = replace(new, weights=None, terms_off=(), degree=degree)
        return new

    def narrow(self, spec: LinearSpec, setting: Setting) -> Setting:
        domain = setting.domain
        if setting.name == "degree" and isinstance(domain, Number):
            top = max_degree(len(spec.data.features))
            return replace(setting, domain=replace(domain, high=top, stops=domain.stops[:top]))
        if setting.name == "loss":
            return offered_losses(setting, spec.settings.loss, spec.model != "linear")
        return setting

    def read_by_hand(self, name: str, value: Any, data: Dataset) -> Any:
        if name == "weights" and value:
            return StartWeights.in_data_units(value)
        return value if name == "terms_off" else value or None

    def path_settings(self, spec: LinearSpec) -> tuple[str, ...]:
        """The start matters only if the cost has several minima."""
        convex = (
            self.trainer(replace(spec, data=spec.data.cleared())).start().model.criterion.convex
        )
        return ("rate", *OPTIMIZER_SETTINGS, *(("start", "weights") if convex else ()))

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        usual = super().representative(data)
        return usual if data.classes else {"model": "linear", "degree": 3}

    def report(self, spec: LinearSpec, frame: DescentFrame) -> Json:
        return super().report(spec, frame) | report.as_json(frame, spec)

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        return report.sections(model, data)

    def remark(self, spec: LinearSpec, frame: DescentFrame, training_loss: float | None) -> str:
        """Why the cost is more than the training loss on the chart."""
        if not spec.settings.penalised or spec.settings.balance_classes or training_loss is None:
            return ""
        penalty = frame.cost - training_loss
        large = penalty > 1e-3 * training_loss
        return f" The penalty’s part is {number(penalty, 2)}." if large else ""

    def measures(self, spec: LinearSpec, frame: DescentFrame | None) -> Facts:
        return measures(spec, frame)


LINEAR = LinearFamily()
