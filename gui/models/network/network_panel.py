"""The Network panel: the diagram, and the numbers of the neuron or the edge that is pointed at."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from engine.base.errors import InputError
from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Number, Setting
from engine.models.network.model import Network
from engine.models.network.narration import linear_name
from engine.models.network.settings import Neuron
from engine.training.run import RunState
from gui.models.descent import start_from
from gui.models.network.common import (
    network_of,
    neuron_in,
    settings_of,
    switch_neuron,
)
from gui.models.network.diagram import NetworkDiagram
from gui.models.network.diagram_painter import edge_weight
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.popup import Popup
from gui.widgets.sentence_label import SentenceLabel

_WEIGHT = Setting("weight", 0.0, "A weight", Number(-1e100, 1e100, ()), "")
_FIELDS_A_COLUMN = 13


class NetworkPanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.diagram = NetworkDiagram(app)
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        self.weights = button("Weights…", "Type this neuron's weights.", "quiet", self._open_chosen)
        self.switch = button("", "A neuron that is off gives 0 everywhere.", "quiet", self._switch)
        footer = frame("", row(self.note, self.weights, self.switch, spacing=0))
        footer.setFixedHeight(max(self.note.height(), app.theme.px(30)))
        self.setLayout(column(self.diagram, footer, spacing=app.theme.px(2)))
        self.diagram.edge_changed.connect(self._say)
        self.diagram.neuron_opened.connect(self._open)
        app.selection.pointed_changed.connect(self._say)

    def refresh(self, run_state: RunState) -> None:
        self.diagram.show_network(run_state)
        self._say()

    @property
    def _chosen(self) -> Neuron | None:
        return neuron_in(self.diagram.model, self.app.selection.node)

    def _say(self) -> None:
        own, chosen = self.diagram.model.architecture, self._chosen
        self.note.show_sentence(self._words())
        self.weights.setVisible(chosen is not None and chosen[0] > 0 and chosen not in own.off)
        self.switch.setVisible(chosen is not None and 0 < chosen[0] <= own.depth)
        self.switch.setText("Switch on" if chosen in own.off else "Switch off")

    def _words(self) -> Sentence:
        model, edge, neuron = self.diagram.model, self.diagram.edge, self.diagram.focus
        own, theme = model.architecture, self.app.theme
        if edge is not None and self._chosen is None:
            source = own.neuron_name((edge[0][0] - 1, edge[1] - 1))
            weight = Strong(number(edge_weight(model.layers, edge), 3))
            hint = theme.invite(" Drag up or down, or double-click to type.")
            return (
                theme.notation.text(f"The weight from {source} to {own.neuron_name(edge[0])} is "),
                weight,
                f".{hint}",
            )
        if neuron is not None:
            name = Strong(theme.notation.text(own.neuron_name(neuron)))
            if neuron in own.off or neuron[0] == 0:
                return (name, " is off." if neuron[0] else " is an input.")
            return (name, f": bias {number(edge_weight(model.layers, (neuron, 0)), 3)}")
        if not own.depth:
            return ("With no hidden layer, this is ", Strong(linear_name(own)), ".")
        return (
            "Wide edge: large weight. Dashed: negative."
            + theme.invite(" Point at a neuron, or drag an edge."),
        )

    def _switch(self) -> None:
        if chosen := self._chosen:
            switch_neuron(self.app, chosen)

    def _open_chosen(self) -> None:
        if chosen := self._chosen:
            self._open(chosen)

    def _open(self, neuron: Neuron) -> None:
        if neuron[0] > 0 and neuron not in self.diagram.model.architecture.off:
            self.app.player.pause()
            at = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().center())
            NeuronEditor(self.app, neuron, self).pop_up(at)


class NeuronEditor(Popup):
    """A field for a neuron's bias, and one for each of its weights."""

    def __init__(self, app: AppState, neuron: Neuron, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._neuron, px = app, neuron, app.theme.px
        model = network_of(app.document.run_state)
        grid = QGridLayout()

        def name(of: Neuron) -> str:
            return app.theme.notation.text(model.architecture.neuron_name(of))

        self.fields: list[QLineEdit] = []
        for index, weight in enumerate(model.layers[neuron[0] - 1][neuron[1]].tolist()):
            field = QLineEdit(number(weight))
            field.setAccessibleName(f"from {name((neuron[0] - 1, index - 1))}" if index else "bias")
            field.setFixedWidth(px(76))
            field.editingFinished.connect(partial(self._typed, index))
            across, down = divmod(index, _FIELDS_A_COLUMN)
            grid.addWidget(label(field.accessibleName()), down, 2 * across)
            grid.addWidget(field, down, 2 * across + 1)
            self.fields.append(field)
        scaled = neuron[0] == 1 and settings_of(app.document.scene).scale
        units = ", on the scaled features" if scaled else ""
        title = label(f"Weights of {name(neuron)}{units}", "title")
        self.setLayout(column(title, grid, margin=px(10), spacing=px(6)))
        self.fields[0].setFocus()
        self._sizes = model.architecture.sizes
        app.document.changed.connect(self._close_if_outdated)

    def _network(self) -> Network | None:
        """None once the model is no longer a network of the shape that was opened."""
        model = self._app.document.run_state.frame.model
        if isinstance(model, Network) and model.architecture.sizes == self._sizes:
            return model
        return None

    def _close_if_outdated(self) -> None:
        if self._network() is None:
            self.close()

    def _typed(self, index: int) -> None:
        field, model = self.fields[index], self._network()
        if model is None or not field.isModified():
            return
        field.setModified(False)
        try:
            value = _WEIGHT.read(field.text().replace(",", "."))
        except InputError as error:
            self._app.notify(str(error))
            field.setText(number(edge_weight(model.layers, (self._neuron, index))))
        else:
            start_from(self._app, model.with_weight(self._neuron, index, value).as_start())
