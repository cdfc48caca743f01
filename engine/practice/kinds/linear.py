"""Questions about a linear model's outputs and its boundary."""

import math

import numpy as np

from ...models.descent.gradient_descent import sigmoid
from ..draw import Draw, require
from ..parts import ChoicePart, LinePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, scene, square
from ..writing import equals, frac, point, polynomial, products, tex

OUTPUTS = Skill("outputs", "A linear model's outputs", "the-sigmoid-and-the-boundary")
BOUNDARIES = Skill("boundaries", "From weights to a boundary", "the-sigmoid-and-the-boundary")


def probability(z: float) -> float:
    return float(sigmoid(np.array(z)))


@OUTPUTS.kind("logistic-output", "From a point to a prediction")
def logistic_output(draw: Draw) -> Question:
    w = [draw.signed(1, 3), draw.signed(1, 4) / 2, draw.signed(1, 4) / 2]
    x = [draw.signed(1, 4), draw.signed(1, 4)]
    z = float(np.dot(w, [1, *x]))
    require(0 < abs(z) <= 3)
    p = probability(z)
    score = NumberPart(
        "What is the score $z$ at this point?",
        z,
        [
            "The score is $z = w_0 + w_1 x_1 + w_2 x_2$.",
            f"$z = {tex(w[0])} + {products(w[1:], x)} {equals(z)}$",
        ],
        [(z - w[0], "Add the constant term $w_0$ too.")],
        places=None,
    )
    output = NumberPart(
        "What is the probability of class 1 at this point?",
        p,
        [
            r"The [[sigmoid]] turns the score into a probability: $p = \frac{1}{1 + e^{-z}}$.",
            f"$p = {frac(1, f'1 + e^{{{tex(-z)}}}')} {equals(p)}$",
        ],
        [
            (1 - p, "That is the probability of class 0. The exponent is $-z$, not $z$."),
            (math.exp(-z), "That is only $e^{-z}$. Add 1, then divide 1 by the sum."),
        ],
        share=True,
        follows=probability,
    )
    decision = ChoicePart(
        "Which class does the model predict, with the threshold 0.5?",
        int(z >= 0),
        [
            r"The model predicts class 1 when $p \ge 0.5$.",
            f"Here $p {equals(p)}$, so it predicts {BINARY[z >= 0]}.",
        ],
        options=BINARY,
        follows=lambda z, p: int(p >= 0.5),
    )
    return Question(
        f"A [[logistic regression]] has the weights $(w_0, w_1, w_2) = {point(w)}$. "
        f"A new point is at $(x_1, x_2) = {point(x)}$.",
        [score, output, decision],
        Illustration(scene([], BINARY, weights=w, probe=tuple(x), bounds=square(5)), "explain"),
    )


@BOUNDARIES.kind("draw-boundary", "Draw the boundary")
def draw_boundary(draw: Draw) -> Question:
    a, b = draw.signed(2, 4), draw.signed(2, 4)  # where it crosses the two axes
    times = draw.signed(1, 2) / math.gcd(a, b)
    w = [-a * b * times, b * times, a * times]
    line = LinePart(
        "Draw its [[decision boundary]].",
        (a, 0, 0, b),
        [
            "The boundary is the line where $z = 0$. Find where it crosses each axis.",
            f"With $x_2 = 0$: ${polynomial(w[:2], ('', 'x_1'))} = 0$, so $x_1 = {a}$.",
            f"With $x_1 = 0$: ${polynomial(w[::2], ('', 'x_2'))} = 0$, so $x_2 = {b}$.",
            f"Draw the line through ${point((a, 0))}$ and ${point((0, b))}$.",
        ],
        [
            (
                (-a, 0, 0, -b),
                "Check the signs: $w_0$ changes sign when it moves to the other side.",
            ),
            ((b, 0, 0, a), "You swapped the axes. $x_1$ runs across, and $x_2$ runs up."),
        ],
    )
    return Question(
        f"A [[logistic regression]] has the score $z = {polynomial(w)}$. The threshold is 0.5.",
        [line],
        Illustration(scene([], BINARY, weights=w, bounds=square(5)), "weights"),
    )
