"""Standardising: the mean and the population deviation, at any size of number."""

import numpy as np

from ...base.arrays import Floats


def mean_and_deviation(rows: Floats) -> tuple[Floats, Floats]:
    """Each row's mean and population deviation, which is 0 where it is only rounding error."""
    mean = rows.mean(axis=1)
    away = rows - mean[:, None]
    deviation = np.sqrt(np.vecdot(away, away) / rows.shape[1])
    return mean, np.where(deviation > 1e-14 * np.abs(mean), deviation, 0.0)


def centre_and_spread(x: Floats) -> tuple[Floats, Floats]:
    """(d,) each, of the (m, d) points. A constant column is centred, but left unscaled."""
    size = np.array([np.abs(column).max() or 1.0 for column in x.T])
    columns = [mean_and_deviation(x[None, :, j] / size[j]) for j in range(len(size))]
    mean, deviation = np.hstack(columns)
    varies = deviation > 0
    return np.where(varies, mean * size, x[0]), np.where(varies, deviation * size, 1.0)


@np.errstate(all="ignore")
def in_data_units(weights: Floats, centre: Floats, spread: Floats) -> Floats:
    """(rows, 1 + d) weights of (1, x), from those of (1, (x − centre) / spread)."""
    slopes = weights[:, 1:] / spread
    return np.column_stack([weights[:, 0] - slopes @ centre, slopes])


@np.errstate(all="ignore")
def in_scaled_units(weights: Floats, centre: Floats, spread: Floats) -> Floats:
    """The inverse of `in_data_units`."""
    slopes = weights[:, 1:]
    return np.column_stack([weights[:, 0] + slopes @ centre, slopes * spread])
