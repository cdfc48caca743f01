"""What a screen reader gets from a widget that paints itself. It is worked out only when asked."""

import weakref
from typing import Any, Protocol, runtime_checkable

import shiboken6
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget

Role = QAccessible.Role

_QUIET_MS = 150  # a held key is announced once, when it is let go


@runtime_checkable
class Described(Protocol):
    def in_words(self) -> str:
        """What the widget shows now, as plain text with a line for each thing."""


class AccessibleView(QAccessibleWidget):
    """A widget's `in_words` is the name of a static text, and the description of anything else.

    Each is registered by itself. `QAccessible.installFactory` would hand Python every widget,
    also those that Qt is still making or already deleting.
    """

    def __init__(self, widget: QWidget, role: Role) -> None:
        super().__init__(widget, role)
        self._widget, self._replaced = weakref.ref(widget), False
        _views[:] = [*filter(shiboken6.isValid, _views), self]
        QAccessible.registerAccessibleInterface(self)

    def renew(self) -> None:
        """Qt files it under the widget's meta-object, which PySide replaces for each new slot."""
        widget = self.shown if shiboken6.isValid(self) and not self._replaced else None
        if widget is not None and QAccessible.queryAccessibleInterface(widget) is not self:
            self._replaced = True
            type(self)(widget, self.role())
            if widget.hasFocus():
                post(QAccessibleEvent(widget, QAccessible.Event.Focus))

    def outdate(self) -> None:
        """Make a screen reader drop the words that it has kept. It would recite focused ones."""
        widget = self.shown if shiboken6.isValid(self) and not self._replaced else None
        if isinstance(widget, Described) and widget.isVisible() and not widget.hasFocus():
            named = self.worded == QAccessible.Text.Name
            kind = QAccessible.Event.NameChanged if named else QAccessible.Event.DescriptionChanged
            post(QAccessibleEvent(widget, kind))

    @property
    def shown(self) -> QWidget | None:
        """None while the widget is being deleted."""
        widget = self._widget()
        return widget if self.isValid() and shiboken6.isValid(widget) else None

    @property
    def worded(self) -> QAccessible.Text:
        static = self.role() == Role.StaticText
        return QAccessible.Text.Name if static else QAccessible.Text.Description

    def text(self, kind: QAccessible.Text) -> str:
        widget = self.shown
        if kind == self.worded and isinstance(widget, Described) and widget.isVisible():
            return widget.in_words() or super().text(kind)
        usual = super().text(kind)
        repeats = kind == QAccessible.Text.Description and (
            usual.split() == super().text(QAccessible.Text.Name).split()
        )
        return "" if repeats else usual

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        """PySide would take None for a pointer."""
        found: Any = super().interface_cast(kind)
        return shiboken6.VoidPtr(0) if found is None else found


# Qt deletes each with its widget. Until then Python must not, so they are held here.
_views: list[AccessibleView] = []


def expose(widget: QWidget, role: Role, kind: type[AccessibleView] = AccessibleView) -> None:
    """Call it once, from the widget's constructor."""
    view = kind(widget, role)
    QTimer.singleShot(0, widget, lambda: view.renew())  # when its signals are connected


def listening() -> bool:
    """Whether a screen reader, or another assistive program, is running."""
    return QAccessible.isActive()


def post(event: QAccessibleEvent) -> None:
    QAccessible.updateAccessibility(event)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this, unless the widget is out of sight or part of a figure."""
    off_screen = widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    if listening() and text and widget.isVisible() and not off_screen:
        post(QAccessibleAnnouncementEvent(widget, text))


class Announcer(QTimer):
    """Announces the last of a quick run of texts, if it is new."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, interval=_QUIET_MS, singleShot=True)
        self._widget = widget
        self._next = self._said = ""
        self.timeout.connect(self._announce)

    def say(self, text: str) -> None:
        """An empty text withdraws what is waiting, and lets the last one be said again."""
        if listening():
            self._next, self._said = text, self._said if text else ""
            self.start()

    def _announce(self) -> None:
        for view in tuple(_views):
            view.renew()
            view.outdate()
        if self._next != self._said:
            self._said = self._next
            announce(self._widget, self._next)
