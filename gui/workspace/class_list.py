"""The list of classes: a click picks the class of new points, a double click renames it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from engine.base.errors import InputError
from engine.base.sentence import amount
from engine.data.points import MAX_CLASSES
from gui.state.app_state import AppState
from gui.style.markers import draw_marker
from gui.style.painting import CENTRE, RIGHT, draw_text, tooltip
from gui.topics.process.editing import add_gaussian, remove_class
from gui.widgets.basics import button, column, prepare, row
from gui.widgets.keys import SECOND_KEYS, pressed
from gui.widgets.menus import add_item


def key_of(label: int) -> str:
    return str((label + 1) % 10)


def add_class(app: AppState) -> None:
    scene = app.document.scene
    if scene.process is not None:
        add_gaussian(app, len(scene.data.classes))
    else:
        app.document.edit_data(scene.data.with_new_class(), "adding a class")
    app.selection.take_class(len(app.document.scene.data.classes) - 1)


class ClassRow(QPushButton):
    def __init__(self, app: AppState, label: int) -> None:
        super().__init__()
        self._app, self._label = app, label
        self.name, self.count = "", ""
        prepare(self, "", "row", partial(app.selection.take_class, label))
        self.setCheckable(True)
        self.editor = QLineEdit(self)
        self.editor.setAccessibleName("Class name")
        self.editor.hide()
        self.editor.editingFinished.connect(self._rename)

    def show_class(self, name: str, count: float, chosen: bool) -> None:
        self.setChecked(chosen)
        if (name, amount(count)) == (self.name, self.count):
            return
        if name != self.name:
            self.editor.setText(name)  # what was being typed was meant for another class
        self.name, self.count = name, amount(count)
        self.setAccessibleName(name)
        help = f"{name}\nPlace points of this class (key {key_of(self._label)}). "
        self.setToolTip(tooltip(help + "Double-click to rename it, right-click to remove it."))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._app.theme.px(120), self._app.theme.px(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, box = self._app.theme, QRectF(self.rect())
        colours, px, chosen = theme.colours, theme.px, self.isChecked()
        key = QRectF(box.right() - px(25), box.center().y() - px(9), px(18), px(18))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_marker(painter, QPointF(px(15), box.center().y()), px(5), self._label, theme)
            painter.setPen(theme.pen(colours.line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(key, px(4), px(4))
            draw_text(painter, key, key_of(self._label), theme.font("small"), colours.muted, CENTRE)
            box.adjust(px(29), 0, -px(32), 0)
            used = draw_text(painter, box, self.count, theme.font(), colours.muted, RIGHT)
            box.adjust(0, 0, -used - px(6), 0)
            draw_text(painter, box, self.name, theme.font(strong=chosen), colours.ink)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._start_renaming()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pressed(event) in ("F2", SECOND_KEYS["F2"]):
            self._start_renaming()
        elif event.key() == Qt.Key.Key_Escape and self.editor.isVisible():
            self.editor.setText(self.name)
            self.setFocus()
            self.editor.hide()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.hasFocus():
            self.setFocus()  # it ended the renaming
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_item(menu, "Rename", self._start_renaming)
        remove = add_item(menu, "Remove the class and its points", self._remove)
        remove.setEnabled(len(self._app.document.scene.data.classes) > 2)
        menu.popup(event.globalPos())

    def _start_renaming(self) -> None:
        self.editor.setGeometry(self.rect().adjusted(self._app.theme.px(24), 0, 0, 0))
        self.editor.setText(self.name)
        self.editor.show()
        self.editor.selectAll()
        self.editor.setFocus()

    def _rename(self) -> None:
        name, document = self.editor.text(), self._app.document
        self.editor.setText(self.name)
        self.editor.clearFocus()
        self.editor.hide()
        if name != self.name and self._label < len(document.scene.data.classes):
            try:
                data = document.scene.data.with_class_name(self._label, name)
            except InputError as error:
                self._app.notify(str(error))
            else:
                document.edit_data(data, "renaming a class")

    def _remove(self) -> None:
        document = self._app.document
        if document.scene.process is not None:
            remove_class(self._app, self._label)
        else:
            document.edit_data(document.scene.data.without_class(self._label), "removing a class")


class ClassList(QWidget):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.rows = [ClassRow(app, label) for label in range(MAX_CLASSES)]
        self.add = button("+ Add class", "Add an empty class.", "quiet", partial(add_class, app))
        self.setLayout(column(*self.rows, row(self.add, None), spacing=app.theme.px(1)))
        app.document.scene_changed.connect(self._refresh)
        app.selection.hand_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        data = self._app.document.scene.data
        for label, each in enumerate(self.rows):
            each.setVisible(label < len(data.classes))
            if label < len(data.classes):
                chosen = label == self._app.selection.label
                each.show_class(data.classes[label], data.points.class_counts[label], chosen)
        self.add.setVisible(0 < len(data.classes) < MAX_CLASSES)
