"""An unseen table over a painted one. PySide lets no widget of ours be a table to a reader."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QGraphicsOpacityEffect,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gui.widgets.basics import row


class TableMirror(QTableWidget):
    """It covers `painted`, which must have no layout. Make it only while something is listening."""

    def __init__(self, painted: QWidget) -> None:
        super().__init__(painted)
        self.setAccessibleName(painted.accessibleName())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setGraphicsEffect(QGraphicsOpacityEffect(self, opacity=0))
        self.setSizePolicy(painted.sizePolicy())
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        painted.setLayout(row(self))

    def show_cells(
        self, rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[str]]
    ) -> None:
        self.setRowCount(len(rows))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(rows)
        self.setHorizontalHeaderLabels(columns)
        for down, line in enumerate(cells):
            for across, text in enumerate(line):
                self.setItem(down, across, QTableWidgetItem(text))
