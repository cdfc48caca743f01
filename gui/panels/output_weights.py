"""The sliders for αᵢ, each output's share of a loss ψ."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.sentence import subscript
from engine.base.settings import Number, Setting
from engine.models.descent.output_weights import with_output_weight
from gui.panels.setting_rows import SettingRow, setting_row
from gui.state.app_state import AppState
from gui.widgets.basics import button, column, label, row
from gui.widgets.popup import Popup

HELP = "The loss is Σ αᵢ ψ(dᵢ − yᵢ). The larger an output's α, the more its errors count."
_SHARE = Number(0.001, 0.999, tuple(step / 100 for step in range(1, 100)))


class OutputWeights(Popup):
    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, theme = app, app.theme
        self.rows = [self._row(*each) for each in enumerate(app.document.scene.data.output_names)]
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
        setting = Setting(
            f"alpha{index}",
            0.5,
            f"α{subscript(index + 1)} {name}",
            _SHARE,
            self._app.theme.notation.text(HELP),
        )
        made = setting_row(
            self._app, setting, partial(self._read, index), partial(self._set, index)
        )
        made.setFixedWidth(self._app.theme.px(230))
        return made

    def _read(self, index: int) -> float:
        alpha = self._app.document.scene.value("output_weights")
        count = len(self._app.document.scene.data.output_names)
        return round(alpha[index] / sum(alpha) if alpha else 1 / count, 3)

    def _set(self, index: int, share: float) -> None:
        document = self._app.document
        given = document.scene.value("output_weights")
        document.set(output_weights=with_output_weight(given, len(self.rows), index, share))

    def _make_equal(self) -> None:
        self._app.document.set(output_weights=None)

    def _refresh(self) -> None:
        if len(self.rows) != len(self._app.document.scene.data.output_names):
            self.close()
            return
        for each in self.rows:
            each.refresh()
