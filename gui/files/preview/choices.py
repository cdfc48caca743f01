"""The controls that override the guesses: how the file is read, and which columns are used."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from engine.models.families import TASKS
from gui.files.preview.draft import ImportDraft
from gui.state.app_state import AppState
from gui.widgets.basics import label, row
from gui.widgets.menus import MenuButton, add_item
from gui.widgets.segmented import Segmented

_SEPARATORS: Mapping[object, str] = {
    "comma": "comma",
    "semicolon": "semicolon",
    "tab": "tab",
    "space": "spaces",
    "pipe": "bar |",
    ":": "colon",
}
_ENCODINGS: Mapping[object, str] = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows)",
    "iso8859-2": "Central European (ISO)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese (GBK)",
    "cp950": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
}
_FORMAT_OPTIONS: dict[str, tuple[str, str, Mapping[object, str]]] = {
    "sheet": ("Sheet", "The workbook's sheet that holds the table.", {}),
    "separator": ("Separator", "What stands between the cells of a line.", _SEPARATORS),
    "decimal": (
        "Decimal mark",
        "Whether one and a half is written 1.5 or 1,5.",
        {"point": "point (1.5)", "comma": "comma (1,5)"},
    ),
    "header": ("Header", "Whether the first row names the columns.", {True: "yes", False: "no"}),
    "encoding": ("Encoding", "Change it if names look wrong.", _ENCODINGS),
    "dates": (
        "Dates",
        "Whether 01/02/2024 is 1 February or January 2.",
        {"day-first": "day first", "month-first": "month first"},
    ),
}
_TASK_HELP = {
    "classify": "The target is one of a few classes.",
    "regress": "The target is a number.",
}
_ONE_FEATURE = "The target (one feature only)"
_UNCHOSEN = "choose"
_LONGEST = 60  # characters of a name in a menu


class FormatControls(QWidget):
    """`buttons` are keyed by the names of the reader's options."""

    def __init__(self, app: AppState, draft: ImportDraft) -> None:
        super().__init__()
        self._draft = draft
        self.buttons = {
            name: MenuButton(app.theme, help, partial(self._fill, name), widest=280)
            for name, (_, help, _) in _FORMAT_OPTIONS.items()
        }
        self.setLayout(row(*self.buttons.values(), None, spacing=app.theme.px(8)))

    def refresh(self) -> None:
        draft = self._draft
        self.buttons["sheet"].setVisible(len(draft.sheets) > 1)
        self.buttons["separator"].setVisible(not draft.sheets)
        plain = draft.form.encoding == "ascii"  # which every encoding reads alike
        self.buttons["encoding"].setVisible(not (draft.sheets or draft.pasted or plain))
        doubt = any(each.kind == "date" and each.ambiguity for each in draft.columns)
        self.buttons["dates"].setVisible(bool(doubt or draft.form.dates or draft.options.dates))
        wanted = {*draft.wanted, "dates" if doubt else ""}
        for name, (title, _, words) in _FORMAT_OPTIONS.items():
            value = getattr(draft.form, name)
            if name in wanted and getattr(draft.options, name) is None and name != "sheet":
                text = _UNCHOSEN
            else:
                text = "guess" if value is None else words.get(value, str(value))
                if name == "encoding" and value and value not in words:
                    text = value.upper().removesuffix("-SIG")
            self.buttons[name].show_text(text, f"{title}: ")

    def _fill(self, name: str, menu: QMenu) -> None:
        draft = self._draft
        words = (
            {sheet: sheet for sheet in draft.sheets}
            if name == "sheet"
            else _FORMAT_OPTIONS[name][2]
        )
        chosen = getattr(draft.options, name)
        for value, text in (*words.items(), (None, "guess")):
            if value is None:
                menu.addSeparator()
            add_item(menu, text, partial(draft.choose_format, name, value), checked=value == chosen)


class ColumnControls(QWidget):
    def __init__(self, app: AppState, draft: ImportDraft) -> None:
        super().__init__()
        self._draft, theme = draft, app.theme
        self.task = Segmented(app.theme, TASKS, _TASK_HELP)
        self.task.chosen.connect(draft.choose_task)
        self.target = MenuButton(theme, "The column to predict.", self._fill_target)
        self.axes = [
            MenuButton(theme, f"The feature that goes {way}.", partial(self._fill_axis, axis))
            for axis, way in enumerate(("across", "up"))
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(theme.px(5))
        grid.setColumnStretch(1, 1)
        rows = zip(
            ("Across", "Up", "Target", "Task"), (*self.axes, self.target, self.task), strict=True
        )
        for index, (title, control) in enumerate(rows):
            grid.addWidget(label(title), index, 0)
            grid.addLayout(row(control, None), index, 1)
        grid.setHorizontalSpacing(theme.px(10))

    def refresh(self) -> None:
        draft = self._draft
        self.setEnabled(draft.table is not None)
        across, up = (*draft.shown, "the target")[:2] if draft.features else (_UNCHOSEN,) * 2
        for button in (*self.axes, self.target):
            button.names = draft.table.names if draft.table else ()
        self.axes[0].show_text(across)
        self.axes[1].show_text(up)
        self.axes[1].setEnabled(bool(draft.features))
        self.target.show_text(draft.target or _UNCHOSEN)
        self.task.show_value(draft.task or "")

    def _fill_target(self, menu: QMenu) -> None:
        draft = self._draft
        others = [each.name for each in draft.columns if each.name not in draft.likely]
        for name in (*draft.likely, *others):
            if others and name == others[0]:
                menu.addSeparator()
            choose = partial(draft.choose_target, name)
            add_item(menu, name[:_LONGEST], choose, checked=name == draft.target)

    def _fill_axis(self, axis: int, menu: QMenu) -> None:
        draft = self._draft
        present = draft.shown[axis] if axis < len(draft.shown) else None
        for name, fault in draft.faults.items():
            choose = partial(draft.choose_feature, axis, name)
            item = add_item(menu, name[:_LONGEST], choose, fault, name == present)
            item.setEnabled(not fault and (present is not None or name not in draft.features))
        if axis:
            menu.addSeparator()
            choose = partial(draft.choose_feature, axis, None)
            add_item(menu, _ONE_FEATURE, choose, checked=present is None)
