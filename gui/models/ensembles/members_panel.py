"""The members of an ensemble as small pictures, a page at a time."""

import math
from functools import partial
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, Strong, counted, decimals
from engine.base.settings import Setting
from engine.models.ensembles.adaboost import AdaBoost
from engine.training.run import RunState
from gui.charts.viewport import Viewport
from gui.models.ensembles.common import (
    ALONE,
    CHOSEN,
    SIZED,
    PointedMember,
    model_of,
    name_of,
    trainer_of,
)
from gui.models.ensembles.regions import MemberRegions
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.pixmap_cache import PixmapCache
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.basics import button, column, row
from gui.widgets.keys import claims_key
from gui.widgets.sentence_label import SentenceLabel

_SMALLEST, _GAP, _SHAPE = 46, 4, 0.8  # a picture's least width, and its height over its width
_PAINTING = 0.04  # seconds
_OPENING = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class MemberGrid(QWidget):
    """It has a place for every tree of the finished run, so that nothing moves as trees join."""

    moved = Signal()

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self.app, self.run_state = app, app.document.run_state
        self.pointed = PointedMember.of(app)
        self.turned_to: int | None = None  # a tree on the page that the user turned to
        self.count = self._places = self._version = 0
        self.columns, self.rows, self._width = 1, 1, 1.0
        self._bounds, self._slice = app.document.bounds, app.document.picture.slice
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self.update)
        self._pictures = PixmapCache(1)
        self.setAccessibleName("Members")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pointed.changed.connect(self.update)
        expose(self, Role.Chart)

    def in_words(self) -> str:
        index = self.pointed.index
        return "" if index is None else f"At number {index + 1} of {self.count}"

    @property
    def page(self) -> range:
        """The indexes of the places in sight."""
        within = self.count - 1 if self.turned_to is None else min(self.turned_to, self.count - 1)
        size = self.columns * self.rows
        first = max(within, 0) // size * size
        return range(first, min(first + size, self._places))

    def show_run_state(self, run_state: RunState) -> None:
        model, earlier = model_of(run_state), self.count
        self._version += run_state.run.trainer is not self.run_state.run.trainer
        self.run_state, self.count = run_state, model.count
        self._places = trainer_of(run_state).settings.n_estimators * model.members.per_step
        self._bounds, self._slice = self.app.document.bounds, self.app.document.picture.slice
        if self.count != earlier:
            self.turned_to = 0 if run_state.finished else None
        self._lay_out()

    def turn(self, pages: int) -> None:
        self.turned_to = self.page.start + pages * self.columns * self.rows
        self._lay_out()

    def box(self, index: int) -> QRectF:
        line, place = divmod(index - self.page.start, self.columns)
        width, height, gap = self._width, self._width * _SHAPE, self.app.theme.px(_GAP)
        corner = round(place * width + gap / 2), round(line * height + gap / 2)
        return QRectF(*corner, int(width) - gap, int(height) - gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, document = self.app.theme, self.app.document
        colours, marked = theme.colours, (self.pointed.index, document.option(CHOSEN) - 1)
        deadline = perf_counter() + (_PAINTING if theme.interactive else math.inf)
        with QPainter(self) as painter:
            for index in self.page:
                box, late = self.box(index), perf_counter() > deadline
                if late and index < self.count:  # large trees are painted a few at a time
                    self._again.start()
                if late or index >= self.count:
                    painter.fillRect(box, theme.tint(colours.well, 0.6))
                    continue
                key = self._version, index, self._bounds, self._slice
                self._pictures.draw(painter, box, key, partial(self._paint_member, index))
                if index in marked or (index == self.count - 1 and not self.run_state.finished):
                    painter.setPen(theme.pen(colours.focus if index in marked else colours.ink, 2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(box)
            if self.hasFocus() and self.pointed.index is None:
                painter.setPen(theme.pen(colours.focus, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.point_at(self._at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open(self._at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.point_at(None)

    focusOutEvent = hideEvent = leaveEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.pointed.index
        if event.key() in ARROWS and self.count:
            down, across = ARROWS[Qt.Key(event.key())]
            index = self.page.start if index is None else index + down * self.columns + across
            self.turned_to = min(max(index, 0), self.count - 1)
            self.pointed.point_at(self.turned_to)
        elif event.key() in _OPENING:
            self._open(index)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        return claims_key(event, (*ARROWS, *_OPENING)) or super().event(event)

    def _lay_out(self) -> None:
        """The largest pictures at which all fit, or else the smallest."""
        most = max(self.width() // self.app.theme.px(_SMALLEST), 1)
        for self.columns in range(1, most + 1):
            self._width = self.width() / self.columns
            self.rows = int(self.height() / max(self._width * _SHAPE, 1))
            if self.columns * self.rows >= self._places:
                break
        self.rows = max(self.rows, 1)
        self.update()
        self.moved.emit()

    def _at(self, pixel: QPointF) -> int | None:
        place, line = pixel.x() / self._width, pixel.y() / (self._width * _SHAPE)
        index = self.page.start + math.floor(line) * self.columns + math.floor(place)
        inside = 0 <= place < self.columns and index in self.page and index < self.count
        return index if inside else None

    def _open(self, index: int | None) -> None:
        if index is not None:
            self.app.document.set_option(CHOSEN.name, index + 1)
            self.pointed.point_at(None)
            self.app.show_panel("tree")

    def _paint_member(self, index: int, painter: QPainter, box: QRectF) -> None:
        theme, model = self.app.theme, model_of(self.run_state)
        painter.save()
        painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        whole = box.toRect()
        pixels = whole.x(), whole.y(), whole.width(), whole.height()
        viewport = Viewport(self._bounds, pixels, self._slice)
        MemberRegions(self.run_state, index, viewport, theme).paint(painter, small=True)
        painter.restore()
        if isinstance(model, AdaBoost):  # a bar for its say, which is full at 2
            bar = box.adjusted(0, box.height() - theme.px(4), 0, 0)
            bar.setWidth(box.width() * min(model.members.steps[index + 1].say / 2, 1))
            painter.fillRect(bar, QColor(theme.colours.ink))
        painter.setPen(theme.pen(theme.colours.line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


class MembersPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.grid = grid = MemberGrid(app)
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        self.earlier = button("‹", "Earlier trees.", "quiet", partial(grid.turn, -1))
        self.later = button("›", "Later trees.", "quiet", partial(grid.turn, 1))
        self.earlier.setAccessibleName("Earlier trees")
        self.later.setAccessibleName("Later trees")
        layout = column(grid, row(self.note, self.earlier, self.later, spacing=0), spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        grid.moved.connect(self._describe)
        grid.pointed.changed.connect(self._describe)

    def options(self) -> list[Setting]:
        return [ALONE, SIZED]

    def refresh(self, run_state: RunState) -> None:
        self.grid.show_run_state(run_state)

    def _describe(self) -> None:
        page, count = self.grid.page, self.grid.count
        for arrow, able in (self.earlier, page.start > 0), (self.later, page.stop < count):
            arrow.setEnabled(able)
            arrow.setVisible(self.app.theme.interactive and (page.start > 0 or page.stop < count))
        self.note.show_sentence(self._sentence())

    def _sentence(self) -> Sentence:
        grid, index = self.grid, self.grid.pointed.index
        if not grid.count:
            return ("There is no tree yet. Each step adds one here.",)
        model, invite = model_of(grid.run_state), self.app.theme.invite
        voted = isinstance(model, AdaBoost)
        if index is None or index >= grid.count:
            first, last = grid.page.start + 1, min(grid.page.stop, grid.count)
            shown = f"Trees {first} to {last} of {grid.count}"
            if last - first + 1 == grid.count:
                shown = counted(grid.count, trainer_of(grid.run_state).member)
            bars = " A bar is the say." if voted else ""
            return (f"{shown}.{bars}{invite(' Point at one, or click to open it.')}",)
        facts = counted(int(model.tree(index).leaf_counts()[0]), "leaf", "leaves")
        if voted:
            step = model.members.steps[index + 1]
            facts = f"weighted error {decimals(step.weighted_error)}, say {decimals(step.say)}"
        return (Strong(name_of(grid.run_state, index)), f": {facts}.{invite(' Click to open it.')}")
