"""Gaussian classifiers: estimate each class's prior, mean and covariance, then use Bayes' rule.

    πₖ = mₖ / m                                      the priors
    μₖ = mean of x over class k                      the means
    Σₖ = mean of (x − μₖ)(x − μₖ)ᵀ over class k      the covariances
    P(k | x) = πₖ p(x | k) / Σᵢ πᵢ p(x | i)          Bayes' rule

The m points x are (m, features). Their labels d are (K, m) distributions, so a soft label counts
by its shares. Every class here has points.
"""

import numpy as np

from ...base.arrays import Floats
from ..descent.gradient_descent import softmax


def class_priors(d: Floats) -> Floats:
    """(K,) πₖ = mₖ / m."""
    priors: Floats = d.mean(axis=1)
    return priors


def class_means(x: Floats, d: Floats) -> Floats:
    """(K, features) μₖ = Σ dₖ x / mₖ."""
    means: Floats = d @ x / d.sum(axis=1, keepdims=True)
    return means


def class_covariances(x: Floats, d: Floats, means: Floats) -> Floats:
    """(K, features, features) Σₖ = Σ dₖ (x − μₖ)(x − μₖ)ᵀ / mₖ, the maximum-likelihood estimate."""
    covariances = []
    for shares, mean in zip(d, means, strict=True):
        own = shares > 0
        offsets = x[own] - mean
        covariances.append((shares[own] * offsets.T) @ offsets / shares.sum())
    return np.array(covariances)


def pooled(covariances: Floats, priors: Floats) -> Floats:
    """Σ (mₖ/m) Σₖ, once for every class."""
    return np.broadcast_to(np.tensordot(priors, covariances, axes=1), covariances.shape)


def diagonal(covariances: Floats) -> Floats:
    """Only the variances: within a class, the features are taken to be independent."""
    return covariances * np.eye(covariances.shape[-1])


def assumed(kind: str, covariances: Floats, priors: Floats, shrinkage: float) -> Floats:
    """The covariances that a model uses. This is all that tells the three models apart."""
    if kind == "naive-bayes":
        return diagonal(covariances)
    if kind == "lda":
        covariances = pooled(covariances, priors)
    return (1 - shrinkage) * covariances + shrinkage * diagonal(covariances)


def log_density(x: Floats, mean: Floats, covariance: Floats) -> Floats:
    """(n,) ln p(x | k) = −½ (x − μ)ᵀ Σ⁻¹ (x − μ) − ½ ln det(2πΣ).

    Along the axes of its ellipse, a Gaussian is a product of bells with one feature each.
    """
    variances, axes = np.linalg.eigh(covariance)
    deviations = (axes / np.sqrt(variances)).T @ (x - mean).T
    logs: Floats = -0.5 * (np.square(deviations).sum(axis=0) + np.log(2 * np.pi * variances).sum())
    return logs


def log_joints(x: Floats, priors: Floats, means: Floats, covariances: Floats) -> Floats:
    """(K, n) zₖ = ln πₖ + ln p(x | k). The class with the largest is the likeliest."""
    densities = [log_density(x, *each) for each in zip(means, covariances, strict=True)]
    return np.log(priors)[:, np.newaxis] + np.array(densities)


def posteriors(z: Floats) -> Floats:
    """(K, n) Bayes' rule, exp(zₖ) / Σᵢ exp(zᵢ): a softmax, and for two classes σ(z₁ − z₀)."""
    return softmax(z)[0]


def linear_weights(priors: Floats, means: Floats, covariance: Floats) -> Floats:
    """(K, 1 + features) the weights of zₖ when the classes share Σ, the constant first.

    The term −½ xᵀΣ⁻¹x is then the same for every class, and cancels in Bayes' rule. That leaves
    zₖ = ln πₖ − ½ μₖᵀΣ⁻¹μₖ + (Σ⁻¹μₖ)ᵀx, which is linear in x.
    """
    slopes = np.linalg.solve(covariance, means.T).T
    return np.column_stack([np.log(priors) - 0.5 * (slopes * means).sum(axis=1), slopes])
