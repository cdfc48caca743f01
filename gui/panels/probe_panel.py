"""A base for a family's Explain panel, which speaks of the place that the Explain tool holds."""

from PySide6.QtWidgets import QLayout

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong
from engine.models.learning import Prediction
from engine.scoring.decision import NO_DECISION
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.widgets.basics import button, column, frame, label, row


class ProbePanel(Panel):
    """A subclass calls `set_details` and implements `explain`. With no place, a prompt shows."""

    prompt = "With the Explain tool, point anywhere on the canvas to follow the numbers there."

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._run_state = app.document.run_state
        self.take_tool = button("Take the Explain tool", "Its key is X.", on_click=self._take_tool)
        words = label(self.prompt, "note", wrap=True)
        prompt = column(None, words, row(self.take_tool, None), None)
        self._prompt, self._details = frame("", prompt), frame("")
        self.setLayout(column(self._prompt, self._details))
        app.selection.pointed_changed.connect(self._follow)

    def set_details(self, layout: QLayout) -> None:
        self._details.setLayout(layout)

    def target(self) -> PointerTarget | None:
        return self.app.selection.probe

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        """`point` is the index of the data point at the place, if there is one."""
        raise NotImplementedError

    def refresh(self, run_state: RunState) -> None:
        self._run_state, probe = run_state, self.target()
        place = probe.place if probe else None
        self.take_tool.setVisible(self.app.selection.tool != "explain")
        self._prompt.setVisible(place is None)
        self._details.setVisible(place is not None)
        if probe is not None and place is not None:
            self.explain(run_state, place, probe.point)

    def _follow(self) -> None:
        run_state = self.app.document.run_state
        same_family = run_state.scene.family is self._run_state.scene.family
        if self.isVisible() and same_family and not run_state.provisional:
            self.refresh(run_state)

    def _take_tool(self) -> None:
        self.app.selection.take_tool("explain")


def overruled(prediction: Prediction, scene: Scene) -> Sentence:
    """What the threshold or the option of no decision makes of an answer, if it changes it."""
    decision = int(scene.rule.decide(prediction)[0])
    if not scene.data.classes or decision == prediction.best[0]:
        return ()
    if decision == NO_DECISION:
        return (" That is too close: ", Strong("no decision"), ".")
    return (" But the threshold picks ", Strong(scene.data.classes[decision]), ".")


def written_place(scene: Scene, place: Floats) -> Strong:
    return Strong(f"({', '.join(scene.data.write_place(place, 3))})")
