"""A small form beside a point, to type its coordinates and change its label or its set."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QWidget

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.sentence import number, percent
from engine.data.dataset import Dataset
from engine.data.points import Set
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState
from gui.style.markers import class_icon
from gui.style.painting import caption
from gui.widgets.basics import ShortLabel, button, column, label, row
from gui.widgets.popup import Popup
from gui.widgets.segmented import Segmented

_LISTED = 5


def describe_points(context: PaintContext, pixel: QPointF) -> str:
    """What a tooltip says of the point under a pixel, and of any others at the very same place."""
    index = context.point_at(pixel)
    if index is None:
        return ""
    data, x = context.scene.data, context.scene.data.points.x
    pile = np.flatnonzero((x == x[index]).all(axis=1) & context.placed.shown)
    lines = [", ".join(f"{n} = {number(v)}" for n, v in zip(data.features, x[index], strict=True))]
    for each in pile[:_LISTED]:
        lines.append(f"{_target_text(data, each)} ({Set(data.point_sets[each]).label})")
    if len(pile) > _LISTED:
        lines.append(f"and {len(pile) - _LISTED:,} more here")
    return "\n".join(lines)


def _target_text(data: Dataset, index: int) -> str:
    if not data.classes:
        return f"{data.target} = {number(data.points.y[index])}"
    shares = zip(data.classes, data.points.targets[:, index], strict=True)
    return ", ".join(n if s == 1 else f"{n} {percent(s, 0)}" for n, s in shares if s > 0)


def _read(field: QLineEdit) -> float:
    text = field.text().strip()
    try:
        value = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) <= 1e300:
        raise InputError(f"{field.accessibleName()} must be a number, not “{text}”.")
    return value


class PointEditor(Popup):
    """`index` None makes a new point. Nothing changes until the form is applied."""

    def __init__(self, app: AppState, index: int | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._index = app, index
        data, px = app.document.scene.data, app.theme.px
        names = data.features if data.classes else (*data.features, data.target)
        self._given = np.zeros(len(names))
        self._shares = (
            np.eye(len(data.classes))[app.selection.label] if data.classes else np.empty(0)
        )
        if index is not None:
            self._given = np.append(data.points.x[index], data.points.y[index])[: len(names)]
            self._shares = data.points.targets[:, index]

        form = QFormLayout()
        self.fields = [QLineEdit(number(value, 6)) for value in self._given]
        for name, field in zip(names, self.fields, strict=True):
            field.setAccessibleName(name)
            field.returnPressed.connect(self.apply)
            form.addRow(ShortLabel(name, px(150)), field)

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
        parts = (form, grid, self.several, self.sets, self.error, row(remove, None, done))
        self.setLayout(column(*parts, margin=px(10), spacing=px(7)))
        self.several.setVisible(bool(data.classes))
        remove.setVisible(index is not None)
        self.fields[0].setFocus()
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

    def _choose(self, chosen: int) -> None:
        if not self.several.isChecked():
            for each, choice in enumerate(self.classes):
                choice.setChecked(each == chosen)
        self._shares = np.array([float(choice.isChecked()) for choice in self.classes])

    def _values(self) -> Floats:
        """A field that was left as it was keeps the digits that it does not show."""
        pairs = zip(self.fields, self._given, strict=True)
        return np.array([old if f.text() == number(old, 6) else _read(f) for f, old in pairs])

    def _edited(self) -> Dataset:
        scene, values = self._app.document.scene, self._values()
        data, index = scene.data, self._index
        x = values[: len(data.axes)]
        if index is None:
            data, index = data.added(x[np.newaxis], 0, scene.shares), len(data.points)
        data = data.moved(index, x).reassigned(index, Set[self.sets.value.upper()])
        return (
            data.with_soft_label(index, self._shares)
            if data.classes
            else data.relabelled(index, values[-1])
        )

    def _remove(self) -> None:
        assert self._index is not None
        self.close()
        document = self._app.document
        document.edit_data(document.scene.data.removed(self._index), "removing a point")
