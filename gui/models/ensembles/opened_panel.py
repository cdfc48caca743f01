"""A single tree's panel, Tree or Splits, showing the chosen member of an ensemble."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from engine.base.settings import Setting
from engine.models.ensembles.family import BOOSTING, FOREST
from engine.training.run import RunState
from gui.models.ensembles.common import ALONE, CHOSEN, chosen, model_of, name_of
from gui.models.ensembles.opened import OpenedMember
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.widgets.basics import ShortLabel, button, column, row


class OpenedPanel(Panel):
    def __init__(self, app: AppState, make: Callable[[AppState], Panel]) -> None:
        super().__init__(app)
        self._opened = OpenedMember.of(app)
        self._run_state: RunState | None = None
        self.inner = make(self._opened.state)
        self.name = ShortLabel(role="note")
        self.earlier = button("‹", "The tree before.", "quiet", partial(self._move, -1))
        self.later = button("›", "The tree after.", "quiet", partial(self._move, 1))
        self.earlier.setAccessibleName("The tree before")
        self.later.setAccessibleName("The tree after")
        top = row(self.name, self.earlier, self.later, spacing=0)
        top.setStretch(0, 1)
        layout = column(top, self.inner, None, spacing=0)
        layout.setStretch(1, 1000)
        self.setLayout(layout)
        self.inner.hide()
        self._opened.changed.connect(self._show_member)

    def options(self) -> list[Setting]:
        member = self._opened.state.document.run_state
        return [ALONE, *(self.inner.options() if member.scene.data.classes else ())]

    def refresh(self, run_state: RunState) -> None:
        self._run_state, model = run_state, model_of(run_state)
        index, scene = chosen(self.app, model), run_state.scene
        if index is None:
            self.name.setText("There is no tree yet. Take a step.")
            self.inner.hide()
        else:
            on = "the residuals" if scene.family is BOOSTING else "the weighted points"
            if scene.family is FOREST:
                on = "its sample" if scene.value("bootstrap") else "all the points"
            self.name.setText(f"{name_of(run_state, index)}, on {on}")
        for arrow, able in (
            (self.earlier, bool(index)),
            (self.later, (index or 0) < model.count - 1),
        ):
            arrow.setEnabled(able)
            arrow.setVisible(self.app.theme.interactive)
        self._opened.follow(run_state)
        self._opened.watch(self, self.isVisible())
        self._show_member()

    def settle(self) -> None:
        self._opened.job.wait()
        self.inner.settle()

    def retire(self) -> None:
        self._run_state = None
        self._opened.watch(self, False)
        self.inner.retire()

    def showEvent(self, event: QShowEvent) -> None:
        self._opened.watch(self, self._run_state is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._opened.watch(self, False)

    def _show_member(self) -> None:
        if self._run_state is not None and self._opened.shows(self._run_state):
            self.inner.refresh(self._opened.state.document.run_state)
            self.inner.show()

    def _move(self, by: int) -> None:
        """Arriving at the newest tree, it follows the newest again."""
        assert self._run_state is not None
        model = model_of(self._run_state)
        number = (chosen(self.app, model) or 0) + 1 + by
        self.app.document.set_option(CHOSEN.name, number if number < model.count else 0)
