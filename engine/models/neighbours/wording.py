"""The sentences about the model as a whole, and about one place."""

import numpy as np

from ...base.sentence import Sentence, Strong, amount, counted, number, percent, without_unit
from ...data.dataset import Dataset
from .model import Neighbourhood, NeighboursModel

_LOPSIDED = 2  # the ratio of two deviations from which leaving them unscaled is pointed out
_FAR_WIDER = 10
_SAMPLE = 1000  # rows


def dominant_feature(model: NeighboursModel) -> tuple[int, int] | None:
    """The feature that outweighs another because scaling is off, and that other."""
    varying = np.flatnonzero(model.deviations)
    if model.settings.scale or not len(varying):
        return None
    least, most = varying[np.argsort(model.deviations[varying])[[0, -1]]]
    lopsided = model.deviations[most] / _LOPSIDED >= model.deviations[least]
    return (int(most), int(least)) if lopsided else None


def widest_column(data: Dataset) -> int | None:
    """A column that is not an axis, and has numbers far larger in range than the axes have."""
    sample = data.table[:: len(data.table) // _SAMPLE + 1]
    ranges = np.nan_to_num(np.fmax.reduce(sample) / 2 - np.fmin.reduce(sample) / 2)
    widest = int(ranges.argmax())
    return widest if ranges[widest] / _FAR_WIDER > ranges[list(data.axes)].max() else None


def describe(model: NeighboursModel, data: Dataset) -> Sentence:
    k, wanted, m = model.k, model.settings.n_neighbors, len(model.points)
    if wanted >= m > 1 or wanted > m:
        start = f"k = {wanted:,} is more than the" if wanted > m else "k equals the"
        ending = "all are asked" if m > 1 else "that one is asked"
        return f"{start} ", Strong(counted(m, "training point")), f", so {ending}."
    if features := dominant_feature(model):
        most, least = (without_unit(data.features[each]) for each in features)
        ratio = float(model.deviations[features[0]]) / float(model.deviations[features[1]])
        times = number(min(ratio, 1e300), 2)
        return "Unscaled, ", Strong(most), f" counts {times} times as much as {least}."
    if k == 1:
        what = "class" if data.classes else "value"
        return f"Each place takes the {what} of its ", Strong("nearest"), " training point."
    how = "vote" if data.classes else "mean"
    if model.settings.neighbor_weights == "distance":
        how = f"weighted {how}"
    return f"Each place takes the {how} of its ", Strong(f"{k:,} nearest"), " training points."


def tally(model: NeighboursModel, found: Neighbourhood) -> list[tuple[int, str]]:
    """Each class that got votes, most first, with their number or their weighted share."""
    shares = found.prediction.outputs[:, 0]
    weighted = model.settings.neighbor_weights == "distance"
    return [
        (int(label), percent(shares[label], 0) if weighted else amount(shares[label] * model.k))
        for label in np.argsort(-shares, kind="stable")
        if shares[label] > 0
    ]


def verdict(model: NeighboursModel, found: Neighbourhood, data: Dataset) -> Sentence:
    """What the neighbours of a place say."""
    outputs, k = found.prediction.outputs[:, 0], model.k
    weighted = model.settings.neighbor_weights == "distance"
    answer = data.classes[found.prediction.best[0]] if data.classes else number(outputs[0])
    if k == 1:
        return "The nearest point says ", Strong(answer), "."
    if not data.classes:
        mean = "weighted mean" if weighted else "mean"
        return f"The {mean} of the {k:,} nearest is ", Strong(answer), "."
    if np.count_nonzero(outputs == outputs.max()) > 1:
        return "The vote is tied, and a tie goes to the first class: ", Strong(answer), "."
    votes = tally(model, found)[0][1]
    won = f"{votes} of the weighted vote" if weighted else f"{votes} of the {k:,} votes"
    return Strong(answer), f" gets {won}."
