"""Explain, for nearest neighbours: a place's neighbours in a table, and what they say."""

from engine.base.arrays import Floats
from engine.base.sentence import decimals, number, percent
from engine.models.neighbours import Neighbourhood, NeighboursModel
from engine.models.neighbours.wording import verdict
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.models.neighbours.common import asked_about, model_of
from gui.panels.probe_panel import ProbePanel, overruled, written_place
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.widgets.basics import column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel

_MOST_LISTED = 200


class NeighboursExplainPanel(ProbePanel):
    prompt = "Point anywhere on the canvas to list the neighbours. The Explain tool holds a place."

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.place = SentenceLabel(app.theme, 1, "small", muted=True)
        self.table = NumberTable(app.theme, "Table of neighbours")
        self.answer = SentenceLabel(app.theme, 2)
        layout = column(self.answer, self.place, self.table, spacing=app.theme.px(2))
        layout.setStretch(2, 1)
        self.set_details(layout)

    def target(self) -> PointerTarget | None:
        return asked_about(self.app.selection)

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        model, scene = model_of(run_state), run_state.scene
        where = written_place(scene, place)
        hidden = self.app.document.option(MODEL_HIDDEN)
        if model is None or hidden:
            self.place.show_sentence(("At ", where))
            self.table.show_lines((), ())
            why = "The model is hidden." if hidden else "There are no training points to ask."
            self.answer.show_sentence((why,))
            return
        found = model.neighbourhood(place)
        unit = "scaled" if model.settings.scale else "unscaled"
        listed = f"the first {_MOST_LISTED}" if model.k > _MOST_LISTED else "nearest first"
        self.place.show_sentence(("At ", where, f", {listed}, {unit}:"))
        heading = ("", "distance", "weight", "class" if scene.data.classes else "target")
        self.table.show_lines(heading, _lines(model, found, scene))
        self.answer.show_sentence(
            (*verdict(model, found, scene.data), *overruled(found.prediction, scene))
        )


def _lines(model: NeighboursModel, found: Neighbourhood, scene: Scene) -> list[tuple[str, ...]]:
    classes, points = scene.data.classes, model.points.take(found.rows[:_MOST_LISTED])
    if classes:
        shares = points.targets.max(axis=0).tolist()
        names = (classes[label] for label in points.labels)
        targets = [
            n if s == 1 else f"{percent(s, 0)} {n}" for n, s in zip(names, shares, strict=True)
        ]
    else:
        targets = [number(value) for value in points.y]
    return [
        (str(rank + 1), decimals(found.distances[rank]), percent(found.shares[rank]), target)
        for rank, target in enumerate(targets)
    ]
