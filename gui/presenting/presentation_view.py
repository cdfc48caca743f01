"""Presentation mode's view: only the canvas, two panels, the step's sentence and a small player."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from engine.data.points import MAX_CLASSES
from engine.training.wall import model_names
from gui.state.app_state import AppState
from gui.style.markers import draw_marker
from gui.widgets.basics import ShortLabel, button, column, prepare, row
from gui.workspace.class_list import key_of
from gui.workspace.panel_column import PRESENTATION_PLACES
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace


class ClassChip(QPushButton):
    def __init__(self, app: AppState, label: int) -> None:
        super().__init__()
        self._theme, self._label = app.theme, label
        help = f"Place points of this class (key {key_of(label)})."
        prepare(self, help, "quiet", partial(app.selection.take_class, label))
        self.setCheckable(True)
        self.setFixedSize(app.theme.px(23), app.theme.px(25))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            centre = QRectF(self.rect()).center()
            draw_marker(painter, centre, self._theme.px(5.5), self._label, self._theme)


class PresentationBar(QWidget):
    """The classes, the model in a few words, and a button for everything else."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app = app
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chips = [ClassChip(self._app, label) for label in range(MAX_CLASSES)]
        self.summary = ShortLabel()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.change = button("Change", "Show or put away the controls.")
        self.change.setCheckable(True)
        layout = row(
            row(*self.chips, spacing=0), self.summary, self.change, spacing=self._app.theme.px(6)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._app.document.scene_changed.connect(self._refresh)
        self._app.document.view_changed.connect(self._refresh)
        self._app.selection.hand_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        scene, theme = self._app.document.scene, self._app.theme
        available = self.width() - self.change.sizeHint().width()
        available -= theme.px(23 * len(scene.data.classes) + 14)
        texts = (str(model_names([scene])[0]), scene.kind.label, "")
        fitting = (text for text in texts if theme.metrics().horizontalAdvance(text) <= available)
        self.summary.setText("" if self._app.document.wall_fills else next(fitting, ""))
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < len(scene.data.classes))
            chip.setChecked(label == self._app.selection.label)
            chip.setAccessibleName("".join(scene.data.classes[label : label + 1]))


class PresentationView(Workspace):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__(app, PRESENTATION_PLACES)
        px = app.theme.px
        self.canvas.names_classes = True
        self.bar = PresentationBar(app)
        self.bar.change.toggled.connect(self._show_strip)
        self._commands = commands
        self.strip: QWidget | None = None
        body = row(self.picture, self.panels, spacing=px(14))
        body.setStretch(0, 1)
        self.player.make_small(self.bar)
        self._column = column(body, self.player, margin=px(10), spacing=px(4))
        self.setLayout(self._column)
        self.bar.change.setChecked(app.document.visiting)  # a slide that has gone off script

    def share_width(self) -> None:
        usual = min(max(0.35 * self.width(), self.app.theme.px(330)), 0.46 * self.width())
        self.panels.setFixedWidth(round(0.56 * self.width() if self.panels.enlarged else usual))
        self.panels.setVisible(not self.panels.empty)

    def _show_strip(self, shown: bool) -> None:
        if self.strip is None:
            from gui.presenting.control_strip import ControlStrip

            self.strip = ControlStrip(self.app, self._commands, self.panels)
            self._column.insertWidget(1, self.strip)
        self.strip.setVisible(shown)
