"""Which set is judged. The matrix and the curves share one choice, so that they move together."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from engine.base.settings import Choice, Setting
from engine.data.points import Set
from engine.training.scene import Scene
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.style.painting import tooltip
from gui.widgets.basics import row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.segmented import Segmented

_TITLES = {each.label: each.label.capitalize() for each in Set}
_HELPS = {
    "training": "Judge the model on the points that it learns from.",
    "validation": "Judge the model on the points that are held out to guide its design.",
    "test": "Judge the model on the points that were sealed until its design was frozen.",
}
SET = Setting("matrix.set", "validation", "Set", Choice(_TITLES), "The points that are judged.")
_FEWEST = 10
SPOILED = "No longer honest: the design changed after Reveal."


def open_sets(scene: Scene) -> list[Set]:
    """Training, and those of the others that have points and may be seen."""
    held_out = [Set.VALIDATION] if scene.seal == "sealed" else [Set.VALIDATION, Set.TEST]
    return [Set.TRAINING, *(each for each in held_out if len(scene.data.subset(each)))]


def shown_set(document: Document) -> Set:
    """The chosen set, or the nearest to it that is open. A very small set is not the default."""
    few = len(document.scene.data.subset(Set.VALIDATION)) < _FEWEST
    if few and SET.name not in document.view.options:
        return Set.TRAINING
    chosen = Set[document.option(SET).upper()]
    return max(each for each in open_sets(document.scene) if each <= chosen)


def is_spoiled(scene: Scene, which: Set) -> bool:
    return which == Set.TEST and scene.seal == "spoiled"


class SetPicker(QWidget):
    """Two buttons, or a menu where there are three sets or little room."""

    def __init__(self, app: AppState, compact: bool = False) -> None:
        super().__init__()
        self._app, self._compact = app, compact or app.theme.presenting
        self._shown: tuple[object, ...] = ()
        self.pair = Segmented(
            app.theme, {name: _TITLES[name] for name in list(_TITLES)[:2]}, _HELPS
        )
        self.pair.chosen.connect(self._choose)
        self.menu = MenuButton(app.theme, f"{SET.label}. {SET.help}", self._fill, role="quiet")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self.pair, self.menu, spacing=0))
        self.refresh()

    def refresh(self, which: Set | None = None) -> None:
        """Show the chosen set, or another that is shown temporarily."""
        document = self._app.document
        sets, which = open_sets(document.scene), shown_set(document) if which is None else which
        if (sets, which) == self._shown:
            return
        self._shown = sets, which
        as_menu = self._compact or Set.TEST in sets
        self.pair.setVisible(not as_menu)
        self.menu.setVisible(as_menu)
        self.pair.show_value(which.label)
        self.menu.show_text(which.label)
        validation, able = self.pair.buttons["validation"], Set.VALIDATION in sets
        validation.setEnabled(able)
        reason = "There are no validation points. Hold some out in the Points card."
        validation.setToolTip(tooltip(_HELPS["validation"] if able else reason))

    def _fill(self, menu: QMenu) -> None:
        document = self._app.document
        titles = {each.label: _TITLES[each.label] for each in open_sets(document.scene)}
        add_choices(menu, titles, shown_set(document).label, self._choose, _HELPS)

    def _choose(self, name: str) -> None:
        self._app.document.set_option(SET.name, name)
