"""LDA, QDA and naive Bayes as a `Family`."""

from dataclasses import replace

from ...base.measures import Facts
from ..estimator import Estimator
from ..family import Family, Json, Kind, SweepParameter
from ..learning import Frame
from . import report
from .estimator import estimator
from .measures import measures
from .model import GaussianModel
from .settings import GaussianSettings, GaussianSpec
from .trainer import GaussianFrame, GaussianTrainer


class GaussianFamily(Family[GaussianSettings, GaussianFrame]):
    name, title, settings = "gaussian", "Gaussian classifiers", GaussianSettings
    generative = True
    spare_on_wall = True  # LDA draws much the same line as logistic regression
    kinds = (
        Kind(
            "lda",
            "classify",
            "LDA",
            "A Gaussian for each class, all of one shape. The boundaries are straight.",
            ("shrinkage", "class_priors"),
        ),
        Kind(
            "qda",
            "classify",
            "QDA",
            "A Gaussian for each class, each of its own shape. The boundaries curve.",
            ("shrinkage", "class_priors"),
        ),
        Kind(
            "naive-bayes",
            "classify",
            "Naive Bayes",
            "A Gaussian for each class, with no tilt: the features count as independent.",
            ("class_priors",),
        ),
    )
    sweeps = (SweepParameter("shrinkage", "shrinkage", "shrinkage", "shrinkage {}", -1),)

    def trainer(self, spec: GaussianSpec) -> GaussianTrainer:
        return GaussianTrainer(spec)

    def has_weights(self, model: str) -> bool:
        """With every level, a full covariance would be singular."""
        return model != "naive-bayes"

    def estimator(self, spec: GaussianSpec, frame: GaussianFrame) -> Estimator:
        return estimator(spec, frame.model)

    def decides(self, frame: Frame) -> bool:
        return not isinstance(frame.model, GaussianModel) or frame.model.complete

    def adapt(self, before: GaussianSpec, after: GaussianSpec) -> GaussianSettings:
        """Priors for another number of classes are dropped, unless they were typed just now."""
        typed, classes = after.settings.class_priors, len(after.data.classes)
        edited = (before.model, len(before.data.classes)) != (after.model, classes)
        if edited and typed and typed == before.settings.class_priors and len(typed) != classes:
            return replace(after.settings, class_priors=None)
        return after.settings

    def report(self, spec: GaussianSpec, frame: GaussianFrame) -> Json:
        return report.as_json(frame.model)

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        return report.sections(model, data)

    def measures(self, spec: GaussianSpec, frame: GaussianFrame | None) -> Facts:
        return measures(spec.data, frame.model if frame else None)


GAUSSIAN = GaussianFamily()
