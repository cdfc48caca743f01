"""The split search: J at every threshold of one node, so that one sees why CART cut there."""

from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu

from engine.run import Moment
from engine.sentence import counted, decimals
from engine.settings import Setting, Switch
from engine.trees import Node, feature_labels, question
from engine.trees.family import TREE
from gui.controls.basics import button, column, label, row
from gui.controls.menus import MenuButton, add_item
from gui.lab import Lab
from gui.look.painting import tooltip
from gui.panels.panel import Panel
from gui.topics.trees.footer import TreeFooter
from gui.topics.trees.inspector import LINE_THRESHOLD, InspectedSplit, TreeInspector
from gui.topics.trees.node_texts import frame_of, has_tree
from gui.topics.trees.readout import SplitReadout
from gui.topics.trees.search_chart import SearchChart

BOTH = Setting(
    "splits.both",
    False,
    "Gini and entropy together",
    Switch(),
    "Draw J under the other impurity too. The two mostly have their minimum at the same place.",
)
_CHART_HELP = (
    "J at every threshold: lower is better, and the ring marks CART’s choice. The dashes are the "
    "node’s own impurity, and grey is what a limit forbids. Drag the line, or use the arrow keys."
)
_OTHER = {"gini": "entropy", "entropy": "gini"}
_LISTED = 24  # nodes in the menu
_ROOMY = 225  # the height from which the two sides have a line of their own


class SplitsPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        theme = lab.theme
        self._inspector = TreeInspector.of(lab)
        self._moment: Moment | None = None
        self.inspected: InspectedSplit | None = None
        self.picker = MenuButton(
            theme, "The node whose search is shown.", self._fill_nodes, role="quiet", widest=400
        )
        self._hint = label(lab.theme.invite("Drag the line"), "note")
        self.charts = [SearchChart(theme, feature) for feature in range(2)]
        for chart in self.charts:
            chart.setToolTip(tooltip(_CHART_HELP))
            chart.line_put.connect(self._put_line)
        self.readout = SplitReadout(theme)
        self._back = button("Put back", "Put the line back on the cut.", "quiet", self._put_back)
        self._both = button("Gini and entropy", BOTH.help, "quiet", self._toggle_both)
        self._both.setCheckable(True)
        self.footer = TreeFooter(lab, self._back, self._both)
        charts = row(spacing=theme.px(6))
        for chart, stretch in zip(self.charts, (8, 7), strict=True):
            charts.addWidget(chart, stretch)
        top = row(self.picker, None, self._hint)
        layout = column(top, charts, self.readout, self.footer, spacing=theme.px(1))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        lab.links.pointed_changed.connect(self._follow_choice)
        self._chosen = lab.links.node
        self._inspector.changed.connect(self._show)

    def options(self) -> list[Setting]:
        return [BOTH] if self.lab.document.scene.data.classes else []

    def refresh(self, moment: Moment) -> None:
        self._moment = moment
        self._show()
        self._inspector.watch(self, self.isVisible())

    def retire(self) -> None:
        self._moment = None
        self._inspector.watch(self, False)

    def showEvent(self, event: QShowEvent) -> None:
        self._inspector.watch(self, self._moment is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._inspector.watch(self, False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _show(self) -> None:
        moment, document = self._moment, self.lab.document
        if moment is not None and moment.run is document.moment.run:
            moment = document.moment  # a sweep must not wait for this panel's turn to refresh
        if moment is None or moment.provisional or not has_tree(moment.scene):
            return
        scene, theme = moment.scene, self.lab.theme
        self.inspected = inspected = self._inspector.inspected(moment)
        node, other = inspected.node, None
        if scene.data.classes and document.option(BOTH):
            other = self._inspector.search(
                moment, node.id, _OTHER[scene.design.settings_of(TREE).impurity]
            )
        for chart in self.charts:
            chart.setVisible(chart.feature < len(scene.data.features))
        for chart in self.charts[: len(scene.data.features)]:
            chart.show_split(inspected, other, feature_labels(scene.data.features))
        self.readout.show_split(inspected, other, scene, self.height() >= theme.px(_ROOMY))
        impurity = f", {inspected.search.impurity_name} {decimals(node.impurity)}"
        self.picker.show_text(_name(node) + impurity * bool(node.samples))
        spare = self.width() - self.picker.sizeHint().width() - self._hint.sizeHint().width()
        self._hint.setVisible(inspected.trial is not None and spare > theme.px(8))
        self._both.setChecked(other is not None)
        self.footer.offer(self._both, bool(scene.data.classes))
        self.footer.offer(self._back, inspected.moved)
        self.footer.refresh()

    def _follow_choice(self) -> None:
        if self._chosen != self.lab.links.node:
            self._chosen = self.lab.links.node
            self._show()

    def _put_line(self, feature: int, threshold: float) -> None:
        assert self.inspected is not None
        id = self.inspected.node.id
        if self.lab.player.playing:
            self.lab.player.pause()
        if self.inspected.node.id != id:  # the sweep was in the next step's node
            self.lab.links.choose_node(id)
        self._inspector.put_line(id, feature, threshold)

    def _put_back(self) -> None:
        self.lab.document.set_option(LINE_THRESHOLD.name, None)

    def _toggle_both(self) -> None:
        self.lab.document.set_option(BOTH.name, not self.lab.document.option(BOTH))

    def _fill_nodes(self, menu: QMenu) -> None:
        assert self._moment is not None
        links, tree = self.lab.links, frame_of(self._moment).model
        following = links.node is None or links.node not in tree
        add_item(menu, "Follow the newest split", partial(links.choose_node, None), "", following)
        menu.addSeparator()
        largest = {node.id for node in sorted(tree.nodes, key=lambda n: -n.samples)[:_LISTED]}
        for node in tree.nodes:
            if node.id in largest or node.id == links.node:
                test = question(node, self._moment.scene.data.features) or "leaf"
                text = f"{'    ' * min(node.depth, 8)}{test}, {counted(node.samples, 'point')}"
                add_item(menu, text, partial(links.choose_node, node.id), "", node.id == links.node)


def _name(node: Node) -> str:
    return f"{f'Depth {node.depth}' if node.depth else 'Root'}: {counted(node.samples, 'point')}"
