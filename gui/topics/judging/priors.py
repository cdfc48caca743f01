"""The priors that P(error) is worked out with: the data's, uniform ones, or typed ones."""

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from engine.base.errors import InputError
from engine.base.settings import Choice, Setting
from engine.scoring import read_priors
from engine.scoring.confusion import Priors
from engine.scoring.score import Working
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.style.painting import tooltip
from gui.widgets.basics import row
from gui.widgets.menus import MenuButton, add_choices

_KINDS = {"data": "from the data", "uniform": "uniform", "typed": "typed"}
_HELPS = {
    "data": "Classes occur as often as in the points judged. P(error) is then the error.",
    "uniform": "All classes occur equally often. P(error) is then 1 − balanced accuracy.",
    "typed": "One number for each class, in order, such as 0.9 0.1 or 9 : 1.",
}


def text_option(document: Document, name: str, default: str) -> str:
    """An option that holds free text."""
    text = document.view.options.get(name)
    return text if isinstance(text, str) else default


class PriorsRow(QWidget):
    """Its options are `<panel>.priors` and `<panel>.typed-priors`."""

    def __init__(self, app: AppState, panel: str) -> None:
        super().__init__()
        self._document, self._typed = app.document, f"{panel}.typed-priors"
        help = "How often each class is taken to occur, for P(error)."
        self._setting = Setting(f"{panel}.priors", "data", "Priors", Choice(_KINDS), help)
        self.kind = MenuButton(app.theme, help, self._fill, role="quiet")
        self.field = QLineEdit()
        self.field.setAccessibleName("Typed priors")
        self.field.setToolTip(tooltip(_HELPS["typed"]))
        self.field.textEdited.connect(self._type)
        self.field.returnPressed.connect(self.field.clearFocus)
        layout = row(self.kind, self.field, None, spacing=app.theme.px(4))
        layout.setStretch(1, 100)
        self.setLayout(layout)

    def refresh(self, classes: int) -> Priors | Working:
        """Returns the priors, or what is wrong with the typed ones."""
        kind = self._document.option(self._setting)
        text = text_option(self._document, self._typed, " : ".join(["1"] * classes))
        self.kind.show_text(_KINDS[kind], "Priors: " if kind == "typed" else "Priors of P(error): ")
        self.field.setVisible(kind == "typed")
        if self.field.text() != text:
            self.field.setText(text)
        if kind != "typed":
            return "data" if kind == "data" else "uniform"
        try:
            return read_priors(text, classes)
        except InputError as error:
            return Working("1 − Σ πᵢ · recallᵢ", str(error))

    def _fill(self, menu: QMenu) -> None:
        titles = {kind: title.capitalize() for kind, title in _KINDS.items()}
        add_choices(menu, titles, self._document.option(self._setting), self._choose, _HELPS)

    def _choose(self, kind: str) -> None:
        self._document.set_option(self._setting.name, kind)
        if kind == "typed":
            self.field.setFocus()
            self.field.selectAll()

    def _type(self, text: str) -> None:
        self._document.set_option(self._typed, text)
