"""A tree's tests and steps in words."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from ..arrays import Floats
from ..sentence import Sentence, Strong, amount, counted, decimals, number
from ..settings import declared
from .group import Summary
from .history import ChancePruning, CostPruning, Cut
from .node import LIMITS, Node, Stop
from .search import Search, Trial
from .settings import TreeSettings
from .splitting import Split
from .tree import Tree


def question(node: Node, features: Sequence[str], x: Floats | None = None) -> str:
    """A node's test, such as "petal width ≤ 1.75"; empty for a leaf.

    The threshold has enough digits to give the true answer for every training point in the node,
    and for the places x, (d,) or (n, d).
    """
    if node.feature is None or node.threshold is None or node.gap is None:
        return ""
    below, above = node.gap
    if x is not None:
        values = x[..., node.feature].ravel()
        below = float(values[values <= node.threshold].max(initial=below))
        above = float(values[values > node.threshold].min(initial=above))
    return f"{without_unit(features[node.feature])} ≤ {_rounded(node.threshold, below, above)}"


def trial_question(search: Search, trial: Trial, features: Sequence[str]) -> str:
    """The test of a cut that is being tried, written as `question` would."""
    threshold = _rounded(trial.threshold, *search.group.gap(trial.feature, trial.threshold))
    return f"{without_unit(features[trial.feature])} ≤ {threshold}"


def trial_formula(trial: Trial) -> Sentence:
    """The sum "54/100 × 0.168 + 46/100 × 0.043 = 0.110"."""
    return _sum((trial.left, trial.right)), Strong(decimals(trial.cost))


def trial_verdict(search: Search, trial: Trial) -> str:
    """How a cut that is being tried stands against CART's, in a few words."""
    if trial.forbidden is not None:
        return f"forbidden: {trial.forbidden}"
    if search.best is None:
        return f"no cut: {search.stop}"
    if math.isclose(trial.cost, search.best.cost, abs_tol=1e-10 * search.impurity):
        return "the least J"
    return f"the least J is {decimals(search.best.cost)}"


def compared_value(node: Node, x: Floats) -> str:
    """The value that a node's test reads at the (d,) place x, on its true side of the threshold."""
    assert node.feature is not None and node.threshold is not None
    value = float(x[node.feature])
    room = abs(value - node.threshold)
    return _rounded(value, value - room, value + room)


def against_cart(tree: Tree, node: Node) -> str:
    """A cut by hand beside the greedy one: "J = 0.400; CART's best is 0.333."."""
    assert node.left is not None
    event, cost = tree.history.events[node.left // 2], _cost_of(tree, node)[1]
    assert isinstance(event, Cut)
    return f"J = {decimals(cost)}{_against_greedy(cost, event.greedy, node)}"


def contest(tree: Tree, rival: Tree) -> Sentence:
    """A tree with cuts by hand against the one that CART grows alone."""
    if math.isclose(tree.cost, rival.cost, abs_tol=1e-10 * tree.node(0).impurity):
        verdict = "A draw."
    else:
        verdict = "You beat CART!" if tree.cost < rival.cost else "CART is ahead."
    own, other = (Strong(decimals(each.cost)) for each in (tree, rival))
    yours = f" With your cuts, {tree.leaves:,} leaves have {tree.impurity_name} "
    return Strong(verdict), yours, own, "; CART alone gets ", other, f" with {rival.leaves:,}."


def without_unit(name: str) -> str:
    """Shortens "petal width (cm)" to "petal width", but leaves "log(x)" as it is."""
    return re.sub(r"(?<=\S)(\s+\([^()]*\)|\s*\[[^\[\]]*\])\s*$", "", name)


def _rounded(threshold: float, below: float, above: float) -> str:
    """Four digits, or as many more as keep it in the middle of the gap around it."""
    for digits in range(4, 17):
        error = float(f"{threshold:.{digits}g}") - threshold
        if error == 0 or (below - threshold) / 2 < error < (above - threshold) / 2:
            return number(threshold, digits)
    return number(threshold, 17)


def describe(tree: Tree, last: bool, settings: TreeSettings, features: Sequence[str]) -> Sentence:
    """What the step that made `tree` did and, if it is the `last`, why nothing follows."""
    if tree.step == 0:
        return _start(tree, last, settings)
    event = tree.history.events[tree.step - 1]
    # A pruned node had its test a step earlier.
    node = tree.history.node(event.node, tree.step - (not isinstance(event, Cut)))
    test = Strong(question(node, features))
    done = f" Done: {counted(tree.leaves, 'leaf', 'leaves')} left." if last else ""
    match event:
        case ChancePruning(p=p):
            level = f", above {number(settings.prune_p or 0)}, so chance could explain it.{done}"
            return "Pruned ", test, ": χ² gives ", Strong(f"p = {number(p, 3)}"), level
        case CostPruning(alpha=alpha, splits=splits):
            below = f" and {counted(splits - 1, 'cut')} below it" if splits > 1 else ""
            price = f" a leaf, no more than the price of {number(settings.ccp_alpha)}.{done}"
            return "Pruned ", test, f"{below}: it saved ", Strong(f"α = {number(alpha, 3)}"), price
        case Cut(greedy=greedy):
            ending = f" Done: {_why_done(tree)}." if last and settings.greedy else ""
            if ending and settings.prunes(not tree.regression):
                ending = " Done: nothing to prune."
            formula, cost = _cost_of(tree, node)
            if node.by_hand:
                verdict = _against_greedy(cost, greedy, node) + ending
                return "Your cut: ", test, f". J = {formula}", Strong(decimals(cost)), verdict
            change = f", down from {decimals(node.impurity)}."
            if isinstance(greedy, Split) and not greedy.gain:
                change = ", no gain yet." if not last else ", no gain."
            return "Best cut: ", test, f". J = {formula}", Strong(decimals(cost)), change + ending


def _start(tree: Tree, last: bool, settings: TreeSettings) -> Sentence:
    root = tree.node(0)
    if root.stop is Stop.EMPTY:
        return ("There are no training points to split.",)
    if last and not settings.greedy:
        outlook = "Make the first cut yourself."
    elif not last:
        by_hand = tree.history.node(0, 1).by_hand
        outlook = "The first cut is yours." if by_hand else "Next, CART tries every cut."
    elif root.stop is not None and root.stop in LIMITS:
        limit = declared(TreeSettings)[LIMITS[root.stop]]
        value = limit.domain.write(getattr(settings, limit.name))
        outlook = f"“{limit.label}” is {value}, which allows no split."
    elif root.stop is Stop.IDENTICAL:
        outlook = "They are all at one spot, so no cut can part them."
    else:
        outlook = f"There is only one {'value' if tree.regression else 'class'}: nothing to split."
    opening = f"One leaf holds {counted(root.samples, 'point')}, with {tree.impurity_name} "
    return opening, Strong(decimals(root.impurity)), f". {outlook}"


def _cost_of(tree: Tree, node: Node) -> tuple[str, float]:
    """The sum "54/100 × 0.168 + 46/100 × 0.043 = ", and J."""
    if not node.samples:
        return "", 0.0
    children = [tree.node(child) for child in node.children]
    cost = sum(child.weight / node.weight * child.impurity for child in children)
    return _sum(children), cost


def _sum(sides: Sequence[Node | Summary]) -> str:
    whole = amount(sum(side.weight for side in sides))
    terms = (f"{amount(side.weight)}/{whole} × {decimals(side.impurity)}" for side in sides)
    return " + ".join(terms) + " = "


def _against_greedy(cost: float, greedy: Split | Stop, node: Node) -> str:
    if isinstance(greedy, Stop):
        return f"; CART would not cut here ({greedy})."
    if math.isclose(cost, greedy.cost, abs_tol=1e-10 * node.impurity):
        return ", as good as CART's best."
    if cost < greedy.cost:
        return f"; within its limits, CART's best is {decimals(greedy.cost)}."
    if decimals(cost) == decimals(greedy.cost):
        return f", just {number(cost - greedy.cost, 1)} above CART's best."
    return f"; CART's best is {decimals(greedy.cost)}."


def _why_done(tree: Tree) -> str:
    """The commonest reason among the leaves that are still mixed."""
    reasons = Counter(node.stop for node in tree.nodes if node.is_leaf)
    if Stop.LEAF_LIMIT in reasons:
        return "leaf limit reached"
    for reason, _ in reasons.most_common():
        if reason is not None and reason not in (Stop.PURE, Stop.EMPTY):
            return _ENDINGS[reason]
    return "every leaf is pure"


_ENDINGS = {
    Stop.IDENTICAL: "identical points cannot be parted",
    Stop.DEPTH: "depth limit reached",
    Stop.FEW_POINTS: "too few points to split again",
    Stop.SMALL_LEAF: "more leaves would be too small",
    Stop.LIGHT_LEAF: "more leaves would be too light",
}
