"""The sliders for αᵢ, each output's share of a loss ψ."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.settings import Number, Setting
from engine.models.linear.by_hand import with_output_weight
from engine.models.linear.terms import indexed
from gui.models.linear.common import model_of, settings_of
from gui.panels.setting_rows import SettingRow, setting_row
from gui.state.app_state import AppState
from gui.widgets.basics import button, column, label, row
from gui.widgets.popup import Popup

HELP = "The loss is Σ αᵢ ψ(dᵢ − yᵢ). The larger a class's α, the more its output's errors count."
_SHARE = Number(0.001, 0.999, tuple(step / 100 for step in range(1, 100)))


class OutputWeights(Popup):
    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, theme = app, app.theme
        self.rows = [self._row(*each) for each in enumerate(app.document.scene.data.classes)]
        equal = button(
            "Make them equal", "Give every output the same α.", on_click=self._make_equal
        )
        half = len(self.rows) if len(self.rows) <= 5 else (len(self.rows) + 1) // 2
        columns = [column(*rows, None) for rows in (self.rows[:half], self.rows[half:]) if rows]
        heading = label("Output weights, which sum to one", "title")
        sliders = row(*columns, spacing=theme.px(14))
        self.setLayout(column(heading, sliders, row(equal, None), margin=theme.px(11)))
        app.document.changed.connect(self._refresh)

    def _row(self, index: int, name: str) -> SettingRow:
        setting = Setting(f"alpha{index}", 0.5, f"{indexed('α', index + 1)} {name}", _SHARE, HELP)
        made = setting_row(
            self._app, setting, partial(self._read, index), partial(self._set, index)
        )
        made.setFixedWidth(self._app.theme.px(230))
        return made

    def _read(self, index: int) -> float:
        alpha = settings_of(self._app.document.scene).output_weights
        count = len(self._app.document.scene.data.classes)
        return round(alpha[index] / sum(alpha) if alpha else 1 / count, 3)

    def _set(self, index: int, share: float) -> None:
        document = self._app.document
        document.set(output_weights=with_output_weight(model_of(document.run_state), index, share))

    def _make_equal(self) -> None:
        self._app.document.set(output_weights=None)

    def _refresh(self) -> None:
        if len(self.rows) != len(self._app.document.scene.data.classes):
            self.close()
            return
        for each in self.rows:
            each.refresh()
