"""Taking the buttons out of a panel, as nobody can press them on a slide."""

from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from gui.controls.basics import label
from gui.controls.menus import MenuButton
from gui.controls.segmented import Segmented
from gui.look.theme import Theme


class Unbuttoned:
    """A button that shows a choice, such as which set is scored, leaves its words behind."""

    def __init__(self, page: QWidget, theme: Theme) -> None:
        self._page, self._gap = page, theme.px(5)
        # In here a button is never seen, while its panel may go on showing and hiding it.
        self._drawer = QWidget(page)
        self._drawer.hide()
        self._stand_ins: dict[QWidget, QLabel] = {}

    def refresh(self) -> None:
        for kind in (Segmented, QPushButton):
            for control in self._page.findChildren(kind):
                if not self._drawer.isAncestorOf(control):
                    self._put_away(control)
        for control, stand_in in self._stand_ins.items():
            stand_in.setText(_choice(control))
            stand_in.setVisible(bool(stand_in.text()) and not control.isHidden())

    def _put_away(self, control: QWidget) -> None:
        parent, hidden = control.parentWidget(), control.isHidden()
        layout = parent.layout() if parent else None
        stand_in = label("", "note")
        stand_in.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        stand_in.setContentsMargins(self._gap, 0, self._gap, 0)
        if layout is not None and layout.replaceWidget(control, stand_in) is not None:
            self._stand_ins[control] = stand_in
        control.setParent(self._drawer)
        control.setHidden(hidden)


def _choice(control: QWidget) -> str:
    if isinstance(control, Segmented):
        chosen = control.buttons.get(control.value)
        return _choice(chosen) if chosen else ""
    if isinstance(control, MenuButton):
        return control.accessibleName()
    if isinstance(control, QPushButton) and control.isChecked():
        return control.text().replace("&&", "&")
    return ""
