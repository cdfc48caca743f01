"""Replaces the controls of a panel with plain text, for a figure."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QWidget,
)

from gui.panels.setting_rows import NumberRow
from gui.style.theme import Theme
from gui.widgets.basics import ShortLabel, label
from gui.widgets.menus import MenuButton
from gui.widgets.segmented import Segmented

_CONTROLS = (Segmented, QAbstractButton, QSlider, QLineEdit, QPlainTextEdit)  # containers first


class ControlReplacer:
    """A control that shows a value becomes a label with that value. The others disappear."""

    def __init__(self, page: QWidget, theme: Theme) -> None:
        self._page, self._gap = page, theme.px(5)
        # Controls move into a hidden parent, so that their panel can still show and hide them.
        self._hidden_parent = QWidget(page)
        self._hidden_parent.hide()
        self._labels: dict[QWidget, QLabel] = {}

    def refresh(self) -> None:
        for kind in _CONTROLS:
            for control in self._page.findChildren(kind):
                if not self._hidden_parent.isAncestorOf(control):
                    self._replace(control)
        for number_row in self._page.findChildren(NumberRow):
            for name in number_row.findChildren(ShortLabel):
                name.hide()  # the label that replaces the field names the setting
        for area in self._page.findChildren(QAbstractScrollArea):
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for control, replacement in self._labels.items():
            replacement.setText(_value_text(control))
            replacement.setVisible(bool(replacement.text()) and not control.isHidden())

    def _replace(self, control: QWidget) -> None:
        parent, hidden = control.parentWidget(), control.isHidden()
        layout = parent.layout() if parent else None
        replacement = label("", "note")
        replacement.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        replacement.setContentsMargins(0, 0, 2 * self._gap, 0)
        if layout is not None and layout.replaceWidget(control, replacement) is not None:
            self._labels[control] = replacement
        control.setParent(self._hidden_parent)
        control.setHidden(hidden)


def _value_text(control: QWidget) -> str:
    if isinstance(control, Segmented):
        chosen = control.buttons.get(control.value)
        return _value_text(chosen) if chosen else ""
    if isinstance(control, MenuButton):
        return control.accessibleName() if control.shown else ""
    if isinstance(control, QPushButton) and control.isChecked():
        return control.text().replace("&&", "&")
    if isinstance(control, QLineEdit):
        return f"{control.accessibleName()}: {control.text()}"
    return ""
