"""Questions about a linear model's outputs and its boundary."""

import math

import numpy as np

from ...lessons.format import Change
from ...models.descent.gradient_descent import sigmoid
from ..draw import Draw, require
from ..parts import ChoicePart, LinePart, NumberPart, OrderPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, on_a_line, scene, square
from ..writing import equals, factor, frac, point, polynomial, products, tex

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
            r"The [[sigmoid]] turns the score into a probability: $p = \dfrac{1}{1 + e^{-z}}$.",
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


@OUTPUTS.kind("line-as-classifier", "A straight line as a classifier", "why-not-a-straight-line")
def line_as_classifier(draw: Draw) -> Question:
    w = [-draw.integer(1, 9) / 10, draw.pick((0.1, 0.2, 0.25, 0.4, 0.5))]
    cut = (0.5 - w[0]) / w[1]
    far = 2 * math.ceil(cut - 0.01) + draw.integer(2, 5)
    y = w[0] + w[1] * far
    require(y > 1.15)
    boundary = NumberPart(
        "At which size $x$ does the predicted class change?",
        cut,
        [
            "The class changes where the line has the value 0.5.",
            f"${polynomial(w, ('', 'x'))} = 0.5$, so $x = {frac(0.5 - w[0], w[1])} {equals(cut)}$.",
        ],
        [(-w[0] / w[1], "There the line is 0. The labels are 0 and 1, so the cut is at 0.5.")],
        places=None,
    )
    loss = NumberPart(
        rf"A malignant tumour has the size {far}. What is its loss, $\tfrac{{1}}{{2}} (d - y)^2$?",
        (1 - y) ** 2 / 2,
        [
            "Find the line's value $y$ there, and compare it with the label $d = 1$.",
            f"$y = {tex(w[0])} + {products(w[1:], [far])} {equals(y)}$",
            rf"$\tfrac{{1}}{{2}} (1 - {tex(y)})^2 {equals((1 - y) ** 2 / 2)}$",
            "The tumour gets the right class, but it has a loss. So it pulls the line towards it.",
        ],
        [
            (0, "The class is right, but the loss measures how far $y$ is from 1."),
            ((1 - y) ** 2, r"Do not forget the factor $\tfrac{1}{2}$."),
        ],
    )
    classes, bounds = ("benign", "malignant"), (0, far + 1, -1, y + 1)
    shown = on_a_line([far], [1], classes, weights=w, settings={"model": "linear"}, bounds=bounds)
    return Question(
        "A [[linear regression]] was fitted to tumours of size $x$, with the labels 0 (benign) and "
        f"1 (malignant). It gives $y = {polynomial(w, ('', 'x'))}$.",
        [boundary, loss],
        Illustration(shown),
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


@BOUNDARIES.kind("move-threshold", "Move the threshold")
def move_threshold(draw: Draw) -> Question:
    w = [-draw.integer(2, 8), draw.pick((0.5, 2, 4))]
    threshold = draw.pick((0.2, 0.25, 0.75, 0.8, 0.9))
    z = math.log(threshold / (1 - threshold))
    x = (z - w[0]) / w[1]
    score = NumberPart(
        f"At which score $z$ is $p = {threshold}$?",
        z,
        [
            r"The [[logit]] undoes the sigmoid: $z = \ln \dfrac{p}{1 - p}$.",
            rf"$z = \ln {frac(threshold, 1 - threshold)} {equals(z)}$",
        ],
        [
            (math.log(threshold), r"That is $\ln p$. Divide $p$ by $1 - p$ first."),
            (z / math.log(10), r"Use the natural logarithm, $\ln$. You used base 10."),
            (-z, "The fraction is upside down: $p$ goes on top."),
        ],
    )
    place = NumberPart(
        "At which $x$ is the boundary now?",
        x,
        [
            "Set $w_0 + w_1 x$ equal to that score, and solve for $x$.",
            f"$x = {frac(f'{tex(z)} - {factor(w[0])}', w[1])} {equals(x)}$",
        ],
        [(-w[0] / w[1], "That is the boundary for the threshold 0.5, where $z = 0$.")],
        follows=lambda z: (z - w[0]) / w[1],
    )
    shown = on_a_line([], [], BINARY, weights=w, bounds=(x - 5, x + 5, -0.2, 1.2))
    return Question(
        f"A [[logistic regression]] has the score $z = {polynomial(w, ('', 'x'))}$. "
        f"We change its [[threshold]] from 0.5 to {threshold}.",
        [score, place],
        Illustration(shown, reveal=Change(settings={"threshold": threshold}, probe=(x,))),
    )


@BOUNDARIES.kind("derive-boundary", "Derive the boundary")
def derive_boundary(draw: Draw) -> Question:
    w = [-draw.integer(1, 9), draw.integer(2, 5), draw.integer(2, 5)]
    odds = draw.pick((1, 3, 4, 9))
    threshold, level = tex(odds / (1 + odds)), rf"\ln {odds}" if odds > 1 else "0"
    inverse = frac(1, odds) if odds > 1 else "1"
    lines = [
        rf"$\dfrac{{1}}{{1 + e^{{-z}}}} \ge {threshold}$",
        rf"$1 + e^{{-z}} \le {frac(1, threshold)}$",
        rf"$e^{{-z}} \le {inverse}$",
        rf"$z \ge {level}$",
        rf"${polynomial(w)} \ge {level}$",
    ]
    part = OrderPart.shuffled(
        draw,
        rf"Show that its boundary is a straight line. Start from $p \ge {threshold}$.",
        "Write $p$ as the sigmoid of $z$. Undo one operation at a time, until $z$ is alone.",
        lines,
    )
    return Question(
        f"A [[logistic regression]] has the score $z = {polynomial(w)}$. "
        rf"It predicts class 1 when $p \ge {threshold}$.",
        [part],
        Illustration(
            scene([], BINARY, weights=w, settings={"threshold": float(threshold)}, bounds=square(6))
        ),
    )
