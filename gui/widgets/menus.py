"""A button that opens a menu, and menus of choices."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from gui.style.fitting import shortened
from gui.style.icons import draw_icon, square
from gui.style.painting import caption, draw_text, text_width, tooltip
from gui.style.theme import Size, Theme
from gui.widgets.basics import prepare
from gui.widgets.refused_popups import reopen_if_refused


def fresh_menu(parent: QWidget, fill: Callable[[QMenu], None]) -> QMenu:
    """A menu that is filled each time that it opens, so that it is never out of date."""
    menu = QMenu(parent)
    menu.setToolTipsVisible(True)
    reopen_if_refused(menu)

    def refill() -> None:
        menu.clear()
        for submenu in menu.children():
            if isinstance(submenu, QMenu):
                submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def add_item(
    menu: QMenu, text: str, run: Callable[[], object], help: str = "", checked: bool | None = None
) -> QAction:
    action = menu.addAction(caption(text))
    action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS takes “Settings…” for its own
    action.setToolTip(tooltip(help))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())
    return action


def add_choices(
    menu: QMenu,
    options: Mapping[str, str],
    present: str | None,
    choose: Callable[[str], object],
    helps: Mapping[str, str] | None = None,
) -> None:
    def add(value: str) -> None:
        help = helps[value] if helps else ""
        add_item(menu, options[value], lambda: choose(value), help, value == present)

    for value in options:
        add(value)


class MenuButton(QPushButton):
    """Shows a value, after an optional prefix, and shortens it when there is no room."""

    def __init__(
        self,
        theme: Theme,
        help: str,
        fill: Callable[[QMenu], None],
        text: str = "",
        role: str = "",
        widest: int = 260,
    ) -> None:
        super().__init__()
        self._theme, self._prefix, self._widest = theme, "", theme.px(widest)
        self.shown = ""
        self.names: Sequence[str] = ()  # that a shortened value must not be mistaken for
        # A value alone, such as "Auto", does not tell a screen reader what it is the value of.
        self._purpose = "" if text else help.partition(". ")[0].rstrip(".") + ": "
        self._strong = role == "heading"
        self._size: Size = "small" if role == "quiet" else "body"
        self._colour = theme.colours.muted if role == "quiet" else theme.colours.ink
        self._padding = theme.px({"": 10, "heading": 1}.get(role, 6))
        self._height = theme.px(24 if role else 29)
        prepare(self, help, role)
        self.setMenu(fresh_menu(self, fill))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(self._purpose.removesuffix(": "))
        self.show_text(text)

    def text(self) -> str:
        return self._prefix + self.shown

    def show_text(self, text: str, prefix: str = "") -> None:
        if (text, prefix) != (self.shown, self._prefix):
            self.shown, self._prefix = text, prefix
            self.setAccessibleName((prefix or self._purpose) + text)
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        theme = self._theme
        width = theme.metrics(self._size).horizontalAdvance(self._prefix)
        strong = self._strong or bool(self._prefix)
        width += text_width(theme.font(self._size, strong), self.shown)
        return QSize(min(int(width) + 2 * self._padding + theme.px(16), self._widest), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), self._theme.px(64)), self._height)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = self._theme
        colour = self._colour if self.isEnabled() else theme.colours.faint
        box = QRectF(self.rect()).adjusted(self._padding, 0, -self._padding - theme.px(14), 0)
        with QPainter(self) as painter:
            chevron = square(QPointF(box.right() + theme.px(9), box.center().y()), theme.px(13))
            if theme.interactive:
                draw_icon(painter, "down", chevron, colour)
            if self._prefix:
                used = draw_text(painter, box, self._prefix, theme.font(self._size), colour)
                box.adjust(used, 0, 0, 0)
            font = theme.font(self._size, self._strong or bool(self._prefix))
            shown = shortened(self.shown, self.names, box.width(), font)
            draw_text(painter, box, shown, font, colour)
