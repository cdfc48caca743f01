"""The stage: only the canvas, two panels, the step's sentence and a small player."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from engine.data.points import MAX_CLASSES
from engine.scene import SETTINGS, Scene
from gui.commands import Commands
from gui.controls.basics import ActionButton, ShortLabel, button, column, prepare, row
from gui.controls.menus import MenuButton, add_choices
from gui.lab import Lab
from gui.look.markers import draw_marker
from gui.panels.column import STAGE_PLACES
from gui.parts.canvas_bar import ShowButton, ToolPicker
from gui.parts.class_list import key_of
from gui.parts.room import Room
from gui.parts.sidebar import ControlsPopup
from gui.parts.top_bar import ExampleButton, TaskPicker


def summary(scene: Scene) -> str:
    """The model and its first setting: "Logistic regression, degree 3"."""
    setting = SETTINGS[scene.kind.main[0]]
    value = setting.domain.write(scene.value(setting.name))
    colon = "" if value.isdecimal() else ":"
    return f"{scene.kind.label}, {setting.label.lower()}{colon} {value}"


class ClassChip(QPushButton):
    def __init__(self, lab: Lab, label: int) -> None:
        super().__init__()
        self._theme, self._label = lab.theme, label
        help = f"Place points of this class (key {key_of(label)})."
        prepare(self, help, "quiet", partial(lab.links.take_class, label))
        self.setCheckable(True)
        self.setFixedSize(lab.theme.px(23), lab.theme.px(25))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            centre = QRectF(self.rect()).center()
            draw_marker(painter, centre, self._theme.px(5.5), self._label, self._theme)


class StageBar(QWidget):
    """The classes, the model in a few words, and a button for everything else."""

    def __init__(self, stage: "Stage", commands: Commands) -> None:
        super().__init__()
        self._stage, self._commands, self._lab = stage, commands, stage.lab
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chips = [ClassChip(self._lab, label) for label in range(MAX_CLASSES)]
        self.summary = ShortLabel()
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.change = button("Change", "Examples, tools, points and model.", on_click=self._open)
        layout = row(
            row(*self.chips, spacing=0), self.summary, self.change, spacing=self._lab.theme.px(6)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._lab.document.scene_changed.connect(self._refresh)
        self._lab.links.hand_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        scene, theme = self._lab.document.scene, self._lab.theme
        room = self.width() - self.change.sizeHint().width()
        room -= theme.px(23 * len(scene.data.classes) + 14)
        texts = (summary(scene), scene.kind.label, "")
        fitting = (text for text in texts if theme.metrics().horizontalAdvance(text) <= room)
        self.summary.setText(next(fitting, ""))
        for label, chip in enumerate(self.chips):
            chip.setVisible(label < len(scene.data.classes))
            chip.setChecked(label == self._lab.links.label)
            chip.setAccessibleName("".join(scene.data.classes[label : label + 1]))

    def _open(self) -> None:
        lab, commands = self._lab, self._commands
        panels = MenuButton(lab.theme, "The panels beside the canvas.", self._fill_panels, "Panels")
        leave = ActionButton(commands.present, "Leave")
        data = row(TaskPicker(lab, commands), ExampleButton(lab, commands), None, leave)
        tools = row(ToolPicker(lab), None, ShowButton(lab, commands, ""), panels)
        ControlsPopup(lab, self, data, tools).open_at(self.change)

    def _fill_panels(self, menu: QMenu) -> None:
        for slot in self._stage.panels.slots:
            titles = {name: kind.title for name, kind in slot.offered.items()} | {"none": "None"}
            wanted = slot.wanted()
            submenu = menu.addMenu(slot.place.key.capitalize())
            add_choices(submenu, titles, wanted.name if wanted else "none", slot.choose)


class Stage(Room):
    def __init__(self, lab: Lab, commands: Commands) -> None:
        super().__init__(lab, STAGE_PLACES)
        px = lab.theme.px
        self.canvas.names_classes = True
        self.bar = StageBar(self, commands)
        body = row(self.canvas, self.panels, spacing=px(14))
        body.setStretch(0, 1)
        self.player.make_small(self.bar)
        self.setLayout(column(body, self.player, margin=px(10), spacing=px(4)))

    def share_width(self) -> None:
        usual = min(max(0.35 * self.width(), self.lab.theme.px(330)), 0.46 * self.width())
        self.panels.setFixedWidth(round(0.56 * self.width() if self.panels.enlarged else usual))
        self.panels.setVisible(not self.panels.empty)
