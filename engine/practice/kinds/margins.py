"""Questions about the perceptron, margins and kernels."""

import numpy as np

from ...models.margin_losses import hinge
from ...models.margins.kernels import Kernel
from ...models.margins.perceptron import State, corrections, signed_points
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import scene, square
from ..writing import added, equals, factor, frac, point, polynomial, products, table, tex

MARGINS = Skill("margins", "The perceptron and the SVM", "the-widest-street")
KERNELS = Skill("kernels", "Kernels", "kernels-and-the-lift")


@MARGINS.kind("perceptron-steps", "Two corrections of the perceptron")
def perceptron_steps(draw: Draw) -> Question:
    x = np.array(draw.sample([(a, b) for a in range(-3, 4) for b in range(-3, 4) if a and b], 3))
    t = np.array(draw.shuffled([-1.0, 1.0, draw.pick((-1.0, 1.0))]))
    signed = signed_points(x.astype(float), t)
    states = corrections(signed, State(np.zeros(3), 0))
    first, wrong = next(states)
    require(wrong in (1, 2) and signed[wrong] @ first < 0)
    assert wrong is not None
    second, z = next(states).weights, float(first @ (1, *x[1]))
    score = NumberPart(
        "After the first correction, what is the score $z$ of the second point?",
        z,
        [
            r"With $w = 0$ the first point is a mistake, so $w \gets w + t\,(1, x_1, x_2)$.",
            f"$w = {point(first)}$",
            f"$z = {products(first, (1, *x[1]))} {equals(z)}$",
        ],
        [(z - first[0], "Add the constant $w_0$ too. It is corrected like the other weights.")],
        places=None,
    )
    margins = ", then ".join(f"${tex(each @ first)}$" for each in signed[1 : wrong + 1])
    weight = NumberPart(
        "What is $w_1$ after the second correction?",
        float(second[1]),
        [
            r"Go on to the next point with $tz \le 0$. Add $t\,(1, x_1, x_2)$ of that point.",
            f"From the second point on, $tz$ is {margins}. So point {wrong + 1} is the mistake.",
            f"$w_1 = {tex(first[1])} + {products([t[wrong]], [x[wrong, 0]])} {equals(second[1])}$",
        ],
        [(first[1] - signed[wrong, 1], "Check the sign: add the point if $t = 1$, else subtract.")],
        places=None,
    )
    rows = [(*each, int(label > 0)) for each, label in zip(x.tolist(), t, strict=True)]
    settings = {"model": "perceptron", "scale": False}
    return Question(
        "A [[perceptron]] has the score $z = w_0 + w_1 x_1 + w_2 x_2$. It starts with all weights "
        "at zero, and visits these points in order, without scaling."
        + table(["x_1", *x[:, 0]], ["x_2", *x[:, 1]], ["t", *t]),
        [score, weight],
        Illustration(scene(rows, "AB", settings=settings, step=2, bounds=square(4))),
    )


@MARGINS.kind("svm-cost", "The margin, the slack and the cost")
def svm_cost(draw: Draw) -> Question:
    w = np.array([draw.integer(-2, 2), draw.signed(1, 3) / 2, draw.signed(1, 4) / 2])
    x = np.array(draw.sample([(a, b) for a in range(-2, 3) for b in range(-2, 3)], 4))
    t, c = np.array(draw.shuffled([-1.0, -1.0, 1.0, 1.0])), draw.pick((2, 3, 10))
    z = w[0] + x @ w[1:]
    slacks, squared = hinge(t * z), float(w[1:] @ w[1:])
    require(np.count_nonzero(slacks) == 2 and 0 < slacks[slacks > 0].min() < 1 and slacks.max() < 3)
    total, margin = float(slacks.sum()), squared**-0.5
    norm = f"{factor(w[1])}^2 + {factor(w[2])}^2"
    width = NumberPart(
        "What is its margin, half the width of the street?",
        margin,
        [
            r"The margin is $1 / \|w\|$. The constant is not a part of $\|w\|$.",
            rf"$\|w\|^2 = {norm} {equals(squared)}$",
            "$" + frac(1, rf"\sqrt{{{tex(squared)}}}") + f" {equals(margin)}$",
        ],
        [(1 / squared, r"Take the square root: divide by $\|w\|$, not by $\|w\|^2$.")],
    )
    slack = NumberPart(
        "What is the sum of the slacks?",
        total,
        [
            r"Each point has the slack $\xi = \max(0, 1 - tz)$.",
            table(["z", *z], ["tz", *(t * z)], [r"\xi", *slacks]),
            f"${added(slacks)} {equals(total)}$",
        ],
        [(float((1 - t * z).sum()), "A slack is never below 0.")],
        places=None,
    )
    cost = NumberPart(
        f"What is the cost, with $C = {c}$?",
        squared / 2 + c * total,
        [
            r"The cost is $\frac{1}{2}\|w\|^2 + C \sum \xi$.",
            rf"${frac(squared, 2)} + {c} \cdot {tex(total)} {equals(squared / 2 + c * total)}$",
        ],
        [(squared + c * total, r"Take only half of $\|w\|^2$.")],
        follows=lambda _, slack: squared / 2 + c * slack,
    )
    return Question(
        f"While it trains, a linear [[SVM]] has the score $z = {polynomial(w)}$. "
        "These are its training points." + table(["x_1", *x[:, 0]], ["x_2", *x[:, 1]], ["t", *t]),
        [width, slack, cost],
    )


@KERNELS.kind("kernel-score", "A score from the support vectors")
def kernel_score(draw: Draw) -> Question:
    place, *others = draw.sample([(a, b) for a in range(-2, 3) for b in range(-2, 3)], 3)
    x = np.array(others, dtype=float)
    u = np.array([place], dtype=float)
    name = draw.pick(("poly", "rbf"))
    alpha, b = draw.pick((0.5, 1.5, 2)), draw.signed(1, 3) / 2
    k = Kernel(name, 1.0 if name == "poly" else 0.5, 2)(u, x)[0]
    require(k.min() > 0.05 and k.max() < 30 and abs(k[0] - k[1]) > 0.1)
    if name == "poly":
        formula, inner = r"(x^\top u + 1)^2", x @ u[0]
        worked = [f"({tex(each)} + 1)^2" for each in inner]
        rule = r"Take the dot product $x^\top u$, add 1, and square."
    else:
        formula, inner = r"\exp(-0.5\, \|x - u\|^2)", np.square(x - u).sum(axis=1)
        worked = [rf"\exp(-0.5 \cdot {tex(each)})" for each in inner]
        rule = "Take the squared distance, multiply it by $-0.5$, and apply exp."
    first, second = (
        NumberPart(
            f"What is the kernel between $u$ and the {which} support vector?",
            float(k[i]),
            [rule, f"${worked[i]} {equals(k[i])}$"],
        )
        for i, which in enumerate(("first", "second"))
    )
    z = float(b + alpha * (k[1] - k[0]))
    score = NumberPart(
        "What is the score $z$ at $u$?",
        z,
        [
            r"The score is $z = b + \sum t\, \alpha\, k(x, u)$.",
            f"$z = {tex(b)} + {products((-alpha, alpha), k)} {equals(z)}$",
        ],
        [(b + alpha * k.sum(), "Multiply each term by its label $t$.")],
        places=2,
        follows=lambda first, second: b + alpha * (second - first),
    )
    return Question(
        f"An [[SVM]] has the [[kernel]] $k(x, u) = {formula}$, and these two support vectors."
        + table(["x_1", *x[:, 0]], ["x_2", *x[:, 1]], ["t", -1, 1], [r"\alpha", alpha, alpha])
        + f"Its constant is $b = {tex(b)}$. A new point is at $u = {point(place)}$.",
        [first, second, score],
    )
