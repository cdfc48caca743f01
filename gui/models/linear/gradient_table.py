"""The next step of descent as a table, with a row for each point."""

from functools import partial
from math import inf

from PySide6.QtWidgets import QMenu

from engine.base.settings import Number, Setting
from engine.base.worksheet import Worksheet
from engine.models.linear.gradient_sheet import GradientSheet
from engine.training.run import RunState
from gui.models.linear.class_tabs import CLASS, ClassTabs
from gui.models.linear.common import feature_names, frame_of, model_of, trainer_of
from gui.panels.worksheet_panel import WorksheetPanel
from gui.state.app_state import AppState
from gui.widgets.memo import Memo
from gui.widgets.menus import MenuButton, add_item

TERM = Setting(
    "gradient-table.term",
    1,
    "Term",
    Number(1, inf, (), whole=True),
    "The terms in the table. Enlarge the panel to see more at once.",
)
_OTHER_COLUMNS, _NARROWEST_TERM = 130, 76  # the least widths; a term has two columns


class GradientTablePanel(WorksheetPanel):
    """Where the terms do not all fit, a menu chooses among groups of them."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app, "Each point's part of the gradient")
        self.classes = ClassTabs(app.theme)
        self.classes.chosen.connect(partial(app.document.set_option, CLASS.name))
        self.terms = MenuButton(app.theme, TERM.help, self._fill_terms, role="quiet")
        self.parts.insertWidget(0, self.classes)
        self.parts.insertWidget(self.parts.count() - 1, self.terms)
        self.classes.hide()
        self.terms.hide()
        self._groups: dict[int, str] = {}  # their names, by the number of their first term
        self._sheets: Memo[GradientSheet] = Memo()

    def worksheet(self, run_state: RunState) -> Worksheet:
        document, model, px = self.app.document, model_of(run_state), self.app.theme.px
        row = min(document.option(CLASS), model.rows - 1)
        self.classes.show_classes(run_state.scene.data.output_names if model.rows > 1 else (), row)
        trainer, frame = trainer_of(run_state), frame_of(run_state)
        step = self._sheets.get((trainer, frame, row), partial(GradientSheet, trainer, frame, row))
        own = feature_names(run_state.scene.data.features)
        terms, names = step.terms, model.term_names(own)
        wanted = max(min(document.option(TERM), len(terms)) - 1, 0)
        room = (self.width() - px(_OTHER_COLUMNS)) // px(_NARROWEST_TERM)
        for size in range(max(min(len(terms), room), 1), 0, -1):
            first = wanted - wanted % size
            sheet = step.worksheet(terms[first : first + size])
            if self.table.fits(sheet, places=3 if size > 2 else 2):
                break
        self._groups = {
            start + 1: ", ".join(names[j] for j in terms[start : start + size])
            for start in range(0, len(terms), size)
        }
        self.terms.show_text(self._groups.get(first + 1, ""), "Terms: ")
        self.terms.setVisible(len(self._groups) > 1 or own is not None)
        return sheet

    def _fill_terms(self, menu: QMenu) -> None:
        for first, names in self._groups.items():
            choose = partial(self.app.document.set_option, TERM.name, first)
            add_item(menu, names, choose, checked=names == self.terms.shown)
