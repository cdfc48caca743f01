"""A chart of ROC or precision–recall curves, with a marker where the rule stands on each."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from engine.scoring import Curve, Score, SetEvaluation
from gui.charts.chart import Chart
from gui.style.markers import draw_marker
from gui.style.painting import draw_sentence
from gui.style.set_colours import set_colour
from gui.style.theme import Theme, faded
from gui.topics.judging.curve_painting import curve_vertices, draw_curve, draw_handle

_TICKS = [(0.0, "0"), (0.5, "0.5"), (1.0, "1")]


@dataclass(frozen=True)
class CurveKind:
    """`curve` is a method of `SetEvaluation`; `x` and `y` are scores of a `Confusion`."""

    title: str
    curve: str
    x: str
    y: str


KINDS = {
    "roc": CurveKind("ROC", "roc", "false_positive_rate", "recall"),
    "pr": CurveKind("PR", "precision_recall", "recall", "precision"),
}


def curve_labels(judged: SetEvaluation) -> list[int]:
    """Two classes have one curve: that of the second, whose probability the threshold cuts."""
    return [1] if judged.points.classes == 2 else list(range(judged.points.classes))


class RocChart(Chart):
    """`curves` are by class. `marks` are where the rule stands, for those classes that have one."""

    def __init__(self, theme: Theme, kind: CurveKind) -> None:
        super().__init__(theme, kind.x.replace("_", " "), kind.y)
        self.kind = kind
        self.curves: dict[int, Curve] = {}
        self.marks: dict[int, tuple[float, float]] = {}
        self._colour = theme.colours.ink
        self._chance: tuple[float, float] | None = None  # the chance line's height at each end
        self._highlighted: int | None = None
        self.show_range((-0.04, 1.04, -0.04, 1.05), _TICKS, _TICKS)
        self.over = self._paint

    @property
    def adjustable(self) -> Curve | None:
        """The curve that the threshold moves along."""
        return self.curves[1] if len(self.curves) == 1 and len(self.curves[1].x) else None

    def show_set(self, judged: SetEvaluation) -> None:
        labels, forced, kind = curve_labels(judged), judged.forced, self.kind
        self.curves = {label: getattr(judged, kind.curve)(label) for label in labels}
        self._colour = set_colour(judged.which, self.theme)
        self.marks = {}
        for label, curve in self.curves.items():
            x, y = (getattr(forced, name)[label] for name in (kind.x, kind.y))
            if len(curve.x):
                self.marks[label] = _or(x, curve.x[0]), _or(y, curve.y[0])
        self._chance = (0, 1) if self.marks and kind.curve == "roc" else None
        if self._chance is None and self.adjustable is not None:
            self._chance = (float(self.adjustable.y[-1]),) * 2  # the share of positives
        dragged = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(dragged if self.adjustable else Qt.CursorShape.ArrowCursor)
        self.redraw()

    def highlight(self, label: int | None) -> None:
        self._highlighted = label
        self.redraw()

    def _paint(self, painter: QPainter) -> None:
        theme, single = self.theme, len(self.curves) == 1
        if self.curves and not self.marks:
            reason = next(iter(self.curves.values())).area.reason or ""
            draw_sentence(painter, self.mapping.rect, ("No curve. ", reason), theme, "small")
        if self._chance is not None:
            painter.setPen(theme.pen(theme.colours.faint, 1, Qt.PenStyle.DashLine))
            painter.drawLine(self.pixel(0, self._chance[0]), self.pixel(1, self._chance[1]))
        order = sorted(self.marks, key=lambda label: label == self._highlighted)
        for label in order:
            self._paint_curve(painter, label, single or label == self._highlighted)
        for label in order:
            if single:
                draw_handle(painter, self.pixel(*self.marks[label]), theme)
            else:
                draw_marker(painter, self.pixel(*self.marks[label]), theme.px(5), label, theme)

    def _paint_curve(self, painter: QPainter, label: int, filled: bool) -> None:
        theme, curve = self.theme, self.curves[label]
        colour = QColor(self._colour if len(self.curves) == 1 else theme.colours.classes[label])
        corners = curve_vertices(self, curve.x, curve.y)
        if filled:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0.1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawPolygon([*corners, self.pixel(1, 0), self.pixel(0, 0)])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        elif self._highlighted is not None:
            colour = theme.tint(colour, 0.3)
        draw_curve(painter, corners, colour, theme)


def _or(score: Score, start: float) -> float:
    """With nothing called positive there is no precision, so the marker is at the start."""
    return float(start) if score.value is None else score.value
