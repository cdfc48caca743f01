"""Questions about the cost, its gradient and the steps of descent."""

import numpy as np

from ...base.arrays import Floats
from ...models.descent.gradient_descent import gradient, sigmoid
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart, OrderPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, on_a_line
from ..writing import added, equals, factor, frac, point, table, tex
from .examples import about_line, line_and_points

DESCENT = Skill("descent", "Gradient descent by hand", "gradient-descent")


def _slope(j: int, x: Floats, d: Floats, **rows: Floats) -> NumberPart:
    """∂J/∂wⱼ, where the loss has the slope y − d. The last of the `rows` is its output."""
    output, y = list(rows.items())[-1]
    m, error = len(x), f"{output} - d"
    value = float(gradient(y - d, np.array([x**j]), np.full(m, 1 / m))[0])
    each, name = f"({error})\\, x" if j else error, rf"\dfrac{{\partial J}}{{\partial w_{j}}}"
    rows |= {error: y - d, each: (y - d) * x**j}
    return NumberPart(
        f"What is ${name}$?",
        value,
        [
            f"${name}$ is the mean of ${each}$ over the points.",
            table(*([label, *values] for label, values in rows.items())),
            f"${name} = {frac(added(rows[each]), m)} {equals(value)}$",
        ],
        [
            (m * value, "That is the sum. The cost is a mean, so divide by the number of points."),
            (-value, f"The sign is wrong. Use ${error}$, the output minus the target."),
        ],
    )


def _stepped(w: float, rate: float, slope: float) -> NumberPart:
    """w₁ after a step. It follows the part just before it, which asks for the slope."""
    return NumberPart(
        rf"What is $w_1$ after one step with the [[learning rate]] $\alpha = {rate}$?",
        w - rate * slope,
        [
            r"A step goes against the slope: $w \leftarrow w - \alpha \nabla J$.",
            rf"$w_1 = {tex(w)} - {rate} \cdot {factor(slope)} {equals(w - rate * slope)}$",
        ],
        [
            (w + rate * slope, "That step goes uphill. Subtract, to go downhill."),
            (w - slope, r"Multiply the slope by $\alpha$ first."),
        ],
        follows=lambda *earlier: w - rate * earlier[-1],
    )


@DESCENT.kind("regression-step", "A step of linear regression")
def regression_step(draw: Draw) -> Question:
    w, x, d, y = line_and_points(draw, 4)
    rate, slopes = draw.pick((0.1, 0.2)), [_slope(j, x, d, y=y) for j in (0, 1)]
    shown = on_a_line(x, d, weights=w, settings={"rate": rate})
    return Question(
        about_line(w, x, d)
        + f"So $(w_0, w_1) = {point(w)}$. "
        + r"The cost $J$ is the mean of $\tfrac{1}{2} (d - y)^2$.",
        [*slopes, _stepped(w[1], rate, slopes[1].value)],
        Illustration(shown, "gradient-table", show_model=True),
    )


@DESCENT.kind("logistic-step", "A step of logistic regression", "why-cross-entropy")
def logistic_step(draw: Draw) -> Question:
    w, rate = [draw.integer(-2, 1), draw.signed(1, 2) / 2], draw.pick((0.1, 0.2, 0.5))
    x = np.array(sorted(draw.sample((-2, -1, 1, 2, 3), 3)), dtype=float)
    d = draw.pick(((0, 0, 1), (0, 1, 1), (1, 1, 0), (1, 0, 0), (0, 1, 0)))
    z = w[0] + w[1] * x
    require(abs(z).max() <= 3)
    slope = _slope(1, x, np.array(d, dtype=float), z=z, p=sigmoid(z))
    shown = on_a_line(x, d, BINARY, weights=w, settings={"rate": rate})
    return Question(
        rf"A [[logistic regression]] has $p = \sigma(w_0 + w_1 x)$, "
        f"with $(w_0, w_1) = {point(w)}$. "
        "The cost $J$ is the mean [[cross-entropy]] of these points, whose label is $d$."
        + table(["x", *x], ["d", *d]),
        [slope, _stepped(w[1], rate, slope.value)],
        Illustration(shown, "gradient-table", show_model=True),
    )


@DESCENT.kind("learning-rate", "What a learning rate does")
def learning_rate(draw: Draw) -> Question:
    steep, best, gap = draw.pick((1, 2, 5)), draw.integer(1, 6), draw.signed(1, 4)
    ratio = draw.pick((0.8, 0.6, 0.2, -0.2, -0.6, -0.8, -1.0, -1.0, -1.4, -2.0, -3.0))
    rate, w = round((1 - ratio) / (2 * steep), 3), [best + gap * ratio**n for n in range(3)]
    slopes = [2 * steep * (each - best) for each in w]
    two_steps = NumberPart(
        "What is $w$ after **two** steps?",
        w[2],
        [
            r"Use $w \leftarrow w - \alpha J'(w)$ twice. Find the slope $J'(w)$ again each time.",
            *(
                rf"The slope is ${tex(slopes[n])}$, so "
                rf"$w = {tex(w[n])} - {rate} \cdot {factor(slopes[n])} {equals(w[n + 1])}$."
                for n in range(2)
            ),
        ],
        [
            (w[1], "That is $w$ after one step. Take one more."),
            (w[0] - 2 * rate * slopes[0], "The slope changes. Find it again after the first step."),
        ],
        places=None,
    )
    futures = (
        f"$w$ comes closer to {best}, always from the same side.",
        f"$w$ comes closer to {best}, and changes side at each step.",
        f"$w$ stays at the same distance from {best}, and changes side.",
        f"$w$ moves further from {best}, and changes side at each step.",
    )
    future = (ratio < 0) + (ratio <= -1) + (ratio < -1)
    later = ChoicePart(
        "What happens if descent goes on?",
        future,
        [
            f"Look at $w - {best}$, the distance from the minimum, after each step.",
            f"Each step multiplies it by ${tex(ratio)}$. So {futures[future]}",
        ],
        options=futures,
    )
    cost = f"{steep if steep > 1 else ''} (w - {best})^2"
    return Question(
        f"A cost is $J(w) = {cost}$, so its slope is $J'(w) = {2 * steep} (w - {best})$. "
        rf"[[Gradient descent]] starts at $w = {tex(w[0])}$, with $\alpha = {rate}$.",
        [two_steps, later],
    )


@DESCENT.kind("derive-gradient", "Derive the gradient", "why-cross-entropy")
def derive_gradient(draw: Draw) -> Question:
    j = draw.integer(1, 2)
    lines = [
        r"The loss is $L = -d \ln p - (1 - d) \ln(1 - p)$.",
        r"Its slope is $\dfrac{\partial L}{\partial p} = \dfrac{p - d}{p (1 - p)}$.",
        r"Multiply by $\dfrac{\partial p}{\partial z} = p (1 - p)$, to get $p - d$.",
        rf"Multiply by $\dfrac{{\partial z}}{{\partial w_{j}}} = x_{j}$, to get $(p - d) x_{j}$.",
        rf"Take the mean over the points: $\dfrac{{1}}{{m}} \sum (p - d) x_{j}$.",
    ]
    return Question(
        r"A [[logistic regression]] has $z = w_0 + w_1 x_1 + w_2 x_2$ and $p = \sigma(z)$. "
        "Its [[cost]] $J$ is the mean [[cross-entropy]]. The label is $d$.",
        [
            OrderPart.shuffled(
                draw,
                rf"Derive $\dfrac{{\partial J}}{{\partial w_{j}}}$. Start from one point's loss.",
                "Follow the chain from the loss to $p$, from $p$ to $z$, and then to the weight.",
                lines,
            )
        ],
    )
