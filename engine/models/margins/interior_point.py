"""A small quadratic programme, solved by Mehrotra's primal-dual interior-point method.

It takes about twenty linear solves, however badly the problem is conditioned.
"""

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work

_MOST_ITERATIONS = 80
_SETTLED = 1e-8  # of the slopes, which are in units of the score
_SHORT_OF_BOUND = 0.995


def least_quadratic(q: Floats, p: Floats, t: Floats, total: float) -> Work[Floats]:
    """The (n,) u from 0 to 1 with the least ½ uᵀQu + pᵀu, and t·u = total. Bounds are met exactly.

    `room` is the distance to each bound, u and 1 − u, and `price` that bound's multiplier.
    """
    n = len(p)
    system = np.block([[q, t[:, np.newaxis]], [t, np.zeros(1)]])
    diagonal, inner = q.diagonal() * (1 + 1e-14), np.arange(n)  # Q may be singular
    room, b = np.full((2, n), 0.5), 0.0
    slope = q @ room[0] + p
    price = np.maximum([slope, -slope], 0) + max(float(np.abs(slope).mean()), 1.0)

    def direction(aim: Floats) -> tuple[Floats, Floats, float, float]:
        """Newton's step to room × price = aim, and the share of it that keeps both positive."""
        pull = aim / room
        wanted = np.append(pull[0] - pull[1] - slope, total - t @ room[0])
        solution = np.linalg.solve(system, wanted)
        d_room = np.array([solution[:n], -solution[:n]])
        d_price = pull - price - price * d_room / room
        fastest = -min((d_room / room).min(), (d_price / price).min())
        return d_room, d_price, solution[n], _SHORT_OF_BOUND / max(fastest, _SHORT_OF_BOUND)

    size = np.maximum(diagonal, 1.0)  # how much a change of u moves its own slope
    for _ in range(_MOST_ITERATIONS):
        if np.minimum(room * size, price).max() < _SETTLED:
            break
        slope = q @ room[0] + p + b * t
        system[inner, inner] = diagonal + (price / room).sum(axis=0)
        d_room, d_price, _, share = direction(np.zeros((2, n)))
        yield
        gap = np.vdot(room, price)
        reached = np.vdot(room + share * d_room, price + share * d_price)
        aim = (reached / gap) ** 3 * gap / (2 * n) - share * d_room * d_price
        d_room, d_price, d_b, share = direction(aim)
        room, price, b = room + share * d_room, price + share * d_price, b + share * d_b
        yield
    met = room * size < np.maximum(price, _SETTLED)
    return np.where(met[0] & (room[0] < 0.5), 0.0, np.where(met[1], 1.0, room[0].clip(0, 1)))
