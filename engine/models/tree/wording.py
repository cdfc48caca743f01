"""A tree's tests and steps in words."""

import math
from collections import Counter
from collections.abc import Sequence

from ...base.arrays import Floats
from ...base.sentence import (
    Sentence,
    Strong,
    amount,
    contrasted,
    counted,
    decimals,
    feature_labels,
    number,
    one_line,
)
from ...base.settings import declared
from ...data.column_types import write_date
from ...data.encoding import DateName, Indicator
from .history import ChancePruning, CostPruning, SplitStep
from .node import Node
from .search import NodeSearch, Trial, TrialSide
from .settings import TreeSettings
from .stopping import LIMITS, STOPS, Stop
from .training_set import gap
from .tree import Tree


def question(node: Node, features: Sequence[str], x: Floats | None = None) -> str:
    """A node's test, such as "petal width ≤ 1.75" or "sky is sun"; empty for a leaf.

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
    return _test(features, node.feature, node.threshold, below, above)


def answers(feature: str) -> tuple[str, str]:
    """The answers that lead left and right. "sky is sun" holds where sky=sun is 1, on the right."""
    return ("no", "yes") if isinstance(feature, Indicator) else ("yes", "no")


def _test(features: Sequence[str], index: int, threshold: float, below: float, above: float) -> str:
    feature = features[index]
    if isinstance(feature, Indicator):
        return one_line(f"{feature.column} is {feature.level}")
    written = (
        _rounded_date(threshold, below)
        if isinstance(feature, DateName)
        else _rounded(threshold, below, above)
    )
    return f"{feature_labels(features)[index]} ≤ {written}"


def trial_question(search: NodeSearch, trial: Trial, features: Sequence[str]) -> str:
    """The test of a cut that is being tried, written as `question` would."""
    around = gap(search.leaf.x[trial.feature], trial.threshold)
    return _test(features, trial.feature, trial.threshold, *around)


def trial_costs(search: NodeSearch, trial: Trial) -> tuple[str, str]:
    """The J of a cut that is being tried, and CART's best, which read alike only if they are."""
    best = trial.cost if search.best is None else search.best.cost
    return _compared(trial.cost, best, search.impurity)


def trial_formula(search: NodeSearch, trial: Trial) -> Sentence:
    """The sum "54/100 × 0.168 + 46/100 × 0.043 = 0.110"."""
    cost = trial_costs(search, trial)[0]
    return _sum((trial.left, trial.right), trial.cost, cost), Strong(cost)


def trial_verdict(search: NodeSearch, trial: Trial) -> str:
    """How a cut that is being tried stands against CART's, in a few words."""
    if trial.forbidden is not None:
        return f"forbidden: {trial.forbidden}"
    if search.best is None:
        return f"no cut: {search.stop}"
    own, best = trial_costs(search, trial)
    return "the least J" if own == best else f"the least J is {best}"


def compared_value(node: Node, x: Floats) -> str:
    """The value that a node's test reads at the (d,) place x, on its true side of the threshold."""
    assert node.feature is not None and node.threshold is not None
    value = float(x[node.feature])
    room = abs(value - node.threshold)
    return _rounded(value, value - room, value + room)


def against_cart(tree: Tree, node: Node) -> str:
    """A cut by hand beside the greedy one: "J = 0.400; CART's best is 0.333."."""
    return "J = " + "".join(_against_greedy(tree, node))


def contest(tree: Tree, rival: Tree) -> Sentence:
    """A tree with cuts by hand against the one that CART grows alone."""
    own, other = map(Strong, _compared(tree.cost, rival.cost, tree.node(0).impurity))
    if own == other:
        verdict = "A draw."
    else:
        verdict = "You beat CART!" if tree.cost < rival.cost else "CART is ahead."
    yours = f" With your cuts, {tree.leaves:,} leaves have {tree.impurity_name} "
    return Strong(verdict), yours, own, "; CART alone gets ", other, f" with {rival.leaves:,}."


def _rounded(threshold: float, below: float, above: float) -> str:
    """Four digits, or as many more as keep it in the middle of the gap around it."""
    for digits in range(4, 17):
        error = float(f"{threshold:.{digits}g}") - threshold
        if error == 0 or (below - threshold) / 2 < error < (above - threshold) / 2:
            return number(threshold, digits)
    return number(threshold, 17)


def _rounded_date(threshold: float, below: float) -> str:
    """A whole day, if one lies in the gap around the threshold."""
    day = math.floor(threshold)
    return write_date(day if day >= below else threshold)


def describe(tree: Tree, last: bool, settings: TreeSettings, features: Sequence[str]) -> Sentence:
    """What the step that made `tree` did and, if it is the `last`, why nothing follows."""
    if tree.step == 0:
        return _start(tree, last, settings)
    event = tree.history.events[tree.step - 1]
    # A pruned node had its test a step earlier.
    node = Node(tree.history, event.node, tree.step - (not isinstance(event, SplitStep)))
    test = Strong(question(node, features))
    done = f" Done: {counted(tree.leaves, 'leaf', 'leaves')} left." if last else ""
    match event:
        case ChancePruning(p=p):
            level = settings.prune_p or 0
            found = _on_its_side(p, level)
            reason = f", above {number(level, 15)}, so chance could explain it.{done}"
            return "Pruned ", test, ": χ² gives ", Strong(f"p = {found}"), reason
        case CostPruning(alpha=alpha, splits=splits):
            below = f" and {counted(splits - 1, 'cut')} below it" if splits > 1 else ""
            price = f" a leaf, no more than the price of {number(settings.ccp_alpha, 15)}.{done}"
            saved = _on_its_side(alpha, settings.ccp_alpha)
            return "Pruned ", test, f"{below}: it saved ", Strong(f"α = {saved}"), price
        case SplitStep():
            ending = f" Done: {_why_done(tree)}." if last and settings.greedy else ""
            if ending and settings.prunes(not tree.regression):
                ending = " Done: nothing to prune."
            cost = _cost_of(tree, node)
            after, before = contrasted(cost, node.impurity)
            change = f", down from {before}."
            if node.by_hand:
                after, change = _against_greedy(tree, node)
            elif not tree.history.rows["gain"][node.id] or after == before:
                after, change = decimals(cost), ", no gain." if last else ", no gain yet."
            formula = _sum(list(map(tree.node, node.children)), cost, after) if node.samples else ""
            whose = "Your cut: " if node.by_hand else "Best cut: "
            return whose, test, f". J = {formula}", Strong(after), change + ending


def _start(tree: Tree, last: bool, settings: TreeSettings) -> Sentence:
    root = tree.node(0)
    if root.stop is Stop.EMPTY:
        return ("There are no training points to split.",)
    if last and not settings.greedy:
        outlook = "Make the first cut yourself."
    elif not last:
        by_hand = tree.history.rows["by_hand"][0]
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


def _cost_of(tree: Tree, node: Node) -> float:
    """The J of a node's split; 0 in a node without points."""
    children = map(tree.node, node.children)
    return sum(child.weight / (node.weight or 1) * child.impurity for child in children)


def _sum(sides: Sequence[Node | TrialSide], cost: float, written: str) -> str:
    """Such as "54/100 × 0.168 + 46/100 × 0.043 = ", to as many digits as its result is written."""
    extra = next((n for n in range(13) if decimals(cost, extra=n) == written), 0)
    whole = amount(sum(side.weight for side in sides))
    terms = (f"{amount(s.weight)}/{whole} × {decimals(s.impurity, extra=extra)}" for s in sides)
    return " + ".join(terms) + " = "


def _compared(first: float, second: float, impurity: float) -> tuple[str, str]:
    """Two costs in a node of that impurity, written alike only if they differ by mere rounding."""
    if math.isclose(first, second, abs_tol=1e-10 * impurity):
        return decimals(first), decimals(first)
    return contrasted(first, second)


def _on_its_side(value: float, limit: float) -> str:
    """Three digits, or as many more as keep a value above a limit, or not above it, as it is."""
    true = (n for n in range(3, 17) if (float(f"{value:.{n}g}") > limit) == (value > limit))
    return number(value, next(true, 17))


def _against_greedy(tree: Tree, node: Node) -> tuple[str, str]:
    """The J of a cut by hand, and the words that compare it with CART's best."""
    cost, row = _cost_of(tree, node), tree.history.rows[node.id]
    if row["stop"]:
        return decimals(cost), f"; CART would not cut here ({STOPS[row['stop']]})."
    own, best = _compared(cost, float(row["cost"]), node.impurity)
    if own == best:
        return own, ", as good as CART's best."
    limited = "within its limits, " if cost < row["cost"] else ""
    return own, f"; {limited}CART's best is {best}."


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
