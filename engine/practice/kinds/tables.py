"""Questions about real tables: text features, importance and several targets."""

import numpy as np

from ...data.column_types import NUMBER, ColumnType
from ...data.encoding import Encoding
from ...models.losses import LOSSES
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart
from ..question import Question, Skill
from ..writing import added, equals, frac, listed, products, table, tex, word, words

TABLES = Skill("tables", "Real tables", "a-real-table")

_PLACES = ("coast", "hills", "lake", "town", "woods")
_FEATURES = ("size", "age", "colour")


@TABLES.kind("text-feature", "A text feature in a linear model")
def text_feature(draw: Draw) -> Question:
    told = draw.sample(_PLACES, 3)
    levels = tuple(sorted(told))
    encoding = Encoding(("rooms", "place"), (NUMBER, ColumnType(levels)), all_levels=False)
    w = np.array([draw.integer(5, 20), draw.integer(2, 9), draw.signed(1, 9), draw.signed(1, 9)])
    require(abs(w[2]) != abs(w[3]))

    def price(level: int) -> NumberPart:
        rooms = draw.integer(2, 6)
        x = np.array([1, *encoding.encode(np.array([rooms, level], dtype=np.float64))])
        rule = (
            "A level's own column is 1, and the other levels' columns are 0."
            if level
            else "The first level has no column. Both columns of the place are 0."
        )
        return NumberPart(
            f"What does it predict for the place **{levels[level]}**, with {rooms} rooms?",
            float(w @ x),
            [rule, f"The terms are {listed(x)}.", f"$y = {products(w, x)} {equals(w @ x)}$"],
            [(w[:2] @ x[:2] + w[2:].sum(), "A house is in one place. Do not add both weights.")],
            places=None,
        )

    names = words("constant", *encoding.features)
    return Question(
        "A linear model predicts the price of a house from its rooms and its place. The place is a "
        f"[[text feature]] with the levels {told[0]}, {told[1]} and {told[2]}."
        + table([word("term"), *names], ["w", *w]),
        [price(draw.integer(1, 2)), price(0)],
    )


@TABLES.kind("shuffle-importance", "Importance by shuffling")
def shuffle_importance(draw: Draw) -> Question:
    before = draw.integer(85, 95) / 100
    after = (
        before
        - np.array([draw.sample(range(low, low + 9), 2) for low in draw.shuffled((1, 10, 20))])
        / 100
    )
    means = after.mean(axis=1)
    drops = before - means
    first = NumberPart(
        f"What is the importance of {_FEATURES[0]}?",
        float(drops[0]),
        [
            "Take the mean accuracy after shuffling. Subtract it from the accuracy before.",
            f"The mean is ${frac(added(after[0]), 2)} {equals(means[0])}$.",
            f"${tex(before)} - {tex(means[0])} {equals(drops[0])}$",
        ],
        [(means[0], "That is the accuracy that is left. How far did it fall?")],
    )
    most = ChoicePart(
        "On which feature does the model rely most?",
        int(drops.argmax()),
        [
            "The further the accuracy falls, the more the model relies on that feature.",
            f"The drops are {listed(drops)}.",
        ],
        [(int(drops.argmin()), "Shuffling that one does the least harm.")],
        options=_FEATURES,
    )
    return Question(
        f"A model has a validation accuracy of ${tex(before)}$. To measure [[importance]], each "
        "feature is shuffled twice. These are the accuracies then."
        + table(*([word(name), *row] for name, row in zip(_FEATURES, after, strict=True))),
        [first, most],
    )


@TABLES.kind("vector-loss", "The loss of several targets")
def vector_loss(draw: Draw) -> Question:
    d = np.array(draw.integers(5, 15, 2), dtype=np.float64)
    errors = np.array([draw.signed(1, 4), draw.signed(1, 4)], dtype=np.float64)
    given = np.array(draw.shuffled(draw.pick(((1, 3), (1, 4), (2, 3), (1, 9)))), dtype=np.float64)
    require(abs(errors[0]) != abs(errors[1]))
    alpha, psi = given / given.sum(), LOSSES["squared"].value(errors, 1.0, 2)
    share = NumberPart(
        r"What is $\alpha_1$?",
        float(alpha[0]),
        [
            "Output weights sum to one. Divide each by their sum.",
            rf"$\alpha_1 = {frac(given[0], added(given))} {equals(alpha[0])}$",
        ],
        [(alpha[1], "That is the weight of the second output.")],
    )
    loss = NumberPart(
        "What is the loss of this point?",
        float(alpha @ psi),
        [
            r"The loss is $\alpha_1 \psi(d_1 - y_1) + \alpha_2 \psi(d_2 - y_2)$.",
            rf"The errors are {listed(errors)}, so $\psi$ is {listed(psi)}.",
            f"${products(alpha, psi)} {equals(alpha @ psi)}$",
        ],
        [
            (psi.mean(), "That weighs both outputs the same. Use the output weights."),
            (2 * alpha @ psi, r"The squared loss is half the square: $\varepsilon^2 / 2$."),
        ],
        follows=lambda first: first * psi[0] + (1 - first) * psi[1],
    )
    return Question(
        r"A model predicts two numbers at once, with the squared loss $\psi(\varepsilon) = "
        r"\varepsilon^2 / 2$. The table gives one point's targets $d$ and outputs $y$. The "
        r"[[output weights]] $\alpha_i$ are in proportion to the last row."
        + table(["d", *d], ["y", *(d - errors)], [word("weight"), *given]),
        [share, loss],
    )
