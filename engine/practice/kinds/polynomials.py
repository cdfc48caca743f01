"""Questions about polynomial terms and their scaling."""

import math

import numpy as np

from ...models.linear.terms import all_terms, term_name
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, scene, square
from ..writing import added, equals, frac, listed, polynomial, quotient, tex

TERMS = Skill("terms", "Terms and scaling", "curved-boundaries")


@TERMS.kind("circle-boundary", "A curved boundary")
def circle_boundary(draw: Draw) -> Question:
    radius, times = draw.integer(2, 5), draw.signed(2, 5)
    w = [-times * radius**2, 0, 0, times, 0, times]
    x = [draw.signed(1, 4), draw.signed(1, 4)]
    z = w[0] + times * (x[0] ** 2 + x[1] ** 2)
    require(z != 0)
    size = NumberPart(
        "Its boundary is a circle. What is the radius?",
        radius,
        [
            "The boundary is where $z = 0$. A circle of radius $r$ is $x_1^2 + x_2^2 = r^2$.",
            f"Set $z = 0$ and divide by ${times}$: $x_1^2 + x_2^2 = {radius**2}$.",
            rf"$r = \sqrt{{{radius**2}}} = {radius}$",
        ],
        [
            (radius**2, "That is $r^2$. Take its square root."),
            (math.sqrt(abs(w[0])), "First divide the whole equation by the weight of $x_1^2$."),
        ],
        places=None,
    )
    side = ChoicePart(
        f"Which class does it predict at $({x[0]}, {x[1]})$?",
        int(z > 0),
        [
            r"Find the score there. The model predicts class 1 when $z \ge 0$.",
            f"$z = {added([w[0], times * x[0] ** 2, times * x[1] ** 2])} = {z}$, "
            f"so it predicts {BINARY[z > 0]}.",
        ],
        options=BINARY,
    )
    terms = ("", "x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2")
    shown = scene([], BINARY, weights=w, settings={"degree": 2}, probe=tuple(x), bounds=square(6))
    return Question(
        f"A [[logistic regression]] has the score $z = {polynomial(w, terms)}$.",
        [size, side],
        Illustration(shown, "explain"),
    )


@TERMS.kind("count-parameters", "Count the parameters")
def count_parameters(draw: Draw) -> Question:
    features, degree = draw.pick(((2, 2), (2, 3), (2, 4), (2, 5), (2, 6), (3, 2), (4, 2), (3, 3)))
    classes = draw.integer(3, 9)
    terms = all_terms(features, degree)
    orders = [[term for term in terms if sum(term) == order] for order in range(degree + 1)]
    count = NumberPart(
        "How many [[terms]] are there, including the constant term?",
        len(terms),
        [
            "List the terms of each degree, from 0 up. Include products of different features.",
            *(f"Degree {n}: {', '.join(map(term_name, some))}" for n, some in enumerate(orders)),
            f"Together: ${added(map(len, orders))} = {len(terms)}$.",
        ],
        [
            (len(terms) - 1, "Count the constant term, 1, too."),
            (features * degree + 1, "Products such as $x_1 x_2$ are terms too."),
        ],
        places=None,
    )
    weights = NumberPart(
        "How many [[parameters]] does the model have?",
        classes * len(terms),
        [
            "Softmax has one weight for each term, for each class.",
            rf"${classes} \cdot {len(terms)} = {classes * len(terms)}$",
        ],
        [(len(terms), "Each class has its own weights.")],
        places=None,
        follows=lambda terms: classes * terms,
    )
    return Question(
        f"A [[softmax]] model has {features} features and {classes} classes. "
        f"It uses all the terms up to [[degree]] {degree}.",
        [count, weights],
    )


@TERMS.kind("standardise", "Standardise a feature", "gradient-descent")
def standardise(draw: Draw) -> Question:
    shape = draw.pick(((-3, -1, 0, 1, 3), (-4, 1, 1, 1, 1), (-2, -2, -1, 2, 3), (-3, -2, 1, 2, 2)))
    centre, unit = draw.integer(4, 12) * 5, draw.signed(1, 4)
    x = np.array(draw.shuffled([centre + unit * each for each in shape]))
    mean, deviation, new = float(x.mean()), float(x.std()), centre + draw.signed(1, 12)
    first = NumberPart(
        "What is the [[mean]] of the feature?",
        mean,
        ["Add the values, and divide by their number.", rf"$\mu = {quotient(x.sum(), 5)}$"],
        places=None,
    )
    second = NumberPart(
        "What is its standard deviation? Divide by $m$, the number of points.",
        deviation,
        [
            r"The deviation is $s = \sqrt{\dfrac{1}{m} \sum (x - \mu)^2}$.",
            f"The squared distances from the mean are {listed((x - mean) ** 2)}.",
            rf"$s = \sqrt{{{frac(5 * x.var(), 5)}}} {equals(deviation)}$",
        ],
        [
            (x.var(), "That is the variance. Take its square root."),
            (x.std(ddof=1), "Divide by $m = 5$, not by $m - 1$."),
        ],
        follows=lambda mean: math.sqrt(sum((each - mean) ** 2 for each in x.tolist()) / 5),
    )
    third = NumberPart(
        f"A validation point has $x = {new}$. What is its standardised value?",
        (new - mean) / deviation,
        [
            "Subtract the mean of the training set, and divide by its deviation.",
            f"${frac(f'{new} - {tex(mean)}', deviation)} {equals((new - mean) / deviation)}$",
        ],
        [((new - mean) / x.var(), "Divide by the deviation, not by the variance.")],
        follows=lambda mean, deviation: (new - mean) / deviation,
    )
    return Question(
        f"We [[standardise]] a feature. In the training set, its values are {listed(x)}.",
        [first, second, third],
    )
