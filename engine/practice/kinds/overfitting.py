"""Questions about the three sets, overfitting and the penalty."""

from itertools import accumulate

import numpy as np

from ...models.descent.gradient_descent import CostFunction, cost_and_gradient, logistic_loss
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart, OrderPart
from ..question import Question, Skill
from ..writing import added, equals, frac, point, table, tex, word

OVERFITTING = Skill(
    "overfitting", "Overfitting and the three sets", "overfitting-and-the-three-sets"
)


@OVERFITTING.kind("three-sets", "The three sets")
def three_sets(draw: Draw) -> Question:
    m, rare = draw.integer(2, 12) * 100, draw.pick((10, 20, 30, 40))
    validation, test = draw.pick((10, 20, 30)), draw.pick((10, 20))
    training = m * (100 - validation - test) // 100
    count = NumberPart(
        "How many spam emails are in the training set?",
        training * rare // 100,
        [
            "In a stratified split, each set has the same share of spam as the whole data.",
            f"The training set has {100 - validation - test}% of {m} emails, which is {training}.",
            f"{rare}% of {training} is {training * rare // 100}.",
        ],
        [
            (training, "That is the whole training set. Only a part of it is spam."),
            (m * (100 - validation) * rare / 1e4, "The test set is held out too."),
        ],
        places=None,
    )
    roles = {
        "the training set": "The training set is for fitting the parameters.",
        "the validation set": "The validation set is for comparing designs, and choosing one.",
        "the test set": "The test set is used once, at the end, to judge the finished model.",
    }
    job, right = draw.pick(
        (
            ("find the weights", "the training set"),
            ("find the mean and the deviation for scaling", "the training set"),
            ("choose the degree", "the validation set"),
            (r"choose the penalty $\lambda$", "the validation set"),
            ("report the error that we expect on new emails", "the test set"),
        )
    )
    steps = ["Ask whether this fits the model, chooses its design, or judges it.", roles.pop(right)]
    use = ChoicePart.shuffled(draw, f"Which set do we use to {job}?", right, steps, roles)
    return Question(
        f"We have {m} emails, and {rare}% of them are spam. A [[stratified split]] holds out "
        f"{validation}% for validation and {test}% for the test.",
        [count, use],
    )


@OVERFITTING.kind("choose-design", "Choose the degree")
def choose_design(draw: Draw) -> Question:
    best = draw.integer(2, 4)  # its place among the six degrees
    falls = [draw.integer(7, 11) if n < best else draw.integer(1, 2) for n in range(5)]
    training = list(accumulate(reversed(falls), initial=draw.integer(0, 1)))[::-1]
    validation = [error + draw.integer(1, 3) for error in training[: best + 1]]
    while len(validation) < 6:
        validation.append(validation[-1] + draw.integer(4, 8))
    degrees = [1, *sorted(draw.sample(range(2, 10), 5))]
    choice = NumberPart(
        "Which degree should we choose?",
        degrees[best],
        [
            "Choose the design with the lowest validation error.",
            f"That is {validation[best]}%, at degree {degrees[best]}.",
        ],
        [(degrees[-1], "It has the lowest training error, but it has already seen those points.")],
        places=None,
    )
    over = draw.integer(0, 1)
    faults = {
        "It underfits. A more flexible model would help.": "both errors are high",
        "It overfits. More training points would help.": (
            "the training error is low, and the validation error is much higher"
        ),
    }
    right, reason = list(faults.items())[over]
    wrong = {
        list(faults)[1 - over]: f"That is so when {list(faults.values())[1 - over]}.",
        "It underfits. A larger penalty would help.": "A penalty makes a model less flexible.",
        "It overfits. A smaller penalty would help.": "A smaller penalty lets it overfit more.",
    }
    degree = degrees[-over]
    steps = ["Compare its two errors.", f"At degree {degree}, {reason}. {right}"]
    diagnosis = ChoicePart.shuffled(draw, f"What is wrong at degree {degree}?", right, steps, wrong)
    return Question(
        "We train a model at six degrees. These are its errors, in per cent."
        + table(
            [word("degree"), *degrees],
            [word("training"), *training],
            [word("validation"), *validation],
        ),
        [choice, diagnosis],
    )


@OVERFITTING.kind("design-order", "From data to a fair result")
def design_order(draw: Draw) -> Question:
    design = draw.pick(("degree", r"penalty $\lambda$", "maximum depth", "number of leaves"))
    things = draw.pick(("photos", "emails", "patients", "flowers"))
    lines = [
        f"Split the {things} into a training set, a validation set and a test set.",
        f"For each {design}, fit a model to the training set.",
        "Measure the error of each model on the validation set.",
        "Keep the model with the lowest error, and change nothing more.",
        "Measure its error on the test set, and report that.",
    ]
    prompt, hint = "In which order do we work?", "The test set must not influence any choice."
    return Question(
        f"We have data on {draw.integer(3, 20) * 100} {things}. We want to choose a classifier's "
        f"{design}, and then say fairly how well it will do on new {things}.",
        [OrderPart.shuffled(draw, prompt, hint, lines)],
    )


@OVERFITTING.kind("penalty", "A cost with a penalty")
def penalty(draw: Draw) -> Question:
    w = np.array([draw.signed(1, 4) for _ in range(3)], dtype=float)
    m = draw.pick((10, 20, 25, 50))
    strength = draw.pick((0.5, 2, 4, 5))
    loss = draw.integer(15, 60) / 100
    decay = np.array([0, 1, 1]) * strength / m
    extra = cost_and_gradient(CostFunction(logistic_loss, (), decay), w[np.newaxis])[0]
    require(extra < 1.501)
    size = NumberPart(
        "What is the [[penalty]]?",
        extra,
        [
            r"The penalty is $\dfrac{\lambda}{2m} \sum w_j^2$, without the constant term $w_0$.",
            rf"${frac(strength, 2 * m)} \cdot ({added(w[1:] ** 2)}) {equals(extra)}$",
        ],
        [
            (strength / (2 * m) * (w @ w), "The constant term $w_0$ has no penalty."),
            (2 * extra, "Divide by $2m$, not by $m$."),
        ],
    )
    return Question(
        f"A model has the weights $(w_0, w_1, w_2) = {point(w)}$. Its mean loss on $m = {m}$ "
        rf"training points is {loss}. It has an L2 penalty with $\lambda = {strength}$.",
        [size, penalised_cost(loss, extra, m)],
    )


def penalised_cost(loss: float, extra: float, m: int) -> NumberPart:
    """The part that follows one whose answer is the penalty, `extra`."""
    return NumberPart(
        "What is the [[cost]] $J$?",
        loss + extra,
        [
            "The cost is the mean loss plus the penalty.",
            f"$J = {tex(loss)} + {tex(extra)} {equals(loss + extra)}$",
        ],
        [(loss / m + extra, "The loss is already a mean. Do not divide it by $m$ again.")],
        follows=lambda extra: loss + extra,
    )
