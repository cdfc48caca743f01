"""Questions about impurity, and about choosing a tree's split."""

import math
from collections.abc import Sequence

import numpy as np

from ...lessons.format import Change, ListedCut
from ...models.tree.cart import Impurity, best_split, entropy, gini, mse, split_costs
from ..draw import Draw, require
from ..parts import CutPart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, on_a_line, scene, two_leaves
from ..writing import added, equals, frac, listed, table, tex, word, words

IMPURITY = Skill("impurity", "Impurity and gain", "growing-a-tree")
SPLITS = Skill("splits", "Choosing a split", "growing-a-tree")


def about_split(left: Sequence[int], right: Sequence[int]) -> str:
    rows = [word("left"), *left], [word("right"), *right]
    return (
        "A [[split]] of a tree sends these numbers of points of each class to each side."
        + table(["", *words(*CLASSES[: len(left)])], *rows)
    )


def _impurity(measure: Impurity, counts: Sequence[int]) -> float:
    return float(measure(np.array(counts) / sum(counts)))


def _split_cost(sizes: Sequence[int], impurities: Sequence[float]) -> NumberPart:
    """It follows the two parts before it, which ask for the sides' impurities."""
    m = sum(sizes)

    def weighted(*earlier: float) -> float:
        return (sizes[0] * earlier[-2] + sizes[1] * earlier[-1]) / m

    terms = (rf"{frac(n, m)} \cdot {tex(g)}" for n, g in zip(sizes, impurities, strict=True))
    return NumberPart(
        "What is the cost $J$ of the split?",
        weighted(*impurities),
        [
            "Multiply the impurity of each side by its share of the points. Then add the two.",
            f"$J = {' + '.join(terms)} {equals(weighted(*impurities))}$",
        ],
        [
            (
                sum(impurities) / 2,
                "The sides have different sizes. The larger one counts for more.",
            ),
            (sum(impurities), "Multiply each impurity by that side's share of the points."),
        ],
        follows=weighted,
    )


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
        + table([word("class"), *words(*CLASSES)], [word("points"), *counts]),
        [part],
        Illustration(scene(rows, CLASSES, settings={"model": "tree"}), "tree"),
    )


@IMPURITY.kind("information-gain", "Entropy and information gain")
def information_gain(draw: Draw) -> Question:
    left, right = draw.shuffled([draw.integer(2, 6), 0]), draw.integers(1, 6, 2)
    left, right = draw.shuffled([left, right])
    parent = [a + b for a, b in zip(left, right, strict=True)]
    m, mixed = sum(parent), left if all(left) else right
    before, after = _impurity(entropy, parent), _impurity(entropy, mixed)
    cost = sum(mixed) / m * after

    def written(counts: Sequence[int]) -> str:
        return "".join(rf" - {frac(n, sum(counts))} \log_2 {frac(n, sum(counts))}" for n in counts)

    first = NumberPart(
        "What is the [[entropy]] of the node before the split, in bits?",
        before,
        [
            r"$G = -\sum p_k \log_2 p_k$. On a calculator, $\log_2 p = \ln p / \ln 2$.",
            f"Before the split, the counts are {parent[0]} for A and {parent[1]} for B.",
            f"$G = {written(parent)} {equals(before)}$",
        ],
        [
            (before * math.log(2), r"You used $\ln$. For bits, use $\log_2$."),
            (before * math.log10(2), r"You used base 10. For bits, use $\log_2$."),
        ],
    )
    gain = NumberPart(
        "What is the [[information gain]] of the split?",
        before - cost,
        [
            "The gain is the entropy before the split, minus the weighted entropy of the sides.",
            f"The pure side has entropy 0. The other has ${written(mixed)} {equals(after)}$.",
            rf"${tex(before)} - {frac(sum(mixed), m)} \cdot {tex(after)} {equals(before - cost)}$",
        ],
        [
            (cost, "That is the entropy after the split. The gain is how much it fell."),
            (before - after / 2, "Multiply the entropy of each side by its share of the points."),
        ],
        follows=lambda before: before - cost,
    )
    picture = Illustration(two_leaves(left, right, impurity="entropy"), "tree", show_model=True)
    return Question(about_split(left, right), [first, gain], picture)


@SPLITS.kind("split-cost", "The cost of a split")
def split_cost(draw: Draw) -> Question:
    sides = [draw.integers(1, 8, 2), draw.integers(1, 8, 2)]
    require(all(sum(side) in (4, 5, 8, 10) for side in sides))
    parts = []
    for name, counts in zip(("left", "right"), sides, strict=True):
        value = _impurity(gini, counts)
        squares = "".join(rf" - \left({frac(n, sum(counts))}\right)^2" for n in counts)
        steps = [
            r"$G = 1 - \sum p_k^2$, with the shares on this side.",
            f"$1 {squares} {equals(value)}$",
        ]
        slips = [(1 - value, "That is the sum of the squares. Subtract it from 1.")]
        parts.append(
            NumberPart(f"What is the [[Gini impurity]] on the {name}?", value, steps, slips)
        )
    cost = _split_cost([sum(side) for side in sides], [part.value for part in parts])
    picture = Illustration(two_leaves(*sides), "tree", show_model=True)
    return Question(about_split(*sides), [*parts, cost], picture)


@SPLITS.kind("regression-split", "A split of a regression tree", "regression-trees")
def regression_split(draw: Draw) -> Question:
    size = draw.integer(2, 3)
    sides = draw.shuffled([draw.integers(1, 7, size), draw.integers(5, 12, 5 - size)])
    require(all(sum(side) % len(side) == 0 for side in sides))
    require(abs(sum(sides[0]) // len(sides[0]) - sum(sides[1]) // len(sides[1])) >= 3)
    x, d, threshold = range(1, 6), [*sides[0], *sides[1]], len(sides[0]) + 0.5
    parts = []
    for name, side in zip(("left", "right"), map(np.array, sides), strict=True):
        value, mean = float(mse(np.array([side, side**2]).mean(axis=1))), side.mean()
        steps = [
            "A leaf predicts the mean of its targets. Its impurity is the MSE of that prediction.",
            f"The targets on the {name} are {listed(side)}. Their mean is ${tex(mean)}$.",
            f"$G = {frac(added((side - mean) ** 2), len(side))} {equals(value)}$",
        ]
        slips = [
            (value * len(side), "That is the sum of the squares. Divide by the leaf's points.")
        ]
        parts.append(NumberPart(f"What is the impurity of the {name} leaf?", value, steps, slips))
    cost = _split_cost([len(side) for side in sides], [part.value for part in parts])
    settings = {"model": "tree", "greedy": False}
    return Question(
        rf"A [[regression tree]] sends the points with $x \le {threshold}$ to the left leaf, and "
        "the others to the right leaf. The target is $d$." + table(["x", *x], ["d", *d]),
        [*parts, cost],
        Illustration(
            on_a_line(x, d, settings=settings, cuts=(ListedCut(0, threshold),)), "split-table"
        ),
    )


@SPLITS.kind("place-cut", "Place the best cut")
def place_cut(draw: Draw) -> Question:
    x = np.array([sorted(draw.sample(range(1, 9), 6)), draw.sample(range(1, 9), 6)], dtype=float)
    labels = draw.shuffled([0, 0, 0, 1, 1, 1])
    data = (x, np.eye(2)[:, labels], np.ones(6), gini)
    costs, best = split_costs(*data)[1], best_split(*data)
    require((costs < best.cost + 0.001).sum() == 1 and best.cost > 0.001)
    other = best_split(*data, np.arange(2)[:, np.newaxis] != best.feature)
    steps = ["Try a cut between each pair of neighbours, on each feature. The least cost $J$ wins."]
    for feature, values in enumerate(np.sort(x)):
        cuts = (values[1:] + values[:-1]) / 2
        steps.append(table([rf"x_{feature + 1} \le", *cuts], ["J", *costs[feature]]))
    right = x[best.feature] > best.threshold
    sides = [np.bincount(np.array(labels)[side], minlength=2).tolist() for side in (~right, right)]
    terms = (rf"{frac(sum(side), 6)} \cdot {tex(_impurity(gini, side))}" for side in sides)
    steps.append(
        f"The best cut has {sides[0][0]} A and {sides[0][1]} B on one side, and {sides[1][0]} A "
        f"and {sides[1][1]} B on the other. So $J = {' + '.join(terms)} {equals(best.cost)}$."
    )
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
