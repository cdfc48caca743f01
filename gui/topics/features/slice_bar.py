"""The sliders under the canvas, one for each feature that the slice holds still."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.sentence import feature_labels
from engine.data.dataset import Dataset
from engine.data.slices import ACROSS, UP, Slice, sample
from gui.canvas.point_editor import read_value
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.style.ticks import ticks
from gui.topics.features.tool import SliceTool
from gui.widgets.basics import ShortLabel, button, column, frame, row, scroll_area
from gui.widgets.slider import Slider, SliderReading

_STOPS = 200  # at most
_CELL = 118  # the least width of a slider
_MOST_ROWS = 2  # more of them scroll


def stops_of(data: Dataset, axis: int) -> Floats:
    """What a slider offers: the levels, the values that occur if they are few, or round values."""
    kind, values = data.axis_types[axis], np.unique(sample(data, axis))
    if kind.levels:
        return np.arange(len(kind.levels), dtype=np.float64)
    if len(values) <= 12:
        return values
    low, high = float(values[0]), float(values[-1])
    between = ticks(low, high, _STOPS, whole=bool((values == values.round()).all()))
    return np.unique([low, *(float(f"{value:.15g}") for value, _ in between), high])


class SliceSlider(QWidget):
    """A value can also be typed."""

    def __init__(self, app: AppState, axis: int) -> None:
        super().__init__()
        self._app, self._axis = app, axis
        data = app.document.scene.data
        self._name, self._kind = data.axis_names[axis], data.axis_types[axis]
        self._data: Dataset | None = None
        self._stops, self._value = np.zeros(1), 0.0
        self.slider, self.field = Slider(app.theme, self._reading), QLineEdit()
        self.slider.valueChanged.connect(self._slid)
        self.field.setProperty("role", "value")
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(self.setFocus)
        for control in (self.slider, self.field):
            control.setAccessibleName(f"Slice at {self._name}")
        self.setToolTip(tooltip(f"The value of “{self._name}” everywhere in the picture."))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading = row(ShortLabel(feature_labels(data.axis_names)[axis]), self.field, spacing=0)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.slider, spacing=0))

    def refresh(self) -> None:
        picture, theme = self._app.document.picture, self._app.theme
        if picture.data is not self._data:
            self._data, self._stops = picture.data, stops_of(picture.data, self._axis)
        self._value = value = picture.slice.values[self._axis]
        text = self._kind.write(value)
        self.field.setText(text)
        self.field.setCursorPosition(0)
        width = min(
            max(theme.metrics(strong=True).horizontalAdvance(text), 28), theme.px(_CELL - 30)
        )
        self.field.setFixedWidth(round(width) + theme.px(9))
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(self._stops) - 1)
        self.slider.setValue(int(np.abs(self._stops - value).argmin()))
        self.slider.blockSignals(False)

    def _reading(self) -> SliderReading:
        """A level or a date has only its text."""
        number = not (self._kind.levels or self._kind.date)
        value = self._value if number else None
        return SliderReading(value, self._kind.write(self._value), self._stops.tolist())

    def _hold(self, value: float) -> None:
        document = self._app.document
        document.set_options(document.picture.slice.holding({self._axis: value}))

    def _slid(self, index: int) -> None:
        self._hold(self._stops[index])

    def _typed(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            try:
                self._hold(read_value(self.field.text(), self._kind, self._name))
            except InputError as error:
                self._app.notify(str(error))
            self.refresh()


class SliceBar(QWidget):
    """It is in sight only with more than two features."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._allowed, px = app, True, app.theme.px
        self.sliders: list[SliceSlider] = []
        self._built_for: object = None
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, px(4), 0)
        self._grid.setHorizontalSpacing(px(14))
        self._grid.setVerticalSpacing(px(2))
        self._scroller = scroll_area(frame("", self._grid))
        help = f"{SliceTool.help} ({SliceTool.key})"
        self.through = button("Through a point", help, "quiet", self._take_tool)
        self.through.setCheckable(True)
        help = "Hold each feature at its median, or at its commonest level."
        self.typical = button("Typical values", help, "quiet", self._hold_typical)
        self._buttons = frame("", column(self.through, self.typical, None, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self._scroller, self._buttons, spacing=px(8)))
        app.document.scene_changed.connect(self._refresh)
        app.document.view_changed.connect(self._refresh)
        app.selection.hand_changed.connect(self._refresh)
        self.hide()

    def allow(self, allowed: bool) -> None:
        """A slide shows it only if it names it."""
        self._allowed = allowed
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _refresh(self) -> None:
        picture = self._app.document.picture
        held = picture.slice.held if self._allowed else []
        if (wanted := (held, picture.data.axis_names, picture.data.axis_types)) != self._built_for:
            self._built_for = wanted
            for each in self.sliders:
                self._grid.removeWidget(each)
                each.hide()
                each.deleteLater()
            self.sliders = [SliceSlider(self._app, axis) for axis in held]
            self._arrange()
        for each in self.sliders:
            each.refresh()
        self.through.setChecked(self._app.selection.tool == SliceTool.name)
        self.setVisible(bool(held))

    def _arrange(self) -> None:
        if not self.sliders:
            return
        room = self.width() - self._buttons.sizeHint().width()
        most = max(room // self._app.theme.px(_CELL + 18), 1)
        rows = -(-len(self.sliders) // most)
        columns = -(-len(self.sliders) // rows)
        for index, each in enumerate(self.sliders):
            self._grid.removeWidget(each)
            self._grid.addWidget(each, *divmod(index, columns))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, int(index < columns))
        self.sliders[0].ensurePolished()
        pitch = self.sliders[0].sizeHint().height() + self._grid.verticalSpacing()
        self._scroller.setFixedHeight(min(rows, _MOST_ROWS) * pitch)

    def _take_tool(self) -> None:
        selection = self._app.selection
        selection.take_tool("place" if selection.tool == SliceTool.name else SliceTool.name)

    def _hold_typical(self) -> None:
        document = self._app.document
        across, up = document.picture.titles
        typical = Slice.of(document.scene.data, {ACROSS: across, UP: up})
        document.set_options(typical.through(typical.values))
