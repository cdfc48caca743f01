"""The table's cells as the file has them, with each column's use and dropped rows struck out."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from engine.files.tables import TableColumn
from gui.files.preview.column_lists import describe
from gui.files.preview.draft import ImportDraft
from gui.style.fitting import shortened
from gui.style.painting import line_height, tooltip
from gui.style.theme import Theme

Index = QModelIndex | QPersistentModelIndex
_ROLE, _ALIGN = Qt.ItemDataRole, Qt.AlignmentFlag
_TOP = QModelIndex()
_LONGEST = 200  # characters of a cell
_WIDEST = 190
_WIDEST_NAME = 125  # or long names would push the target's column out of sight
_MEASURED_ROWS = 12


class CellModel(QAbstractTableModel):
    def __init__(self, draft: ImportDraft, theme: Theme) -> None:
        super().__init__(draft)
        self._theme = theme
        self.table = draft.table
        self.columns = draft.columns
        self._names = [column.name[:_LONGEST] for column in self.columns]
        self._dropped = draft.imported.dropped_rows if draft.imported else None
        self.uses = dict.fromkeys(draft.features, "feature")
        self.uses |= zip(draft.shown, ("across", "up"), strict=False)
        self.uses[draft.target or ""] = "target"

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.table) if self.table else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> object:
        theme, column, row = self._theme, self.columns[index.column()], index.row()
        if role == _ROLE.DisplayRole:
            return " ".join(column.cells[row][:_LONGEST].split())
        if role == _ROLE.TextAlignmentRole:
            side = _ALIGN.AlignLeft if column.kind == "text" else _ALIGN.AlignRight
            return side | _ALIGN.AlignVCenter
        if role == _ROLE.FontRole:
            font = theme.font("small")
            font.setStrikeOut(bool(self._reason(row)))
            return font
        if role == _ROLE.ForegroundRole:
            usual = theme.colours.ink if column.name in self.uses else theme.colours.muted
            return QColor(theme.colours.wrong if self._reason(row) else usual)
        if role == _ROLE.BackgroundRole and column.name in self.uses:
            return theme.tint(theme.colours.focus, 0.07)
        if role == _ROLE.ToolTipRole:
            reason = self._reason(row)
            return tooltip(f"Dropped: {reason}." if reason else column.cells[row][:_LONGEST])
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            if role == _ROLE.DisplayRole and self.table:
                return str(self.table.lines[section])
            return self._theme.font("small") if role == _ROLE.FontRole else None
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _ROLE.DisplayRole:
            return "\n".join(self.heading(column))
        if role == _ROLE.FontRole:
            return self._theme.font("small", column.name in self.uses)
        return tooltip(column.name[:_LONGEST]) if role == _ROLE.ToolTipRole else None

    def heading(self, column: TableColumn) -> tuple[str, str]:
        use = self.uses.get(column.name) or describe(column)
        widest, font = self._theme.px(_WIDEST_NAME), self._theme.font("small", True)
        return shortened(column.name[:_LONGEST], self._names, widest, font), f"({use})"

    def _reason(self, row: int) -> str:
        if self._dropped is None:
            return ""
        rows = self._dropped.rows
        place = int(np.searchsorted(rows, row))
        return self._dropped[place].reason if place < len(rows) and rows[place] == row else ""


class CellView(QTableView):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._model: CellModel | None = None
        self.setAccessibleName("The table")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(f"QWidget {{ font-size: {theme.font('small').pixelSize()}px; }}")
        lines = self.verticalHeader()
        lines.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        lines.setDefaultSectionSize(round(line_height(theme, "small")) + theme.px(7))
        # Selecting a whole row or column would visit every cell of it.
        for header in (lines, self.horizontalHeader()):
            header.setSectionsClickable(False)
            header.setHighlightSections(False)

    def show_draft(self, draft: ImportDraft) -> None:
        earlier, model = self._model, CellModel(draft, self._theme)
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        places = [bar.value() for bar in bars]
        self._model = model
        self.setModel(model)
        theme, metrics = self._theme, self._theme.metrics("small", True)
        rows = range(min(model.rowCount(), _MEASURED_ROWS))
        for index, column in enumerate(model.columns):
            texts = ("(numbers)", *(column.cells[r][:40] for r in rows))
            name = min(metrics.horizontalAdvance(column.name[:_LONGEST]), theme.px(_WIDEST_NAME))
            width = min(max(name, *map(metrics.horizontalAdvance, texts)), theme.px(_WIDEST))
            self.setColumnWidth(index, round(width) + theme.px(18))
        if earlier is not None:
            if earlier.table is model.table:
                self.updateGeometries()
                for bar, place in zip(bars, places, strict=True):
                    bar.setValue(place)
            earlier.deleteLater()

    def show_row(self, row: int) -> None:
        self.verticalScrollBar().setValue(max(row - 2, 0))
