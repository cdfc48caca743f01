"""From scores to probabilities, without overflow. The class axis is the last but one."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

# e⁻⁷⁰⁰ is as good as 0, and the subnormal numbers beyond it are a hundred times slower.
_LOWEST = -700.0


def exp(z: Floats) -> Floats:
    """eᶻ for z ≤ 0."""
    held = np.maximum(z, _LOWEST)
    np.exp(held, out=held)
    return held


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ)."""
    return np.asarray(1 / (1 + np.exp(-np.clip(z, _LOWEST, -_LOWEST))))


def softplus(z: Floats) -> Floats:
    """ln(1 + eᶻ), which is −ln σ(−z)."""
    return np.asarray(np.maximum(z, 0) + np.log1p(exp(-np.abs(z))))


def softmax(z: Floats) -> Floats:
    """yₖ = exp(zₖ) / Σᵢ exp(zᵢ)."""
    scaled = exp(z - z.max(axis=-2, keepdims=True))
    scaled /= scaled.sum(axis=-2, keepdims=True)
    return scaled


def log_softmax(z: Floats) -> Floats:
    shifted = z - z.max(axis=-2, keepdims=True)
    return np.asarray(shifted - np.log(exp(shifted).sum(axis=-2, keepdims=True)))


def normalised_sigmoids(z: Floats) -> Floats:
    """σ(zₖ) / Σᵢ σ(zᵢ), also where every σ underflows."""
    # Far below zero ln σ(z) = z, so raising all of a point's scores alike changes no ratio.
    top = z.max(axis=-2, keepdims=True)
    scores = sigmoid(z if top.min(initial=0) > -40 else np.where(top < -40, z - top - 40, z))
    scores /= scores.sum(axis=-2, keepdims=True)
    return scores


def entropy(d: Floats) -> Floats:
    """H(d) = −Σ dᵢ ln dᵢ, in nats, with 0 ln 0 = 0."""
    return np.asarray(0.0 - (d * np.log(np.where(d > 0, d, 1.0))).sum(axis=-2))


@dataclass(frozen=True, eq=False)
class CrossEntropySplit:
    """H(d, y) = KL(d‖y) + H(d), each (n,). Training can remove only the divergence."""

    cross_entropy: Floats
    divergence: Floats
    entropy: Floats
