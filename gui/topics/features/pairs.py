"""The panel of the columns two by two. A click puts a pair on the canvas."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.arrays import Floats, Ints
from engine.base.sentence import feature_labels
from engine.base.settings import Number, Setting
from engine.training.run import RunState
from gui.canvas.paint_context import PaintContext, PointLayout
from gui.canvas.stamps import draw_points
from gui.charts.viewport import Viewport
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jitter import jitter
from gui.state.picture import axis_range, shown
from gui.style.fitting import shortened
from gui.style.painting import draw_text, line_height, text_width, tooltip
from gui.style.theme import faded
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.basics import ShortLabel, button, column, row
from gui.widgets.memo import Memo
from gui.widgets.summary import listed

PAGE = Setting(
    "pairs.page", 0, "Page", Number(0, 10_000, (), whole=True), "Which of many columns are shown."
)
_MOST_POINTS = 400
_MOST_COLUMNS = 8
_LEAST_SIDE = 60
_HELP = (
    "In each picture, the column named above it goes across, and the one named to its right goes "
    "up. Grey names are not features yet. Click a picture to show it on the canvas."
)

Pair = tuple[int, int]  # the columns that go across and up


class PairsPanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.matrix, self._note = PairMatrix(app), ShortLabel(role="note")
        help = "Show the next columns, with the one that goes across."
        self.more = button("Other columns", help, "quiet", self._turn_page)
        self.setLayout(column(self.matrix, row(self._note, None, self.more), spacing=0))

    def refresh(self, run_state: RunState) -> None:
        self.matrix.show_run_state(run_state)
        self._show_count()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_count()

    def _show_count(self) -> None:
        count, total = len(self.matrix.columns()), len(self.matrix.picture.data.columns)
        invitation = self.app.theme.invite("Click a picture to see it large.")
        self._note.setText(f"{count} of {total} columns" if count < total else invitation)
        self.more.setVisible(count < total)

    def _turn_page(self) -> None:
        page = (self.app.document.option(PAGE) + 1) % self.matrix.pages
        self.app.document.set_option(PAGE.name, page)


class PairMatrix(QWidget):
    """A triangle of scatter plots, with the columns' names along its diagonal."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self._cursor = (1, 0)  # the row and column that the arrow keys are on
        self._pixels: Memo[Floats] = Memo()
        self._seen: object = None
        self._lit: Ints | None = None
        self._point: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Pairs of columns")
        self.setToolTip(tooltip(_HELP))
        self.show_run_state(app.document.run_state)
        app.selection.pointed_changed.connect(self._follow_pointer)
        expose(self, Role.Chart)

    def in_words(self) -> str:
        names = self.picture.data.columns
        if self.hasFocus():
            return "{1} against {0}".format(*(names[each] for each in self._pair_at_cursor()))
        return "The points on each pair of " + listed(names[each] for each in self.columns())

    def show_run_state(self, run_state: RunState) -> None:
        document, scene = self._app.document, run_state.scene
        self._run_state = run_state
        self.picture = document.picture
        self._page = document.option(PAGE)
        seen = (scene.data, scene.seal, self.picture.columns, self._page)
        if seen != self._seen:
            which = np.flatnonzero(shown(scene))
            self._seen, self._which = seen, which[:: 1 + len(which) // _MOST_POINTS]
            self.update()
        self._follow_pointer()

    @property
    def _room(self) -> int:
        """How many columns fit."""
        side = self._theme.px(_LEAST_SIDE)
        most = min(self.width() // side, (self.height() - self._line) // side + 1, _MOST_COLUMNS)
        return max(int(most), 2)

    @property
    def _line(self) -> float:
        return line_height(self._theme, "small") + 2

    @property
    def _last_name(self) -> float:
        """The room at the right, for the name of the last row."""
        name = feature_labels(self.picture.data.columns)[self.columns()[-1]]
        needed = text_width(self._theme.font("small"), name) + self._theme.px(5)
        return min(needed, 0.4 * self.width())

    @property
    def pages(self) -> int:
        return -(-(len(self.picture.data.columns) - 1) // (self._room - 1))

    def columns(self) -> list[int]:
        """If not all fit: the one that goes across, and a page of the others, features first."""
        data, size = self.picture.data, self._room - 1
        if self.pages == 1:
            return list(range(len(data.columns)))
        first, *others = dict.fromkeys(
            (*self.picture.columns, *data.axes, *range(len(data.columns)))
        )
        start = min(self._page % self.pages * size, len(others) - size)
        return [first, *others[start : start + size]]

    def cells(self) -> dict[Pair, QRectF]:
        columns = self.columns()
        count, width = len(columns), self.width() - self._last_name
        return {
            (columns[across], columns[up]): self._box(up, across, count, width)
            for up in range(count)
            for across in range(up)
        }

    def _box(self, line: int, place: int, count: int, width: float) -> QRectF:
        """Of a row and a column. Row 0 is only as high as the first name."""
        width /= count - 1
        height, gap = (self.height() - self._line) / (count - 1), self._theme.px(3)
        return QRectF(
            place * width + 1, self._line + (line - 1) * height, width - gap, height - gap
        )

    def _places(self, cells: dict[Pair, QRectF]) -> Floats:
        """(cells, points, 2) pixels; NaN where a point has a gap."""
        data, found = self.picture.data, []
        table = data.table[data.rows[self._which]]
        offsets = jitter(data, ())[self._which] if any(t.levels for t in data.types) else 0
        for pair, box in cells.items():
            values, kinds = table[:, pair], [data.type_of(each) for each in pair]
            across, up = (
                axis_range(t, v[~np.isnan(v)]) for t, v in zip(kinds, values.T, strict=True)
            )
            viewport = Viewport((*across, *up), box.toRect().getRect())  # type: ignore[arg-type]
            found.append(
                viewport.pixels(values + np.multiply(offsets, [bool(t.levels) for t in kinds]))
            )
        return np.array(found)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours, cells = self._theme, self._theme.colours, self.cells()
        if self.picture.data is not self._run_state.scene.data:
            return
        pixels = self._pixels.get((self._seen, self.size()), lambda: self._places(cells))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_names(painter)
            self._paint_points(painter, pixels, min(next(iter(cells.values())).size().toTuple()))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for pair, box in cells.items():
                chosen = set(pair) == set(self.picture.columns)
                painter.setPen(theme.pen(colours.ink, 2) if chosen else theme.pen(colours.line))
                painter.drawRect(box)
            if self.hasFocus():
                painter.setPen(theme.pen(colours.focus, 2))
                painter.drawRect(cells[self._pair_at_cursor()])

    def _paint_names(self, painter: QPainter) -> None:
        data, theme, columns = self.picture.data, self._theme, self.columns()
        names, font = feature_labels(data.columns), theme.font("small")
        for place, each in enumerate(columns):
            box = self._box(place, place, len(columns), self.width() - self._last_name)
            left = box.left() + theme.px(2)
            box = QRectF(
                left, box.bottom() - self._line + theme.px(3), self.width() - left, self._line - 2
            )
            colour = theme.colours.ink if each in data.axes else theme.colours.muted
            draw_text(painter, box, shortened(names[each], names, box.width(), font), font, colour)

    def _paint_points(self, painter: QPainter, pixels: Floats, side: float) -> None:
        theme, which = self._theme, np.broadcast_to(self._which, pixels.shape[:2])
        radius = round(2 * min(max(side / 50, 1.5 * theme.scale), 4 * theme.scale)) / 2
        placed = PointLayout(np.empty((0, 2)), shown(self._run_state.scene), self._which, radius)
        viewport, ratio = Viewport((0, 1, 0, 1), (0, 0, 1, 1)), self.devicePixelRatioF()
        context = PaintContext(self._run_state, viewport, theme, placed, True, False, ratio)
        whole = ~np.isnan(pixels).any(axis=2)
        draw_points(painter, context, which[whole], pixels=pixels[whole])
        if self._lit is not None:
            for box in self.cells().values():
                painter.fillRect(box, faded(theme.colours.card, 0.75))
            lit = whole & np.isin(which, self._lit)
            draw_points(painter, context, which[lit], pixels=pixels[lit])
        painter.setPen(theme.pen(theme.colours.focus, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for at in pixels[whole & (which == self._point)].tolist():
            painter.drawEllipse(QPointF(*at), radius + theme.px(3), radius + theme.px(3))

    def _follow_pointer(self) -> None:
        selection = self._app.selection
        current = self._run_state.scene is self._app.document.scene
        lit = selection.lit(self._run_state) if current else None
        point = selection.pointed.point if current else None
        if lit is not self._lit or point != self._point:
            self._lit, self._point = lit, point
            self.update()

    def _pair_at_cursor(self) -> Pair:
        columns = self.columns()
        line = min(max(self._cursor[0], 1), len(columns) - 1)
        self._cursor = line, min(max(self._cursor[1], 0), line - 1)
        return columns[self._cursor[1]], columns[line]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for pair, box in self.cells().items():
            if box.contains(event.position()):
                self._app.document.show_columns(*pair)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(Qt.Key(event.key())):
            self._cursor = self._cursor[0] + step[0], self._cursor[1] + step[1]
            self._pair_at_cursor()
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._app.document.show_columns(*self._pair_at_cursor())
        else:
            event.ignore()
