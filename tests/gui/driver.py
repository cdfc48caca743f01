"""Uses a window as a person does: with the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QWidget

from engine.scene import Scene
from engine.snapshot import Snapshot
from gui.appearance import stage_scale
from gui.examples import example_scene
from gui.look.theme import Theme
from gui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
# What the display-less platform says of itself.
HARMLESS = ("This plugin does not support", "QFontDatabase: Cannot find font directory")


def pixels_of(widget):
    """(height, width, 3) red, green and blue, as the widget paints them now."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return channels.astype(np.int32)[..., :3]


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
        self.lab = self.window.lab
        self.document, self.player, self.links = self.lab.document, self.lab.player, self.lab.links
        self.settle()

    @property
    def room(self):
        return self.window.room

    @property
    def canvas(self):
        return self.room.canvas

    @property
    def scene(self):
        return self.document.scene

    @property
    def moment(self):
        return self.document.moment

    @property
    def frame(self):
        return self.moment.frame

    @property
    def sentence(self):
        return self.room.player.sentence.text()

    @property
    def notice(self):
        return self.room.notice.text.text() if self.room.notice.isVisible() else ""

    def pump(self):
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """Finish all background work and lay everything out."""
        self.pump()
        self.room.settle()
        self.pump()

    def panel(self, name):
        """Bring a panel into sight, and return it."""
        self.lab.show_panel(name)
        self.settle()
        return next(s.panel for s in self.room.panels.slots if s.kind and s.kind.name == name)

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
        return self.canvas.sight().viewport.pixel(x, y).toPoint()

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
