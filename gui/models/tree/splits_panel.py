"""The split search: J at every threshold of one node, so that one sees why CART cut there."""

from functools import partial
from math import inf

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu

from engine.base.sentence import counted, decimals
from engine.base.settings import Setting, Switch
from engine.models.tree import Node, question
from engine.models.tree.family import TREE
from engine.training.run import RunState
from gui.models.tree.footer import TreeFooter
from gui.models.tree.inspector import LINE_THRESHOLD, InspectedSplit, TreeInspector
from gui.models.tree.node_texts import frame_of, has_tree
from gui.models.tree.readout import SplitReadout
from gui.models.tree.search_chart import SearchChart
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.widgets.basics import button, column, label, row
from gui.widgets.menus import MenuButton, add_item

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
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._inspector = TreeInspector.of(app)
        self._run_state: RunState | None = None
        self.inspected: InspectedSplit | None = None
        self.picker = MenuButton(
            theme, "The node whose search is shown.", self._fill_nodes, role="quiet", widest=400
        )
        self._hint = label("", "note")
        self.charts = [SearchChart(theme, feature) for feature in range(2)]
        for chart in self.charts:
            chart.setToolTip(tooltip(_CHART_HELP))
            chart.line_put.connect(self._put_line)
        self.readout = SplitReadout(theme)
        self._back = button("Put back", "Put the line back on the cut.", "quiet", self._put_back)
        self._both = button("Gini and entropy", BOTH.help, "quiet", self._toggle_both)
        self._both.setCheckable(True)
        self.footer = TreeFooter(app, self._back, self._both)
        charts = row(spacing=theme.px(6))
        for chart, stretch in zip(self.charts, (8, 7), strict=True):
            charts.addWidget(chart, stretch)
        top = row(self.picker, None, self._hint)
        layout = column(top, charts, self.readout, self.footer, spacing=theme.px(1))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        app.selection.pointed_changed.connect(self._follow_choice)
        self._chosen = app.selection.node
        self._inspector.changed.connect(self._show)

    def options(self) -> list[Setting]:
        return [BOTH] if self.app.document.scene.data.classes else []

    def refresh(self, run_state: RunState) -> None:
        self._run_state = run_state
        self._show()
        self._inspector.watch(self, self.isVisible())

    def retire(self) -> None:
        self._run_state = None
        self._inspector.watch(self, False)

    def showEvent(self, event: QShowEvent) -> None:
        self._inspector.watch(self, self._run_state is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._inspector.watch(self, False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _show(self) -> None:
        run_state, document = self._run_state, self.app.document
        if run_state is not None and run_state.run is document.run_state.run:
            run_state = document.run_state  # a sweep must not wait for this panel's turn to refresh
        if run_state is None or run_state.provisional or not has_tree(run_state.scene):
            return
        scene, theme = run_state.scene, self.app.theme
        self.inspected = inspected = self._inspector.inspected(run_state)
        node, other = inspected.node, None
        if scene.data.classes and document.option(BOTH):
            other = self._inspector.search(
                run_state, node.id, _OTHER[scene.design.settings_of(TREE).impurity]
            )
        features = _charted(inspected)
        self.charts[1].setVisible(len(features) > 1)
        for chart, feature in zip(self.charts, features, strict=False):
            chart.feature = feature
            chart.show_split(inspected, other, scene.data.features)
        count = len(scene.data.features)
        self._hint.setText(
            f"Best 2 of {count} features" if count > 2 else theme.invite("Drag the line")
        )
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
        if self._chosen != self.app.selection.node:
            self._chosen = self.app.selection.node
            self._show()

    def _put_line(self, feature: int, threshold: float) -> None:
        assert self.inspected is not None
        id = self.inspected.node.id
        if self.app.player.playing:
            self.app.player.pause()
        if self.inspected.node.id != id:  # the sweep was in the next step's node
            self.app.selection.choose_node(id)
        self._inspector.put_line(id, feature, threshold)

    def _put_back(self) -> None:
        self.app.document.set_option(LINE_THRESHOLD.name, None)

    def _toggle_both(self) -> None:
        self.app.document.set_option(BOTH.name, not self.app.document.option(BOTH))

    def _fill_nodes(self, menu: QMenu) -> None:
        assert self._run_state is not None
        selection, tree = self.app.selection, frame_of(self._run_state).model
        following = selection.node is None or selection.node not in tree
        add_item(
            menu, "Follow the newest split", partial(selection.choose_node, None), "", following
        )
        menu.addSeparator()
        largest = {node.id for node in sorted(tree.nodes, key=lambda n: -n.samples)[:_LISTED]}
        for node in tree.nodes:
            if node.id in largest or node.id == selection.node:
                test = question(node, self._run_state.scene.data.features) or "leaf"
                text = f"{'    ' * min(node.depth, 8)}{test}, {counted(node.samples, 'point')}"
                add_item(
                    menu,
                    text,
                    partial(selection.choose_node, node.id),
                    "",
                    node.id == selection.node,
                )


def _charted(inspected: InspectedSplit) -> list[int]:
    """The two features with the lowest J, in their own order; that of the line is always one."""
    tried = inspected.trial.feature if inspected.trial else None
    ranked = sorted(
        inspected.search.curves,
        key=lambda curve: (curve.feature != tried, curve.costs[curve.allowed].min(initial=inf)),
    )
    return sorted(curve.feature for curve in ranked[:2])


def _name(node: Node) -> str:
    return f"{f'Depth {node.depth}' if node.depth else 'Root'}: {counted(node.samples, 'point')}"
