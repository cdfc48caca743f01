"""Labels, buttons and layouts. Text is always plain, as it may come from a user's file."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.style.icons import draw_icon, square
from gui.style.painting import LEFT, caption, draw_text, tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose

Part = QWidget | QLayout | None  # None adds a stretch
_Box = TypeVar("_Box", bound=QBoxLayout)
_SCROLL_MARGIN = 12


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(box: _Box, parts: tuple[Part, ...], margin: int, spacing: int) -> _Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    """A box in one of the stylesheet's roles: "card", "bar", "rule", … or "" for none."""
    box = QFrame()
    box.setProperty("role", role)
    if layout is not None:
        box.setLayout(layout)
    return box


def label(text: str, role: str = "", wrap: bool = False) -> QLabel:
    """Roles: "title", "note", "error"."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(
    text: str, help: str, role: str = "", on_click: Callable[[], object] | None = None
) -> QPushButton:
    """Roles: "primary", "quiet"."""
    made = QPushButton(caption(text))
    prepare(made, help, role, on_click)
    return made


def prepare(
    made: QPushButton, help: str, role: str = "", on_click: Callable[[], object] | None = None
) -> None:
    made.setProperty("role", role)
    made.setToolTip(tooltip(help))
    # Space always plays and pauses, so Enter presses the focused button.
    made.setAutoDefault(True)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click is not None:
        made.clicked.connect(lambda: on_click())


def set_role(made: QPushButton, role: str) -> None:
    if made.property("role") != role:
        made.setProperty("role", role)
        made.style().unpolish(made)
        made.style().polish(made)
        made.updateGeometry()


def scroll_area(content: QWidget | None = None, sideways: bool = False) -> QScrollArea:
    """It never takes the focus, and its content fills its width."""
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if not sideways:
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content is not None:
        made.setWidget(content)
    return made


def scroll_to(widget: QWidget) -> None:
    """Scroll the enclosing scroll area to the widget, or to its top if it is too tall."""
    around = widget.parentWidget()
    while around is not None:
        content = around.widget() if isinstance(around, QScrollArea) else None
        if isinstance(around, QScrollArea) and content and content.isAncestorOf(widget):
            for y in (widget.height(), 0):
                at = widget.mapTo(content, QPoint(0, y))
                around.ensureVisible(at.x(), at.y(), 0, _SCROLL_MARGIN)
        around = around.parentWidget()


class ActionButton(QPushButton):
    """A button for an action, whose tooltip and state it follows."""

    def __init__(self, action: QAction, text: str, role: str = "") -> None:
        super().__init__(caption(text))
        self._action = action
        prepare(self, "", role, action.trigger)
        self.setCheckable(action.isCheckable())
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())
        self.setToolTip(self._action.toolTip())


class IconButton(QPushButton):
    """A button that shows one of `gui.style.icons`. `name` is what a screen reader says."""

    def __init__(
        self,
        icon: str,
        name: str,
        help: str,
        theme: Theme,
        role: str = "quiet",
        on_click: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.symbol, self._theme = icon, theme
        self._colour = theme.colours.muted if role == "quiet" else theme.colours.ink
        prepare(self, help, role, on_click)
        self.setAccessibleName(name)
        side = theme.px(24 if role == "quiet" else 29)
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colour = self._colour if self.isEnabled() else self._theme.colours.line
        with QPainter(self) as painter:
            box = square(QRectF(self.rect()).center(), self._theme.px(14))
            draw_icon(painter, self.symbol, box, colour)


class ShortLabel(QLabel):
    """A label that ends in … when it has no room, and is cheap to change every frame."""

    def __init__(
        self, text: str = "", widest: int = 4000, role: str = "", align: Qt.AlignmentFlag = LEFT
    ) -> None:
        super().__init__()
        self._text, self._widest, self._align = text, widest, align
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self._text

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.update()
            if self.sizeHint().width() > self.width():
                self.updateGeometry()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = QFontMetricsF(self.font())
        width = min(int(metrics.horizontalAdvance(self._text)) + 2, self._widest)
        return QSize(width, int(metrics.height()) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().color(self.foregroundRole())
        with QPainter(self) as painter:
            draw_text(painter, QRectF(self.rect()), self._text, self.font(), colour, self._align)
