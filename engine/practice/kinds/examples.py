"""Questions about a fitted line, its cost, and the scores of a regression."""

import numpy as np

from ...base.arrays import Floats
from ...models.losses import LOSSES
from ...scoring import mae, mse, r2
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import on_a_line
from ..writing import added, equals, frac, listed, polynomial, quotient, table, tex

REGRESSION = Skill("regression", "The errors of a fitted line", "regression-and-its-losses")


def line_and_points(draw: Draw, m: int) -> tuple[list[int], Floats, Floats, Floats]:
    """Whole weights, and the points' x, targets d and predictions y."""
    w = [draw.integer(1, 5), draw.integer(1, 3)]
    x = np.array(sorted(draw.sample(range(6), m)), dtype=float)
    y = w[0] + w[1] * x
    return w, x, y + [draw.signed(0, 3) for _ in range(m)], y


def about_line(w: list[int], x: Floats, d: Floats) -> str:
    return (
        f"A line predicts $y = {polynomial(w, ('', 'x'))}$. These points have the target $d$."
        + table(["x", *x], ["d", *d])
    )


@REGRESSION.kind("mean-loss", "The cost of a line", "learning-from-examples")
def mean_loss(draw: Draw) -> Question:
    w, x, d, y = line_and_points(draw, 4)
    losses = LOSSES["squared"].value(d - y, 1, 2)
    cost = float(losses.mean())
    part = NumberPart(
        r"The [[loss]] of one point is $\tfrac{1}{2} (d - y)^2$. What is the [[cost]] of the line?",
        cost,
        [
            "The cost is the mean of the losses. Find each point's prediction $y$, then its loss.",
            table(["y", *y], ["d - y", *(d - y)], [r"\text{loss}", *losses]),
            f"$J = {frac(added(losses), 4)} {equals(cost)}$",
        ],
        [
            (4 * cost, "That is the sum of the losses. Divide by the number of points."),
            (2 * cost, r"Each loss has a factor $\tfrac{1}{2}$."),
        ],
    )
    picture = Illustration(on_a_line(x, d, weights=w), "cost-table", show_model=True)
    return Question(about_line(w, x, d), [part], picture)


@REGRESSION.kind("regression-scores", "MAE, MSE and R²")
def regression_scores(draw: Draw) -> Question:
    w, x, d, y = line_and_points(draw, 5)
    errors, variance = d - y, float(d.var())
    require(d.sum() % 5 == 0 and (errors**2).sum() < ((d - d.mean()) ** 2).sum())
    absolute, squared, explained = mae(errors).value, mse(errors).value, r2(errors, d).value
    assert absolute is not None and squared is not None and explained is not None
    first = NumberPart(
        "What is the [[mean absolute error]], MAE?",
        absolute,
        [
            "The MAE is the mean of $|d - y|$.",
            table(["y", *y], ["d - y", *errors]),
            rf"$\text{{MAE}} = {frac(added(abs(errors)), 5)} {equals(absolute)}$",
        ],
        [(abs(errors.mean()), "Drop the sign of each error **before** you add them.")],
        places=None,
    )
    second = NumberPart(
        "What is the [[mean squared error]], MSE?",
        squared,
        [
            "The MSE is the mean of $(d - y)^2$.",
            rf"$\text{{MSE}} = {frac(added(errors**2), 5)} {equals(squared)}$",
        ],
        [
            (squared / 2, r"The MSE has no factor $\tfrac{1}{2}$."),
            (absolute**2, "Square each error first. Then take the mean."),
        ],
        places=None,
    )
    third = NumberPart(
        "What is [[R²]]?",
        explained,
        [
            "$R^2$ is 1 minus a ratio: the line's MSE over the MSE of always answering the mean.",
            f"The mean of $d$ is ${tex(d.mean())}$. That answer misses by {listed(d - d.mean())}, "
            f"so its MSE is ${quotient(5 * variance, 5)}$.",
            f"$R^2 = 1 - {frac(squared, variance)} {equals(explained)}$",
        ],
        [(1 - explained, "That is the ratio of the two MSEs. Subtract it from 1.")],
        follows=lambda _, squared: 1 - squared / variance,
    )
    picture = Illustration(on_a_line(x, d, weights=w), "errors", show_model=True)
    return Question(about_line(w, x, d), [first, second, third], picture)
