"""A matrix to point at, with the mouse or the arrow keys."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.base.sentence import amount
from engine.scoring import Cell
from gui.style.fitting import fitting
from gui.style.painting import CENTRE, draw_text, tooltip
from gui.style.theme import Theme
from gui.topics.judging.cells import CellSelection
from gui.topics.judging.matrix_layout import MatrixLayout
from gui.topics.judging.matrix_picture import MatrixNote, MatrixPicture
from gui.widgets import accessible
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.memo import Memo
from gui.widgets.summary import listed
from gui.widgets.table_mirror import TableMirror

Key = Qt.Key
_TOO_SMALL = MatrixNote(("Enlarge this panel to read the numbers.", "Enlarge to read."))


@dataclass(frozen=True)
class _HitResult:
    """What lies under the pointer. `label` is set on a class's heading."""

    help: str = ""
    cells: CellSelection | None = None
    label: int | None = None


class MatrixView(QWidget):
    """`hint` is a note for when there is room to spare."""

    pointed = Signal(object)  # a CellSelection, or None
    clicked = Signal(object)  # a CellSelection, or None beside them
    class_clicked = Signal(int)

    def __init__(
        self, theme: Theme, hint: MatrixNote | None = None, interactive: bool = True
    ) -> None:
        super().__init__()
        self._theme, self._hint = theme, hint
        self.picture: MatrixPicture | None = None
        self.lit: CellSelection | None = None
        self._pointed: CellSelection | None = None
        self._cursor: Cell = (0, 0)
        self._layout: Memo[tuple[MatrixLayout, tuple[MatrixNote, ...]]] = Memo()
        self._interactive = interactive
        self._mirror: TableMirror | None = None
        self.setMouseTracking(interactive)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if interactive else Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName("Cells of the matrix")
        expose(self, Role.Chart)

    def in_words(self) -> str:
        if (picture := self.picture) is None:
            return ""
        height, width = picture.confusion.counts.shape
        cell = self._cursor[0] % height, self._cursor[1] % width
        cursor = [picture.describe(cell)] if self.hasFocus() and self._pointed else []
        rows, columns = picture.headings
        lines = (
            f"{row}: " + listed(map("{} {}".format, texts, columns))
            for row, texts in zip(rows, picture.texts, strict=True)
        )
        return "\n".join([*cursor, *lines])

    def show_picture(self, picture: MatrixPicture) -> None:
        earlier = self.picture
        unchanged = earlier is not None and picture.key == earlier.key
        if accessible.listening() and self._theme.interactive and not (unchanged and self._mirror):
            self._mirror = self._mirror or TableMirror(self)
            self._mirror.show_cells(*picture.headings, picture.texts)
        if unchanged:
            return
        places = None if earlier is None else self.places
        self.picture = picture
        alike = earlier and (earlier.rates, earlier.positive) == (picture.rates, picture.positive)
        if earlier and alike and places == self.places:
            self.update(picture.changes_from(earlier, self.places))
        else:
            self.update()

    def light(self, cells: CellSelection | None) -> None:
        if cells != self.lit:
            self.lit = cells
            self.update()

    @property
    def places(self) -> MatrixLayout:
        return self._arranged()[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            return
        theme, (layout, notes) = self._theme, self._arranged()
        with QPainter(self) as painter:
            self.picture.paint(painter, layout, self.lit, event.region())
            for index, note in enumerate(notes):
                colour = theme.colours.wrong if note.warns else theme.colours.muted
                text = fitting(note.wordings, layout.width, theme)
                draw_text(painter, layout.note(index), text, theme.font("small"), colour, CENTRE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        part = self._hit_test(event.position())
        idle = part.cells is None and part.label is None
        self.setCursor(Qt.CursorShape.ArrowCursor if idle else Qt.CursorShape.PointingHandCursor)
        self._point(part.cells)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            part = self._hit_test(event.position())
            if part.label is None:
                self.clicked.emit(part.cells)
            else:
                self.class_clicked.emit(part.label)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._move_cursor(*ARROWS[Key(event.key())])
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            self.clicked.emit(CellSelection.one(self._cursor))
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.help_at(QPointF(event.pos()))), self)
            return True
        if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._point(None)
        elif kind == QEvent.Type.KeyRelease and self._pointed is None:
            self._move_cursor(0, 0)  # the release of the Tab that moved the focus here
        return super().event(event)

    def help_at(self, at: QPointF) -> str:
        return self._hit_test(at).help

    def _move_cursor(self, down: int, across: int) -> None:
        if self.picture is not None:
            rows, columns = self.picture.confusion.counts.shape
            self._cursor = (self._cursor[0] + down) % rows, (self._cursor[1] + across) % columns
            self._point(CellSelection.one(self._cursor))

    def _point(self, cells: CellSelection | None) -> None:
        if cells != self._pointed:
            self._pointed = cells
            self.pointed.emit(cells)

    def _hit_test(self, at: QPointF) -> _HitResult:
        if self.picture is None:
            return _HitResult()
        picture, (layout, notes) = self.picture, self._arranged()
        if (cell := layout.cell_at(at)) is not None:
            return _HitResult(picture.describe(cell), CellSelection.one(cell))
        for index, (name, score) in enumerate(picture.scores.items()):
            if layout.score(index).contains(at):
                return _HitResult(
                    score.reason or f"{name}: {score.formula}", CellSelection.of(score)
                )
        for label, name in enumerate(layout.classes):
            if layout.row_heading(label).contains(at) or layout.column_heading(label).contains(at):
                action = (
                    "have no positive class" if label == picture.positive else "make it positive"
                )
                return _HitResult(
                    f"{name}\nClick to {action}." if self._interactive else name, label=label
                )
        for index, note in enumerate(notes):
            if layout.note(index).contains(at):
                return _HitResult(note.wordings[0])
        return _HitResult("Rows are the true classes, and columns the predicted ones.")

    def _arranged(self) -> tuple[MatrixLayout, tuple[MatrixNote, ...]]:
        picture = self.picture
        assert picture is not None
        confusion, width, height = picture.confusion, self.width(), self.height()
        digits = picture.digits
        if picture.totals == "always":
            digits = max(digits, len(amount(confusion.column_totals.max())))
        columns = len(confusion.column_totals)
        shape = (confusion.classes, columns, picture.totals, digits, len(picture.scores))

        def with_notes(*notes: MatrixNote) -> tuple[MatrixLayout, tuple[MatrixNote, ...]]:
            return MatrixLayout(self._theme, width, height, *shape, len(notes)), notes

        def arrange() -> tuple[MatrixLayout, tuple[MatrixNote, ...]]:
            notes = picture.all_notes
            if self._hint is not None and not notes:
                hinted = with_notes(self._hint)
                if hinted[0].cell_size[1] >= self._theme.px(28) and hinted[0].text_size:
                    return hinted
            plain = with_notes(*notes)
            tight = replace(plain[0], tight=True)
            if not plain[0].text_size and tight.text_size:
                return tight, notes
            cramped = not plain[0].text_size and len(notes) < 2 and self._interactive
            return with_notes(*notes, _TOO_SMALL) if cramped else plain

        return self._layout.get((width, height, shape, picture.all_notes), arrange)
