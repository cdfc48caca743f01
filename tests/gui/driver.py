"""Uses a window as a person does: with the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QWidget

from engine.models.families import FAMILIES
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from gui.app.window import Window
from gui.style.theme import Theme, stage_scale
from gui.workspace.catalogue import PANELS
from gui.workspace.examples import example_scene

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
# What the display-less platform says of itself.
HARMLESS = ("This plugin does not support", "QFontDatabase: Cannot find font directory")


def pixels_of(widget):
    """(height, width, 3) red, green and blue, as the widget paints them now."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return channels.astype(np.int32)[..., :3]


def on_one_feature(name):
    """An example, seen on its first feature alone."""
    scene = example_scene(name)
    return scene.with_data(scene.data.with_axes((0,)))


def distinct_panels():
    """A panel that several families share comes once. The families' contract shows it with each."""
    first = {}
    for panel in PANELS:
        first.setdefault((panel.name, panel.make), panel)
    return list(first.values())


def one_scene_per_family():
    """For each task too, so that a tour finds a scene for the panels and overlays of any family."""
    return [
        example_scene("blobs" if task == "classify" else "sine").changed(model=name)
        for family in FAMILIES
        for task, name in sorted({kind.task: kind.name for kind in family.kinds[::-1]}.items())
    ]


class Driver:
    """`source` is an example's name, a Scene or a Snapshot; `settings` change its scene.

    The window starts paused.
    """

    def __init__(self, source, size=(1280, 720), dark=False, presenting=False, **settings):
        if isinstance(source, str):
            source = example_scene(source)
        if isinstance(source, Scene):
            source = Snapshot(source.changed(**settings))
        scale = stage_scale(QSize(*size)) if presenting else 1.0
        self.window = Window(source, Theme(dark, scale, presenting))
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        self.app = self.window.app
        self.document, self.player, self.selection = (
            self.app.document,
            self.app.player,
            self.app.selection,
        )
        self.settle()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def canvas(self):
        return self.workspace.canvas

    @property
    def scene(self):
        return self.document.scene

    @property
    def run_state(self):
        return self.document.run_state

    @property
    def frame(self):
        return self.run_state.frame

    @property
    def sentence(self):
        return self.workspace.player.sentence.text()

    @property
    def notice(self):
        return self.workspace.notice.text.text() if self.workspace.notice.isVisible() else ""

    def pump(self):
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Finish all background work and lay everything out."""
        self.pump()
        self.workspace.settle()
        self.pump()

    def panel(self, name):
        """Bring a panel into sight, and return it."""
        self.app.show_panel(name)
        self.settle()
        return next(s.panel for s in self.workspace.panels.hosts if s.kind and s.kind.name == name)

    def finish(self):
        self.key("End")
        self.settle()

    def play(self, frames):
        """Let the player run for so many frames of 1/60 s, however long they really take."""
        for _ in range(frames):
            if self.player.playing:
                self.player.advance(1 / 60)

    def key(self, keys):
        QApplication.processEvents()
        QTest.keySequence(
            QApplication.activePopupWidget() or self.window.windowHandle(), QKeySequence(keys)
        )

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def button(self, text, within=None):
        """The one visible button with this text or accessible name."""
        found = [
            each
            for each in (within or self.window).findChildren(QAbstractButton)
            if each.isVisible() and text in (each.text(), each.accessibleName())
        ]
        assert len(found) == 1, f"{len(found)} buttons say {text}"
        return found[0]

    def press(self, text, within=None):
        self.pump()
        QTest.mouseClick(self.button(text, within), LEFT)
        self.pump()

    def pick_model(self, label):
        """From the model card, or else from the chooser that it opens."""
        card = self.workspace.model
        if all(each.text() != label for each in card.models.values()):
            self.press("Other models…")
            card = QApplication.activePopupWidget()
        self.press(label, card)

    def choose(self, menu_button, *texts):
        """Pick an item of a button's menu, or of its submenus."""
        menu = menu_button.menu()
        for text in texts:
            menu.aboutToShow.emit()
            action = next(each for each in menu.actions() if each.text() == text)
            menu = action.menu()
        assert action.isEnabled()
        action.trigger()
        self.pump()

    def control(self, name):
        """The visible row of a setting."""
        return next(each for each in self.window.findChildren(QWidget, name) if each.isVisible())

    # Places are in the canvas's own units, or in the pixels of the widget given as `on`.

    def pixel(self, x, y):
        return self.canvas.context().viewport.pixel(x, y).toPoint()

    def _target(self, place, on):
        if on is None:
            return self.canvas, self.pixel(*place)
        widget = on.viewport() if isinstance(on, QAbstractScrollArea) else on
        return widget, place if isinstance(place, QPoint) else QPointF(place).toPoint()

    def click(self, place, button=LEFT, modifier=PLAIN, on=None):
        widget, pixel = self._target(place, on)
        QTest.mouseClick(widget, button, modifier, pixel)

    def hover(self, place, on=None):
        widget, pixel = self._target(place, on)
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, pixel))
        QApplication.processEvents()

    def drag(self, *places, button=LEFT, on=None):
        (widget, first), *rest = [self._target(place, on) for place in places]
        QTest.mousePress(widget, button, PLAIN, first)
        for _, pixel in rest:
            QTest.mouseMove(widget, pixel)
        QTest.mouseRelease(widget, button, PLAIN, rest[-1][1])

    def colour_at(self, x, y):
        pixel = self.pixel(x, y)
        return pixels_of(self.canvas)[pixel.y(), pixel.x()]
