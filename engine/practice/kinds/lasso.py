"""Questions about the lasso: its penalty, and what it does to a weight."""

import numpy as np

from ...models.linear import lasso
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Question, Skill
from ..writing import added, equals, frac, point, tex
from .overfitting import penalised_cost

LASSO = Skill("lasso", "The lasso", "the-lasso")


@LASSO.kind("lasso-penalty", "A cost with the lasso")
def lasso_penalty(draw: Draw) -> Question:
    w = np.array([draw.signed(1, 4) for _ in range(4)], dtype=float)
    m, strength, loss = draw.pick((10, 20, 50)), draw.pick((2, 3, 5)), draw.integer(15, 60) / 100
    require(w[1:].min() < 0 < w[1:].max())
    pull = strength / m
    extra = lasso.penalty(w, np.array([0, pull, pull, pull]))
    size = NumberPart(
        "What is the penalty of the [[lasso]]?",
        extra,
        [
            r"It is $\dfrac{\lambda_1}{m} \sum |w_j|$, without the constant term $w_0$.",
            rf"${frac(strength, m)} \cdot ({added(np.abs(w[1:]))}) {equals(extra)}$",
        ],
        [
            (pull * np.abs(w).sum(), "The constant term $w_0$ has no penalty."),
            (pull * w[1:].sum(), "Drop the sign of each weight before you add."),
            (extra / 2, "The lasso divides by $m$, not by $2m$."),
        ],
    )
    return Question(
        f"A model has the weights $(w_0, w_1, w_2, w_3) = {point(w)}$. Its mean loss on $m = {m}$ "
        rf"training points is {loss}. It has a lasso with $\lambda_1 = {strength}$.",
        [size, penalised_cost(loss, extra, m)],
    )


@LASSO.kind("lasso-shrinks", "What the lasso does to a weight")
def lasso_shrinks(draw: Draw) -> Question:
    m, pull = draw.pick((20, 40, 100)), draw.integer(4, 9) / 10
    large, small = draw.signed(12, 30) / 10, draw.signed(2, 7) / 10
    require(abs(small) < pull - 0.05)
    strength = round(m * pull)
    kept, dropped = lasso.soft_threshold(np.array([large, small]), np.array(pull)).tolist()
    rule = r"The lasso moves each weight towards 0 by $\lambda_1 / m$, but never past 0."
    by = rf"$\lambda_1 / m = {frac(strength, m)} {equals(pull)}$"
    first = NumberPart(
        "What is $w_1$ under the [[lasso]]?",
        kept,
        [rule, by, rf"From ${tex(large)}$ towards 0: $w_1 {equals(kept)}$"],
        [(2 * large - kept, "Move it towards 0, not away from 0.")],
    )
    second = NumberPart(
        "What is $w_2$ under the lasso?",
        dropped,
        [rule, f"${tex(abs(small))}$ is less than ${tex(pull)}$, so it stops: $w_2 = 0$."],
        [(small - np.sign(small) * pull, "A weight stops at 0. It does not go past it.")],
    )
    shrunk = small / (1 + pull)
    ridge = NumberPart(
        r"What is $w_2$ under [[ridge]] instead, with $\lambda$ of the same size?",
        shrunk,
        [
            r"Ridge divides each weight by $1 + \lambda / m$.",
            f"${frac(small, 1 + pull)} {equals(shrunk)}$",
        ],
        [(0, "Ridge makes a weight smaller, but never exactly 0.")],
    )
    return Question(
        f"A linear regression has $m = {m}$ points and two scaled features that are unrelated to "
        f"each other. With no penalty, $w_1 = {tex(large)}$ and $w_2 = {tex(small)}$. "
        rf"We add a lasso with $\lambda_1 = {strength}$.",
        [first, second, ridge],
    )
