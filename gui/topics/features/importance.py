"""The panel that shows which features matter."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, Strong, decimals, feature_labels, percent
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.studies.importance import SHUFFLES, Importances, importances
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.fitting import shortened
from gui.style.painting import RIGHT, draw_text, line_height, text_width, tooltip
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import column
from gui.widgets.sentence_label import SentenceLabel
from gui.widgets.summary import listed

_HELP = (
    f"Each bar is the mean of {SHUFFLES} shuffles, and its line runs from the least drop to the "
    "greatest. Two features that say the same can both look small. Click one to put it across."
)


class ImportancePanel(Panel):
    """While a model trains, one measurement is finished before the next begins."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.bars, self.note = ImportanceBars(app), SentenceLabel(app.theme, 2, "small", muted=True)
        self._job = Job(self)
        self._wanted: RunState | None = None
        self._measured: RunState | None = None
        self.setLayout(column(self.note, self.bars, spacing=app.theme.px(2)))

    def refresh(self, run_state: RunState) -> None:
        earlier, self._wanted = self._wanted, run_state
        if earlier is None or not run_state.scene.predicts_like(earlier.scene):
            self._job.cancel()
            self.bars.show_importances(run_state.scene.data, None)
            self.note.show_sentence(("Shuffling each feature…",))
        if not self._job.busy:
            self._measure()

    def retire(self) -> None:
        self._job.cancel()
        self._wanted = self._measured = None

    def _measure(self) -> None:
        wanted, done = self._wanted, self._measured
        if wanted and not (done and done.frame is wanted.frame and done.scene is wanted.scene):
            self._measured = wanted
            self._job.start(importances(wanted.scene, wanted.frame.model), self._show)

    def _show(self, found: Importances | None) -> None:
        assert self._measured is not None
        data = self._measured.scene.data
        self.bars.show_importances(data, found)
        self.note.show_sentence(_sentence(data, found))
        self._measure()


def _written(data: Dataset, score: float) -> str:
    return percent(score) if data.classes else decimals(round(score, 3) + 0.0)


def _sentence(data: Dataset, found: Importances | None) -> Sentence:
    if not len(data.members(Set.VALIDATION)):
        return ("This needs validation points. Hold some out, with Validation.",)
    if found is None:
        return ("The validation points have no R², so it cannot fall.",)
    score = f"Validation {'accuracy' if data.classes else 'R²'} is "
    sample = (
        f" on {found.points:,} points" if found.points < len(data.members(Set.VALIDATION)) else ""
    )
    after = f"{sample}. With one feature shuffled, it falls by:"
    return score, Strong(_written(data, found.score)), after


class ImportanceBars(QWidget):
    """The largest first, and as many as there is room for."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self._data = app.document.scene.data
        self.found: Importances | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setToolTip(tooltip(_HELP))
        expose(self, Role.Chart)
        self.setAccessibleName("Importance of each feature")

    def in_words(self) -> str:
        if (found := self.found) is None:
            return ""
        names, order = self._data.axis_names, np.argsort(-found.means, kind="stable")
        return listed(f"{names[axis]} {_written(self._data, found.means[axis])}" for axis in order)

    def show_importances(self, data: Dataset, found: Importances | None) -> None:
        self._data, self.found = data, found
        self.update()

    def rows(self) -> dict[int, QRectF]:
        """The box of each axis that is shown."""
        if self.found is None:
            return {}
        order = np.argsort(-self.found.means, kind="stable")
        line = line_height(self._theme, "small")
        fitting = int(self.height() // line)
        order = order if len(order) <= fitting else order[: max(fitting - 1, 0)]
        lines = len(order) + (len(order) < len(self.found.means))
        pitch = min(self.height() / lines, 2 * line)
        return {int(a): QRectF(0, i * pitch, self.width(), pitch) for i, a in enumerate(order)}

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, found, theme = self.rows(), self.found, self._theme
        if found is None or not rows:
            return
        font, colours, gap = theme.font("small"), theme.colours, theme.px(7)
        names = feature_labels(self._data.axis_names)
        texts = {axis: _written(self._data, found.means[axis]) for axis in rows}
        left = min(max(text_width(font, names[axis]) for axis in rows) + 1, 0.4 * self.width())
        right = self.width() - max(text_width(font, text) for text in texts.values()) - gap
        low, high = min(found.drops.min(), 0), max(found.drops.max(), 0.05)

        def x(drop: float) -> float:
            return float(left + gap + (drop - low) / (high - low) * (right - left - gap))

        with QPainter(self) as painter:
            for axis, box in rows.items():
                name = shortened(names[axis], names, left, font)
                draw_text(
                    painter,
                    QRectF(0, box.top(), left, box.height()),
                    name,
                    font,
                    colours.ink,
                    RIGHT,
                )
                draw_text(painter, box, texts[axis], font, colours.ink, RIGHT)
                y, height = box.center().y(), 0.64 * box.height()
                bar = QRectF(x(0), y - height / 2, x(found.means[axis]) - x(0), height)
                painter.fillRect(bar.normalized(), theme.tint(colours.validation, 0.6))
                painter.setPen(theme.pen(colours.ink, 1.2))
                painter.drawLine(
                    QLineF(x(found.drops[axis].min()), y, x(found.drops[axis].max()), y)
                )
            painter.setPen(theme.pen(colours.faint))
            painter.drawLine(QLineF(x(0), 0, x(0), box.bottom()))
            if more := len(names) - len(rows):
                text = f"and {more} more, with smaller drops"
                draw_text(painter, box.translated(0, box.height()), text, font, colours.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        document = self._app.document
        for axis, box in self.rows().items():
            if box.contains(event.position()) and document.scene.data.axes == self._data.axes:
                (across, up), chosen = document.picture.columns, self._data.axes[axis]
                document.show_columns(chosen, across if chosen == up else up)
