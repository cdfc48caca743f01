"""The controls that choose the features, and the two of them that the canvas shows."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from engine.base.sentence import counted, one_line
from gui.state.app_state import AppState
from gui.style.painting import caption, tooltip
from gui.widgets.basics import button, column, frame, label, row, scroll_area
from gui.widgets.menus import MenuButton, add_item
from gui.widgets.popup import Popup

_LONGEST_NAME = 40
_MOST_IN_SIGHT = 14  # check boxes; more of them scroll


def use_columns(app: AppState, axes: tuple[int, ...], text: str) -> None:
    """With two or fewer, they keep the directions that they have on the canvas."""
    document = app.document
    data, shown = document.scene.data, document.picture.columns
    if len(axes) <= 2 and set(axes) == set(shown):
        axes = shown
    if axes != data.axes:
        document.edit_data(data.with_axes(axes), text)
        report_gaps(app)


def report_gaps(app: AppState) -> None:
    data = app.document.scene.data
    if gaps := len(data.y) - len(data.points):
        app.notify(f"Left out for a gap in these columns: {counted(gaps, 'row')}.")


class AxisPicker(QWidget):
    """Chooses the column for one of the canvas's two axes."""

    def __init__(self, app: AppState, axis: int) -> None:
        super().__init__()
        self._app, self._axis = app, axis
        name = ("Across", "Up")[axis]
        self.button = MenuButton(app.theme, f"The column that goes {name.lower()}.", self._fill)
        title = label(name)
        title.setMinimumWidth(round(app.theme.metrics().horizontalAdvance("Across")) + 2)
        self.setLayout(row(title, None, self.button, spacing=app.theme.px(3)))
        app.document.scene_changed.connect(self._refresh)
        app.document.view_changed.connect(self._refresh)
        self._refresh()

    def _present(self) -> int | None:
        shown = self._app.document.picture.columns
        return shown[self._axis] if self._axis < len(shown) else None

    def _refresh(self) -> None:
        self.button.names, present = self._app.document.scene.data.columns, self._present()
        self.button.show_text("the target" if present is None else self.button.names[present])

    def _fill(self, menu: QMenu) -> None:
        data, present = self._app.document.scene.data, self._present()
        for each, name in enumerate(data.columns):
            new = len(data.axes) > 2 and each not in data.axes
            help = "It becomes a feature too." if new else ""
            item = add_item(menu, name, partial(self._choose, each), help, each == present)
            item.setEnabled(
                each not in data.also and (present is not None or each not in data.axes)
            )
        if self._axis:
            menu.addSeparator()
            text = "The target (one feature only)"
            add_item(menu, text, partial(self._choose, None), checked=present is None)

    def _choose(self, chosen: int | None) -> None:
        document = self._app.document
        shown, before = list(document.picture.columns), document.scene.data.axes
        if chosen is None:
            del shown[1:]
        elif chosen in shown and shown.index(chosen) != self._axis:
            shown.reverse()
        else:
            shown[self._axis : self._axis + 1] = [chosen]
        if len(shown) == 1:
            use_columns(self._app, tuple(shown), "changing the axes")
        else:
            document.show_columns(*shown)
            if document.scene.data.axes != before:
                report_gaps(self._app)


class FeaturePicker(QWidget):
    """A button that says how many of the columns are features, and opens their list."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.button = button("", "Tick the columns that the model learns from.", "", self._open)
        self.setLayout(row(label("Features"), None, self.button, spacing=app.theme.px(3)))
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        data = self._app.document.scene.data
        self.button.setText(f"{len(data.axes)} of {len(data.columns)}…")
        self.button.setAccessibleName(f"Features: {self.button.text()}")

    def _open(self) -> None:
        FeatureList(self._app, self).pop_up(self.mapToGlobal(QPoint(-12, self.height() - 8)))


class FeatureList(Popup):
    """A check box for each column. The model follows every tick."""

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, px, data = app, app.theme.px, app.document.scene.data
        self._columns = data.columns
        self.boxes = [self._box(each, one_line(name)) for each, name in enumerate(data.columns)]
        content = frame("", column(*self.boxes, spacing=px(4)))
        scroller = scroll_area(content)
        everything = button("All", "Use every column.", on_click=self._use_all)
        two = button("Only those shown", "Keep the canvas's own.", on_click=self._use_shown)
        self.setLayout(column(scroller, row(everything, two), margin=px(10), spacing=px(8)))
        content.ensurePolished()
        size, share = content.sizeHint(), min(_MOST_IN_SIGHT / len(self.boxes), 1)
        scroller.setMinimumSize(size.width() + px(16), round(size.height() * share) + 2)
        app.document.scene_changed.connect(self._refresh)
        self._refresh()
        self.boxes[0].setFocus()

    def _box(self, index: int, name: str) -> QCheckBox:
        kind = self._app.document.scene.data.type_of(index)
        short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        sort = f" ({counted(len(kind.levels), 'level')})" if kind.levels else ""
        box = QCheckBox(caption(short + sort))
        box.setToolTip(tooltip(name))
        box.setEnabled(index not in self._app.document.scene.data.also)
        box.clicked.connect(lambda ticked: self._toggle(index, ticked))
        return box

    def _refresh(self) -> None:
        data = self._app.document.scene.data
        if data.columns != self._columns:
            self.close()
        for index, box in enumerate(self.boxes):
            box.setChecked(index in data.axes)

    def _toggle(self, index: int, ticked: bool) -> None:
        axes = self._app.document.scene.data.axes
        if axes == (index,):
            self._app.notify("A model needs at least one feature.")
        else:
            self._use((*axes, index) if ticked else tuple(each for each in axes if each != index))
        self._refresh()

    def _use_all(self) -> None:
        usable = (index for index, box in enumerate(self.boxes) if box.isEnabled())
        self._use(tuple(dict.fromkeys((*self._app.document.scene.data.axes, *usable))))

    def _use_shown(self) -> None:
        self._use(self._app.document.picture.columns)

    def _use(self, axes: tuple[int, ...]) -> None:
        use_columns(self._app, axes, "changing the features")
