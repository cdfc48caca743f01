"""Chooses the theme: light or dark, its notation, and how large, presenting or not."""

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from engine.base.notation import Notation
from engine.base.settings import Choice, Number, Setting
from gui.state.app_state import AppState
from gui.state.preferences import prefer, preference
from gui.style.theme import Theme, stage_scale
from gui.widgets.menus import add_choices

_SCHEMES = {"system": "Colours of the system", "light": "Light", "dark": "Dark"}
SCHEME = Setting("theme", "system", "Theme", Choice(_SCHEMES), "Light or dark.")
_NOTATIONS = {"d-y-w": "Label d, output y, weights w", "y-h-theta": "Label y, output h, weights θ"}
NOTATION = Setting("notation", "d-y-w", "Notation", Choice(_NOTATIONS), "The letters in formulas.")
_TEXT_STEP = 1.1


def _text_size(presenting: bool) -> Setting:
    name, most = ("stage-text", 3) if presenting else ("desk-text", 8)
    return Setting(name, 0, "Text size", Number(-2, most, (), whole=True), "In steps of a tenth.")


class Appearance(QObject):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._app = app
        self._stage: QSize | None = None
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    def show_on(self, stage: QSize | None) -> None:
        """Use the theme for presenting at this size, or with None the ordinary one."""
        self._stage = stage
        self.apply()

    def apply(self) -> None:
        scheme = preference(SCHEME)
        dark_system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        presenting = self._stage is not None
        scale = _TEXT_STEP ** preference(_text_size(presenting))
        if self._stage is not None:
            scale *= stage_scale(self._stage)
        dark = dark_system if scheme == "system" else scheme == "dark"
        notation = Notation(theta=preference(NOTATION) == "y-h-theta")
        self._app.set_theme(Theme(dark, scale, presenting, notation=notation))

    def resize_text(self, steps: int) -> None:
        setting = _text_size(self._stage is not None)
        wanted = preference(setting) + steps
        if setting.domain.admits(wanted):
            prefer(setting.name, wanted)
            self.apply()
        else:
            self._app.notify(f"The text is as {'large' if steps > 0 else 'small'} as it goes.")

    def choose_scheme(self, scheme: str) -> None:
        prefer(SCHEME.name, scheme)
        self.apply()

    def choose_notation(self, notation: str) -> None:
        prefer(NOTATION.name, notation)
        self.apply()

    def fill_menu(self, menu: QMenu) -> None:
        add_choices(menu, _SCHEMES, preference(SCHEME), self.choose_scheme)
        menu.addSeparator()
        add_choices(menu, _NOTATIONS, preference(NOTATION), self.choose_notation)
