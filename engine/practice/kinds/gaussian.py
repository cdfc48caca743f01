"""Questions about the Gaussian classifiers."""

import math
from collections.abc import Sequence

import numpy as np

from ...lessons.format import Change
from ...models.gaussian import bayes_rule
from ..draw import Draw, require
from ..parts import LinePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, on_a_line, scene
from ..writing import added, equals, frac, listed, point, products, quotient, table, tex
from .bayes import second_class

GAUSSIANS = Skill("gaussians", "Gaussian classifiers", "gaussian-classifiers")


def _two_bells(
    model: str, priors: list[float], means: Sequence[float], deviations: Sequence[float], x: float
) -> Illustration:
    """The solution shows each Gaussian, fitted to the two points μ − σ and μ + σ."""
    ends = tuple((means[k] + side * deviations[k], k) for k in (0, 1) for side in (-1, 1))
    bounds = (min(x, means[0]) - 5, max(x, means[1]) + 5, -0.2, 1.2)
    settings = {"model": model, "class_priors": tuple(priors)}
    return Illustration(
        on_a_line([], [], "AB", settings=settings, bounds=bounds),
        reveal=Change(add=ends, finish=True, probe=(x,)),
    )


@GAUSSIANS.kind("gaussian-estimates", "Estimate the Gaussians")
def gaussian_estimates(draw: Draw) -> Question:
    a, b = sorted(draw.sample(range(9), draw.integer(2, 3))), sorted(draw.sample(range(6, 16), 5))
    require(sum(a) % len(a) == 0 and sum(b) % 5 == 0)
    labels = [0] * len(a) + [1] * 5
    x, d = np.array([*a, *b], dtype=float)[:, np.newaxis], np.eye(2)[:, labels]
    priors, means = bayes_rule.class_priors(d), bayes_rule.class_means(x, d)
    covariances = bayes_rule.class_covariances(x, d, means)
    variances, shared = covariances.ravel(), bayes_rule.pooled(covariances, priors)[0].item()
    parts = []
    for name, values, mean, variance in zip("AB", (a, b), means.ravel(), variances, strict=True):
        m, squares = len(values), (np.array(values) - mean) ** 2
        steps = [
            r"The variance is the mean of $(x - \mu)^2$, where $\mu$ is the mean of the class.",
            rf"$\mu_{name} = {quotient(sum(values), m)}$",
            rf"$\sigma_{name}^2 = {frac(added(squares), m)} {equals(variance)}$",
        ]
        slips = [
            (variance * m / (m - 1), f"Maximum likelihood divides by {m}, not by {m - 1}."),
            (math.sqrt(variance), "That is the deviation. The variance is its square."),
        ]
        parts.append(NumberPart(f"What is the variance of class {name}?", variance, steps, slips))
    terms = (
        rf"{frac(len(c), len(x))} \cdot {tex(v)}" for c, v in zip((a, b), variances, strict=True)
    )
    pooled = NumberPart(
        "[[LDA]] uses one [[pooled]] variance for both classes. What is it?",
        shared,
        [
            "Multiply the variance of each class by its share of the points. Then add the two.",
            f"${' + '.join(terms)} {equals(shared)}$",
        ],
        [
            (variances.mean(), "The classes have different sizes. The larger one counts for more."),
            (x.var(), "Measure each point from the mean of its own class."),
        ],
        follows=lambda *variances: float(priors @ variances),
    )
    shown = on_a_line(x.ravel(), labels, CLASSES[:2], settings={"model": "lda"}, finish=True)
    return Question(
        "We fit a [[Gaussian]] to each class, by [[maximum likelihood]]. There is one feature."
        f"\n- Class A has $x$ = {listed(a)}.\n- Class B has $x$ = {listed(b)}.",
        [*parts, pooled],
        Illustration(shown),
    )


@GAUSSIANS.kind("gaussian-posterior", "From densities to a probability")
def gaussian_posterior(draw: Draw) -> Question:
    means, deviations = sorted(draw.sample(range(6), 2)), draw.shuffled((1, 2))
    x, tenths = draw.integer(means[0], means[1]), draw.pick((2, 3, 4, 6, 7, 8))
    priors, parts = [1 - tenths / 10, tenths / 10], []
    for name, mean, s in zip("AB", means, deviations, strict=True):
        require(abs(x - mean) <= 1.5 * s)
        log = bayes_rule.log_density(np.array([[x]]), np.array([mean]), np.array([[s * s]]))
        density, power = math.exp(log[0]), -(((x - mean) / s) ** 2) / 2
        written = frac(f"e^{{{tex(power)}}}", rf"{s} \cdot 2.507")
        steps = [
            r"The density is $\dfrac{1}{\sigma \sqrt{2 \pi}}\, e^{-u^2 / 2}$, "
            r"with $u = \dfrac{x - \mu}{\sigma}$.",
            f"$u = {quotient(x - mean, s)}$, so the density is ${written} {equals(density)}$.",
        ]
        slips = [(math.exp(power), r"Divide by $\sigma \sqrt{2 \pi}$ too.")]
        prompt = rf"What is the [[density]] $p(x \mid {name})$ there?"
        parts.append(NumberPart(prompt, density, steps, slips))
    densities = [part.value for part in parts]
    p, above = second_class(priors, densities), products(priors[1:], densities[1:])
    posterior = NumberPart(
        r"What is the probability $P(B \mid x)$?",
        p,
        [
            "[[Bayes' rule]]: multiply each density by its prior. Divide B's product by their sum.",
            f"${frac(above, products(priors, densities))} {equals(p, 2)}$",
        ],
        [
            (densities[1] / sum(densities), "Multiply each density by its prior first."),
            (1 - p, "That is the probability of class A."),
        ],
        places=2,
        share=True,
        follows=lambda a, b: priors[1] * b / (priors[0] * a + priors[1] * b),
    )
    return Question(
        r"Each of two classes is a [[Gaussian]], with the mean $\mu$ and the deviation $\sigma$."
        + table(["", *"AB"], [r"\text{prior}", *priors], [r"\mu", *means], [r"\sigma", *deviations])
        + f"A new point has $x = {x}$.",
        [*parts, posterior],
        _two_bells("qda", priors, means, deviations, x),
    )


@GAUSSIANS.kind("lda-weights", "LDA as a logistic model")
def lda_weights(draw: Draw) -> Question:
    low, gap, variance = draw.integer(0, 5), draw.pick((2, 4, 6)), draw.pick((2, 4))
    prior = draw.pick((0.1, 0.2, 0.25, 0.75, 0.8))
    priors, means = np.array([1 - prior, prior]), np.array([[low], [low + gap]], dtype=float)
    rows = bayes_rule.linear_weights(priors, means, np.array([[variance]], dtype=float))
    (constant, slope), middle = (rows[1] - rows[0]).tolist(), low + gap / 2
    odds, cut = math.log(prior / (1 - prior)), -constant / slope
    weight = NumberPart(
        "The log-odds of class B are $z = w_0 + w_1 x$. What is $w_1$?",
        slope,
        [
            r"With a shared variance, $w_1 = \dfrac{\mu_B - \mu_A}{\sigma^2}$.",
            f"$w_1 = {frac(f'{low + gap} - {low}', variance)} {equals(slope)}$",
        ],
        [(gap / math.sqrt(variance), "Divide by the variance, not by the deviation.")],
        places=None,
    )
    boundary = NumberPart(
        "At which $x$ is the boundary?",
        cut,
        [
            r"Halfway between the means, the densities are equal. So there $z = \ln \dfrac{\pi_B}"
            r"{\pi_A}$, the log-odds of the priors. Move from there until $z = 0$.",
            rf"At $x = {tex(middle)}$, $z = \ln {frac(prior, 1 - prior)} {equals(odds)}$.",
            f"$x = {tex(middle)} - {frac(odds, slope)} {equals(cut, 2)}$",
        ],
        [
            (middle, "That is the boundary for equal priors."),
            (2 * middle - cut, "It moves the other way: the more common class gets more room."),
        ],
        places=2,
        follows=lambda slope: middle - odds / slope,
    )
    return Question(
        rf"An [[LDA]] model has one feature. The class means are $\mu_A = {low}$ and "
        rf"$\mu_B = {low + gap}$, and the shared variance is $\sigma^2 = {variance}$. "
        rf"The priors are $\pi_A = {tex(1 - prior)}$ and $\pi_B = {prior}$.",
        [weight, boundary],
        _two_bells("lda", priors.tolist(), [low, low + gap], [math.sqrt(variance)] * 2, cut),
    )


@GAUSSIANS.kind("draw-lda", "Draw the boundary of LDA")
def draw_lda(draw: Draw) -> Question:
    middle = np.array(draw.integers(-1, 1, 2))
    half = np.array([draw.signed(1, 2), draw.signed(1, 2)])
    variances, means = np.array(draw.shuffled((1, 2))), np.array([middle - half, middle + half])
    rows = bayes_rule.linear_weights(np.array([0.5, 0.5]), means, np.diag(variances))
    w = (rows[1] - rows[0])[1:].round()

    def across(normal: np.ndarray) -> tuple[float, float, float, float]:
        """The line through the middle that is at right angles to `normal`."""
        along = np.array([-normal[1], normal[0]]) * 4 / abs(normal).max()
        (a, b), (c, d) = (middle - along).tolist(), (middle + along).tolist()
        return a, b, c, d

    line = LinePart(
        "Draw its [[decision boundary]].",
        across(w),
        [
            "With equal priors, the boundary passes halfway between the means. It is at right "
            r"angles to $w = \Sigma^{-1} (\mu_B - \mu_A)$.",
            rf"Halfway is ${point(middle)}$, and $\mu_B - \mu_A = {point(2 * half)}$.",
            f"Divide each coordinate by its variance: $w = {point(w)}$.",
            f"So from ${point(middle)}$, go in the direction ${point((-w[1], w[0]))}$.",
        ],
        [(across(half), "That is right only for equal variances. Divide by each variance.")],
    )
    # The picture opens with the means. Four more points about each give it these variances.
    offsets = [side * row for row in np.diag(np.sqrt(2.5 * variances)) for side in (-1, 1)]
    around = tuple((*(means[k] + each), k) for k in (0, 1) for each in offsets)
    shown = scene(
        [(*means[k].tolist(), k) for k in (0, 1)],
        "AB",
        settings={"model": "lda"},
        bounds=(-6, 6, -6, 6),
    )
    return Question(
        rf"An [[LDA]] model has equal priors, and the means $\mu_A = {point(means[0])}$ and "
        rf"$\mu_B = {point(means[1])}$. In both classes, $x_1$ has the variance {variances[0]} and "
        f"$x_2$ has the variance {variances[1]}. The [[covariance]] of $x_1$ and $x_2$ is 0.",
        [line],
        Illustration(shown, reveal=Change(add=around, finish=True)),
    )
