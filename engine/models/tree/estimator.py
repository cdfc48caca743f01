"""A tree in scikit-learn's terms, and how the two differ."""

from ..estimator import Estimator
from ..family import ModelSpec
from .settings import TreeSettings

_TREE_LIMITS = (
    *("max_depth", "min_samples_split", "min_samples_leaf"),
    *("min_weight_fraction_leaf", "max_leaf_nodes", "max_features", "ccp_alpha"),
)


def estimator(spec: ModelSpec[TreeSettings], finished: bool) -> Estimator:
    settings, classes = spec.settings, bool(spec.data.classes)
    made = Estimator(weighted=classes and settings.balance_leaves)
    usual = TreeSettings(max_depth=None)
    limits = {name: getattr(settings, name) for name in _TREE_LIMITS}
    if (settings.max_features or len(spec.data.features)) >= len(spec.data.features):
        limits["max_features"] = None
    else:
        made.lacks("the app's random draws of features", "makes its own")
    arguments = [f"criterion={settings.impurity!r}"] * classes
    arguments += [f"{name}={at}" for name, at in limits.items() if at != getattr(usual, name)]
    name = "DecisionTreeClassifier" if classes else "DecisionTreeRegressor"
    made.call = made.use("tree", name, *arguments, f"random_state={spec.seed}")
    if not finished:
        made.caveats.append("The app's tree is not at its last step. This script makes all of it.")
    if settings.cuts or not settings.greedy:
        made.lacks("cuts made by hand", "lets CART choose every cut")
    if classes and settings.prune_p is not None:
        made.lacks("pruning by a chi-squared test", "leaves it out")
    counts_points = settings.min_samples_leaf > 1 or settings.min_samples_split > 2
    if spec.data.soft is not None and counts_points:
        made.lacks("soft labels", "counts such a point once for each of its classes")
    made.caveats.append(
        "Where two cuts are equally good, scikit-learn may take the other one. "
        "It also rounds the features to about seven digits."
    )
    return made
