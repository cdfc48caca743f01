"""Questions about impurity, and about choosing a tree's split."""

import numpy as np

from ...lessons.format import Change
from ...models.tree.cart import best_split, gini, split_costs
from ..draw import Draw, require
from ..parts import CutPart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, scene
from ..writing import equals, frac, table, tex, word

IMPURITY = Skill("impurity", "Impurity", "growing-a-tree")
SPLITS = Skill("splits", "Choosing a split", "growing-a-tree")


@IMPURITY.kind("gini", "Gini impurity")
def gini_of_node(draw: Draw) -> Question:
    counts = draw.integers(1, 9, 3)
    m = sum(counts)
    require(m in (8, 10, 12, 16, 20))
    value = float(gini(np.array(counts) / m))
    squares = " + ".join(rf"\left({frac(count, m)}\right)^2" for count in counts)
    part = NumberPart(
        "What is its [[Gini impurity]]?",
        value,
        [
            r"$G = 1 - \sum p_k^2$, where $p_k$ is the share of class $k$ in the node.",
            f"The node has {m} points, so the squares add up to ${squares} {equals(1 - value)}$.",
            f"$G = 1 - {tex(1 - value)} {equals(value)}$",
        ],
        [
            (1 - value, "That is the sum of the squares. Subtract it from 1."),
            (1 - max(counts) / m, "That is the node's error rate. Gini uses every class's share."),
        ],
    )
    rows = [(i + 1, k + 1, k) for k, count in enumerate(counts) for i in range(count)]
    return Question(
        "A [[node]] of a tree holds these points."
        + table([word("class"), *map(word, CLASSES)], [word("points"), *counts]),
        [part],
        Illustration(scene(rows, CLASSES, settings={"model": "tree"}), "tree"),
    )


@SPLITS.kind("place-cut", "Place the best cut")
def place_cut(draw: Draw) -> Question:
    x = np.array([sorted(draw.sample(range(1, 9), 6)), draw.sample(range(1, 9), 6)], dtype=float)
    labels = draw.shuffled([0, 0, 0, 1, 1, 1])
    data = (x, np.eye(2)[:, labels], np.ones(6), gini)
    costs, best = split_costs(*data)[1], best_split(*data)
    require((costs < best.cost + 0.001).sum() == 1 and best.cost > 0.001)
    other = best_split(*data, np.arange(2)[:, np.newaxis] != best.feature)
    steps = ["Try a cut between each pair of neighbours, on each feature. The least $J$ wins."]
    for feature, values in enumerate(np.sort(x)):
        cuts = (values[1:] + values[:-1]) / 2
        steps.append(table([rf"x_{feature + 1} \le", *cuts], ["J", *costs[feature]]))
    steps.append(f"The least is $J {equals(best.cost)}$.")
    part = CutPart(
        "Place the cut that [[CART]] makes first, with the Gini impurity.",
        (best.feature, best.threshold),
        steps,
        [((other.feature, other.threshold), "That is the best on one feature. Try the other.")],
        x=x.tolist(),
    )
    rows = [(*place, label) for place, label in zip(x.T.tolist(), labels, strict=True)]
    return Question(
        "A tree is trained on these six points."
        + table(
            ["x_1", *x[0]], ["x_2", *x[1]], [word("class"), *(word(CLASSES[k]) for k in labels)]
        ),
        [part],
        Illustration(
            scene(rows, CLASSES[:2], settings={"model": "tree"}, bounds=(0, 9, 0, 9)),
            "splits",
            reveal=Change(step=1, node=""),
        ),
    )
