"""Questions about the losses ψ, cross-entropy and KL divergence."""

import math

import numpy as np

from ...models.descent.gradient_descent import cross_entropy, softmax_loss
from ...models.losses import LOSSES
from ..draw import Draw, require
from ..parts import NumberPart, OrderPart
from ..question import Illustration, Question, Skill
from ..scenes import by_score, on_a_line
from ..writing import added, equals, frac, listed, point, table, tex

ENTROPY = Skill("cross-entropy", "Cross-entropy and KL", "why-cross-entropy")
ROBUST = Skill("losses", "Other losses", "regression-and-its-losses")

_SOFT_LABELS = "soft-labels-entropy-and-kl"
_BASE_TEN = r"Use the natural logarithm, $\ln$. You used base 10."


@ENTROPY.kind("cross-entropy", "The cross-entropy of three points")
def mean_cross_entropy(draw: Draw) -> Question:
    p = np.array(draw.sample(range(1, 10), 3)) / 10
    d = np.array(draw.shuffled([0, 1, draw.integer(0, 1)]), dtype=float)
    z = np.log(p / (1 - p))
    losses, given = cross_entropy(z, d), np.where(d == 1, p, 1 - p)
    cost = float(losses.mean())
    part = NumberPart(
        "What is the [[cost]], the mean [[cross-entropy]]?",
        cost,
        [
            r"The loss is $-\ln p$ when $d = 1$, and $-\ln(1 - p)$ when $d = 0$.",
            *(rf"$-\ln {tex(a)} {equals(b)}$" for a, b in zip(given, losses, strict=True)),
            f"$J = {frac(added(losses), 3)} {equals(cost)}$",
        ],
        [
            (3 * cost, "That is the sum of the losses. Divide by the number of points."),
            (-np.log(p).mean(), "Where $d = 0$, use $1 - p$: the probability of the true class."),
            (cost / math.log(10), _BASE_TEN),
            (-cost, "A loss is never negative. Keep the minus sign in front of the logarithm."),
        ],
    )
    shown = by_score(z, d.astype(int).tolist(), bounds=(-4, 4, -0.2, 1.2))
    return Question(
        "A model gives three points the probability $p$ of class 1. Their true label is $d$."
        + table(["p", *p], ["d", *d]),
        [part],
        Illustration(shown, "cost-table", show_model=True),
    )


@ENTROPY.kind("derive-cross-entropy", "From likelihood to cross-entropy")
def derive_cross_entropy(draw: Draw) -> Question:
    d = draw.shuffled([0, 1, draw.integer(0, 1)])
    chances = [f"p_{i}" if label else f"(1 - p_{i})" for i, label in enumerate(d, start=1)]
    logs = [rf"\ln {chance}" for chance in chances]
    lines = [
        f"The probability of all three labels is ${' '.join(chances)}$. We want it large.",
        f"Take the logarithm: ${' + '.join(logs)}$.",
        f"Change the sign, to get a sum to make small: $-{' - '.join(logs)}$.",
        "Divide that sum by 3. This is the mean cross-entropy.",
    ]
    part = OrderPart.shuffled(
        draw,
        "Show that [[maximum likelihood]] means the least mean [[cross-entropy]].",
        "Start from the probability of the labels. End at the cost.",
        lines,
    )
    return Question(
        f"Three independent points have the labels {listed(d)}. "
        "A model gives them the probabilities $p_1$, $p_2$ and $p_3$ of class 1.",
        [part],
    )


def _mean_surprise(d: list[float], y: list[float]) -> tuple[float, str]:
    """−Σ d ln y, and the sum written out."""
    pairs = [(a, b) for a, b in zip(d, y, strict=True) if a]
    logs = np.log(np.maximum(y, 1e-300))[:, np.newaxis]
    value = float(softmax_loss(logs, np.array(d)[:, np.newaxis])[0].sum())
    return value, "".join(rf" - {tex(a)} \ln {tex(b)}" for a, b in pairs)


@ENTROPY.kind("kl-divergence", "A soft label", _SOFT_LABELS)
def kl_divergence(draw: Draw) -> Question:
    share, tenths = draw.pick((0.5, 0.25, 0.2, 0.4)), draw.integers(1, 6, 2)
    require(sum(tenths) < 10)
    d, y = draw.shuffled([share, 1 - share, 0]), [n / 10 for n in (*tenths, 10 - sum(tenths))]
    (cross, cross_sum), (own, own_sum) = _mean_surprise(d, y), _mean_surprise(d, d)
    first = NumberPart(
        "What is the [[cross-entropy]] $H(d, y)$?",
        cross,
        [
            r"$H(d, y) = -\sum d_i \ln y_i$. A class with $d_i = 0$ adds nothing.",
            f"${cross_sum} {equals(cross)}$",
        ],
        [
            (cross / math.log(10), _BASE_TEN),
            (cross / math.log(2), r"That is in bits. Use $\ln$, to get nats."),
        ],
    )
    second = NumberPart(
        "What is the [[entropy]] $H(d)$ of the label?",
        own,
        [r"$H(d) = -\sum d_i \ln d_i$.", f"${own_sum} {equals(own)}$"],
        [(_mean_surprise(y, y)[0], "That is the entropy of the output $y$. Use the label $d$.")],
    )
    third = NumberPart(
        r"What is the [[KL divergence]] $\mathrm{KL}(d \,\|\, y)$?",
        cross - own,
        [
            r"$\mathrm{KL}(d \,\|\, y) = H(d, y) - H(d)$.",
            f"${tex(cross)} - {tex(own)} {equals(cross - own)}$",
        ],
        [(own - cross, "KL is never negative. Subtract the entropy from the cross-entropy.")],
        follows=lambda cross, own: cross - own,
    )
    return Question(
        f"A point has the [[soft label]] $d = {point(d)}$. The model's output is $y = {point(y)}$. "
        r"Use the natural logarithm, $\ln$.",
        [first, second, third],
    )


@ROBUST.kind("robust-losses", "Losses and an outlier")
def robust_losses(draw: Draw) -> Question:
    b = draw.integer(1, 3)
    errors = np.array(
        draw.shuffled([draw.signed(1, 2 * b - 1) / 2, draw.signed(4, 5), draw.signed(7, 12), 0])
    )
    squared, huber, saturated = (
        LOSSES[name].value(errors, b, 2) for name in ("squared", "huber", "saturated-squared")
    )

    def cost(name: str, rule: str, losses: np.ndarray, *slips: tuple[float, str]) -> NumberPart:
        mean = f"$J = {frac(losses.sum(), 4)} {equals(losses.mean())}$"
        steps = [rule, f"The losses are {listed(losses)}.", mean]
        total = (losses.sum(), "That is the sum of the losses. Divide by the number of points.")
        return NumberPart(f"What is the cost with {name}?", losses.mean(), steps, [total, *slips])

    parts = [
        cost(
            "the [[squared loss]]",
            r"The squared loss is $\varepsilon^2 / 2$. The cost is the mean loss.",
            squared,
            (2 * squared.mean(), r"The squared loss has a factor $\tfrac{1}{2}$."),
        ),
        cost(
            f"the [[Huber loss]] of width $b = {b}$",
            r"The Huber loss is $\varepsilon^2 / 2$ if $|\varepsilon| \le b$. "
            r"Otherwise it is $b\, |\varepsilon| - b^2 / 2$.",
            huber,
            (huber.mean() + b * b / 4, "For the large errors, remember to subtract $b^2 / 2$."),
        ),
        cost(
            f"the [[saturated squared]] loss of width $b = {b}$",
            r"The saturated squared loss is $\min(\varepsilon^2, b^2)$.",
            saturated,
            (saturated.mean() / 2, r"This loss has no factor $\tfrac{1}{2}$."),
        ),
    ]
    x = np.arange(1, 5)
    shown = on_a_line(x.tolist(), 10 + x + errors, weights=(10, 1), settings={"loss_width": b})
    return Question(
        rf"A line has the errors $\varepsilon = d - y$ at four points: {listed(errors)}.",
        parts,
        Illustration(shown, "losses", show_model=True),
    )


@ROBUST.kind("weighted-outputs", "A loss with several outputs", _SOFT_LABELS)
def weighted_outputs(draw: Draw) -> Question:
    tenths = draw.integers(1, 5, 2)
    alpha = draw.shuffled(draw.pick(((2, 1, 1), (3, 1, 1), (2, 2, 1))))
    require(sum(tenths) < 10)
    y, d = np.array([*tenths, 10 - sum(tenths)]) / 10, np.eye(3)[draw.integer(0, 2)]
    name, formula = draw.pick((("absolute", r"|\varepsilon|"), ("squared", r"\varepsilon^2 / 2")))
    shares, losses = np.array(alpha) / sum(alpha), LOSSES[name].value(d - y, 1, 2)
    loss = float(shares @ losses)
    part = NumberPart(
        rf"What is the point's loss, with $\psi(\varepsilon) = {formula}$?",
        loss,
        [
            r"With several outputs, the loss is $\sum \alpha_i\, \psi(d_i - y_i)$.",
            table(["d - y", *(d - y)], [r"\psi", *losses], [r"\alpha\, \psi", *(shares * losses)]),
            f"${added(shares * losses)} {equals(loss)}$",
        ],
        [
            (losses.sum(), r"Multiply each output's loss by its weight $\alpha_i$."),
            (float(shares * d @ losses), "Every output counts, not only that of the true class."),
        ],
    )
    return Question(
        f"A point has the label $d = {point(d)}$, and the model's output is $y = {point(y)}$. "
        rf"The [[output weights]] are $\alpha = {point(shares)}$.",
        [part],
    )
