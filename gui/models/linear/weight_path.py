"""The weight-path panel: each finished weight against the strength of a penalty."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Choice, Setting
from engine.models.linear.settings import LinearSpec
from engine.models.linear.weight_path import WeightPath, weight_path
from engine.training.run import RunState, can_learn
from gui.charts.chart import Chart
from gui.models.linear.class_tabs import CLASS, ClassTabs
from gui.models.linear.common import feature_names, is_scaled, model_of, settings_of, trainer_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.painting import draw_segments, draw_text, line_height, segments_along, tooltip
from gui.widgets.basics import column
from gui.widgets.sentence_label import SentenceLabel

PENALTY = Setting(
    "weight-path.penalty",
    "auto",
    "Penalty to vary",
    Choice({"auto": "The one in use", "l1": "Lasso λ₁", "l2": "Penalty λ"}),
    "The lasso brings weights to exactly zero, one by one. The penalty λ only shrinks them.",
)
_SYMBOLS = {"l1": "λ₁", "l2": "λ"}
_TITLES = {"l1": "lasso λ₁", "l2": "penalty λ"}
_MOST_NAMED = 8


class WeightPathPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.classes, self.chart = ClassTabs(theme), Chart(theme)
        self.note = SentenceLabel(theme, 2, "small", muted=True)
        self.chart.setAccessibleName("Weights against the penalty")
        self.chart.setToolTip(tooltip("A line is a weight after Finish. Click to set the penalty."))
        self.setLayout(column(self.classes, self.chart, self.note, spacing=theme.px(1)))
        self.path: WeightPath | None = None
        self._run_state, self._job = app.document.run_state, Job(self)
        self._spec: LinearSpec | None = None
        self._penalty, self._row = "l1", 0
        self.chart.under = self._paint
        self.classes.chosen.connect(self._choose_class)
        self.chart.pressed.connect(self._grab)
        self.chart.dragged.connect(self._set_strength)
        self.chart.released.connect(app.document.end_gesture)

    def options(self) -> list[Setting]:
        return [PENALTY]

    def refresh(self, run_state: RunState) -> None:
        self._run_state, scene, model = run_state, run_state.scene, model_of(run_state)
        self._row = min(self.app.document.option(CLASS), model.rows - 1)
        self.classes.show_classes(scene.data.output_names if model.rows > 1 else (), self._row)
        able = can_learn(scene) and model.slopes.size > 0 and not trainer_of(run_state).refusal
        self.chart.setVisible(able)
        if not able:
            self.note.show_sentence(("A path needs points to learn from, and a term to weigh.",))
            self.retire()
            return
        settings, penalty = settings_of(scene), self.app.document.option(PENALTY)
        if penalty == "auto":
            penalty = "l2" if settings.l2 and not settings.l1 else "l1"
        others = replace(settings, l1=0.0) if penalty == "l1" else replace(settings, l2=0.0)
        spec = replace(scene.spec, settings=others)
        if self._spec is None or penalty != self._penalty or not spec.same_as(self._spec):
            shape = self.path.weights.shape[1:] if self.path else None
            if penalty != self._penalty or shape != model.weights.shape:
                self.path = None
            self._spec, self._penalty = spec, penalty
            self._job.start(weight_path(spec, penalty), self._show_path, at_once=0.003)
        self._draw()

    def retire(self) -> None:
        self._job.cancel()
        self._spec = None

    def _show_path(self, path: WeightPath) -> None:
        self.path = path
        self._draw()

    def _draw(self) -> None:
        self.note.show_sentence(self._sentence())
        weight = "scaled weight" if is_scaled(self._run_state) else "weight"
        self.chart.set_titles(_TITLES[self._penalty], weight)
        if self.path is not None:
            left, right = np.log10(self.path.strengths[[0, -1]])
            shown = self.path.weights[:, self._row, self._first_term :]
            low, high = min(shown.min(), 0), max(shown.max(), 0)
            spare = 0.08 * (high - low) or 1.0
            powers = range(math.ceil(left), math.floor(right) + 1)
            ticks = [(float(power), number(10.0**power)) for power in powers]
            names = 0.22 * (right - left)  # room for the terms' names
            self.chart.show_range((left - names, right, low - spare, high + spare), ticks)
        self.chart.redraw()

    @property
    def _first_term(self) -> int:
        return int(model_of(self._run_state).basis.has_constant)

    @property
    def _strength(self) -> float:
        return float(getattr(settings_of(self._run_state.scene), self._penalty))

    def _sentence(self) -> Sentence:
        if self.path is None:
            return ("Fitting…",)
        symbol, slopes = _SYMBOLS[self._penalty], model_of(self._run_state).slopes[self._row]
        invitation = self.app.theme.invite(f" Click to set {symbol}.")
        if not self._strength:
            return (f"Each line is a weight after Finish.{invitation}",)
        kept = Strong(f"{np.count_nonzero(slopes)} of {slopes.size}")
        return (f"{symbol} = {number(self._strength)}. Weights not zero: ", kept, f".{invitation}")

    def _paint(self, painter: QPainter) -> None:
        if self.path is None:
            return
        chart, theme = self.chart, self.app.theme
        model, across = model_of(self._run_state), np.log10(self.path.strengths)
        painter.setClipRect(chart.mapping.rect, Qt.ClipOperation.IntersectClip)
        painter.setPen(theme.pen(theme.colours.faint))
        painter.drawLine(chart.pixel(across[0], 0), chart.pixel(across[-1], 0))
        weights = self.path.weights[:, self._row]
        sizes = np.abs(weights).sum(axis=0)
        terms = sorted(range(self._first_term, len(sizes)), key=lambda term: -sizes[term])
        colours = dict(zip(self._named(terms, painter), theme.colours.classes, strict=False))
        for term in reversed(terms):
            pixels = chart.mapping.pixels(np.column_stack([across, weights[:, term]]))
            colour = colours.get(term, theme.colours.faint)
            painter.setPen(theme.pen(colour, 2 if term in colours else 1))
            draw_segments(painter, segments_along(pixels))
        if self._strength and across[0] <= (now := math.log10(self._strength)) <= across[-1]:
            chart.draw_vertical_line(painter, now, theme.colours.ink, Qt.PenStyle.DashLine)
            for term, colour in colours.items():
                chart.draw_dot(painter, now, model.weights[self._row, term], colour, 3.5)

    def _named(self, terms: list[int], painter: QPainter) -> list[int]:
        """Write the terms' names where their lines begin, as many as have room, and return them."""
        assert self.path is not None
        theme, rect = self.app.theme, self.chart.mapping.rect
        names = model_of(self._run_state).term_names(
            feature_names(self._run_state.scene.data.features)
        )
        height = line_height(theme, "small")
        boxes: dict[int, QRectF] = {}
        for term in terms:
            weight = self.path.weights[0, self._row, term]
            start = self.chart.pixel(math.log10(self.path.strengths[0]), weight)
            top = min(max(start.y() - height / 2, rect.top()), rect.bottom() - height)
            box = QRectF(rect.left(), top, start.x() - rect.left() - theme.px(4), height)
            fits = theme.metrics("small").horizontalAdvance(names[term]) <= box.width()
            if fits and len(boxes) < _MOST_NAMED and not any(map(box.intersects, boxes.values())):
                boxes[term], right = box, Qt.AlignmentFlag.AlignRight
                draw_text(painter, box, names[term], theme.font("small"), theme.colours.ink, right)
        return list(boxes)

    def _grab(self, x: float, y: float) -> None:
        self.app.document.begin_gesture()
        self._set_strength(x, y)

    def _set_strength(self, x: float, _: float) -> None:
        """Left of the lines, the penalty is off."""
        if self.path is not None:
            strength = float(f"{10**x:.2g}") if 10**x >= self.path.strengths[0] else 0.0
            self.app.document.set(**{self._penalty: strength})

    def _choose_class(self, label: int) -> None:
        self.app.document.set_option(CLASS.name, label)
