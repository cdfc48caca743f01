"""Training points and settings, checked and turned into a basis, a criterion and a cost."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.sentence import counted
from ...base.work import Work, complete
from ...data.points import Points
from ..descent import output_weights
from ..descent.criterion import Criterion, Link
from ..descent.limits import LARGEST, bounded, target_refusal
from ..losses import LOSSES
from ..optimizers import mini_batch
from .basis import Basis, Polynomial
from .model import LinearModel
from .objective import Objective
from .settings import KINDS, DescentSettings, losses_for, max_degree
from .terms import Term, all_terms

MAX_TERMS = 500
MAX_TERM_VALUES = 70_000_000  # training points × terms; the solver holds two copies, of 560 MB each

_LINKS: dict[str, Link] = {
    "logistic": "sigmoid",
    "one-vs-all": "sigmoid",
    "softmax": "softmax",
    "linear": "identity",
}


@dataclass(frozen=True, eq=False)
class LinearProblem:
    """All that stays the same from step to step. What is costly is worked out on first use."""

    points: Points
    kind: str
    settings: DescentSettings
    seed: int

    def __post_init__(self) -> None:
        self._check_kind()
        self._check_terms()
        output_weights.check_count(self.settings.output_weights, self.points)
        self.given_start()

    @property
    def features(self) -> int:
        return int(self.points.x.shape[1])

    @property
    def rows(self) -> int:
        binary = self.points.classes == 2 and self.kind in ("logistic", "linear")
        return 1 if binary else self.points.outputs

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, len(self.exponents)

    @property
    def every_term(self) -> tuple[Term, ...]:
        return all_terms(self.features, self.settings.degree)

    @cached_property
    def exponents(self) -> tuple[Term, ...]:
        return tuple(term for term in self.every_term if term not in self.settings.terms_off)

    @cached_property
    def basis(self) -> Basis:
        """The terms that are trained."""
        return complete(self._make_basis())

    def _make_basis(self) -> Work[Basis]:
        if self.settings.scale and len(self.points):
            return (yield from Basis.standard(self.exponents, self.points.x, self._centred))
        return Basis.raw(self.exponents)

    @cached_property
    def stable_basis(self) -> Basis:
        """The same functions, written so that they keep their digits even with scaling off.

        The lasso's zeros are exact only in the basis that is trained.
        """
        if self.settings.scale or self.settings.l1 or not len(self.points):
            return self.basis
        return Basis.of_standard_inputs(self.exponents, self.points.x, self._centred)

    @cached_property
    def criterion(self) -> Criterion:
        settings = self.settings
        standard = "squared" if self.kind == "linear" else "cross-entropy"
        loss = LOSSES.get(standard if settings.loss == "standard" else settings.loss)
        alpha = output_weights.normalised(settings.output_weights, self.rows)
        return Criterion(_LINKS[self.kind], loss, alpha, settings.loss_width, settings.loss_order)

    @cached_property
    def objective(self) -> Objective:
        points, m = self.points, max(len(self.points), 1)
        balanced = self.settings.balance_classes and points.classes and len(points)
        shares = (points.balanced_weights() if balanced else np.ones(len(points))) / m
        penalised = np.array([any(term) for term in self.exponents])
        decay = self.settings.l2 / m * penalised
        pull = self.settings.l1 / m * penalised if self.settings.l1 else None
        targets = bounded(points.targets[-self.rows :], 1e150)
        return Objective(self.criterion, self.basis.at(points.x), targets, shares, decay, pull)

    @cached_property
    def sample(self) -> Objective:
        """The cost on at most 2,000 points, for what needs only to be about right."""
        m = len(self.points)
        if m <= 2000:
            return self.objective
        return self.objective.sample(np.sort(self.random(0).choice(m, 2000, replace=False)))

    @cached_property
    def gram(self) -> Floats:
        """(terms, terms) the mean of φφᵀ. Times ∂²loss/∂z², it is the cost's curvature."""
        return complete(self._make_gram())

    def _make_gram(self) -> Work[Floats]:
        gram = np.zeros((len(self.exponents),) * 2)
        for terms, _, shares in self.objective.function.blocks:
            yield
            weighted = terms * np.sqrt(shares)
            gram += weighted @ weighted.T
        return bounded(gram)

    @cached_property
    def top_eigenvalue(self) -> float:
        """The largest eigenvalue of `gram`."""
        return float(np.linalg.eigvalsh(self.gram)[-1])

    @cached_property
    def unit_moves(self) -> Floats:
        """(r, terms) changes of weights that each move the scores by 1 in the root mean square."""
        lengths = np.sqrt(self.gram.diagonal())
        lengths[lengths < 1e-12] = np.inf
        squares, axes = np.linalg.eigh(self.gram / lengths / lengths[:, None])
        seen = squares > 1e-10 * squares[-1]
        return np.asarray((axes[:, seen] / np.sqrt(squares[seen])).T / lengths)

    @cached_property
    def zero_cost(self) -> float:
        """The cost at zero weights."""
        return min(float(self.sample.costs(np.zeros(self.shape))), LARGEST)

    @cached_property
    def baseline_cost(self) -> float:
        """The cost of a constant answer, against which a change counts as small or large."""
        if self.criterion.link != "identity":
            return self.zero_cost
        d, shares = self.sample.targets, self.sample.shares
        guess = d.mean(axis=1, keepdims=True) if np.ptp(d, axis=1).any() else 0.999 * d
        return float((self.criterion.losses(guess, d) @ shares).sum())

    def prepare(self, for_steps: bool) -> Work[None]:
        """Fill the costly caches a little at a time, rather than all at once on first use."""
        cache = vars(self)
        if "basis" not in cache:
            cache.setdefault("basis", (yield from self._make_basis()))
        if for_steps and "gram" not in cache:
            cache["gram"] = yield from self._make_gram()

    def given_start(self) -> Polynomial | None:
        if (weights := self.settings.weights) is None:
            return None
        return weights.function(self.rows, self.exponents, self.every_term)

    def model(self, weights: Floats, basis: Basis | None = None) -> LinearModel:
        weights.flags.writeable = False
        function = Polynomial(basis or self.basis, weights)
        return LinearModel(self.kind, self.points.classes, self.criterion, self.basis, function)

    @cached_property
    def refusal(self) -> str:
        """Why it cannot be trained, or "". If the loss overflows or vanishes, all weights tie.

        This is no InputError, so that the window can still show the points and offer a tree.
        """
        return target_refusal(self.points, self.settings)

    @cached_property
    def uses_batches(self) -> bool:
        """Whether a step sees only some of the points."""
        settings = self.settings
        return settings.optimizer == "mini-batch" and settings.batch_size < len(self.points)

    def batch(self, step: int) -> Ints:
        return mini_batch(len(self.points), self.settings.batch_size, self.seed, step)

    def random(self, *purpose: int) -> np.random.Generator:
        """A generator that depends only on the seed and on what it is for."""
        return np.random.default_rng([self.seed % 2**32, *purpose])

    @property
    def _centred(self) -> bool:
        # (x − centre)² contains x, so centring would bring back a term that is switched off.
        return len(self.exponents) == len(self.every_term)

    def _check_kind(self) -> None:
        kind, classes = self.kind, self.points.classes
        if kind not in KINDS:
            raise InputError(f"The model must be one of {', '.join(KINDS)}, not {kind!r}.")
        if kind != "linear" and not classes:
            raise InputError(f"{KINDS[kind]} predicts classes; for a number, use linear or tree.")
        if kind == "logistic" and classes > 2:
            raise InputError(
                f"Logistic regression needs 2 classes, not {classes}; use one-vs-all or softmax."
            )
        if self.settings.loss not in losses_for(kind):
            raise InputError("Cross-entropy needs probabilities, and a linear fit gives none.")

    def _check_terms(self) -> None:
        degree, features = self.settings.degree, self.features
        if not features:
            raise InputError("A model needs at least one feature.")
        if degree > max_degree(features):
            most = max_degree(features)
            raise InputError(
                f"With {features} features the degree is at most {most}, not {degree}."
            )
        count = math.comb(features + degree, degree)
        made = f"Degree {degree} with {counted(features, 'feature')} makes {count:,} terms"
        fewer = (
            "Lower the degree or use fewer" if degree > 1 and features < MAX_TERMS else "Use fewer"
        )
        if count > MAX_TERMS:
            raise InputError(f"{made}; the most is {MAX_TERMS}. {fewer} features.")
        if len(self.points) * len(self.exponents) > MAX_TERM_VALUES:
            raise InputError(
                f"{made} at each of {len(self.points):,} training points; the most is "
                f"{MAX_TERM_VALUES:,} values in all. {fewer} rows."
            )
        if not self.exponents:
            raise InputError("At least one term must stay switched on.")
