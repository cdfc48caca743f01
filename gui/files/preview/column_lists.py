"""One click to change the target, or to tick a feature."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QPushButton, QSizePolicy, QWidget

from engine.base.sentence import counted
from engine.files.tables import Table, TableColumn
from gui.files.preview.draft import ImportDraft
from gui.style.fitting import shortened
from gui.style.painting import caption, tooltip
from gui.style.theme import Theme
from gui.widgets.basics import button, column, frame, label, row, scroll_area

_KINDS = {"numeric": "numbers", "date": "dates", "text": "text"}
_MOST_OFFERED = 5  # the Target menu has the rest
_WIDEST_TARGET = 125
_LIST_WIDTH = 190
_LONGEST = 200  # characters of a name


def describe(column: TableColumn) -> str:
    """What a column holds, in a word."""
    return {"id": "id", "set": "sets"}.get(column.role) or _KINDS[column.kind]


class LikelyTargets(QWidget):
    """A button for each. It is hidden if the present target is the only one."""

    def __init__(self, theme: Theme, draft: ImportDraft) -> None:
        super().__init__()
        self._theme, self._draft = theme, draft
        self.buttons: list[QPushButton] = [
            button("", "", "segment", partial(self._choose, index))
            for index in range(_MOST_OFFERED)
        ]
        well = frame("well", row(*self.buttons, margin=theme.px(2), spacing=0))
        self.setLayout(row(label("Likely targets"), well, None, spacing=theme.px(10)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        draft, theme = self._draft, self._theme
        self.setVisible(bool(set(draft.likely) - {draft.target}))
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(draft.likely))
        for each, name in zip(self.buttons, draft.likely, strict=False):
            font = theme.font("body", True)
            each.setText(caption(shortened(name, draft.likely, theme.px(_WIDEST_TARGET), font)))
            each.setToolTip(tooltip(f"Predict “{name[:_LONGEST]}”."))
            each.setCheckable(True)
            each.setChecked(name == draft.target)

    def _choose(self, index: int) -> None:
        self._draft.choose_target(self._draft.likely[index])


class FeatureTicks(QWidget):
    """A check box for each column. `boxes` go by name."""

    def __init__(self, theme: Theme, draft: ImportDraft) -> None:
        super().__init__()
        self._theme, self._draft = theme, draft
        self._table: Table | None = None
        self.boxes: dict[str, QCheckBox] = {}
        self.count = label("")
        help = "Tick every column but ids, constants and copies of the target."
        self._all = button("All", help, on_click=draft.choose_all_features)
        self._scroller = scroll_area()
        self.setLayout(
            column(row(self.count, None, self._all), self._scroller, spacing=theme.px(6))
        )
        self.setFixedWidth(theme.px(_LIST_WIDTH))

    def refresh(self) -> None:
        draft = self._draft
        self.setEnabled(draft.table is not None)
        self.count.setText(counted(len(draft.features), "feature"))
        if draft.table is not self._table:
            self._table = draft.table
            self.boxes = {each.name: self._box(each) for each in draft.columns}
            boxes = column(*self.boxes.values(), None, spacing=self._theme.px(5))
            self._scroller.setWidget(frame("", boxes))
        for each, box in zip(draft.columns, self.boxes.values(), strict=True):
            fault = "It is the target." if each.name == draft.target else draft.faults[each.name]
            box.setChecked(each.name in draft.features)
            box.setEnabled(not fault or box.isChecked())
            box.setToolTip(tooltip(f"{each.name[:_LONGEST]} ({describe(each)})\n{fault}".strip()))

    def _box(self, each: TableColumn) -> QCheckBox:
        theme, names = self._theme, self._table.names if self._table else ()
        room = theme.px(_LIST_WIDTH - 44)
        box = QCheckBox(caption(shortened(each.name[:_LONGEST], names, room, theme.font())))
        box.clicked.connect(partial(self._tick, each.name))
        return box

    def _tick(self, name: str) -> None:
        self._draft.tick_feature(name, self.boxes[name].isChecked())
