"""Questions about nearest neighbours."""

import numpy as np

from ...base.arrays import Floats, Ints
from ...models.neighbours import knn
from ..draw import Draw, require
from ..parts import ChoicePart, LinePart, NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import CLASSES, on_a_line, scene, square
from ..writing import added, equals, frac, listed, point, table, tex, word, words

NEIGHBOURS = Skill("neighbours", "Nearest neighbours", "nearest-neighbours")


def _nearest(distances: Floats, k: int) -> Ints:
    """Draws again if the next point is as near as the last neighbour."""
    ordered = np.sort(distances)
    require(ordered[k] - ordered[k - 1] > 1e-6)
    found: Ints = knn.nearest(distances[np.newaxis], k)[0]
    return found


def _settings(k: int, **others: str | bool) -> dict[str, str | int]:
    return {"model": "knn", "n_neighbors": k, "scale": False, **others}


@NEIGHBOURS.kind("neighbour-vote", "The neighbours' vote")
def neighbour_vote(draw: Draw) -> Question:
    place, *others = draw.sample([(a, b) for a in range(7) for b in range(7)], 7)
    x, labels = np.array(others, dtype=float).T, np.array(draw.shuffled([0, 0, 0, 1, 1, 1]))
    metric = draw.pick(("euclidean", "manhattan"))
    distances = knn.powered_distances(x, np.array(place), np.ones(2), knn.POWERS[metric])
    (first,), three = _nearest(distances, 1), _nearest(distances, 3)
    share = float(labels[three].mean())
    require(labels[three].sum() in (1, 2))
    rule, row = {
        "euclidean": (r"The squared distance $(\Delta x_1)^2 + (\Delta x_2)^2$ gives", "distance²"),
        "manhattan": (r"The Manhattan distance $|\Delta x_1| + |\Delta x_2|$ gives", "distance"),
    }[metric]
    names = words(*(CLASSES[label] for label in labels))
    nearest = ChoicePart(
        "Which class does it predict with $k = 1$?",
        int(labels[first]),
        [
            f"{rule} the order of the points. The nearest point decides.",
            table([word(row), *distances], [word("class"), *names]),
            f"The nearest point is ${point(x[:, first])}$, of class {CLASSES[labels[first]]}.",
        ],
        options=("class A", "class B"),
    )
    vote = NumberPart(
        "What probability does it give to class B with $k = 3$?",
        share,
        [
            "Find the three nearest points. The probability is the class's share of their votes.",
            "They are " + ", ".join(f"${point(x[:, index])}$" for index in three) + ".",
            f"Class B has ${frac(labels[three].sum(), 3)} {equals(share)}$ of the votes.",
        ],
        [(1 - share, "Check the three nearest points, and count the votes for class B.")],
        share=True,
    )
    rows = [(*each, label) for each, label in zip(others, labels.tolist(), strict=True)]
    settings = _settings(3, metric=metric)
    return Question(
        f"A [[k-NN]] classifier uses the [[{metric.capitalize()} distance]], without scaling. "
        "These are its training points."
        + table(["x_1", *x[0]], ["x_2", *x[1]], [word("class"), *names])
        + f"A new point is at $(x_1, x_2) = {point(place)}$.",
        [nearest, vote],
        Illustration(
            scene(rows, "AB", settings=settings, probe=place, bounds=(-1, 7, -1, 7)), "explain"
        ),
    )


@NEIGHBOURS.kind("neighbour-average", "Regression by neighbours")
def neighbour_average(draw: Draw) -> Question:
    place, *others = draw.sample(range(12), 6)
    x, d = np.array(sorted(others), dtype=float), np.array(draw.integers(1, 12, 5), dtype=float)
    distances = abs(x - place)
    three = _nearest(distances, 3)
    near, targets = distances[three], d[three]
    require(set(near) <= {1, 2, 4, 5})
    mean = float(targets.mean())
    weighted = knn.average(targets.reshape(1, 1, 3), knn.weights(near[np.newaxis])).item()
    plain = NumberPart(
        "What does it predict there, if the neighbours have equal weights?",
        mean,
        [
            "Find the three nearest points. Take the mean of their targets.",
            table(["x", *x[three]], [word("distance"), *near], ["d", *targets]),
            f"$y = {frac(added(targets), 3)} {equals(mean)}$",
        ],
        [(d.mean(), "That is the mean of all the points. Use only the three nearest.")],
    )
    by_distance = NumberPart(
        "What does it predict, if each neighbour has the weight 1 / distance?",
        weighted,
        [
            "Multiply each target by its weight, and add. Divide by the sum of the weights.",
            f"The weights are {listed(1 / near)}.",
            f"$y = {frac(added(targets / near), added(1 / near))} {equals(weighted)}$",
        ],
        [
            ((targets / near).mean(), "Divide by the sum of the weights, not by 3."),
            (targets @ near / near.sum(), "A nearer point counts for more. Use 1 / distance."),
        ],
    )
    shown = on_a_line(x, d, settings=_settings(3, neighbor_weights="distance"), probe=(place,))
    return Question(
        "A [[k-NN]] regression has $k = 3$. Its training points have the target $d$."
        + table(["x", *x], ["d", *d])
        + f"A new point has $x = {place}$.",
        [plain, by_distance],
        Illustration(shown, "explain"),
    )


@NEIGHBOURS.kind("neighbour-scaling", "Scaling changes the neighbour")
def neighbour_scaling(draw: Draw) -> Question:
    spread = np.array([draw.pick((4, 10)), draw.pick((200, 500))])
    place = np.array([draw.integer(6, 9) * 5, draw.integer(20, 30) * 100])
    halves = np.array([[draw.signed(1, 4), draw.signed(1, 4)] for _ in "AB"])
    require(abs(halves[0, 1]) != abs(halves[1, 1]))
    x = place + halves * spread / 2
    raw, scaled = (knn.powered_distances(x.T, place, each, 2) for each in (np.ones(2), spread))
    (before,), (after,) = _nearest(raw, 1), _nearest(scaled, 1)
    require(before != after or draw.integer(0, 3) == 0)
    parts = [
        NumberPart(
            f"What is the distance to {name}, on standardised features?",
            float(np.sqrt(scaled[index])),
            [
                "Divide each difference by that feature's deviation. Then find the distance.",
                f"The differences become {listed(halves[index] / 2)}.",
                rf"$\sqrt{{{added(halves[index] ** 2 / 4)}}} {equals(np.sqrt(scaled[index]))}$",
            ],
            [(scaled[index], "That is the squared distance. Take its square root.")],
        )
        for index, name in enumerate("AB")
    ]
    changes = "So scaling changes the answer." if before != after else "Scaling gives the same."
    verdict = ChoicePart(
        "Who is nearer **without** scaling?",
        int(before),
        [
            "Without scaling, the feature with the large numbers decides almost alone.",
            f"The distances are then ${tex(np.sqrt(raw[0]), 1)}$ to A, and "
            f"${tex(np.sqrt(raw[1]), 1)}$ to B. {changes}",
        ],
        options=("person A", "person B"),
    )
    rows = zip(words("new", "A", "B", "deviation"), (place, *x, spread), strict=True)
    return Question(
        "We want the [[nearest neighbour]] of a new person, by the [[Euclidean distance]]. "
        "The last row has each feature's deviation in the training set."
        + table(["", *words("age", "income")], *([name, *row] for name, row in rows)),
        [*parts, verdict],
    )


@NEIGHBOURS.kind("draw-nearest", "Draw the boundary between two points")
def draw_nearest(draw: Draw) -> Question:
    (a, b), (u, v) = draw.integers(-1, 1, 2), (draw.signed(1, 3), draw.signed(0, 3))
    reach = 4 // max(abs(u), abs(v))
    ends = ((a - u, b - v), (a + u, b + v))
    line = LinePart(
        "Draw its [[decision boundary]].",
        (a + reach * v, b - reach * u, a - reach * v, b + reach * u),
        [
            "The boundary has the places that are equally far from both points.",
            f"It passes through the midpoint, ${point((a, b))}$.",
            f"From A to B the direction is ${point((2 * u, 2 * v))}$. The boundary is at right "
            f"angles to that, in the direction ${point((-v, u))}$.",
        ],
        [((*ends[0], *ends[1]), "That line joins the points. The boundary must separate them.")],
    )
    shown = scene([(*ends[0], 0), (*ends[1], 1)], "AB", settings=_settings(1), bounds=square(6))
    return Question(
        "A [[k-NN]] classifier has $k = 1$, the [[Euclidean distance]] and no scaling. It has "
        f"two training points: class A at ${point(ends[0])}$, and class B at ${point(ends[1])}$.",
        [line],
        Illustration(shown),
    )
