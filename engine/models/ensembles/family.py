"""The random forest, gradient boosting and AdaBoost: a `Family` each, as their defaults differ."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...base.arrays import Floats
from ...base.measures import Facts
from ...base.sentence import counted
from ...base.settings import Number, Setting
from ...base.text_table import cell_number, cell_score, table
from ...data.dataset import Dataset
from ..estimator import Estimator
from ..family import Family, Json, Kind, ModelSpec, SweepParameter
from ..learning import Frame
from ..tree.family import TREE
from . import estimator
from .measures import measures
from .settings import AdaBoostSettings, BoostingSettings, ForestSettings
from .trainers import AdaBoostTrainer, BoostingTrainer, EnsembleFrame, ForestTrainer, S

_LIMITS = (
    *("min_samples_leaf", "min_samples_split"),
    *("min_weight_fraction_leaf", "max_leaf_nodes", "ccp_alpha"),
)
_OF_CLASSES = ("impurity", "prune_p")
_ROUNDS = SweepParameter("rounds", "n_estimators", "rounds", "{} rounds", 1)
_FEATURE_STOPS = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64)


class EnsembleFamily(Family[S, EnsembleFrame]):
    group = "ensembles of trees"
    smooth = counts_errors = False

    def decides(self, frame: Frame) -> bool:
        return frame.step > 0

    def narrow(self, spec: ModelSpec[S], setting: Setting) -> Setting:
        """The slider of the features tried ends at all of them."""
        if setting.name != "max_features":
            return setting
        domain = setting.domain
        assert isinstance(domain, Number)
        fewer = (count for count in _FEATURE_STOPS if count < spec.training.x.shape[1])
        usual = (0,) if domain.low == 0 else ()
        return replace(setting, domain=replace(domain, stops=(*usual, *fewer, None)))

    def uses(self, spec: ModelSpec[S], name: str) -> bool:
        return name != "max_features" or spec.training.x.shape[1] > 1

    def report(self, spec: ModelSpec[S], frame: EnsembleFrame) -> Json:
        return {"trees": frame.model.count, "leaves": frame.model.leaves}

    def report_size(self, model: Json) -> str:
        trees, leaves = counted(model["trees"], "tree"), counted(model["leaves"], "leaf", "leaves")
        return f"{trees}, {leaves}, {super().report_size(model)}"

    def measures(self, spec: ModelSpec[Any], frame: EnsembleFrame | None) -> Facts:
        return measures(spec, frame.model if frame else None)


def _forest(task: str, help: str, *more: str) -> Kind:
    main = ("n_estimators", "max_features", "bootstrap")
    return Kind("forest", task, "Random forest", help, main, ("max_depth", *_LIMITS, *more))


class ForestFamily(EnsembleFamily[ForestSettings]):
    name, title, settings = "forest", "random forests", ForestSettings
    kinds = (
        _forest("classify", "Many trees vote, each grown on its own random sample.", *_OF_CLASSES),
        _forest("regress", "The mean of many trees, each grown on its own random sample."),
    )
    sweeps = (SweepParameter("trees", "n_estimators", "trees", "{} trees", 0), *TREE.sweeps)

    def trainer(self, spec: ModelSpec[ForestSettings]) -> ForestTrainer:
        return ForestTrainer(spec)

    def estimator(self, spec: ModelSpec[ForestSettings], frame: EnsembleFrame) -> Estimator:
        return estimator.forest(spec, frame.step)

    def third_curve(
        self, spec: ModelSpec[ForestSettings], frame: EnsembleFrame, errors: bool
    ) -> tuple[str, Floats] | None:
        if not spec.settings.bootstrap:
            return None
        steps = frame.model.members.steps
        values = [each.out_of_bag_error if errors else each.out_of_bag_loss for each in steps]
        return "out-of-bag", np.array(values)

    def report(self, spec: ModelSpec[ForestSettings], frame: EnsembleFrame) -> Json:
        error = frame.measured.out_of_bag_error
        return super().report(spec, frame) | {"oob_error": None if math.isnan(error) else error}

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        if (error := model["oob_error"]) is None:
            return {}
        row = ["Error rate", cell_score(error)] if data["classes"] else ["MSE", cell_number(error)]
        return {"Out of bag (each point judged by the trees that never saw it)": table([row])}


def _boosting(task: str) -> Kind:
    help = "Adds small trees, each fitted to what the sum so far gets wrong."
    main = ("n_estimators", "rate", "max_depth")
    return Kind("boosting", task, "Gradient boosting", help, main, ("max_features", *_LIMITS))


class BoostingFamily(EnsembleFamily[BoostingSettings]):
    name, title, settings = "boosting", "gradient boosting", BoostingSettings
    kinds = (_boosting("classify"), _boosting("regress"))
    sweeps = (_ROUNDS, *TREE.sweeps)

    def trainer(self, spec: ModelSpec[BoostingSettings]) -> BoostingTrainer:
        return BoostingTrainer(spec)

    def estimator(self, spec: ModelSpec[BoostingSettings], frame: EnsembleFrame) -> Estimator:
        return estimator.boosting(spec, frame.step)

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        """The forest stands for many trees."""
        return None


class AdaBoostFamily(EnsembleFamily[AdaBoostSettings]):
    name, title, settings = "adaboost", "AdaBoost", AdaBoostSettings
    kinds = (
        Kind(
            "adaboost",
            "classify",
            "AdaBoost",
            "Stumps vote. Each gives more weight to the points that the last one missed.",
            ("n_estimators", "max_depth"),
            ("max_features", *_LIMITS, *_OF_CLASSES),
        ),
    )
    sweeps = (_ROUNDS, *TREE.sweeps)

    def trainer(self, spec: ModelSpec[AdaBoostSettings]) -> AdaBoostTrainer:
        return AdaBoostTrainer(spec)

    def estimator(self, spec: ModelSpec[AdaBoostSettings], frame: EnsembleFrame) -> Estimator:
        return estimator.adaboost(spec, frame.step)

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        """The forest stands for many trees."""
        return None

    def report(self, spec: ModelSpec[AdaBoostSettings], frame: EnsembleFrame) -> Json:
        steps = frame.model.members.steps[1 : frame.step + 1]
        return super().report(spec, frame) | {
            "tree_weights": [each.say for each in steps],
            "tree_errors": [each.weighted_error for each in steps],
        }

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        pairs = enumerate(zip(model["tree_errors"], model["tree_weights"], strict=True), 1)
        rows = [[str(step), *map(cell_score, pair)] for step, pair in pairs]
        return {"Trees": table([["", "Weighted error", "Say"], *rows])} if rows else {}


FOREST, BOOSTING, ADABOOST = ForestFamily(), BoostingFamily(), AdaBoostFamily()
