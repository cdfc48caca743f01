"""The menu of a regression's targets: which are predicted, and which one is shown."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from engine.base.errors import InputError
from engine.data.column_types import NUMBER
from engine.data.dataset import Dataset
from gui.panels.output_weights import HELP, OutputWeights
from gui.state.app_state import AppState
from gui.widgets.basics import label, row
from gui.widgets.menus import MenuButton, add_item
from gui.workspace.feature_pickers import report_gaps


def spare_columns(data: Dataset) -> list[int]:
    """Those that are, or could be, further targets."""
    columns = () if data.classes else range(len(data.columns))
    return [each for each in columns if each not in data.axes and data.type_of(each) == NUMBER]


class TargetPicker(QWidget):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._title = app, label("")
        help = "The target that is shown. A linear model or a network can predict several."
        self.button = MenuButton(app.theme, help, self._fill)
        self.setLayout(row(self._title, None, self.button, spacing=app.theme.px(3)))
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        data = self._app.document.scene.data
        self._title.setText(
            f"Target {data.output + 1} of {len(data.targets)}" if data.also else "Target"
        )
        self.button.names = data.targets
        self.button.show_text(data.shown_target)

    def _fill(self, menu: QMenu) -> None:
        data = self._app.document.scene.data
        for output, name in enumerate(data.targets):
            add_item(menu, name, partial(self._show, output), checked=output == data.output)
        menu.addSeparator()
        others = menu.addMenu("Also predict")
        for each in spare_columns(data):
            add_item(others, data.columns[each], partial(self._toggle, each), "", each in data.also)
        others.setEnabled(not others.isEmpty())
        if data.also:
            add_item(menu, "Output weights…", self._ask_weights, HELP)

    def _show(self, output: int) -> None:
        document = self._app.document
        if output != document.scene.data.output:
            document.edit_data(
                replace(document.scene.data, output=output), "showing another target"
            )

    def _toggle(self, column: int) -> None:
        document = self._app.document
        data = document.scene.data
        also = [each for each in data.also if each != column] + [column] * (column not in data.also)
        try:
            document.edit_data(data.with_targets(tuple(also)), "changing the targets")
        except InputError as error:
            self._app.notify(str(error))
        else:
            report_gaps(self._app)

    def _ask_weights(self) -> None:
        OutputWeights(self._app, self).pop_up(self.mapToGlobal(QPoint(-12, self.height() - 8)))
