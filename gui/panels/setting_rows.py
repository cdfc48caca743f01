"""The control for a declared setting: a slider with its value, a list, a choice or a switch."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QMenu, QWidget

from engine.base.errors import InputError
from engine.base.sentence import number
from engine.base.settings import Choice, Number, Numbers, Setting
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.widgets.basics import IconButton, ShortLabel, column, label, row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.segmented import Segmented
from gui.widgets.slider import Slider, SliderReading

_AUTO = "auto: "


class SettingRow(QWidget):
    """`read` gives the present value and `write` sets it. `refresh` shows it."""

    def __init__(
        self,
        app: AppState,
        setting: Setting,
        read: Callable[[], Any],
        write: Callable[[Any], object],
    ) -> None:
        super().__init__()
        self.app, self.setting, self._read, self._write = app, setting, read, write
        self.setObjectName(setting.name)
        self.setToolTip(tooltip(setting.help))
        self._build()
        self.refresh()

    def in_words(self) -> str:
        return f"{self.setting.label}: {self.setting.domain.write(self._read())}"

    def _build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def _submit(self, field: QLineEdit, text: str) -> None:
        """Set the value that `text` stands for, if the user has changed the field."""
        if not field.isModified():
            return
        field.setModified(False)
        try:
            self._write(self.setting.read(text))
        except InputError as error:
            self.app.notify(str(error))
        self.refresh()


class NumberRow(SettingRow):
    def _build(self) -> None:
        assert isinstance(self.setting.domain, Number)
        self._domain, theme = self.setting.domain, self.app.theme
        self.slider = Slider(theme, self._reading)
        self.slider.setRange(0, len(self._domain.stops) - 1)
        self.slider.setPageStep(1)
        self.slider.sliderPressed.connect(self.app.document.begin_gesture)
        self.slider.sliderReleased.connect(self.app.document.end_gesture)
        self.slider.valueChanged.connect(self._slid)
        self.field = QLineEdit()
        self.field.setProperty("role", "value")
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(self.setFocus)  # keys work again, and Tab keeps its place
        for control in (self.slider, self.field):
            control.setAccessibleName(self.setting.label)
            control.setAccessibleDescription(self.setting.help)
        heading = row(ShortLabel(self.setting.label), self.field, spacing=0)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.slider, spacing=0))

    def refresh(self) -> None:
        value = self._read()
        self._show_text(self._text(value))
        self.slider.blockSignals(True)
        self.slider.setValue(self._nearest_stop(value))
        self.slider.blockSignals(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.slider.setSliderDown(False)

    def _text(self, value: float | None) -> str:
        return self._domain.write(value)

    def _reading(self) -> SliderReading:
        return SliderReading(self._read(), self._text(self._read()), self._domain.stops)

    def _show_text(self, text: str) -> None:
        theme = self.app.theme
        self.field.setText(text)
        width = theme.metrics(strong=True).horizontalAdvance(text)
        self.field.setFixedWidth(round(max(width, theme.px(28))) + theme.px(9))

    def _typed_text(self) -> str:
        return self.field.text().strip()

    def _nearest_stop(self, value: float | None) -> int:
        stops = self._domain.stops
        if value is None:
            return stops.index(None)
        return min((abs(stop - value), i) for i, stop in enumerate(stops) if stop is not None)[1]

    def _slid(self, index: int) -> None:
        stop = self._domain.stops[index]
        self._write(stop if stop is None or self._domain.whole else float(stop))

    def _typed(self) -> None:
        text = self._typed_text()
        if not self._domain.whole:
            text = text.replace(",", ".")
        if self._domain.share and text.isdecimal():
            text += "%"
        self._submit(self.field, text)


class AutomaticRow(NumberRow):
    """While the setting is automatic, the row also shows the value that training chose."""

    def _build(self) -> None:
        super()._build()
        self.app.document.changed.connect(self._follow)

    def _text(self, value: float | None) -> str:
        run_state, name = self.app.document.run_state, self.setting.name
        scene = run_state.scene
        if value is None and scene.uses(name) and len(scene.data.y) and not run_state.provisional:
            chosen = scene.family.automatic_values(run_state.frame)
            if name in chosen:
                return _AUTO + number(chosen[name], 3)
        return super()._text(value)

    def _typed_text(self) -> str:
        return super()._typed_text().removeprefix(_AUTO)

    def _follow(self) -> None:
        text = self._text(self._read())
        if text != self.field.text() and not self.field.hasFocus():
            self._show_text(text)


class NumbersRow(SettingRow):
    """A list to type. An empty field is None, whose name is the placeholder."""

    def _build(self) -> None:
        self.field = QLineEdit()
        self.field.setAccessibleName(self.setting.label)
        self.field.setPlaceholderText(self.setting.domain.write(None))
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(self.setFocus)  # keys work again, and Tab keeps its place
        spacing = self.app.theme.px(3)
        self.setLayout(column(ShortLabel(self.setting.label), self.field, spacing=spacing))

    def refresh(self) -> None:
        value = self._read()
        self.field.setText("" if value is None else self.setting.domain.write(value))

    def _typed(self) -> None:
        self._submit(self.field, self.field.text())


class CountsRow(NumbersRow):
    """The sizes of layers: a list to type, with − and + for its length and for all its sizes."""

    def _build(self) -> None:
        super()._build()
        layout, theme = self.layout(), self.app.theme
        assert isinstance(layout, QBoxLayout)
        self._buttons: dict[tuple[str, int], IconButton] = {}
        parts: list[QWidget | None] = []
        for noun in ("layer", "neuron"):
            for icon, word, change in (("minus", "fewer", -1), ("plus", "more", 1)):
                name, press = f"One {noun} {word}", partial(self._press, noun, change)
                help = f"{name} in every layer." if noun == "neuron" else f"{name}."
                self._buttons[noun, change] = IconButton(icon, name, help, theme, on_click=press)
                self._buttons[noun, change].setFixedSize(theme.px(20), theme.px(22))
            parts += [self._buttons[noun, -1], label(f"{noun}s", "note"), self._buttons[noun, 1]]
        layout.addLayout(row(*parts[:3], None, *parts[3:], spacing=0))

    def refresh(self) -> None:
        super().refresh()
        for (noun, change), made in self._buttons.items():
            value = self._changed(noun, change)
            made.setEnabled(value != self._read() and self.setting.domain.admits(value))

    def _changed(self, noun: str, change: int) -> tuple[int, ...] | None:
        sizes = self._read() or ()
        if noun == "neuron":
            return tuple(max(size + change, 1) for size in sizes) or None
        return sizes + (sizes or self.setting.default)[-1:] if change > 0 else sizes[:-1] or None

    def _press(self, noun: str, change: int) -> None:
        self._write(self._changed(noun, change))


class ChoiceRow(SettingRow):
    def _build(self) -> None:
        assert isinstance(self.setting.domain, Choice)
        self._options, setting = self.setting.domain.options, self.setting
        self.control: Segmented | MenuButton
        if sum(len(text) + 2 for text in self._options.values()) <= 18:
            self.control = Segmented(self.app.theme, self._options, setting.help)
            self.control.setAccessibleName(setting.label)
            self.control.chosen.connect(self._choose)
        else:
            self.control = MenuButton(self.app.theme, setting.help, self._fill)
        name = ShortLabel(setting.label)
        name.setMinimumWidth(round(self.app.theme.metrics().horizontalAdvance(setting.label)) + 2)
        self.setLayout(row(name, None, self.control, spacing=self.app.theme.px(3)))

    def refresh(self) -> None:
        if isinstance(self.control, Segmented):
            self.control.show_value(self._read())
        else:
            self.control.show_text(self._options.get(self._read(), ""))

    def _fill(self, menu: QMenu) -> None:
        add_choices(menu, self._options, self._read(), self._choose)

    def _choose(self, value: str) -> None:
        self._write(value)


class SwitchRow(SettingRow):
    def _build(self) -> None:
        self.box = QCheckBox(self.setting.label)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.clicked.connect(self._switch)
        self.setLayout(row(self.box))

    def refresh(self) -> None:
        self.box.setChecked(self._read())

    def _switch(self, on: bool) -> None:
        self._write(on)


def setting_row(
    app: AppState, setting: Setting, read: Callable[[], Any], write: Callable[[Any], object]
) -> SettingRow:
    kinds: dict[type, type[SettingRow]] = {
        Number: NumberRow,
        Numbers: CountsRow if getattr(setting.domain, "counts", False) else NumbersRow,
        Choice: ChoiceRow,
    }
    suiting = (row for domain, row in kinds.items() if isinstance(setting.domain, domain))
    return next(suiting, SwitchRow)(app, setting, read, write)


def scene_row(app: AppState, name: str) -> SettingRow:
    """The control for one of the scene's settings, with the values that suit the present scene."""
    document = app.document
    setting, domain = document.scene.offered(name), document.scene.declaration(name).domain

    def read() -> Any:
        """Until the row is replaced, the name may be another family's, with other values."""
        scene = document.scene
        value = scene.value(name) if scene.has(name) else setting.default
        return value if domain.admits(value) else setting.default

    make = AutomaticRow if getattr(setting.domain, "none", "") == "automatic" else setting_row
    made = make(app, setting, read, lambda value: document.set(**{name: value}))
    document.scene_changed.connect(made.refresh)
    return made


def option_row(app: AppState, setting: Setting) -> SettingRow:
    """The control for an option of the view."""
    document = app.document
    made = setting_row(
        app,
        setting,
        lambda: document.option(setting),
        lambda value: document.set_option(setting.name, value),
    )
    document.view_changed.connect(made.refresh)
    return made
