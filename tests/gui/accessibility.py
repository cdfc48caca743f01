"""Walks the accessibility tree as a screen reader does, and finds what it could not read."""

import re

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractItemView, QScrollArea, QTableView, QWidget

Role, Text = QAccessible.Role, QAccessible.Text

_MARKUP = re.compile(
    r"</?(qt|b|br|p|span)\b|&(lt|gt|amp|quot|#\w+);|\\[a-zA-Z]|\*\*|\[\[|<<|[_^]\{"
)
_NEED_A_NAME = (
    *(Role.Button, Role.ButtonMenu, Role.CheckBox, Role.RadioButton, Role.EditableText),
    *(Role.Slider, Role.Table, Role.List, Role.Chart, Role.Canvas, Role.Graphic, Role.Dialog),
)
_VAGUE = (Role.NoRole, Role.Client, Role.Border)
_DECORATION = ("BlankScreen", "PointerHighlight", "_TableHeader")


def node_of(widget):
    return QAccessible.queryAccessibleInterface(widget)


def description_of(widget):
    return node_of(widget).text(Text.Description)


def rows_of(table):
    """The names of a table's cells, under those of its column headers."""
    node = node_of(table)
    cells = [node.child(index) for index in range(node.childCount())]
    names = [each.text(Text.Name) for each in cells if each.role() != Role.Pane]
    width = table.model().columnCount() + (cells[0].role() == Role.Pane)
    names = [""] * (-len(names) % width) + names
    return [names[start : start + width] for start in range(0, len(names), width)]


def faults(part):
    """No node may outlive this call: as with a layout's item, PySide would crash later."""
    widgets = {node_of(each): each for each in (part, *part.findChildren(QWidget))}
    return list(_faults_under(node_of(part), widgets))


def _faults_under(node, widgets):
    widget = widgets.get(node)
    if node.state().invisible or widget is None:
        return
    for fault in _amiss(node, widget):
        yield f"{type(widget).__name__} “{node.text(Text.Name)}” {fault}"
    if not isinstance(widget, QAbstractItemView):
        for index in range(node.childCount()):
            yield from _faults_under(node.child(index), widgets)


def _amiss(node, widget):
    role, focusable = node.role(), node.state().focusable and not widget.focusProxy()
    texts = [node.text(kind) for kind in (Text.Name, Text.Description, Text.Value)]
    stop = focusable and widget.focusPolicy().value & 1 and not widget.isWindow()
    if (stop or role in _NEED_A_NAME) and not any(map(str.isalnum, texts[0])):
        yield "has no name"
    painted = any(
        "paintEvent" in vars(each) and each.__module__.startswith("gui.")
        for each in type(widget).__mro__
    )
    vague = role in _VAGUE and not isinstance(widget, QScrollArea)
    if (stop or painted) and vague and type(widget).__name__ not in _DECORATION:
        yield "has no role"
    if role == Role.StaticText and not texts[0] and getattr(widget, "text", str)():
        yield "does not give its text"
    if role == Role.Slider and not texts[2]:
        yield "has no value"
    if role in (Role.Canvas, Role.Grouping) and not texts[1]:
        yield "has no description"
    if isinstance(widget, QTableView) and widget.model().rowCount():
        headings, *rows = rows_of(widget)
        if role != Role.Table or not any(headings) or not all(map(any, rows)):
            yield "is no readable table"
    typed = role == Role.EditableText  # an author's markup, and the help about it
    if markup := _MARKUP.search(texts[0] if typed else " ".join(texts)):
        yield f"has the markup {markup[0]}"
