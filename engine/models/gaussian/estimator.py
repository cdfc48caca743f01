"""A Gaussian classifier in scikit-learn's terms, and how the two differ."""

import numpy as np

from ..estimator import Estimator
from .model import FLOOR, GaussianModel
from .settings import GaussianSpec

_COVARIANCE = """
class Covariance(BaseEstimator):
    def fit(self, points):
        full = np.atleast_2d(np.cov(points.T, bias=True))
        self.covariance_ = {}
        return self

"""


def estimator(spec: GaussianSpec, model: GaussianModel) -> Estimator:
    made, own, kind = Estimator(), model.estimates, spec.model
    shrinkage, typed = spec.settings.shrinkage, spec.settings.class_priors is not None
    singular = bool((own.ranks < model.features).any())
    counts = np.bincount(spec.training.labels)
    counts = counts[counts > 0]
    if (kind == "qda" and counts.min() == 1) or (kind == "lda" and counts.max() == 1):
        made.lacks(f"{kind.upper()} with a class of one point", "uses naive Bayes")
        kind = "naive-bayes"
    made.takes_weights = kind == "naive-bayes"
    fitted = len(own.labels) if made.takes_weights else len(counts)
    arguments = [f"priors={own.priors.tolist()}"] if typed and fitted == len(own.labels) else []
    if kind == "naive-bayes":
        arguments += [] if singular else ["var_smoothing=0"]
        made.call = made.use("naive_bayes", "GaussianNB", *arguments)
    else:
        if shrinkage or singular:
            arguments += _own_covariance(made, kind, shrinkage, singular)
            if typed and kind == "lda":
                made.lacks("typed priors that leave this covariance alone", "also pools by them")
        name = "Linear" if kind == "lda" else "Quadratic"
        arguments += ["tol=0"] if kind == "qda" else []
        made.call = made.use("discriminant_analysis", f"{name}DiscriminantAnalysis", *arguments)
    if singular:
        made.caveats.append("A covariance is singular, so the answers depend on its tiny floor.")
    if not model.complete:
        made.caveats.append("The app's model is not at its last step. This script takes all four.")
    return made


def _own_covariance(made: Estimator, kind: str, shrinkage: float, singular: bool) -> list[str]:
    """scikit-learn's own shrinkage goes towards a multiple of the identity, not the diagonal."""
    formula = "full"
    if shrinkage:
        formula = f"(1 - {shrinkage}) * full + {shrinkage} * np.diag(np.diag(full))"
    if singular:
        formula += (
            f"\n        variances = X[train].var(axis=0)\n        self.covariance_ += {FLOOR}"
        )
        formula += " * np.diag(np.where(variances > 0, variances, 1))"
    made.use("base", "BaseEstimator")
    made.setup += _COVARIANCE.format(formula).split("\n")
    solver = "lsqr" if kind == "lda" else "eigen"
    return [f'solver="{solver}"', "covariance_estimator=Covariance()"]
