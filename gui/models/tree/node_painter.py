"""Measures and paints one node of the diagram, in each of its forms."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats
from engine.base.sentence import amount, feature_labels, percent
from engine.data.encoding import Indicator
from engine.models.tree import Node, Stop
from gui.models.tree.layout import NodeForm
from gui.models.tree.node_texts import NodeTexts
from gui.style.fitting import shortened
from gui.style.markers import draw_marker
from gui.style.painting import CENTRE, draw_text, text_width
from gui.style.pixmap_cache import PixmapCache
from gui.style.tally import MARK_WIDTH, Tally, draw_tally, tally_width
from gui.style.theme import Theme

_LONGEST_NAME = 150
_CUT_NAME = 84  # the width that a longer name is shortened to in a small form
_SPACE = 4
_FEW = 3  # classes
_TINY = 2.5  # a radius at which shapes cannot be told apart

_Key = tuple[int, bool, Stop | None, NodeForm]


def draw_class_bar(painter: QPainter, box: QRectF, shares: Floats, theme: Theme) -> None:
    left = box.left()
    for share, colour in zip(shares.tolist(), theme.colours.classes, strict=False):
        if share > 0:
            painter.fillRect(QRectF(left, box.top(), share * box.width(), box.height()), colour)
            left += share * box.width()


def listed_classes(node: Node) -> list[int]:
    """All the classes if they are few, or else those present in the node."""
    return [k for k, share in enumerate(node.value) if share or len(node.value) <= _FEW]


def _key(node: Node, form: NodeForm) -> _Key:
    """The cache key. From step to step, a node changes only by being split or pruned."""
    return node.id, node.is_leaf, node.stop, form


class _NodeHeading(NamedTuple):
    strong: str
    plain: str
    width: float


class NodePainter:
    """Reuses the cached sizes and pixmaps of an `earlier` step of the same run."""

    def __init__(
        self, texts: NodeTexts, theme: Theme, earlier: "NodePainter | None" = None
    ) -> None:
        self.texts, self.theme = texts, theme
        self._plain, self._strong = theme.font("small"), theme.font("small", True)
        self._plain_width = theme.metrics("small").horizontalAdvance
        self._strong_width = partial(text_width, self._strong)
        self._growth: tuple[object, ...] = texts.tree.history, texts.scene, theme
        self._widths: dict[_Key, float] = {}
        self._patches = PixmapCache(theme.px(5))
        self._headings: dict[_Key, _NodeHeading] = {}
        if earlier is not None and earlier._growth == self._growth:
            self._widths, self._headings = earlier._widths, earlier._headings
            self._patches = earlier._patches

    def width(self, node: Node, form: NodeForm) -> float:
        key = _key(node, form)
        if key not in self._widths:
            needs = [self._heading(node, form).width]
            if form >= NodeForm.CARD:
                needs.append(self._plain_width(self.texts.measures(node)))
                needs.append(self._plain_width(node.stop or ""))
            if form == NodeForm.FULL and self.texts.tree.regression:
                needs.append(self._plain_width(self._mean(node)))
            elif form == NodeForm.FULL:
                needs.append(tally_width(self._tally(node), self.theme))
            padding = self.theme.px(7 if form <= NodeForm.BAR else 11)
            self._widths[key] = max(needs) + padding
        return self._widths[key]

    def paint(
        self, painter: QPainter, node: Node, box: QRectF, form: NodeForm, edge: str | None
    ) -> None:
        """`edge` is the colour of a border that stands out."""

        def paint(painter: QPainter, box: QRectF) -> None:
            self._paint(painter, node, box, form, edge)

        # Tiny dots need sub-pixel positions and are quick to draw, so they are not cached.
        if form == NodeForm.DOT and box.width() <= 2 * _TINY:
            paint(painter, box)
        else:
            self._patches.draw(painter, box, (_key(node, form), edge), paint)

    def _paint(
        self, painter: QPainter, node: Node, box: QRectF, form: NodeForm, edge: str | None
    ) -> None:
        theme, colours, px = self.theme, self.theme.colours, self.theme.px
        if form == NodeForm.DOT:
            self._paint_dot(painter, node, box, edge)
            return
        usual = colours.focus if node.by_hand else theme.tint(colours.faint, 0.65)
        style = Qt.PenStyle.DashLine if node.by_hand else Qt.PenStyle.SolidLine
        painter.setPen(theme.pen(edge or usual, 1.8 if edge else 1, style))
        tint = self._colour(node) if node.is_leaf else colours.card
        painter.setBrush(theme.tint(tint, 0.1 if self._marked(node) else 0.2))
        painter.drawRoundedRect(box, px(5), px(5))

        line = QRectF(
            box.left(), box.top() + px(1 if form == NodeForm.CHIP else 2), box.width(), px(16)
        )
        self._paint_heading(painter, node, line, form)
        if form >= NodeForm.CARD:
            line.translate(0, px(15))
            text = self.texts.measures(node)
            draw_text(painter, line, text, self._plain, colours.muted, CENTRE)
        if form == NodeForm.FULL:
            line.translate(0, px(16))
            if self.texts.tree.regression:
                draw_text(painter, line, self._mean(node), self._plain, colours.muted, CENTRE)
            else:
                tally = self._tally(node)
                line.setLeft(line.center().x() - tally_width(tally, theme) / 2)
                draw_tally(painter, line, tally, theme)
        if form >= NodeForm.BAR:
            bar = QRectF(box.left() + px(6), box.bottom() - px(9), box.width() - px(12), px(5))
            self.paint_bar(painter, node, bar)

    def paint_bar(self, painter: QPainter, node: Node, bar: QRectF) -> None:
        """The classes' shares, or where the mean lies among the targets."""
        painter.fillRect(bar, QColor(self.theme.colours.line))
        if node.samples and self.texts.tree.regression:
            bar = QRectF(bar)
            bar.setWidth(max(bar.width() * self.texts.level(node), self.theme.px(2)))
            painter.fillRect(bar, self._colour(node))
        elif node.samples:
            draw_class_bar(painter, bar, node.value, self.theme)

    def paint_mark(self, painter: QPainter, leaf: Node, at: QPointF, radius: float) -> None:
        """What a leaf predicts: a class's marker, or a patch of the colour ramp."""
        label = self.texts.label(leaf)
        if label is not None and radius > _TINY:
            draw_marker(painter, at, radius, label, self.theme)
        else:
            corner = QPointF(radius, radius)
            painter.fillRect(QRectF(at - corner, at + corner), self._colour(leaf))

    def _paint_dot(self, painter: QPainter, node: Node, box: QRectF, edge: str | None) -> None:
        theme, radius = self.theme, box.width() / 2
        if edge:
            painter.setPen(theme.pen(edge, 1.6))
            painter.setBrush(QColor(theme.colours.card))
            painter.drawEllipse(box.center(), radius + theme.px(2.5), radius + theme.px(2.5))
        if node.is_leaf:
            self.paint_mark(painter, node, box.center(), radius * 0.95)
        elif radius > _TINY or edge:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours.focus if node.by_hand else theme.colours.faint))
            painter.drawEllipse(box.center(), radius * 0.55, radius * 0.55)

    def _heading(self, node: Node, form: NodeForm) -> _NodeHeading:
        key = _key(node, form)
        if key not in self._headings:
            strong, plain = self._words(node, form)
            width = self.theme.px(MARK_WIDTH) * self._marked(node) + self._strong_width(strong)
            if plain:
                width += self.theme.px(_SPACE) * bool(strong) + self._plain_width(plain)
            self._headings[key] = _NodeHeading(strong, plain, width)
        return self._headings[key]

    def _words(self, node: Node, form: NodeForm) -> tuple[str, str]:
        """A heading's strong part and its plain one. A long name is shortened, never a number."""
        texts = self.texts
        if node.is_leaf and form == NodeForm.CHIP:
            return "", texts.mean(node) if texts.tree.regression else f"{node.samples:,}"
        sure = texts.confidence(node) if node.is_leaf and form == NodeForm.CARD else ""
        name, sign, threshold = texts.title(node), "", ""
        names: Sequence[str] = texts.scene.data.classes
        if not node.is_leaf:
            features = texts.scene.data.features
            names = feature_labels(features)
            if not isinstance(features[node.feature or 0], Indicator):
                name, sign, threshold = name.rpartition(" ≤ ")
        if self._strong_width(name) > self.theme.px(_LONGEST_NAME):
            room = self.theme.px(_LONGEST_NAME if form >= NodeForm.CARD else _CUT_NAME)
            name = shortened(name, names, room, self._strong)
        return name + sign + threshold, sure

    def _marked(self, node: Node) -> bool:
        return node.is_leaf and not self.texts.tree.regression

    def _paint_heading(self, painter: QPainter, node: Node, line: QRectF, form: NodeForm) -> None:
        theme, line, heading = self.theme, QRectF(line), self._heading(node, form)
        line.setLeft(line.center().x() - heading.width / 2)
        if self._marked(node):
            at = QPointF(line.left() + theme.px(5), line.center().y())
            self.paint_mark(painter, node, at, 4 * theme.scale)
            line.setLeft(line.left() + theme.px(MARK_WIDTH))
        for text, font in ((heading.strong, self._strong), (heading.plain, self._plain)):
            if text:
                used = draw_text(painter, line, text, font, theme.colours.ink)
                line.setLeft(line.left() + used + theme.px(_SPACE))

    def _tally(self, node: Node) -> Tally:
        """A leaf's probabilities or a fork's counts."""
        labels = listed_classes(node)
        if node.is_leaf:
            return [(k, percent(node.value[k], int(0 < node.value[k] < 1))) for k in labels]
        return [(k, amount(node.counts[k])) for k in labels]

    def _mean(self, node: Node) -> str:
        return f"mean {self.texts.mean(node)}"

    def _colour(self, node: Node) -> QColor:
        if self.texts.tree.regression:
            return self.theme.ramp(self.texts.level(node))
        label, colours = self.texts.label(node), self.theme.colours
        return QColor(colours.faint if label is None else colours.classes[label])
