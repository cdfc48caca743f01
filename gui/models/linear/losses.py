"""The panel of the loss ψ: its graph and its slope, with each point at its own error."""

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu

from engine.base.arrays import Floats, Ints
from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Setting
from engine.data.points import Set
from engine.models.descent.limits import bounded
from engine.models.linear import LOSSES, LinearModel, propose_width
from engine.models.linear.loss_comparison import LossGraph, loss_in_use
from engine.training.run import RunState
from engine.training.snapshot import OVERLAY_OPTION
from gui.models.linear.common import settings_of
from gui.models.linear.loss_fits import CHOSEN, LOSS_FITS, LossFitsLayer
from gui.models.linear.loss_function_chart import LossFunctionChart
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.picture import shown
from gui.style.painting import tooltip
from gui.topics.regression.error_chart import round_up
from gui.widgets.basics import button, column, row
from gui.widgets.memo import Memo
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.sentence_label import SentenceLabel

_EXPLANATIONS = {
    "squared": "The farther a point, the harder it pulls.",
    "absolute": "Every point pulls equally hard.",
    "high-order": "The worst point does nearly all the pulling.",
    "huber": "Beyond b, the pull grows no more.",
    "saturated-squared": "Points beyond b do not pull at all.",
    "saturated-absolute": "Only points within b pull, all equally.",
    "thresholded": "Points within b cost nothing.",
    "thresholded-binary": "No slope anywhere, so descent cannot move.",
}
_FURTHEST = 4  # times the training errors' reach; held-out points beyond are drawn at the edge


class LossesPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.choice = MenuButton(theme, "The loss ψ that training lowers.", self._fill_losses)
        help = "Use a width that suits the spread of the training targets."
        self.proposal = button("", help, on_click=self._take_proposal)
        help = "Draw the fits under several losses on the canvas, then drag a point far away."
        self.compare = button("Compare", help, "quiet", self._switch_overlay)
        self.compare.setCheckable(True)
        self.charts = (
            LossFunctionChart(app, "loss ψ against ε"),
            LossFunctionChart(app, "slope ψ′ against ε"),
        )
        self.note = SentenceLabel(theme, 2, "small", muted=True)
        self._proposed: Memo[float] = Memo()
        self._shape: LossGraph | None = None
        self._explanation = ""
        self._reach = 1.0
        self._controls = row(self.choice, self.proposal, None, self.compare, spacing=theme.px(4))
        self._graphs = row(*self.charts, spacing=theme.px(4))
        layout = column(self._controls, self._graphs, self.note, spacing=theme.px(4))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        app.selection.pointed_changed.connect(self._explain)
        for chart in self.charts:
            chart.released.connect(self._rescale)

    def options(self) -> list[Setting]:
        return list(CHOSEN.values()) if self._comparing else []

    def refresh(self, run_state: RunState) -> None:
        scene, name = run_state.scene, loss_in_use(run_state.scene.spec)
        assert name is not None
        shape = self._shape = LossGraph(
            LOSSES[name], settings_of(scene).loss_width, settings_of(scene).loss_order
        )
        self._explanation = _EXPLANATIONS[name]
        which, errors = _errors(run_state)
        if not any(chart.dragging for chart in self.charts):
            self._reach = _reach(run_state, shape, which, errors)
        xs, graphs = shape.graph(self._reach)
        values = shape.at(errors)
        help = "Each marker is a point, at its error ε. The slope is how hard it pulls on the fit."
        help += "\nDrag b, or press the up and down arrows." if shape.has_width else ""
        for chart, graph, heights in zip(self.charts, graphs, values, strict=True):
            chart.show_graph(xs, graph, shape.width if shape.has_width else None)
            chart.show_points(run_state, which, np.column_stack([errors, heights]))
            chart.setToolTip(tooltip(help))
        self.choice.show_text(shape.loss.label)
        self.proposal.setText(f"Try b = {number(self._proposed_width())}")
        self.compare.setChecked(self._comparing)
        self._fit_controls()
        self._explain()

    def retire(self) -> None:
        for chart in self.charts:
            chart.stop_pointing()

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall, ways = self.height() > 0.95 * self.width(), QBoxLayout.Direction
        self._graphs.setDirection(ways.TopToBottom if tall else ways.LeftToRight)
        self._fit_controls()

    @property
    def _comparing(self) -> bool:
        document = self.app.document
        return document.view.options.get(OVERLAY_OPTION) == LOSS_FITS and LossFitsLayer.suits(
            document.scene
        )

    def _fit_controls(self) -> None:
        """Where they do not all fit, comparing is left to the canvas's Show menu."""
        shape = self._shape
        offer = shape is not None and shape.has_width and shape.width != self._proposed_width()
        self.proposal.setVisible(offer)
        parts = (self.choice, self.compare, *[self.proposal] * offer)
        needed = sum(part.sizeHint().width() + self._controls.spacing() for part in parts)
        self.compare.setVisible(
            LossFitsLayer.suits(self.app.document.scene) and needed <= self.width()
        )

    def _proposed_width(self) -> float:
        points = self.app.document.scene.data.subset(Set.TRAINING)
        return self._proposed.get((points,), lambda: propose_width(points))

    def _take_proposal(self) -> None:
        self.app.document.set(loss_width=self._proposed_width())

    def _switch_overlay(self) -> None:
        self.app.document.set_option(OVERLAY_OPTION, "none" if self._comparing else LOSS_FITS)

    def _fill_losses(self, menu: QMenu) -> None:
        labels = {name: psi.label for name, psi in LOSSES.items()}
        helps = {name: f"ψ = {psi.formula}\n{_EXPLANATIONS[name]}" for name, psi in LOSSES.items()}
        add_choices(menu, labels, loss_in_use(self.app.document.scene.spec), self._choose, helps)

    def _choose(self, name: str) -> None:
        document = self.app.document
        if name != loss_in_use(document.scene.spec):
            standard = name == "squared" and document.scene.model == "linear"
            document.set(loss="standard" if standard else name)

    def _rescale(self) -> None:
        """Rescale the axis, which was fixed while the handle was dragged."""
        run_state = self.app.document.run_state
        if self.isVisible() and not run_state.provisional and loss_in_use(run_state.scene.spec):
            self.refresh(run_state)

    def _explain(self) -> None:
        if self._shape is not None:
            self.note.show_sentence(self._sentence(self._shape))

    def _sentence(self, shape: LossGraph) -> Sentence:
        markers = self.charts[0].pointed_markers()
        if not len(markers):
            return (Strong(f"ψ = {shape.loss.formula}."), f" {self._explanation}")
        loss, slope = (chart.places[markers] for chart in self.charts)
        worst = np.abs(loss[:, 0]).argmax()
        point = self.charts[0].which[markers[0]]
        trains = self.app.document.scene.data.point_sets[point] == Set.TRAINING
        return (
            "Its largest error ε = " if len(markers) > 1 else "Its error ε = ",
            Strong(number(loss[worst, 0], 3)),
            " has the loss ψ = ",
            Strong(number(loss[worst, 1], 3)),
            ", with slope ",
            Strong(number(slope[worst, 1], 3)),
            "." if trains else ". It is held out, so it does not pull.",
        )


def _errors(run_state: RunState) -> tuple[Ints, Floats]:
    """Each error that may be seen, with its point: one for each output of the model."""
    model, which = run_state.frame.model, np.flatnonzero(shown(run_state.scene))
    assert isinstance(model, LinearModel)
    errors = model.errors(run_state.evaluation.prediction, run_state.scene.data.points)[:, which]
    return np.tile(which, len(errors)), bounded(errors.ravel())


def _reach(run_state: RunState, shape: LossGraph, which: Ints, errors: Floats) -> float:
    """How far the axis of ε runs to either side."""
    data, sizes = run_state.scene.data, np.abs(errors)
    usual = (
        1.0 if data.classes or not len(which) else 1e-9 * float(np.abs(data.points.y[which]).max())
    )
    least = max(1.4 * shape.width * shape.has_width, usual)
    training = float(sizes[data.point_sets[which] == Set.TRAINING].max(initial=least))
    return round_up(min(float(sizes.max(initial=least)), _FURTHEST * training) or 1.0)
