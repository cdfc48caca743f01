"""The ensembles in scikit-learn's terms, and how the two differ."""

from typing import Any

from ..estimator import Estimator
from ..family import ModelSpec
from .settings import AdaBoostSettings, BoostingSettings, ForestSettings

_LIMITS = {
    "min_samples_split": 2,
    "min_samples_leaf": 1,
    "min_weight_fraction_leaf": 0,
    "max_leaf_nodes": None,
    "ccp_alpha": 0,
}


def forest(spec: ModelSpec[ForestSettings], steps: int) -> Estimator:
    made, arguments = _begun(spec, steps)
    if spec.settings.bootstrap:
        made.lacks("the app's bootstrap samples", "draws its own")
    arguments += [f"bootstrap={spec.settings.bootstrap}", *_of_trees(spec, made)]
    name = "RandomForestClassifier" if spec.data.classes else "RandomForestRegressor"
    made.call = made.use("ensemble", name, *arguments)
    return made


def boosting(spec: ModelSpec[BoostingSettings], steps: int) -> Estimator:
    made, arguments = _begun(spec, steps)
    arguments += [f"learning_rate={spec.settings.rate}", *_of_trees(spec, made)]
    name = "GradientBoostingClassifier" if spec.data.classes else "GradientBoostingRegressor"
    made.call = made.use("ensemble", name, *arguments)
    return made


def adaboost(spec: ModelSpec[AdaBoostSettings], steps: int) -> Estimator:
    made, arguments = _begun(spec, steps)
    stump = made.use("tree", "DecisionTreeClassifier", *_of_trees(spec, made))
    made.call = made.use("ensemble", "AdaBoostClassifier", stump, *arguments)
    made.caveats.append(
        "scikit-learn divides the votes by their sum before the softmax, so its probabilities "
        "are less extreme. The class with the most votes is the same."
    )
    return made


def _begun(spec: ModelSpec[Any], steps: int) -> tuple[Estimator, list[str]]:
    made = Estimator()
    if not steps:
        made.lacks("an ensemble with no trees", "takes the first step")
    made.caveats.append(
        "Where two cuts are equally good, scikit-learn may take the other one. "
        "It also rounds the features to about seven digits."
    )
    return made, [f"n_estimators={max(steps, 1)}", f"random_state={spec.seed}"]


def _of_trees(spec: ModelSpec[Any], made: Estimator) -> list[str]:
    classes = spec.training.classes
    limits = spec.settings.of_member(spec.training.x.shape[1], classes)
    if limits.max_features is not None:
        made.lacks("the app's random draws of features", "makes its own")
    if classes and limits.prune_p is not None:
        made.lacks("pruning by a chi-squared test", "leaves it out")
    names = [name for name, usual in _LIMITS.items() if getattr(limits, name) != usual]
    arguments = [
        f"{name}={getattr(limits, name)}" for name in ("max_depth", "max_features", *names)
    ]
    if classes and limits.impurity != "gini":
        arguments.append(f"criterion={limits.impurity!r}")
    return arguments
