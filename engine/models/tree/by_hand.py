"""Turn "cut this node here" into settings."""

from dataclasses import replace

from .settings import HandCut, TreeSettings
from .tree import Tree


def cut_by_hand(
    settings: TreeSettings, tree: Tree, id: int, feature: int, threshold: float
) -> TreeSettings:
    """The settings that made `tree`, with a cut in one of its nodes as the newest.

    Cuts by hand come before CART's, so any of CART's that lead to the node become cuts by hand:
    otherwise its rectangle would not be there to cut. Earlier cuts in the node and below it go.
    """
    route = tree.route(id)
    cuts = [cut for cut in settings.cuts if cut.route[: len(route)] != route]
    for node in tree.lineage(id)[:-1]:
        if not node.by_hand and node.feature is not None and node.threshold is not None:
            adopted = HandCut(route[: node.depth], node.feature, node.threshold)
            # A cut stored for this place was left out, and those below it must not come back.
            cuts = [cut for cut in cuts if cut.route[: node.depth] != adopted.route]
            cuts.append(adopted)
    return replace(settings, cuts=(*cuts, HandCut(route, int(feature), float(threshold))))
