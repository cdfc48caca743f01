"""Prose with formulas and links to the glossary. It is painted, so no text is ever read as HTML."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.notation import AS_WRITTEN, Notation
from engine.lessons.markup import Paragraph, Prose, in_notation, words
from engine.lessons.titles import plain_prose, plain_title, title_spans
from gui.lessons.typesetting import UNWRAPPED, Piece, ProseLayout
from gui.style.painting import tooltip
from gui.style.theme import Size, Theme
from gui.widgets.accessible import Role, announce, expose
from gui.widgets.basics import ShortLabel

Key = Qt.Key


class ProseLabel(QWidget):
    """With the focus, the arrows choose a term and Enter looks it up. Hidden while empty."""

    term_chosen = Signal(str, QPoint)  # and where it is on the screen

    def __init__(
        self,
        theme: Theme,
        size: Size = "body",
        colour: str | None = None,
        notation: Notation = AS_WRITTEN,
    ) -> None:
        """Give a `notation` only for our own text."""
        super().__init__()
        self._notation = notation
        self._theme, self._size, self._colour = theme, size, colour or theme.colours.ink
        self.prose: Prose = ()
        self._pages: dict[int, ProseLayout] = {}
        self._chosen, self._zoom = 0, 1.0
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return plain_prose(self.prose)

    def show_prose(self, prose: Prose) -> None:
        prose = in_notation(prose, self._notation)
        if prose != self.prose:
            self.prose, self._pages = prose, {}
            linked = any(span.term for each in prose for span in each.spans)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if linked else Qt.FocusPolicy.NoFocus)
            self.updateGeometry()
            self.update()
        if self.parentWidget() is not None:
            self.setVisible(bool(prose))

    def set_zoom(self, zoom: float) -> None:
        """Enlarge the type by this factor."""
        if zoom != self._zoom:
            self._zoom, self._pages = zoom, {}
            self.updateGeometry()
            self.update()

    def text(self) -> str:
        return words(self.prose)

    def page(self, width: int | None = None) -> ProseLayout:
        width = self.width() if width is None else width
        if width not in self._pages:
            self._pages = dict(list(self._pages.items())[-4:])
            self._pages[width] = self.laid_out(self.prose, width, self._zoom)
        return self._pages[width]

    def laid_out(self, prose: Prose, width: int, zoom: float) -> ProseLayout:
        theme = replace(self._theme, scale=self._theme.scale * zoom)
        return ProseLayout(prose, width, theme, self._size, self._colour)

    def selection(self) -> list[Piece]:
        return [piece for piece in self.page().pieces if piece.span.term]

    def heightForWidth(self, width: int) -> int:
        return round(self.page(width).height)

    def sizeHint(self) -> QSize:
        return QSize(self._theme.px(300), self._theme.px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        selection = self.selection()
        marked = (
            selection[self._chosen % len(selection)].span if selection and self.hasFocus() else None
        )
        with QPainter(self) as painter:
            self.page().paint(painter, marked)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        linked = self._link_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor) if linked else self.unsetCursor()
        under = (each for each in self.page().pieces if each.box.contains(event.position()))
        self.setToolTip(tooltip(next((each.span.fault for each in under), "")))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (at := self._link_at(event.position())):
            self._choose_term(at)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection = self.selection()
        if selection and event.key() in (Key.Key_Left, Key.Key_Right):
            self._chosen += 1 if event.key() == Key.Key_Right else -1
            announce(self, selection[self._chosen % len(selection)].span.term)
            self.update()
        elif selection and event.key() in (Key.Key_Return, Key.Key_Enter):
            self._choose_term(selection[self._chosen % len(selection)])
        else:
            event.ignore()

    def _link_at(self, at: QPointF) -> Piece | None:
        return next((each for each in self.selection() if each.box.contains(at)), None)

    def _choose_term(self, link: Piece) -> None:
        corner = link.box.bottomLeft().toPoint()
        self.term_chosen.emit(link.span.term, self.mapToGlobal(corner - QPoint(12, 8)))


class TitleLabel(ShortLabel):
    """A title on one line: typeset if it has formulas and fits, else plain text that is elided."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.typeset: ProseLayout | None = None

    def show_title(self, title: str, size: Size, quiet: bool = False) -> None:
        theme, spans = self._theme, title_spans(title)
        colour = theme.colours.muted if quiet else theme.colours.ink
        pixels = theme.font(size).pixelSize()
        self.setStyleSheet(
            f"font-size: {pixels}px; font-weight: {400 if quiet else 600}; color: {colour}"
        )
        self.typeset = None
        if any(span.formula or span.fault for span in spans):
            spans = tuple(replace(span, strong=not quiet) for span in spans)
            self.typeset = ProseLayout((Paragraph(spans),), UNWRAPPED, theme, size, colour)
        self.setMinimumHeight(round(self.typeset.height) if self.typeset else 0)
        self.setText(plain_title(title))
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (
            self.typeset is None
            or max(each.box.right() for each in self.typeset.pieces) > self.width()
        ):
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.translate(0, (self.height() - self.typeset.height) // 2)
            self.typeset.paint(painter)
