"""The best that any model can do on a scene, where the process behind its points is known."""

from dataclasses import replace
from functools import lru_cache

from ..data.examples import example
from ..data.mixture import GaussianCluster, Mixture
from ..data.processes import Regression
from ..scoring import BayesRule
from ..training.scene import Scene

_rule_of = lru_cache(maxsize=8)(BayesRule)


def true_process(scene: Scene) -> Mixture | None:
    """The Gaussians behind a scene's points, on the features in use.

    None if they are not known, or if the data no longer has their classes.
    """
    mixture, data = scene.mixture, scene.data
    if not mixture or mixture.classes != len(data.classes) or max(data.axes) >= mixture.features:
        return None
    return mixture.on_axes(data.axes)


def true_gaussians(scene: Scene) -> tuple[GaussianCluster, ...]:
    """Each has a `label`, `weight`, `mean` and `covariance`; the weights sum to one.

    They are on the features in use. There are none where the process is not known.
    """
    if (mixture := true_process(scene)) is None:
        return ()
    pairs = zip(mixture.gaussians, mixture.shares.tolist(), strict=True)
    return tuple(replace(each, weight=share) for each, share in pairs)


def bayes_rule(scene: Scene) -> BayesRule | None:
    """On the features in use; the same object for the same process."""
    mixture = true_process(scene)
    return _rule_of(mixture) if mixture else None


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
