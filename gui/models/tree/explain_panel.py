"""Explain, for a tree: the tests from the root to a place's leaf, each with its answer."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, counted, feature_labels, one_line, percent
from engine.data.column_types import NUMBER
from engine.data.dataset import Dataset
from engine.models.tree import Node, question
from engine.models.tree.wording import answers, compared_value
from engine.training.run import RunState
from gui.models.tree.node_painter import NodePainter, listed_classes
from gui.models.tree.node_texts import NodeTexts, frame_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.fitting import shortened
from gui.style.painting import CENTRE, RIGHT, draw_text, line_height, tooltip
from gui.style.tally import draw_tally, tally_width
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import button, column, row
from gui.widgets.sentence_label import SentenceLabel

_ROW = 22


class PathTests(QWidget):
    """A row for each test: the question, the place's own value and the answer."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._theme = app.theme
        self.rows: list[tuple[str, str, str]] = []
        self._names: Sequence[str] = ()
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def show_rows(self, rows: list[tuple[str, str, str]], features: Sequence[str] = ()) -> None:
        self.rows, self._names = rows, feature_labels(features)
        self.setFixedHeight(len(rows) * self._theme.px(_ROW))
        self.setAccessibleName("; ".join(" ".join(each) for each in rows[:30]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours, px = self._theme, self._theme.colours, self._theme.px
        plain, strong, pitch = theme.font("small"), theme.font("small", True), px(_ROW)
        first, last = event.rect().top() // pitch, event.rect().bottom() // pitch
        right = min(self.width(), px(420))
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colours.card)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (test, value, answer) in enumerate(self.rows[first : last + 1], first):
                top = index * pitch
                dot = QPointF(px(6), top + pitch / 2)
                painter.setPen(theme.pen(colours.focus, 2))
                painter.drawLine(dot - QPointF(0, pitch / 2 * bool(index)), dot + QPointF(0, pitch))
                painter.setBrush(theme.tint(colours.card, 1))
                painter.drawEllipse(dot, px(3.5), px(3.5))
                pill = QRectF(right - px(40), top + px(2), px(38), pitch - px(4))
                plate = colours.ink if answer == "yes" else colours.well
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.tint(plate, 1))
                painter.drawRoundedRect(pill, px(5), px(5))
                draw_text(painter, pill, answer, strong, theme.ink_on(plate), CENTRE)
                box = QRectF(px(18), top, pill.left() - px(26), pitch)
                used = draw_text(painter, box, value, plain, colours.muted, RIGHT)
                box.adjust(0, 0, -used - px(6), 0)
                test = shortened(test, self._names, box.width(), strong)
                draw_text(painter, box, test, strong, colours.ink)


class LeafSummary(QWidget):
    """The leaf at the end of the path: its prediction and its training points."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._theme = app.theme
        self._shown: tuple[NodePainter, Node] | None = None
        self.setFixedHeight(app.theme.px(56))
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def show_leaf(self, node_painter: NodePainter, leaf: Node) -> None:
        self._shown = node_painter, leaf
        self.setToolTip(tooltip(node_painter.texts.in_full(leaf)))
        self.setAccessibleName(node_painter.texts.in_full(leaf))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        (node_painter, leaf), theme, px = self._shown, self._theme, self._theme.px
        texts, colours, font = node_painter.texts, theme.colours, theme.font("small")
        box = QRectF(1, 1, min(self.width(), px(420)) - 2, self.height() - 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(colours.focus, 1.5))
            painter.drawRoundedRect(box, px(6), px(6))
            line = QRectF(px(9), px(5), box.width() - px(16), line_height(theme))
            node_painter.paint_mark(
                painter, leaf, QPointF(px(14), line.center().y()), 5 * theme.scale
            )
            rest = line.adjusted(px(15), 0, 0, 0)
            used = draw_text(painter, rest, texts.title(leaf), theme.font(strong=True), colours.ink)
            rest.adjust(used + px(8), 0, 0, 0)
            size = counted(leaf.samples, "point")
            for text in (f"{size} · {leaf.stop}" if leaf.stop else size, size):
                if theme.metrics("small").horizontalAdvance(text) <= rest.width():
                    draw_text(painter, rest, text, font, colours.muted, RIGHT)
                    break
            line.translate(0, px(19))
            if texts.tree.regression:
                whose = "the leaf’s points" if leaf.samples else "its parent’s points"
                draw_text(painter, line, f"predicted: the mean of {whose}", font, colours.muted)
            else:
                tally = [(label, percent(leaf.value[label])) for label in listed_classes(leaf)]
                while len(tally) > 1 and tally_width(tally, theme) > line.width():
                    tally.remove(min(tally, key=lambda each: leaf.value[each[0]]))
                draw_tally(painter, line, tally, theme)
            node_painter.paint_bar(painter, leaf, QRectF(px(9), px(45), line.width(), px(5)))


class TreeExplainPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._node_painter: NodePainter | None = None
        self.lead = SentenceLabel(app.theme, lines=2, size="small", muted=True)
        self.tests, self.leaf = PathTests(app), LeafSummary(app)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scroll.setWidget(self.tests)
        self._take = button("Explain a place", "Take the Explain tool (X).", on_click=self._explain)
        layout = column(self.lead, row(self._take, None), self._scroll, self.leaf, spacing=0)
        layout.setStretch(2, 1)
        layout.insertSpacing(1, app.theme.px(6))
        layout.addStretch(0)
        self.setLayout(layout)
        self._seen: object = None
        app.selection.pointed_changed.connect(self._show)
        app.selection.hand_changed.connect(self._show)

    def refresh(self, run_state: RunState) -> None:
        self._node_painter = NodePainter(
            NodeTexts(frame_of(run_state).model, run_state.scene), self.app.theme
        )
        self._show()

    def retire(self) -> None:
        self._node_painter = None

    def _explain(self) -> None:
        self.app.selection.take_tool("explain")

    def _show(self) -> None:
        node_painter, selection = self._node_painter, self.app.selection
        if node_painter is None or self._seen == (node_painter, selection.probe, selection.tool):
            return
        self._seen = node_painter, selection.probe, selection.tool
        tree, data = node_painter.texts.tree, node_painter.texts.scene.data
        features = data.features
        place = selection.probe.place if selection.probe else None
        self._take.setVisible(place is None and selection.tool != "explain")
        for part in (self._scroll, self.leaf):
            part.setVisible(place is not None)
        if place is None:
            invitation = (
                "Point anywhere on the canvas to follow the tests from the root to its leaf."
            )
            self.lead.show_sentence((invitation,))
            self.tests.show_rows([])
            return
        if len(place) != len(features):
            return  # the scene has just changed, and a refresh follows
        *tests, (leaf, _) = tree.path(place)
        rows = [_row(node, bool(left), place, data) for node, left in tests]
        self.tests.show_rows(rows, features)
        self._scroll.setMaximumHeight(self.tests.height())
        self.leaf.show_leaf(node_painter, leaf)
        self.lead.show_sentence(_lead(len(tests)))


def _row(node: Node, left: bool, place: Floats, data: Dataset) -> tuple[str, str, str]:
    assert node.feature is not None
    axis, _ = data.encoding.sources[node.feature]
    kind, held = data.axis_types[axis], data.encoding.decode(place)[axis]
    value = compared_value(node, place) if kind == NUMBER else one_line(kind.write(held))
    answer = answers(data.features[node.feature])[0 if left else 1]
    return f"{question(node, data.features, place)}?", f"it is {value}", answer


def _lead(tests: int) -> Sentence:
    if not tests:
        return ("The tree is one leaf so far, so every place gets the same answer.",)
    ending = " on its way to a leaf."
    return "This place meets ", Strong(counted(tests, "test")), ending
