"""Questions about using a tree, and about pruning it."""

import numpy as np

from ...lessons.format import ListedCut
from ...models.tree.chi_squared import p_value
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, scene, two_leaves
from ..writing import equals, frac, point, quotient, table, tex, word, words
from .splits import about_split

PRUNING = Skill("pruning", "Using and pruning a tree", "taming-a-tree")


@PRUNING.kind("read-tree", "Follow a point through a tree", "growing-a-tree")
def read_tree(draw: Draw) -> Question:
    across, up = draw.integer(3, 6), draw.integer(3, 6)
    leaves = [draw.shuffled([n, 10 - n]) for n in draw.sample(range(1, 5), 3)]
    x = (draw.pick((across - 2, across, across + 1, across + 2)), up + draw.pick((-2, 0, 1, 2)))
    reached = 0 if x[0] <= across else 1 if x[1] <= up else 2
    asked, p = draw.integer(0, 1), np.array(leaves[reached]) / 10
    route = rf"${x[0]} \le {across}$" if reached == 0 else f"${x[0]} > {across}$ and "
    route += ("", rf"${x[1]} \le {up}$", f"${x[1]} > {up}$")[reached]
    probability = NumberPart(
        f"What probability does the tree give to class {CLASSES[asked]} at that point?",
        p[asked],
        [
            "Follow the tests to a leaf. The leaf predicts the shares of its training points.",
            f"{route}, so the point reaches leaf {reached + 1}.",
            f"${quotient(leaves[reached][asked], 10)}$",
        ],
        [
            (counts[asked] / 10, rf"That is leaf {index + 1}. A test with $\le$ includes equality.")
            if (x[0] == across and index) or (x[1] == up and index == 2 and reached == 1)
            else (counts[asked] / 10, f"That is leaf {index + 1}. Follow the tests again.")
            for index, counts in enumerate(leaves)
            if index != reached
        ],
        places=None,
        share=True,
    )
    d = np.eye(2)[asked]
    squares = " + ".join(f"({tex(a)} - {tex(b)})^2" for a, b in zip(d, p, strict=True))
    loss = float(np.square(d - p).sum())
    brier = NumberPart(
        f"The point's true class is {CLASSES[asked]}. What is its [[Brier score]]?",
        loss,
        [
            r"The Brier score is $\sum (d_k - y_k)^2$, over both classes.",
            f"${squares} {equals(loss)}$",
        ],
        [(loss / 2, "Add the squares for **both** classes.")],
        places=None,
        follows=lambda p: 2 * (1 - p) ** 2,
    )
    corners = ((0.5, up - 1), (across + 0.5, up - 2), (across + 0.5, up + 1))
    rows = [
        (left + index % 5 / 2, bottom + index // 5, int(index >= counts[0]))
        for (left, bottom), counts in zip(corners, leaves, strict=True)
        for index in range(10)
    ]
    cuts, tree = (ListedCut(0, across), ListedCut(1, up, "R")), {"model": "tree", "greedy": False}
    return Question(
        rf"A tree has three leaves. If $x_1 \le {across}$, a point goes to leaf 1. If not, it goes "
        rf"to leaf 2 when $x_2 \le {up}$, and otherwise to leaf 3. "
        "The leaves hold these training points."
        + table(["", *words("A", "B")], *([word(f"leaf {n + 1}"), *leaves[n]] for n in range(3)))
        + f"A new point is at $(x_1, x_2) = {point(x)}$.",
        [probability, brier],
        Illustration(scene(rows, CLASSES[:2], settings=tree, cuts=cuts, probe=x), "tree"),
    )


@PRUNING.kind("chi-squared", "Pruning by the χ² test")
def chi_squared(draw: Draw) -> Question:
    sizes, share = (draw.pick((10, 20)), draw.pick((10, 20))), draw.pick((0.4, 0.5, 0.6))
    expected = np.outer(sizes, (share, 1 - share)).round()
    observed = expected + draw.signed(1, 4) * np.array([[1, -1], [-1, 1]])
    require(observed.min() >= 1 and observed.max() <= 15)
    terms = (observed - expected) ** 2 / expected
    statistic, prune = float(terms.sum()), p_value(observed) > 0.05
    fractions = " + ".join(map(frac, ((observed - expected) ** 2).ravel(), expected.ravel()))
    size = NumberPart(
        r"What is $\chi^2$ for this split?",
        statistic,
        [
            r"$\chi^2 = \sum \dfrac{(O - E)^2}{E}$ over the four cells. $O$ is the count. $E$ is "
            "its row's total times its column's total, divided by the number of points.",
            "The expected counts $E$ are:"
            + table([word("left"), *expected[0]], [word("right"), *expected[1]]),
            rf"$\chi^2 = {fractions} {equals(statistic, 2)}$",
        ],
        [
            (terms[0].sum(), "That is only the left side. Add all four cells."),
            (((observed - expected) ** 2 / observed).sum(), "Divide by $E$, not by $O$."),
        ],
        places=2,
    )
    verdict = ChoicePart(
        r"The [[p-value]] is below 0.05 when $\chi^2 > 3.84$. At that level, what does pruning do?",
        int(prune),
        [
            r"A small $\chi^2$ means that chance could explain the split. Then it is removed.",
            f"${tex(statistic, 2)} {'<' if prune else '>'} 3.84$, so the split is "
            + ("removed." if prune else "kept."),
        ],
        options=("It keeps the split.", "It removes the split."),
        follows=lambda statistic: int(statistic <= 3.84),
    )
    left, right = observed.astype(int).tolist()
    picture = Illustration(two_leaves(left, right), "tree", show_model=True)
    return Question(about_split(left, right), [size, verdict], picture)


@PRUNING.kind("cost-complexity", "Pruning by cost")
def cost_complexity(draw: Draw) -> Question:
    savings = sorted(draw.sample(range(1, 17), 4), reverse=True)  # in hundredths, a leaf
    price, leaves = draw.integer(2, 12), np.arange(1, 6)
    require(price not in savings and savings[-1] < price < savings[0])
    costs = (draw.integer(44, 50) - np.cumsum([0, *savings])) / 100
    require(costs[-1] > 0.001)
    totals = costs + price / 100 * leaves
    best = int(totals.argmin())
    chosen = NumberPart(
        rf"With $\alpha = {price / 100}$, how many leaves does the pruned tree have?",
        best + 1,
        [
            r"Pruning keeps the tree with the least $\text{cost} + \alpha \cdot \text{leaves}$.",
            table([word("leaves"), *leaves], [word("total"), *totals]),
            f"The least total is ${tex(totals[best])}$, with {best + 1} leaves.",
        ],
        [(5, r"That tree has the least cost. But each leaf adds $\alpha$ to the total.")],
        places=None,
    )
    root = NumberPart(
        r"Above which $\alpha$ is the tree pruned to a single leaf?",
        savings[0] / 100,
        [
            r"A split is removed when $\alpha$ is more than the cost that it saves.",
            "The first split saves most: "
            f"${tex(costs[0])} - {tex(costs[1])} {equals(costs[0] - costs[1])}$.",
        ],
        [(savings[-1] / 100, "At that price only the last split is removed.")],
        places=None,
    )
    return Question(
        "We use [[cost-complexity pruning]]. The table has the cost of a tree with five leaves, "
        "and of the smaller trees that pruning can leave."
        + table([word("leaves"), *leaves], [word("cost"), *costs]),
        [chosen, root],
    )
