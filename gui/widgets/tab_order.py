"""Tab follows the layout. Qt's own order is that of creation, so later parts would come last."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea, QWidget

from gui.widgets.basics import scroll_to


class _FocusRing(QFrame):
    """The focus mark of a scrolling part, which has none of its own."""

    def __init__(self, area: QScrollArea) -> None:
        super().__init__(area)
        self.setProperty("role", "ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(area.size())
        area.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False


def _takes_tab(widget: QWidget) -> bool:
    wanted = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(wanted) and widget.isVisible() and widget.isEnabled() and not widget.focusProxy()


def move_focus(within: QWidget, onward: bool) -> bool:
    """To the next or the previous control, wrapping around. False if there is no other."""
    present = within.window().focusWidget()
    inside = present is not None and present is not within and within.isAncestorOf(present)
    rest = _following(present, within, onward) if present and inside else ()
    ahead = chain(rest, _in_order(within, onward))
    target = next((each for each in ahead if each is not present and _takes_tab(each)), None)
    if target is None:
        return False
    target.setFocus(Qt.FocusReason.TabFocusReason if onward else Qt.FocusReason.BacktabFocusReason)
    if isinstance(target, QScrollArea):
        _FocusRing(target)
    scroll_to(target)
    return True


def _following(widget: QWidget, within: QWidget, onward: bool) -> Iterator[QWidget]:
    """What follows a widget, or precedes it, nearest first."""
    if onward:
        yield from _in_order(widget, onward)
    while widget is not within and (parent := widget.parentWidget()):
        siblings = shown_children(parent, onward)
        for each in siblings[siblings.index(widget) + 1 :] if widget in siblings else ():
            yield from _in_order(each, onward)
        if not onward:
            yield parent
        widget = parent


def _in_order(widget: QWidget, onward: bool) -> Iterator[QWidget]:
    if widget.isHidden():
        return
    if onward:
        yield widget
    for child in shown_children(widget, onward):
        yield from _in_order(child, onward)
    if not onward:
        yield widget


def shown_children(widget: QWidget, onward: bool = True) -> list[QWidget]:
    """In reading order, or backwards."""
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [each for each in children if not (each.isWindow() or each.isHidden())]
    return _in_reading_order(shown)[:: 1 if onward else -1]


def _in_reading_order(widgets: list[QWidget]) -> list[QWidget]:
    """Row by row, and column by column where they form no rows.

    It goes by their places, and does not ask the layouts. PySide keeps what `QLayout.itemAt` gives
    after Qt has deleted it, and crashes once another object has had that address.
    """
    for start, size in ((QWidget.y, QWidget.height), (QWidget.x, QWidget.width)):
        bands: list[list[QWidget]] = []
        end = 0
        for each in sorted(widgets, key=start):
            if not bands or start(each) >= end:
                bands.append([])
                end = start(each)
            bands[-1].append(each)
            end = max(end, start(each) + size(each))
        if len(bands) > 1:
            return [each for band in bands for each in _in_reading_order(band)]
    return sorted(widgets, key=lambda each: (each.y(), each.x()))


class KeyboardFrame(QFrame):
    """Holds a window's controls, so that Tab follows the layout and Enter ticks a check box."""

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if isinstance(focused, QCheckBox) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused.click()  # Qt's own key for it is Space, which plays
        else:
            super().keyPressEvent(event)
