"""The Checks panel: the size of each layer's gradient, and what is going wrong, in words."""

import math
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, Strong, number
from engine.training.run import RunState
from gui.models.network.common import diagnosis_of
from gui.models.network.remedies import show_other_seeds
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.painting import CENTRE, draw_text, line_height, text_width, tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import button, column, row
from gui.widgets.sentence_label import SentenceLabel
from gui.widgets.summary import listed

_SMALLEST = -7  # the power of ten at the foot of the bars, whose top is 1


class ChecksPanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme, self._best = app.theme, 0
        title = SentenceLabel(theme, size="small", muted=True)
        title.show_sentence(("Gradient by layer, on a log scale",))
        self.bars, self.finding = GradientBars(theme), SentenceLabel(theme, 3, "small")
        help = "Finish this network from six random starts, side by side on the wall."
        self.seeds = button("Other seeds", help, on_click=partial(show_other_seeds, app))
        help = "Go to the step with the least validation cost."
        self.best = button("Best step", help, on_click=self._go_to_best)
        parts = (title, self.bars, self.finding, row(self.seeds, self.best, None))
        self.setLayout(column(*parts, spacing=theme.px(2)))

    def refresh(self, run_state: RunState) -> None:
        found, best = diagnosis_of(run_state), run_state.run.curve.best
        self.bars.show_sizes(found.gradients, found.vanishing)
        self._best = best.step if best else 0
        self.best.setEnabled(best is not None)
        self.seeds.setEnabled(bool(found.gradients))
        said: Sentence = ("No neurons are alike or dead, and the gradient reaches every layer.",)
        if not found.gradients:
            said = ("With no training points, there is no gradient.",)
        elif found.trouble:
            said = (*found.trouble, " ", found.cure)
        elif run_state.overfit_since is not None:
            rise = (
                f": the validation cost was least at step {self._best:,}. Stop there, or raise λ."
            )
            said = (Strong("Overfitting"), rise)
        self.finding.show_sentence(said)

    def _go_to_best(self) -> None:
        self.app.player.go_to(self._best)


class GradientBars(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._vanishing = theme, False
        self.sizes: tuple[float, ...] = ()
        self.setToolTip(tooltip("The root mean square of the gradient over each layer's weights."))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(round(2.5 * line_height(theme, "small")))
        expose(self, Role.Chart)
        self.setAccessibleName("Gradient by layer")

    def in_words(self) -> str:
        names = [*(f"layer {index}" for index in range(1, len(self.sizes))), "output"]
        return listed(
            f"{name}: {number(size, 2)}" for name, size in zip(names, self.sizes, strict=False)
        )

    def show_sizes(self, sizes: tuple[float, ...], vanishing: bool) -> None:
        self.sizes, self._vanishing = sizes, vanishing
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours, font = self._theme, self._theme.colours, self._theme.font("small")
        line, width = line_height(theme, "small"), self.width() / max(len(self.sizes), 1)
        foot = self.height() - line
        with QPainter(self) as painter:
            for index, size in enumerate(self.sizes):
                share = min(max(1 - math.log10(size or 1e-99) / _SMALLEST, 0), 1)
                top, left = foot - 1 - share * (foot - line - 1), index * width
                colour = colours.wrong if self._vanishing and not index else colours.focus
                painter.fillRect(
                    QRectF(left + width / 5, top, 0.6 * width, foot - top), QColor(colour)
                )
                name = "out" if index == len(self.sizes) - 1 else str(index + 1)
                draw_text(
                    painter, QRectF(left, foot, width, line), name, font, colours.muted, CENTRE
                )
                texts = (
                    number(size, 2).replace("e-0", "e−"),
                    f"{size:.0e}".replace("e-0", "e-").replace("-", "−"),
                )
                text = next((each for each in texts if text_width(font, each) < width - 3), "")
                draw_text(
                    painter, QRectF(left, top - line, width, line), text, font, colours.ink, CENTRE
                )
