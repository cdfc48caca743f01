"""The dialog that previews a table and the points that it gives, before the scene is replaced."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from engine.base.sentence import counted
from gui.files.preview.cells import CellView
from gui.files.preview.choices import ColumnControls, FormatControls
from gui.files.preview.column_lists import FeatureTicks, LikelyTargets
from gui.files.preview.draft import ImportDraft
from gui.files.preview.scatter import PreviewScatter
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.widgets.basics import ShortLabel, button, column, frame, label, row
from gui.widgets.dialogs import progress_bar, style_dialog
from gui.widgets.tab_order import move_focus

_SIZE = QSize(1180, 680)
_MOST_LISTED = 200
_STEPS = 1000
_ROW = Qt.ItemDataRole.UserRole


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, app: AppState, draft: ImportDraft) -> None:
        super().__init__(parent)
        theme, px = app.theme, app.theme.px
        style_dialog(self, "Import a table", theme)
        self.draft = draft
        draft.setParent(self)
        self.form, self.choices = FormatControls(app, draft), ColumnControls(app, draft)
        self.targets, self.ticks = LikelyTargets(theme, draft), FeatureTicks(theme, draft)
        self.cells, self.scatter = CellView(theme), PreviewScatter(theme)
        self.about, self.outcome = ShortLabel(role="note"), ShortLabel()
        self.problem = label("", "problem", wrap=True)
        self.progress = progress_bar(_STEPS)
        self.notes = QListWidget()
        self.notes.setWordWrap(True)
        self.notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.notes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notes.setStyleSheet(
            f"QListWidget {{ font-size: {theme.font('small').pixelSize()}px; }}"
        )
        self.notes.setAccessibleName("Guesses and dropped rows")
        self.notes.setToolTip(tooltip("Guesses and dropped rows. Click a row to see it above."))
        self.notes.currentItemChanged.connect(self._show_dropped_row)
        cancel = button("Cancel", "Keep the present scene.", on_click=self.reject)
        help = "Replace the scene with these points. Undo brings it back."
        self.confirm = button("Import", help, "primary", self.accept)
        self.confirm.setDefault(True)

        left = column(self.cells, self.notes, spacing=px(8))
        left.setStretch(0, 3)
        left.setStretch(1, 1)
        picture = frame("", column(self.scatter.chart, self.scatter.key, spacing=px(4)))
        right = frame("", column(self.choices, picture, spacing=px(10)))
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        right.setFixedWidth(px(310))
        middle = row(left, self.ticks, right, spacing=px(14))
        middle.setStretch(0, 1)
        heading = column(ShortLabel(draft.name, role="brand"), self.about, spacing=px(2))
        foot = row(self.outcome, None, cancel, self.confirm, spacing=px(8))
        parts = heading, self.form, self.targets, self.problem, self.progress, middle, foot
        layout = column(*parts, margin=px(14), spacing=px(10))
        layout.setStretchFactor(middle, 1)
        self.setLayout(layout)
        area = parent.screen().availableSize().expandedTo(parent.size()) - QSize(30, 60)
        self.resize((_SIZE * theme.scale).boundedTo(area))

        draft.changed.connect(self._refresh)
        draft.progressed.connect(self._show_progress)
        self.finished.connect(draft.job.cancel)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._focus()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def _refresh(self) -> None:
        draft, table, reading = self.draft, self.draft.table, self.draft.job.busy
        if draft.unreadable:
            self.reject()
            return
        choosing = self.ticks.isAncestorOf(self.focusWidget() or self)
        settled = (self.progress.isVisible() or self.problem.isVisible()) and not choosing
        self.form.refresh()
        self.choices.refresh()
        self.targets.refresh()
        self.ticks.refresh()
        self.cells.show_draft(draft)
        self.scatter.show_scene(draft.scene, draft.view_options)
        self.problem.setText(draft.problem)
        self.problem.setVisible(bool(draft.problem))
        self.progress.setVisible(reading)
        self.confirm.setEnabled(draft.scene is not None)
        for name, control in self._controls().items():
            control.setProperty("wanted", name in draft.wanted)
            control.style().polish(control)
        if table is not None:
            size = f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
            self.about.setText(f"{size}. Check the guesses, and change any that are wrong.")
        elif reading:
            self._show_progress(0)
        else:
            self.about.setText("It cannot be read this way.")
        self._list_notes()
        if settled and not reading:
            self._focus()

    def _controls(self) -> dict[str, QWidget]:
        return {**self.form.buttons, "target": self.choices.target}

    def _focus(self) -> None:
        """Focus the control that fixes the problem, or else the Import button."""
        controls = self._controls()
        wanted = (controls[name] for name in self.draft.wanted if name in controls)
        next(wanted, self.confirm if self.confirm.isEnabled() else self.cells).setFocus()

    def _list_notes(self) -> None:
        imported = self.draft.imported
        self.notes.clear()
        self.notes.addItems(self.draft.notes)
        self.outcome.setText("")
        if imported is not None:
            dropped = imported.dropped
            for each in imported.dropped_rows[:_MOST_LISTED]:
                item = QListWidgetItem(f"Dropped line {each.line}: {each.reason}.", self.notes)
                item.setData(_ROW, each.row)
            if dropped > _MOST_LISTED:
                self.notes.addItem(f"Dropped {dropped - _MOST_LISTED:,} more, struck out above.")
            lost = counted(dropped, "row") if dropped else "no rows"
            self.outcome.setText(f"{counted(len(imported.data.rows), 'point')}, {lost} dropped")
        self.notes.setVisible(self.notes.count() > 0)

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(share * _STEPS))
        self.about.setText(f"Reading: {share:.0%}")

    def _show_dropped_row(self, item: QListWidgetItem | None) -> None:
        if item is not None and item.data(_ROW) is not None:
            self.cells.show_row(item.data(_ROW))
