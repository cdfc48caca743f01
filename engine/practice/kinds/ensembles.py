"""Questions about forests and boosting."""

import math

import numpy as np

from ...models.descent.gradient_descent import sigmoid
from ...models.ensembles.adaboost import say_of
from ..draw import Draw, require
from ..parts import ChoicePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, on_a_line
from ..writing import added, equals, factor, frac, listed, table, tex, word, words

FORESTS = Skill("forests", "Random forests", "many-trees")
BOOSTING = Skill("boosting", "Boosting", "boosting")

_A_OR_B = ("class A", "class B")


@FORESTS.kind("forest-vote", "A forest's answer")
def forest_vote(draw: Draw) -> Question:
    tenths = draw.integers(0, 10, 5)
    require(5 not in tenths and sum(tenths) != 25)
    shares, mean = [each / 10 for each in tenths], sum(tenths) / 50
    votes = sum(each > 5 for each in tenths)
    probability = NumberPart(
        "What probability does the forest give to class B there?",
        mean,
        [
            "A forest answers with the mean of its leaves' shares.",
            f"${frac(added(shares), 5)} {equals(mean)}$",
        ],
        [(votes / 5, "That counts whole votes. Take the mean of the shares themselves.")],
        places=None,
        share=True,
    )
    side = "above" if mean > 0.5 else "below"
    decision = ChoicePart(
        "Which class does it predict?",
        int(mean > 0.5),
        ["The class with the larger probability wins.", f"${tex(mean)}$ is {side} $0.5$."],
        options=_A_OR_B,
        follows=lambda p: int(p > 0.5),
    )
    return Question(
        "A [[random forest]] has five trees. A new point reaches one [[leaf]] in each. "
        "The table gives the share of class B in that leaf."
        + table([word("tree"), *range(1, 6)], [word("share of B"), *shares]),
        [probability, decision],
    )


@FORESTS.kind("out-of-bag", "The bootstrap, and out of bag")
def out_of_bag(draw: Draw) -> Question:
    m, point = draw.pick((4, 5)), draw.integer(1, 4)
    samples = [sorted(draw.integers(1, m, m)) for _ in range(4)]
    answers = draw.sample(range(10, 30), 4)
    unseen = [tree for tree, sample in enumerate(samples) if point not in sample]
    missing = sorted(set(range(1, m + 1)) - set(samples[0]))
    require(len(unseen) == 2 and missing)
    used = [answers[tree] for tree in unseen]
    left_out = NumberPart(
        "How many of the points did tree A never see?",
        len(missing),
        ["Count the points that are not in its sample.", f"It lacks {listed(missing)}."],
        [(m - len(missing), "That many different points are in the sample. Count the others.")],
        places=None,
    )
    prediction = NumberPart(
        f"What is the out-of-bag prediction for point {point}?",
        sum(used) / 2,
        [
            "Take the mean of only those trees whose sample lacks the point.",
            f"These are trees {'ABCD'[unseen[0]]} and {'ABCD'[unseen[1]]}.",
            f"${frac(added(used), 2)} {equals(sum(used) / 2)}$",
        ],
        [(sum(answers) / 4, "That is the whole forest. Leave out the trees that saw the point.")],
        places=None,
    )
    never = (1 - 1 / m) ** m
    chance = NumberPart(
        "What is the chance that a new sample leaves this point out?",
        never,
        [
            "Each of the $m$ draws misses the point with the chance $1 - 1/m$. Multiply them.",
            rf"$\left({frac(m - 1, m)}\right)^{m} {equals(never)}$",
        ],
        [(1 - 1 / m, "That is the chance for one draw. All the draws must miss it.")],
        share=True,
    )
    rows = (
        [word(f"tree {'ABCD'[tree]}"), *sample, answer]
        for tree, (sample, answer) in enumerate(zip(samples, answers, strict=True))
    )
    return Question(
        f"A forest for regression has {m} training points. Each row lists the points in one "
        f"tree's [[bootstrap]] sample. Its last number is that tree's answer at point {point}."
        + table(*rows),
        [left_out, prediction, chance],
    )


@BOOSTING.kind("boosting-round", "One round of gradient boosting")
def boosting_round(draw: Draw) -> Question:
    x, rate = (1, 2, 3, 4), draw.pick((0.1, 0.2, 0.5))
    low, high = draw.integers(1, 4, 2), draw.integers(9, 13, 2)
    d = draw.pick((low + high, high + low))
    mean = sum(d) / 4
    require(d[2] != d[3] and sum(d) % 2 == 0)
    residuals = [each - mean for each in d]
    leaf = sum(residuals[2:]) / 2
    residual = NumberPart(
        "What is the residual at $x = 4$ before the first round?",
        residuals[3],
        [
            "Boosting starts from the mean target. A residual is the target less the prediction.",
            f"The mean is ${frac(added(d), 4)} {equals(mean)}$.",
            f"${d[3]} - {tex(mean)} {equals(residuals[3])}$",
        ],
        [(-residuals[3], "Take the prediction from the target, not the other way round.")],
        places=None,
    )
    value = NumberPart(
        "The first stump cuts at $x = 2.5$. What does its right leaf hold?",
        leaf,
        [
            "A leaf holds the mean residual of its points.",
            f"${frac(added(residuals[2:]), 2)} {equals(leaf)}$",
        ],
        [(sum(d[2:]) / 2, "That is the mean target. The stump is fitted to the residuals.")],
        places=None,
    )
    after = NumberPart(
        "After this round, what does the model predict at $x = 4$?",
        mean + rate * leaf,
        [
            "Add the learning rate times the leaf to the earlier prediction.",
            rf"${tex(mean)} + {rate} \cdot {factor(leaf)} {equals(mean + rate * leaf)}$",
        ],
        [
            (mean + leaf, "Multiply the leaf by the learning rate first."),
            (rate * leaf, "That is the correction. Add it to the mean."),
        ],
        follows=lambda _, own: mean + rate * own,
    )
    settings = {"model": "boosting", "max_depth": 1, "rate": rate}
    return Question(
        f"[[Gradient boosting]] with [[stumps]] and the learning rate ${rate}$ learns these points."
        + table(["x", *x], ["d", *d]),
        [residual, value, after],
        Illustration(on_a_line(x, d, settings=settings), "next-tree"),
    )


@BOOSTING.kind("stump-say", "A stump's error, its say and the new weights")
def stump_say(draw: Draw) -> Question:
    m = draw.pick((8, 10, 12, 16, 20))
    missed = draw.integer(1, m // 2 - 1)
    r, growth = missed / m, (m - missed) / missed
    error = NumberPart(
        "What is its weighted error $r$?",
        r,
        [
            "Add the weights of the points that it gets wrong.",
            f"$r = {frac(missed, m)} {equals(r)}$",
        ],
        [(1 - r, "That is the weight of the points that it gets right.")],
        share=True,
    )
    say = NumberPart(
        "What is its say?",
        say_of(r, 2),
        [
            r"With two classes the say is $\ln \frac{1 - r}{r}$.",
            rf"$\ln {frac(m - missed, missed)} {equals(say_of(r, 2))}$",
        ],
        [(say_of(r, 2) / 2, "Some books halve it. Here the say has no factor ½.")],
        follows=lambda own: math.log((1 - own) / own) if 0 < own < 1 else math.nan,
    )
    weight = NumberPart(
        "The weights are updated, and scaled to sum to 1. What does one missed point weigh now?",
        1 / (2 * missed),
        [
            r"Multiply each missed point's weight by $e^{\text{say}}$. Then divide by the new sum.",
            rf"$e^{{\text{{say}}}} = {frac(m - missed, missed)} {equals(growth)}$",
            f"Together the missed points now weigh as much as the others: half of all. "
            f"So each has ${frac(0.5, missed)} {equals(1 / (2 * missed))}$.",
        ],
        [(growth / m, "Now divide by the sum of all the new weights.")],
        share=True,
    )
    return Question(
        f"[[AdaBoost]] starts on {m} points of two classes, all of equal weight. "
        f"The first [[stump]] gets {missed} of them wrong.",
        [error, say, weight],
    )


@BOOSTING.kind("weighted-vote", "The stumps' vote")
def weighted_vote(draw: Draw) -> Question:
    labels, tenths = draw.shuffled([0, 1, *draw.integers(0, 1, 3)]), draw.integers(2, 16, 5)
    sides = [[t / 10 for t, own in zip(tenths, labels, strict=True) if own == k] for k in (0, 1)]
    a, b = map(sum, sides)
    require(0.15 < abs(b - a) < 2.55)
    p = float(sigmoid(np.array(b - a)))
    winner = ChoicePart(
        "Which class does AdaBoost predict there?",
        int(b > a),
        [
            "Add the says of the stumps that pick each class. The larger sum wins.",
            *(
                f"Class {CLASSES[k]} has ${added(own)} {equals(sum(own))}$."
                for k, own in enumerate(sides)
            ),
        ],
        options=_A_OR_B,
    )
    probability = NumberPart(
        "The probability of class B is the sigmoid of its lead in say. What is it?",
        p,
        [
            "The lead is the say for B less the say for A.",
            rf"$\sigma({tex(b)} - {tex(a)}) = \sigma({tex(b - a)}) {equals(p)}$",
        ],
        [(1 - p, "That is the probability of class A.")],
        share=True,
    )
    return Question(
        "Five [[stumps]] of [[AdaBoost]] vote on a new point, each with its [[say]]."
        + table(
            [word("picks"), *words(*(CLASSES[label] for label in labels))],
            [word("say"), *(each / 10 for each in tenths)],
        ),
        [winner, probability],
    )
