"""The perceptron and the SVM as a `Family`."""

from collections.abc import Mapping
from typing import Any

from ...base.measures import Facts
from ...base.sentence import counted, number
from ...base.text_table import Lines, cell_number, table
from ...data.dataset import Dataset
from ...data.points import Set
from ..estimator import Estimator
from ..family import Family, Json, Kind, ModelSpec, SweepParameter
from ..learning import Frame, Trainer
from .estimator import estimator
from .measures import measures
from .model import FlatModel
from .perceptron_trainer import PerceptronFrame, PerceptronTrainer
from .settings import MarginSettings, MarginSpec, kernel_of
from .svm_frame import SvmFrame
from .svm_trainer import MOST_POINTS, SvmTrainer

MarginFrame = PerceptronFrame | SvmFrame

# Drawn points have no units. Unscaled, a point outside the street has no effect at all.
_FOR_EXAMPLES: Mapping[str, Mapping[str, Any]] = {
    "empty": {"kernel": "linear", "c": 100.0, "scale": False},
    "blobs": {"kernel": "linear", "scale": False},
    "three-classes": {"scale": False},
    "moons": {"c": 10.0, "gamma": 1.0, "scale": False},
    "circles": {"c": 10.0, "scale": False},
    "xor": {"c": 10.0, "scale": False},
    "spirals": {"c": 100.0, "gamma": 3.0},
    "chequerboard": {"c": 100.0, "gamma": 3.0},
}


class _GammaSweep(SweepParameter):
    def value_in(self, spec: ModelSpec[Any]) -> float | None:
        return kernel_of(spec).gamma

    def covers(self, stop: float | None) -> bool:
        return stop is not None

    def say_setting(self, setting: Any) -> str:
        return "automatic γ" if setting is None else self.say(setting)


class MarginFamily(Family[MarginSettings, MarginFrame]):
    name, title, settings = "margins", "perceptron and SVM", MarginSettings
    signed = True
    kinds = (
        Kind(
            "perceptron",
            "classify",
            "Perceptron",
            "Swings a line towards each point that it gets wrong, until there is none.",
            ("scale",),
        ),
        Kind(
            "svm",
            "classify",
            "SVM",
            "The widest street between the classes. A kernel lets it bend.",
            ("c", "kernel", "gamma", "degree"),
            ("scale",),
        ),
    )
    sweeps = (
        _GammaSweep("gamma", "gamma", "γ", "γ = {}", 1),
        SweepParameter("c", "c", "C", "C = {}", 1),
        SweepParameter("degree", "degree", "degree", "degree {}", 1),
    )

    def trainer(self, spec: MarginSpec) -> Trainer[Any]:
        return SvmTrainer(spec) if spec.model == "svm" else PerceptronTrainer(spec)

    def estimator(self, spec: MarginSpec, frame: MarginFrame) -> Estimator:
        return estimator(spec, frame.converged)

    def has_weights(self, model: str) -> bool:
        return model == "perceptron"

    def decides(self, frame: Frame) -> bool:
        return not isinstance(frame, SvmFrame) or len(frame.problem.points) > 0

    def automatic_values(self, frame: MarginFrame) -> Mapping[str, float]:
        return {"gamma": frame.kernel.gamma} if isinstance(frame, SvmFrame) else {}

    def suggestions(self, example: str) -> Mapping[str, Any]:
        return _FOR_EXAMPLES.get(example, {})

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        if not data.classes or len(data.members(Set.TRAINING)) > MOST_POINTS:
            return None
        return {"model": "svm", "c": 10.0}

    def report(self, spec: MarginSpec, frame: MarginFrame) -> Json:
        found: Json = {}
        if isinstance(frame.model, FlatModel):
            found = {"terms": ["1", *spec.data.features], "weights": frame.model.data_weights}
        if isinstance(frame, PerceptronFrame):
            steps = frame.step if frame.total is None else frame.total
            return found | {"steps": steps, "separated": frame.upcoming is None}
        return found | {
            "steps": frame.step if frame.rounds is None else frame.rounds,
            "margin": frame.margins[0] if len(frame.duals) == 1 else frame.margins,
            "support_vectors": len(frame.support),
            "violators": frame.violators,
        }

    def report_size(self, model: Json) -> str:
        if "margin" not in model:
            return super().report_size(model)
        margin = f", margin {number(model['margin'])}" if type(model["margin"]) is float else ""
        return counted(model["support_vectors"], "support vector") + margin

    def report_sections(self, model: Json, data: Json) -> dict[str, Lines]:
        if "weights" not in model:
            return {}
        by_term = zip(model["terms"], zip(*model["weights"], strict=True), strict=True)
        rows = [[term, *(cell_number(w, 6) for w in weights)] for term, weights in by_term]
        heading = ["", *list(data["classes"])[-len(model["weights"]) :]]
        return {"Weights, in the data's units": table([heading, *rows])}

    def measures(self, spec: MarginSpec, frame: MarginFrame | None) -> Facts:
        return measures(frame)


MARGINS = MarginFamily()
