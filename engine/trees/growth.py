"""CART, best first: the cuts made by hand, then always the split that gains the tree most."""

import heapq
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, frozen
from ..learning import Work
from .group import Group, Sample, presort
from .history import Cut, History
from .node import Node, Stop
from .settings import Route, TreeSettings
from .splitting import Split, best_split


@dataclass(frozen=True, eq=False)
class Bud:
    """A leaf of the growing tree, with its points and what the search found among them."""

    node: Node
    route: Route
    group: Group
    greedy: Split | Stop


def plant(sample: Sample, settings: TreeSettings, seed: int) -> Work[tuple[History, Bud]]:
    """The tree of one leaf."""
    group = yield from presort(sample)
    greedy = yield from best_split(group, (), settings, seed)
    far = np.full(len(sample.columns), np.inf)
    root = _leaf(0, None, group, greedy, frozen(-far), frozen(far))
    most_leaves = len(group) + len(settings.cuts) + 1
    return History(root, most_leaves, settings.max_leaf_nodes), Bud(root, (), group, greedy)


def grow(history: History, root: Bud, settings: TreeSettings, seed: int) -> Work[None]:
    """Record every split. A cut by hand whose leaf or feature does not exist is left out."""
    buds = {root.route: root}
    for cut in settings.cuts:
        if cut.route in buds and cut.feature < len(root.node.low):
            bud = buds.pop(cut.route)
            pair = yield from _split(history, bud, cut.feature, cut.threshold, True, settings, seed)
            buds.update((child.route, child) for child in pair)
            yield
    if not settings.greedy:
        return

    queue: list[tuple[float, int, Split, Bud]] = []
    fresh = list(buds.values())
    while history.leaves(history.steps) < (settings.max_leaf_nodes or np.inf):
        for bud in fresh:
            if isinstance(bud.greedy, Split):
                # Rounded, so that equal gains go to the older leaf whatever their last bits.
                gain = float(f"{bud.node.weight / root.node.weight * bud.greedy.gain:.10e}")
                heapq.heappush(queue, (-gain, bud.node.id, bud.greedy, bud))
        if not queue:
            return
        _, _, best, bud = heapq.heappop(queue)
        fresh = yield from _split(history, bud, best.feature, best.threshold, False, settings, seed)
        yield


def _split(
    history: History,
    bud: Bud,
    feature: int,
    threshold: float,
    by_hand: bool,
    settings: TreeSettings,
    seed: int,
) -> Work[list[Bud]]:
    """Record one split, and return its two leaves, already searched."""
    node, children = bud.node, []
    # A cut by hand may miss its rectangle. One child then has all of it, and the other no area.
    edge = min(max(threshold, node.low[feature]), node.high[feature])
    bounds = (
        (node.low, _with(node.high, feature, edge)),
        (_with(node.low, feature, edge), node.high),
    )
    for turn, group in enumerate(bud.group.divided(feature, threshold)):
        yield
        route = (*bud.route, turn)
        greedy = yield from best_split(group, route, settings, seed)
        leaf = _leaf(len(history) + turn, node, group, greedy, *bounds[turn])
        children.append(Bud(leaf, route, group, greedy))

    left, right = (child.node for child in children)
    fork = replace(
        node,
        stop=None,
        left=left.id,
        right=right.id,
        feature=feature,
        threshold=threshold,
        gap=bud.group.gap(feature, threshold),
        by_hand=by_hand,
    )
    history.record_cut(Cut(node.id, bud.greedy), fork, left, right)
    return children


def _leaf(
    id: int, parent: Node | None, group: Group, greedy: Split | Stop, low: Floats, high: Floats
) -> Node:
    summary = group.summary
    value = parent.value if parent and not len(group) else summary.value
    return Node(
        id=id,
        parent=parent.id if parent else None,
        depth=parent.depth + 1 if parent else 0,
        impurity=summary.impurity,
        samples=summary.samples,
        weight=summary.weight,
        counts=summary.counts,
        value=value,
        prediction=int(value.argmax()) if group.sample.points.classes else float(value[0]),
        low=low,
        high=high,
        stop=greedy if isinstance(greedy, Stop) else None,
    )


def _with(bounds: Floats, feature: int, edge: float) -> Floats:
    moved = bounds.copy()
    moved[feature] = edge
    return frozen(moved)
