"""Tab follows the layout. Qt's own order is that of creation, which parts built later upset."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from gui.controls.basics import scroll_to


class _Ring(QFrame):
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
    """To the next or the previous control, round and round. False if there is no other."""
    order, present = list(_in_order(within)), within.window().focusWidget()
    if not onward:
        order.reverse()
    if present in order:
        place = order.index(present)
        order = order[place + 1 :] + order[:place]
    target = next(filter(_takes_tab, order), None)
    if target is None:
        return False
    target.setFocus(Qt.FocusReason.TabFocusReason if onward else Qt.FocusReason.BacktabFocusReason)
    if isinstance(target, QScrollArea):
        _Ring(target)
    scroll_to(target)
    return True


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children = (each for each in widget.children() if isinstance(each, QWidget))
    for child in dict.fromkeys((*_laid_out(widget.layout()), *children)):
        if not child.isWindow():
            yield from _in_order(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count() if layout else 0):
        item = layout and layout.itemAt(index)
        if item and (widget := item.widget()):
            yield widget
        elif item:
            yield from _laid_out(item.layout())
