"""A seeded user who does anything at all: python -m tests.gui.random_user ACTIONS [SEED]"""

import sys
import tempfile
from collections import deque
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLineEdit,
    QPushButton,
    QSlider,
)
from shiboken6 import isValid

from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.files import scene_file
from engine.lessons import lesson_file
from gui.workspace.catalogue import panels_for
from tests.gui.driver import LEFT, PLAIN, RIGHT

_KEYS = (
    *("Space", "PgDown", "PgUp", "Home", "End", "Left", "Right", "Ctrl+Z", "Ctrl+Y", "Esc", "Del"),
    *("Tab", "Up", "Down"),
    *"123PUMEXCGHRFTW+-",
)
_TYPED = (
    "",
    "0",
    "1",
    "3",
    "-1",
    "0,5",
    "1e9",
    "1e-9",
    "1e308",
    "nan",
    "none",
    "<b>&",
    "2 1 / 0 3",
)
_SIZES = ((760, 540), (1024, 768), (1280, 720), (1366, 768))
_LARGEST = 600  # points; more would only be slower
# These wait for a person, in a dialog of the system or a window of their own.
_LEFT_ALONE = ("Open…", "Save", "Export", "Menu", "Lessons")


def steady_clock(patch):
    """Each look at the clock takes a millisecond, so work is sliced alike on every machine."""
    ticks = count()
    for module in ("gui.state.jobs", "gui.state.player"):
        patch.setattr(f"{module}.perf_counter", lambda: next(ticks) / 1000)
    for budget in ("live_run._TRAINING_WAIT", "player._SEEKING_WAIT", "player._TRAINING_SLICE"):
        patch.setattr(f"gui.state.{budget}", 0.05)


class RandomUser:
    def __init__(self, driver, seed, folder):
        self.driver, self.random, self.folder = driver, Random(seed), Path(folder)
        driver.player._timer.setInterval(10**9)  # it plays only in `play`
        self.recent = deque(maxlen=12)  # for the report of a failure
        self.weights = {
            self.click_canvas: 14,
            self.drag_canvas: 8,
            self.hover: 6,
            self.wheel: 2,
            self.press_button: 22,
            self.move_slider: 10,
            self.type_text: 4,
            self.press_key: 14,
            self.play: 8,
            self.open_panel: 5,
            self.poke_panel: 12,
            self.open_example: 2,
            self.switch_lesson: 0.5,
            self.resize: 1,
            self.restyle: 0.3,
            self.save_and_reopen: 1,
        }

    def act(self):
        document = self.driver.document
        action = self.random.choices(list(self.weights), list(self.weights.values()))[0]
        before, stack, top = document.scene, document.undoable, document.undoable.top
        self.recent.append(action.__name__)
        action()
        self.driver.pump()
        self._let_time_pass()
        self._tidy()
        self._check_matrix()
        edited = document.undoable.top is not top and document.redoable.top is None
        if edited and action != self.press_key and document.undoable is stack:
            self._check_undo(before, top)

    def _let_time_pass(self):
        """What waits for a timer happens now, so that a seed always tells the same story."""
        for timer in self.driver.window.findChildren(QTimer):
            for _ in range(4):  # the panels take a turn each
                waits = isValid(timer) and timer.isSingleShot() and timer.isActive()
                if waits and timer.parent() is not self.driver.canvas:  # which would only repaint
                    timer.stop()
                    timer.timeout.emit()

    def _note(self, what):
        self.recent[-1] += f" {what}"

    def _visible(self, kind):
        within = QApplication.activePopupWidget() or self.driver.window
        found = (each for each in within.findChildren(kind) if each.window() is within)
        return [each for each in found if each.isVisible() and each.isEnabled()]

    def _pixel(self, widget):
        return QPoint(*(self.random.randrange(max(side, 1)) for side in widget.size().toTuple()))

    def _canvas_pixel(self):
        placed = self.driver.canvas.context().placed
        if len(placed.visible) and self.random.random() < 0.5:
            return QPointF(*placed.pixels[self.random.choice(placed.visible)]).toPoint()
        return self._pixel(self.driver.canvas)

    def click_canvas(self):
        modifier = Qt.KeyboardModifier.ShiftModifier if self.random.random() < 0.1 else PLAIN
        button = self.random.choice((LEFT, LEFT, RIGHT))
        self.driver.click(self._canvas_pixel(), button, modifier, on=self.driver.canvas)

    def drag_canvas(self):
        button = self.random.choice((LEFT, LEFT, LEFT, Qt.MouseButton.MiddleButton))
        self.driver.drag(
            *(self._canvas_pixel() for _ in range(3)), button=button, on=self.driver.canvas
        )

    def hover(self):
        self.driver.hover(self._pixel(self.driver.window), on=self.driver.window)

    def wheel(self):
        window = self.driver.window
        widget = window.childAt(self._pixel(window)) or window
        at, turn = (
            QPointF(self._pixel(widget)),
            QPoint(0, self.random.choice((-720, -120, 120, 720))),
        )
        still = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), turn, *still))

    def press_button(self):
        buttons = self._visible(QAbstractButton)
        buttons = [b for b in buttons if not {b.text(), b.accessibleName()} & set(_LEFT_ALONE)]
        if not buttons:
            return
        button = self.random.choice(buttons)
        self._note(button.text() or button.accessibleName())
        menu = button.menu() if isinstance(button, QPushButton) else None
        if menu is None:
            button.click()
        while menu is not None:
            menu.aboutToShow.emit()
            items = [each for each in menu.actions() if each.isEnabled() and each.text()]
            if not items:
                return
            item = self.random.choice(items)
            self._note(item.text())
            if (menu := item.menu()) is None:
                item.trigger()

    def move_slider(self):
        if sliders := self._visible(QSlider):
            slider = self.random.choice(sliders)
            self._note(slider.accessibleName())
            most = 0.6 if slider.accessibleName() == "Points" else 1
            places = [slider.place(self.random.uniform(0, most)) for _ in range(2)]
            self.driver.drag(*places, on=slider)

    def type_text(self):
        if fields := self._visible(QLineEdit):
            field, text = self.random.choice(fields), self.random.choice(_TYPED)
            self._note(f"{field.accessibleName()} {text!r}")
            self.driver.type_into(field, text)

    def press_key(self):
        key = self.random.choice(_KEYS)
        self._note(key)
        self.driver.key(key)

    def play(self):
        self.driver.player.play()
        self.driver.play(self.random.choice((3, 30)))

    def open_panel(self):
        name = self.random.choice(list(panels_for(self.driver.scene)))
        self._note(name)
        self.driver.app.show_panel(name)

    def poke_panel(self):
        hosts = self.driver.workspace.panels.hosts
        panels = [host.panel for host in hosts if host.panel and host.panel.isVisible()]
        if panels:
            panel = self.random.choice(panels)
            self._note(type(panel).__name__)
            pixel = self._pixel(panel)
            self.driver.hover(pixel, on=panel)
            widget = panel.childAt(pixel) or panel
            if not isinstance(widget, QAbstractButton):
                self.driver.drag(widget.mapFrom(panel, pixel), self._pixel(widget), on=widget)

    def open_example(self):
        name = self.random.choice(list(EXAMPLES))
        self._note(name)
        self.driver.window.commands.examples.open(name)

    def switch_lesson(self):
        loader = self.driver.window.lessons.loader
        if self.driver.document.visiting:
            loader.leave()
        else:
            path = self.random.choice(lesson_file.built_in())
            self._note(path.stem)
            loader.open_file(path)
            loader.preparing.wait()

    def resize(self):
        if not self.driver.window.isFullScreen():
            self.driver.window.resize(*self.random.choice(_SIZES))

    def restyle(self):
        self.driver.window.appearance.choose_scheme(self.random.choice(("light", "dark")))

    def save_and_reopen(self):
        document, path = self.driver.document, self.folder / "scene.blab"
        if document.run_state.provisional or document.visiting:
            return
        before = document.run_state
        scene_file.save(document.snapshot(), path)
        document.open(scene_file.load(path), "reopening")
        assert document.run_state.frame.step == before.frame.step
        outputs = [each.evaluation.prediction.outputs for each in (before, document.run_state)]
        assert np.allclose(*outputs, rtol=1e-9, atol=1e-12)

    def _tidy(self):
        for dialog in self.driver.window.findChildren(QDialog):
            dialog.close()
        if (popup := QApplication.activePopupWidget()) and self.random.random() < 0.3:
            popup.close()
        if len(self.driver.scene.data.points) > _LARGEST and self.random.random() < 0.3:
            self.driver.window.commands.clear.trigger()

    def _check_matrix(self):
        run_state, hosts = self.driver.run_state, self.driver.workspace.panels.hosts
        matrices = [s.panel for s in hosts if s.panel and s.kind.name == "matrix"]
        if not matrices or run_state.provisional:
            return
        data, shown = run_state.scene.data, matrices[0].confusion.counts
        recounts = []
        for which in Set:
            points = data.subset(which)
            decisions = run_state.scene.rule.decide(run_state.frame.model.predict(points.x))
            if matrices[0]._dummy:  # shown while one of the dummy's scores is pointed at
                decisions = np.full(len(points), data.subset(Set.TRAINING).class_counts.argmax())
            recounts.append(np.zeros(shown.shape))
            np.add.at(recounts[-1].T, decisions, points.targets.T)
        assert np.allclose(shown, recounts[matrices[0].which])
        assert matrices[0].which != Set.TEST or run_state.scene.seal != "sealed"

    def _check_undo(self, before, top):
        document = self.driver.document
        after, undone = document.scene, 0
        if document.in_gesture or self.random.random() < 0.5:
            return
        while document.undoable.top is not top:
            document.undo()
            undone += 1
        assert document.scene is before
        for _ in range(undone):
            document.redo()
        assert document.scene is after


def main(actions, seed):
    """Goes on after a fault, and lists each kind once."""
    import os
    import traceback
    import warnings

    from PySide6.QtCore import qInstallMessageHandler

    from gui.app.entry_points import application
    from tests.gui.driver import HARMLESS, Driver

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BOUNDARY_LAB_HOME=folder, QT_QPA_PLATFORM="offscreen")
        os.environ["QT_NO_GUI_THREADPOOL"] = "1"
        warnings.simplefilter("error", RuntimeWarning)
        application()
        steady_clock(pytest.MonkeyPatch())
        user, kinds = RandomUser(Driver("moons"), seed, folder), set()

        def report(kind, text):
            if kind not in kinds and not text.startswith(HARMLESS):
                kinds.add(kind)
                print(f"After {list(user.recent)}:\n{text}", flush=True)

        def report_error(kind, error, trace):
            where = traceback.extract_tb(trace)[-1]
            report((where.filename, where.lineno), "".join(traceback.format_exception(error)))

        sys.excepthook = report_error
        qInstallMessageHandler(lambda level, context, text: report(text[:40], text))
        for done in range(actions):
            if done % 1000 == 0:
                print(f"{done} done", flush=True)
            try:
                user.act()
            except Exception:
                report_error(*sys.exc_info())
        user.driver.window.close()
    print(f"{actions} actions, {len(kinds)} kinds of fault")
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0))
