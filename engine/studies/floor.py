"""The best that any model can do on a scene, where the process behind its points is known."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..base.arrays import Floats
from ..data.examples import Recipe, example
from ..data.processes import Mixture, Regression
from ..models.learning import Prediction
from ..scoring import BayesRule, bayes
from ..training.scene import Scene


@dataclass(frozen=True, eq=False)
class _OnOneFeature(BayesRule):
    """Its clouds lie along the first axis, so that the second tells nothing."""

    def predict(self, x: Floats) -> Prediction:
        return super().predict(np.column_stack([x[:, 0], np.zeros(len(x))]))


def bayes_rule(scene: Scene) -> BayesRule | None:
    """On the features in use. None unless the scene has the classes of a Gaussian example."""
    rule = _on_axes(scene.recipe, scene.data.axes) if scene.recipe else None
    return rule if rule and rule.mixture.classes == len(scene.data.classes) else None


def error_floor(scene: Scene) -> float | None:
    """The Bayes error: an error rate, or for regression the variance of the noise.

    A rule that abstains is judged on the easy points only, and has no such floor.
    """
    if scene.data.classes:
        rule = bayes_rule(scene)
        return rule.error if rule and not scene.rule.abstains else None
    if scene.recipe is None:
        return None
    process = example(scene.recipe.name).process
    known = isinstance(process, Regression) and not process.outliers
    every_feature = len(scene.data.axes) == len(scene.data.columns)
    return scene.recipe.noise**2 if known and every_feature else None


@lru_cache(maxsize=8)
def _on_axes(recipe: Recipe, axes: tuple[int, ...]) -> BayesRule | None:
    rule = bayes(recipe)
    if rule is None or axes == (0, 1):
        return rule
    if not set(axes) <= {0, 1}:
        return None
    plane = len(axes) == 2
    clouds = tuple(
        replace(cloud, centre=(cloud.centre[axes[0]], cloud.centre[axes[-1]] if plane else 0.0))
        for cloud in rule.mixture.clouds
    )
    return (BayesRule if plane else _OnOneFeature)(Mixture(clouds), rule.deviation)
