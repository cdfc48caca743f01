"""Questions about one-vs-all and softmax."""

import math

import numpy as np

from ...models.descent.gradient_descent import sigmoid, softmax
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, scene, square
from ..writing import added, equals, frac, listed, point, polynomial, tex

MANY_CLASSES = Skill("many-classes", "More than two classes", "many-classes")


def _three_scores(draw: Draw, model: str, name: str) -> tuple[list[int], str, Illustration]:
    """Three different small scores at a point, with the text and the picture that give them."""
    x, z = (draw.signed(1, 2), draw.signed(1, 2)), draw.sample(range(-2, 4), 3)
    slopes = draw.sample(((1, 0), (0, 1), (-1, 1), (1, -1), (-1, 0), (0, -1), (1, 1)), 3)
    w = [(score - a * x[0] - b * x[1], a, b) for score, (a, b) in zip(z, slopes, strict=True)]
    scores = "".join(f"\n- $z_{c} = {polynomial(row)}$" for c, row in zip(CLASSES, w, strict=True))
    text = f"A {name} model has these scores.{scores}\n\nA point is at $(x_1, x_2) = {point(x)}$."
    weights, settings = np.ravel(w), {"model": model}
    shown = scene([], CLASSES, weights=weights, settings=settings, probe=x, bounds=square(5))
    return z, text, Illustration(shown, "explain")


@MANY_CLASSES.kind("one-vs-all", "One-vs-all")
def one_vs_all(draw: Draw) -> Question:
    z, text, picture = _three_scores(draw, "one-vs-all", "[[one-vs-all]]")
    outputs, best = sigmoid(np.array(z, dtype=float)), z.index(max(z))
    asked = draw.integer(0, 2)
    p = float(outputs[asked] / outputs.sum())
    winner = ChoicePart(
        "Which class does it predict there?",
        best,
        [
            "The class with the largest score wins.",
            f"The scores are {listed(z)}, so it predicts {CLASSES[best]}.",
        ],
        options=[f"class {name}" for name in CLASSES],
    )
    probability = NumberPart(
        f"What probability does it give to class {CLASSES[asked]}? The three must add up to 1.",
        p,
        [
            "Each class has its own [[sigmoid]] output. Divide it by the sum of all three.",
            f"The outputs are {listed(outputs)}.",
            f"$p_{CLASSES[asked]} = {frac(outputs[asked], outputs.sum())} {equals(p)}$",
        ],
        [
            (outputs[asked], "That is the class's own output. Divide it by the sum of all three."),
            (math.exp(z[asked]) / np.exp(z).sum(), "That is softmax. One-vs-all uses sigmoids."),
        ],
        share=True,
    )
    return Question(text, [winner, probability], picture)


@MANY_CLASSES.kind("softmax", "Softmax and its loss")
def softmax_output(draw: Draw) -> Question:
    z, text, picture = _three_scores(draw, "softmax", "[[softmax]]")
    true = draw.integer(0, 2)
    outputs, logs = softmax(np.array(z, dtype=float)[:, np.newaxis])
    p, loss, powers = float(outputs[true, 0]), -float(logs[true, 0]), np.exp(z)
    require(p > 0.1)
    probability = NumberPart(
        f"What probability does it give to class {CLASSES[true]}?",
        p,
        [
            "Find $e^z$ for each class. Divide the class's own by the sum of all three.",
            f"The scores are {listed(z)}. So the sum is ${added(powers)} {equals(powers.sum())}$.",
            f"$p_{CLASSES[true]} = {frac(powers[true], powers.sum())} {equals(p)}$",
        ],
        [(sigmoid(np.array(z[true])).item(), "That is a sigmoid. Softmax uses all three scores.")],
        share=True,
    )
    cross_entropy = NumberPart(
        f"The point's true class is {CLASSES[true]}. What is its [[cross-entropy]] loss?",
        loss,
        [
            r"The loss is $-\ln p$, where $p$ is the probability of the true class.",
            rf"$-\ln {tex(p)} {equals(loss, 2)}$",
        ],
        [(loss / math.log(10), r"Use the natural logarithm, $\ln$. You used base 10.")],
        places=2,
        follows=lambda p: -math.log(p),
    )
    return Question(text, [probability, cross_entropy], picture)
