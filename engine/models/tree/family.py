"""Decision trees as a `Family`."""

from dataclasses import replace
from typing import Any, ClassVar

from ...base.measures import Facts, index_among
from ...base.sentence import counted
from ...data.dataset import Dataset
from ..estimator import Estimator
from ..family import Family, Json, Kind, ModelSpec, SweepParameter
from . import report
from .estimator import estimator
from .measures import measures, node_at, route_of
from .settings import HandCut, TreeSettings
from .trainer import Cart, TreeFrame

TreeSpec = ModelSpec[TreeSettings]

_LIMITS = ("min_samples_split", "min_weight_fraction_leaf", "max_leaf_nodes", "max_features")


class TreeFamily(Family[TreeSettings, TreeFrame]):
    name, title, settings = "tree", "trees", TreeSettings
    kinds = (
        Kind(
            "tree",
            "classify",
            "Decision tree",
            "Cuts the plane into rectangles, each time with the cut that best separates the "
            "classes.",
            ("max_depth", "impurity", "min_samples_leaf"),
            (*_LIMITS, "prune_p", "ccp_alpha", "balance_leaves"),
            prominent=True,
        ),
        Kind(
            "tree",
            "regress",
            "Regression tree",
            "Cuts the axis into stretches and predicts the mean of the points in each.",
            ("max_depth", "min_samples_leaf"),
            (*_LIMITS, "ccp_alpha"),
            prominent=True,
        ),
    )
    without_flag = ("balance_leaves", "greedy")
    sweeps = (
        SweepParameter("depth", "max_depth", "depth", "depth {}", 1),
        SweepParameter("leaf", "min_samples_leaf", "leaf size", "leaf size {}", -1),
    )
    by_hand: ClassVar = {"cuts": "Cuts by hand"}
    smooth = counts_errors = False

    def trainer(self, spec: TreeSpec) -> Cart:
        return Cart(spec.training, spec.settings, spec.seed)

    def estimator(self, spec: TreeSpec, frame: TreeFrame) -> Estimator:
        return estimator(spec, frame.converged)

    def adapt(self, before: TreeSpec, after: TreeSpec) -> TreeSettings:
        if before.data.axes != after.data.axes:
            return replace(after.settings, cuts=(), greedy=True)
        return after.settings

    def read_by_hand(self, name: str, value: Any, data: Dataset) -> tuple[HandCut, ...]:
        return tuple(
            HandCut(
                tuple(map("LR".index, cut.node)),
                index_among(data.features, cut.feature, "feature"),
                cut.threshold,
            )
            for cut in value
        )

    def report(self, spec: TreeSpec, frame: TreeFrame) -> Json:
        return report.as_json(frame.model, spec.data)

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        return report.sections(model, data)

    def report_size(self, model: Json) -> str:
        leaves = counted(model["leaves"], "leaf", "leaves")
        return f"{leaves}, depth {model['depth']}, {super().report_size(model)}"

    def measures(self, spec: TreeSpec, frame: TreeFrame | None) -> Facts:
        return measures(spec, frame.model if frame else None)

    def node_at(self, frame: TreeFrame, route: str) -> int | None:
        node = node_at(frame.model, route) if set(route) <= set("LR") else None
        return None if node is None else node.id

    def route_to(self, frame: TreeFrame, node: int) -> str | None:
        return route_of(frame.model, node) if node in frame.model else None


TREE = TreeFamily()
