"""The sliders for αᵢ, each output's share of a loss ψ."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.descent.by_hand import with_output_weight
from engine.descent.terms import indexed
from engine.settings import Number, Setting
from gui.controls.basics import button, column, label, row
from gui.controls.popup import Popup
from gui.controls.setting_rows import SettingRow, setting_row
from gui.lab import Lab
from gui.topics.descent.linear import model_of, settings_of

HELP = "The loss is Σ αᵢ ψ(dᵢ − yᵢ). The larger a class's α, the more its output's errors count."
_SHARE = Number(0.001, 0.999, tuple(step / 100 for step in range(1, 100)))


class OutputWeights(Popup):
    def __init__(self, lab: Lab, parent: QWidget) -> None:
        super().__init__(parent)
        self._lab, theme = lab, lab.theme
        self.rows = [self._row(*each) for each in enumerate(lab.document.scene.data.classes)]
        equal = button(
            "Make them equal", "Give every output the same α.", on_click=self._make_equal
        )
        half = len(self.rows) if len(self.rows) <= 5 else (len(self.rows) + 1) // 2
        columns = [column(*rows, None) for rows in (self.rows[:half], self.rows[half:]) if rows]
        heading = label("Output weights, which sum to one", "title")
        sliders = row(*columns, spacing=theme.px(14))
        self.setLayout(column(heading, sliders, row(equal, None), margin=theme.px(11)))
        lab.document.changed.connect(self._refresh)

    def _row(self, index: int, name: str) -> SettingRow:
        setting = Setting(f"alpha{index}", 0.5, f"{indexed('α', index + 1)} {name}", _SHARE, HELP)
        made = setting_row(
            self._lab, setting, partial(self._read, index), partial(self._set, index)
        )
        made.setFixedWidth(self._lab.theme.px(230))
        return made

    def _read(self, index: int) -> float:
        alpha = settings_of(self._lab.document.scene).output_weights
        count = len(self._lab.document.scene.data.classes)
        return round(alpha[index] / sum(alpha) if alpha else 1 / count, 3)

    def _set(self, index: int, share: float) -> None:
        document = self._lab.document
        document.set(output_weights=with_output_weight(model_of(document.moment), index, share))

    def _make_equal(self) -> None:
        self._lab.document.set(output_weights=None)

    def _refresh(self) -> None:
        if len(self.rows) != len(self._lab.document.scene.data.classes):
            self.close()
            return
        for each in self.rows:
            each.refresh()
