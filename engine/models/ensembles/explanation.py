"""How an ensemble's trees make its answer at one place, and how much refits disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.sentence import Sentence, Strong, counted, decimals, number, percent
from ...base.work import Work
from ..learning import Model, Prediction, predict_in_slices
from .adaboost import AdaBoost
from .boosting import Boosted
from .ensemble import Ensemble


@dataclass(frozen=True, eq=False)
class Tally:
    """The part of each of T trees, a sentence and a table.

    picks    (T,) each tree's class, or None where trees answer with numbers
    amounts  (T,) the weight of each pick, or the numbers
    """

    prediction: Prediction
    picks: Ints | None
    amounts: Floats
    sentence: Sentence
    table: list[tuple[str, ...]]  # the first line is the heading
    caption: str


def tally(model: Ensemble, place: Floats, classes: Sequence[str]) -> Tally:
    """The model must have a tree."""
    x = place[np.newaxis]
    answers, prediction = model.trees.answers(x)[..., 0], model.predict(x)
    if isinstance(model, Boosted):
        return _sum(model, answers, prediction, classes)
    outputs, trees = prediction.outputs[:, 0], counted(len(answers), "tree")
    said: Sentence
    table: list[tuple[str, ...]]
    if not classes:
        span = f"from {number(answers.min())} to {number(answers.max())}"
        said = (f"The mean of {trees}, which say {span}, is ", Strong(number(outputs[0])), ".")
        caption = "Each tree’s answer, above or below the mean"
        return Tally(prediction, None, answers[:, 0] - outputs[0], said, [], caption)

    picks, best = answers.argmax(axis=1), int(prediction.best[0])
    counts, winner = np.bincount(picks, minlength=len(classes)), Strong(classes[best])
    if isinstance(model, AdaBoost):
        says, votes = answers.max(axis=1), answers.sum(axis=0)
        share = f" has a say of {decimals(votes[best], 2)}, out of {decimals(says.sum(), 2)}."
        rows = zip(classes, counts, votes, outputs, strict=True)
        table = [(name, f"{count:,}", decimals(say, 2), percent(p)) for name, count, say, p in rows]
        table.insert(0, ("", "votes", "say", "softmax"))
        return Tally(prediction, picks, says, (winner, share), table, "The votes, by their say")
    table = [("", "votes", "mean share")]
    table += [(n, f"{c:,}", percent(p)) for n, c, p in zip(classes, counts, outputs, strict=True)]
    verb = "votes" if counts[best] == 1 else "vote"
    said = (f"{counts[best]:,} of {trees} {verb} for ", winner, ".")
    if counts[best] < counts.max():
        said = (winner, " has the largest mean share of the leaves, though not the most votes.")
    return Tally(prediction, picks, np.ones(len(picks)), said, table, "A vote for each tree")


def _sum(model: Boosted, answers: Floats, prediction: Prediction, classes: Sequence[str]) -> Tally:
    """With more than two classes, the sentence and the amounts are those of the winner's score."""
    many, outputs = len(classes) > 2, prediction.outputs[:, 0]
    score, sums = int(prediction.best[0]) if many else 0, answers.sum(axis=0)
    amounts, start, added = answers[score :: len(sums), score], model.start[score], sums[score]
    total = number(start + added)
    trees = f"{'−' if added < 0 else '+'} {number(abs(added))} from {counted(model.step, 'tree')}"
    said: Sentence = (f"{number(start)} at the start {trees} = ", Strong(total))
    table: list[tuple[str, ...]] = []
    if many:
        said = (Strong(classes[score]), " has the largest score: ", *said)
        rows = zip(classes, model.start, sums, outputs, strict=True)
        table = [("", "start", "trees", "softmax")]
        table += [(name, decimals(a, 2), decimals(b, 2), percent(p)) for name, a, b, p in rows]
    elif classes:
        said = ("z = ", *said, f", so {classes[1]} has σ(z) = ", Strong(percent(outputs[1])))
    return Tally(prediction, None, amounts, (*said, "."), table, "What each tree adds, in order")


def variance(models: Sequence[Model], x: Floats) -> Work[float]:
    """Of the models' outputs about their mean, summed over the classes: the mean at the places."""
    outputs = []
    for model in models:
        outputs.append((yield from predict_in_slices(model, x)).outputs)
    return float(np.var(outputs, axis=0).sum(axis=0).mean())
