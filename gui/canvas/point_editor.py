"""A small form beside a point, to type its coordinates and change its label or its set."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QMenu, QScrollArea, QWidget

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.sentence import number, percent
from engine.data.column_types import NUMBER, ColumnType
from engine.data.dataset import Dataset
from engine.data.points import Set
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.style.markers import class_icon
from gui.style.painting import caption
from gui.style.theme import Theme
from gui.widgets.basics import Part, ShortLabel, button, column, frame, label, row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.popup import Popup
from gui.widgets.segmented import Segmented

_LISTED = 5
_MOST_VALUES = 10  # in a tooltip; the form scrolls with more


def describe_points(context: PaintContext, pixel: QPointF) -> str:
    """What a tooltip says of the point under a pixel, and of any others at the very same place."""
    index = context.point_at(pixel)
    if index is None:
        return ""
    data, x = context.scene.data, context.scene.data.values
    pile = np.flatnonzero((x == x[index]).all(axis=1) & context.placed.shown)
    cells = zip(data.axis_names, data.axis_types, x[index], strict=True)
    said = [f"{name} = {kind.write(value)}" for name, kind, value in cells]
    if len(said) > _MOST_VALUES:
        said = [said[axis] for axis in context.picture.slice.shown] + [f"and {len(said) - 2} more"]
    lines = [", ".join(said)]
    for each in pile[:_LISTED]:
        lines.append(f"{_target_text(data, each)} ({Set(data.point_sets[each]).label})")
    if len(pile) > _LISTED:
        lines.append(f"and {len(pile) - _LISTED:,} more here")
    return "\n".join(lines)


def _target_text(data: Dataset, index: int) -> str:
    if not data.classes:
        pairs = zip(data.targets, data.points.targets[:, index], strict=True)
        return ", ".join(f"{name} = {number(value)}" for name, value in pairs)
    shares = zip(data.classes, data.points.targets[:, index], strict=True)
    return ", ".join(n if s == 1 else f"{n} {percent(s, 0)}" for n, s in shares if s > 0)


def read_value(text: str, kind: ColumnType, name: str) -> float:
    """What the user typed for a column: a number, a level or a date."""
    text = text.strip()
    if kind != NUMBER:
        return kind.read(text, name)
    try:
        value = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) <= 1e300:
        raise InputError(f"{name} must be a number, not “{text}”.")
    return value


def _usual_values(document: Document) -> Floats:
    """For a new point: zero or the first level, or a date in sight; and the slice's values."""
    picture, middle = document.picture, np.reshape(document.bounds, (2, 2)).mean(axis=1)
    return picture.values_at(middle * [kind.date for kind in picture.types])


class LevelPicker(MenuButton):
    def __init__(self, theme: Theme, kind: ColumnType, level: str) -> None:
        def fill(menu: QMenu) -> None:
            add_choices(menu, {each: each for each in kind.levels}, self.shown, self.show_text)

        super().__init__(theme, "The point's level.", fill, level)
        self.names = kind.levels


class PointEditor(Popup):
    """`index` None makes a new point. Nothing changes until the form is applied."""

    def __init__(self, app: AppState, index: int | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._index = app, index
        data, px = app.document.scene.data, app.theme.px
        self._names = names = data.axis_names if data.classes else data.axis_names + data.targets
        self._types = (data.axis_types + (NUMBER,) * len(data.targets))[: len(names)]
        self._given = np.append(_usual_values(app.document), np.zeros(len(names)))[: len(names)]
        self._shares = (
            np.eye(len(data.classes))[app.selection.label] if data.classes else np.empty(0)
        )
        if index is not None:
            self._given = np.append(data.values[index], data.points.targets[:, index])[: len(names)]
            self._shares = data.points.targets[:, index]

        form = QFormLayout()
        self.fields = list(map(self._field, self._types, self._given))
        for name, field in zip(names, self.fields, strict=True):
            field.setAccessibleName(name)
            form.addRow(ShortLabel(name, px(150)), field)
        values: Part = form
        if len(names) > _MOST_VALUES:
            values = QScrollArea(widgetResizable=True)
            values.setWidget(frame("", form))
            values.setMinimumSize(px(300), px(30 * _MOST_VALUES))

        grid = QGridLayout()
        self.classes = [button("", "Give the point this class.") for _ in data.classes]
        for each, (name, choice) in enumerate(zip(data.classes, self.classes, strict=True)):
            choice.setText(caption(name if len(name) < 19 else name[:17] + "…"))
            choice.setIcon(class_icon(each, app.theme))
            choice.setCheckable(True)
            choice.setChecked(bool(self._shares[each] > 0))
            choice.clicked.connect(lambda _, each=each: self._choose(each))
            grid.addWidget(choice, each // 2, each % 2)
        self.several = button(
            "Several classes", "A soft label: equal shares of those chosen.", "quiet"
        )
        self.several.setCheckable(True)
        self.several.setChecked(bool((self._shares > 0).sum() > 1))

        self.sets = Segmented(
            app.theme, {each.label: each.label.capitalize() for each in Set}, "Set"
        )
        self.sets.show_value(Set(0 if index is None else data.point_sets[index]).label)
        self.error = label("", "error", wrap=True)
        self.error.hide()
        done = button("Add" if index is None else "Apply", "", "primary", self.apply)
        remove = button("Remove", "Remove this point.", on_click=self._remove)
        parts = (values, grid, self.several, self.sets, self.error, row(remove, None, done))
        self.setLayout(column(*parts, margin=px(10), spacing=px(7)))
        self.several.setVisible(bool(data.classes))
        remove.setVisible(index is not None)
        self.fields[0].setFocus()
        if isinstance(self.fields[0], QLineEdit):
            self.fields[0].selectAll()
        app.document.scene_changed.connect(self.close)

    def apply(self) -> None:
        try:
            data = self._edited()
        except InputError as error:
            self.error.setText(str(error))
            self.error.show()
            self.adjustSize()
            return
        self.close()
        document, index = self._app.document, self._index
        old = document.scene.data
        if not (data.points.same_as(old.points) and np.array_equal(data.sets, old.sets)):
            document.edit_data(data, "placing a point" if index is None else "editing a point")

    def _field(self, kind: ColumnType, value: float) -> QLineEdit | LevelPicker:
        if kind.levels:
            return LevelPicker(self._app.theme, kind, kind.write(value))
        field = QLineEdit(kind.write(value, 6))
        field.returnPressed.connect(self.apply)
        return field

    def _choose(self, chosen: int) -> None:
        if not self.several.isChecked():
            for each, choice in enumerate(self.classes):
                choice.setChecked(each == chosen)
        self._shares = np.array([float(choice.isChecked()) for choice in self.classes])

    def _values(self) -> Floats:
        """A field that was left as it was keeps the digits that it does not show."""
        values = self._given.copy()
        for index, (field, kind) in enumerate(zip(self.fields, self._types, strict=True)):
            if field.text() != kind.write(values[index], 6):
                values[index] = read_value(field.text(), kind, self._names[index])
        return values

    def _edited(self) -> Dataset:
        scene, values = self._app.document.scene, self._values()
        data, index = scene.data, self._index
        x = values[: len(data.axes)]
        if index is None:
            data, index = data.added(x[np.newaxis], 0, scene.shares), len(data.points)
        data = data.moved(index, x).reassigned(index, Set[self.sets.value.upper()])
        if data.classes:
            return data.with_soft_label(index, self._shares)
        for output, value in enumerate(values[len(x) :]):
            data = data.relabelled(index, value, output)
        return data

    def _remove(self) -> None:
        assert self._index is not None
        self.close()
        document = self._app.document
        document.edit_data(document.scene.data.removed(self._index), "removing a point")
