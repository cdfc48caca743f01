"""The card of the points: their classes, their axes, their sets and their example's recipe."""

import math
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from engine.base.sentence import counted
from engine.base.settings import Number, Setting
from engine.data.examples import EXAMPLES
from engine.data.points import Set
from gui.panels.setting_rows import scene_row, setting_row
from gui.state.app_state import AppState
from gui.state.picture import Picture
from gui.topics.process.editing import start_building
from gui.widgets.basics import ShortLabel, button, column, frame, label, row
from gui.widgets.collapsible import CollapsibleSection
from gui.workspace.class_list import ClassList
from gui.workspace.feature_pickers import AxisPicker, FeaturePicker
from gui.workspace.target_picker import TargetPicker, spare_columns

_VALUE = Setting(
    "value",
    0.0,
    "Value of new points",
    Number(-1e300, math.inf, tuple(step / 4 for step in range(-12, 13))),
    "The target of the points that you place, shown as their colour.",
)
_SEALS = {
    "sealed": "sealed: they are hidden until you reveal them.",
    "revealed": "revealed. Their score is honest while the design stays as it is.",
    "spoiled": "no longer honest: the design changed after they were revealed.",
}


class PointsCard(QFrame):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setProperty("role", "card")
        document, theme = app.document, app.theme
        self._total = ShortLabel(role="note")
        self.redraw = button(
            "New draw", "Draw other points of the same pattern.", "quiet", self._redraw
        )
        self.classes = ClassList(app)
        self.axes = [AxisPicker(app, axis) for axis in range(2)]
        self.target = TargetPicker(app)
        self.features = FeaturePicker(app)
        self.value = setting_row(app, _VALUE, lambda: app.selection.value, app.selection.take_value)
        app.selection.hand_changed.connect(self.value.refresh)
        self._seal = label("", "note", wrap=True)
        help = "Show the test points and their score. Do it once, when the design is frozen."
        self.reveal = button("Reveal the test set", help, on_click=self._reveal)
        self.more = CollapsibleSection(
            theme, "The test set, reshuffling, and the size, noise and process.", self._make_more
        )
        self._recipe_rows: dict[str, QWidget] = {}
        self.build: QWidget | None = None
        heading = row(label("Points", "title"), self._total, None, self.redraw)
        parts = (
            self.classes,
            self.target,
            self.features,
            *self.axes,
            self.value,
            scene_row(app, "validation"),
        )
        layout = column(heading, *parts, self._seal, self.reveal, self.more, spacing=theme.px(6))
        layout.setContentsMargins(theme.px(11), theme.px(9), theme.px(11), theme.px(7))
        self.setLayout(layout)
        document.scene_changed.connect(self._refresh)
        self._refresh()

    def _make_more(self) -> QWidget:
        app = self._app
        self._recipe_rows = {name: scene_row(app, name) for name in ("size", "noise")}
        help = "Shape the Gaussians that points are drawn from, and see the best boundary follow."
        self.build = button("Build a process", help, on_click=partial(start_building, app))
        help = "Deal the points into the sets again, with the next seed."
        self.reshuffle = button("Reshuffle the sets", help, on_click=self._reshuffle)
        rows = (*self._recipe_rows.values(), scene_row(app, "test"), scene_row(app, "seed"))
        made = frame("", column(*rows, self.reshuffle, self.build, spacing=app.theme.px(6)))
        self._refresh()
        return made

    def _refresh(self) -> None:
        scene = self._app.document.scene
        data, recipe = scene.data, scene.recipe
        generated = (
            recipe is not None and recipe.name in EXAMPLES and EXAMPLES[recipe.name].generated
        )
        self._total.setText(f"{len(data.points):,}")
        self.redraw.setVisible(generated)
        for name, each in self._recipe_rows.items():
            each.setVisible(generated and scene.has(name))
        if self.build is not None:
            self.build.setVisible(bool(data.classes))
        self.classes.setVisible(bool(data.classes))
        for picker in self.axes:
            picker.setVisible(len(data.columns) > 1 and not Picture(data).equal_scales)
        self.target.setVisible(bool(data.also or (recipe is None and spare_columns(data))))
        self.features.setVisible(len(data.columns) > 2)
        self.value.setVisible(not data.classes and len(data.axes) > 1)
        tests = len(data.subset(Set.TEST))
        self._seal.setText(f"{counted(tests, 'test point')}, {_SEALS[scene.seal]}")
        self._seal.setVisible(tests > 0)
        self.reveal.setVisible(tests > 0 and scene.seal == "sealed")

    def _redraw(self) -> None:
        document = self._app.document
        document.edit(document.scene.changed(draw=document.scene.value("draw") + 1), "the new draw")

    def _reshuffle(self) -> None:
        document = self._app.document
        document.edit(document.scene.changed(seed=(document.scene.seed + 1) % 2**32), "reshuffling")

    def _reveal(self) -> None:
        document = self._app.document
        document.edit(document.scene.revealed(), "revealing the test set")
