"""Training points and settings, checked and turned into an architecture, a cost and a start."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints, frozen
from ...base.errors import InputError
from ...base.sentence import counted
from ...data.points import Points
from ..descent import output_weights
from ..descent.criterion import Criterion, Link
from ..descent.frame import GradientFrame
from ..descent.limits import HUGE, LARGEST, bounded, target_refusal
from ..descent.scaling import centre_and_spread
from ..losses import LOSSES
from ..optimizers import mini_batch
from .backpropagation import ACTIVATIONS, as_layers, as_vector
from .cost import NetworkCost
from .model import Architecture, Network
from .settings import NetworkSettings

MAX_WORK = 200_000_000  # training points × weights: a step then takes about a fifth of a second

_WORK_AT_ONCE = 1_000_000  # training points × weights × steps, between two yields


class NetworkFrame(GradientFrame[Network]):
    """Its gradient and velocity are vectors, like the weights."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class NetworkProblem:
    """All that stays the same from step to step."""

    points: Points
    settings: NetworkSettings
    seed: int

    def __post_init__(self) -> None:
        settings = self.settings
        if not self.points.x.shape[1]:
            raise InputError("A model needs at least one feature.")
        if settings.loss == "cross-entropy" and not self.points.classes:
            raise InputError("Cross-entropy needs probabilities, and a regression gives none.")
        if not all(map(settings.has, settings.neurons_off)):
            raise InputError("Only a hidden neuron of this network can be switched off.")
        output_weights.check_count(settings.output_weights, self.points)
        needed, given = self.architecture.parameters, settings.weights
        if given is not None and len(given) != needed:
            raise InputError(
                f"This network needs {counted(needed, 'weight')} (layer after layer, neuron after "
                f"neuron, bias first), not {len(given)}."
            )

    @cached_property
    def architecture(self) -> Architecture:
        points, settings = self.points, self.settings
        features, classes = points.x.shape[1], points.classes
        rows = 1 if classes == 2 else points.outputs
        link: Link = "softmax" if classes > 2 else "sigmoid" if classes else "identity"
        standard = "cross-entropy" if classes else "squared"
        loss = LOSSES.get(standard if settings.loss == "standard" else settings.loss)
        alpha = output_weights.normalised(settings.output_weights, rows)
        centre, spread = np.zeros(features), np.ones(features)
        if settings.scale and len(points):
            centre, spread = centre_and_spread(points.x)
        return Architecture(
            (features, *settings.widths, rows),
            ACTIVATIONS[settings.activation],
            Criterion(link, loss, alpha, settings.loss_width, settings.loss_order),
            classes,
            centre,
            spread,
            settings.neurons_off,
        )

    @cached_property
    def cost(self) -> NetworkCost:
        points, own, m = self.points, self.architecture, max(len(self.points), 1)
        balanced = self.settings.balance_classes and points.classes and len(points)
        shares = (points.balanced_weights() if balanced else np.ones(len(points))) / m
        decay = np.full(own.parameters, self.settings.l2 / m)
        for layer in as_layers(decay, own.sizes):
            layer[:, 0] = 0
        targets = bounded(points.targets[-own.sizes[-1] :], HUGE)
        penalty = decay if self.settings.l2 else None
        return NetworkCost(own, own.inputs(points.x), targets, shares, penalty)

    @cached_property
    def baseline_cost(self) -> float:
        """The cost of a constant answer, against which a change counts as small or large."""
        d = self.cost.targets
        guess = np.broadcast_to(self.target_scale[0], d.shape)
        cost = float((self.architecture.criterion.losses(guess, d) @ self.cost.shares).sum())
        return min(cost, LARGEST) or 1e-6 * self.target_variance

    @cached_property
    def target_scale(self) -> tuple[Floats, Floats]:
        """(rows, 1) each: the means and the deviations of a regression's targets; else 0 and 1."""
        if self.points.classes or not len(self.points):
            return np.zeros((1, 1)), np.ones((1, 1))
        centre, spread = centre_and_spread(self.cost.targets.T)
        return centre[:, np.newaxis], spread[:, np.newaxis]

    @cached_property
    def target_variance(self) -> float:
        """Σ αᵢ × the variance of target i."""
        return float((self.architecture.criterion.alpha * self.target_scale[1] ** 2).sum())

    @cached_property
    def refusal(self) -> str:
        """Why it cannot be trained, or ""."""
        m, weights = len(self.points), self.architecture.parameters
        if m * weights > MAX_WORK:
            return (
                f"{weights:,} weights at each of {m:,} training points is too much: the most is "
                f"{MAX_WORK:,} in all. Use smaller hidden layers or fewer rows."
            )
        return target_refusal(self.points, self.settings)

    @cached_property
    def steps_at_once(self) -> int:
        """How many take a millisecond or two. Newton and the search try many weights in a step."""
        if self.settings.optimizer in ("newton", "search"):
            return 1
        return 1 + _WORK_AT_ONCE // max(len(self.points) * self.architecture.parameters, 1)

    def starting_weights(self) -> Floats:
        own, given = self.architecture, self.settings.weights
        if given is not None:
            return as_vector(own.from_data_units(as_layers(np.array(given, float), own.sizes)))
        return self.glorot() if self.settings.start == "random" else np.zeros(own.parameters)

    def glorot(self) -> Floats:
        """Each layer uniform within ±√(6 / (inputs + neurons)), so that signals keep their size.

        That suits targets near 1 in size. For any others, scaling stretches the last layer.
        """
        own = self.architecture
        weights = self.random(1, self.settings.weight_seed).uniform(-1, 1, own.parameters)
        layers = as_layers(weights, own.sizes)
        for layer in layers:
            layer *= math.sqrt(6 / (sum(layer.shape) - 1))
        centre, spread = self.target_scale
        if (
            self.settings.scale
            and not ((spread >= 0.1) & (spread <= 10) & (abs(centre) <= 10)).all()
        ):
            layers[-1] *= spread
            layers[-1][:, :1] += centre
        return weights

    def model(self, weights: Floats) -> Network:
        return Network(self.architecture, frozen(weights))

    @cached_property
    def batch_size(self) -> int | None:
        """None if a step sees all the points."""
        size = self.settings.batch_size
        return size if self.settings.optimizer == "mini-batch" and size < len(self.points) else None

    def batch(self, step: int) -> Ints:
        return mini_batch(len(self.points), self.settings.batch_size, self.seed, step)

    def random(self, *purpose: int) -> np.random.Generator:
        """A generator that depends only on the seed and on what it is for."""
        return np.random.default_rng([self.seed % 2**32, *purpose])
