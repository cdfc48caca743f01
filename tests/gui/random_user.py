"""A seeded user who does anything at all: python -m tests.gui.random_user ACTIONS [SEED]"""

import json
import sys
import tempfile
from collections import Counter, deque
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QSlider,
)
from shiboken6 import isValid

from engine.base.errors import InputError
from engine.data.column_types import DATE
from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.files import scene_file
from engine.lessons import lesson_file
from engine.models.families import kinds_for
from engine.practice.catalogue import KINDS
from engine.studies.floor import true_process
from engine.training.snapshot import Snapshot
from gui.topics.process.handles import handles_of
from gui.workspace.catalogue import OVERLAY, overlays_for, panels_for
from gui.workspace.examples import pick_model
from tests.engine.mangling import mangled_document
from tests.gui.driver import LEFT, PLAIN, RIGHT
from tests.gui.features.tables import weather
from tests.gui.study.test_homework_window import HOMEWORK

_KEYS = (
    *("Space", "PgDown", "PgUp", "Home", "End", "Left", "Right", "Ctrl+Z", "Ctrl+Y", "Esc", "Del"),
    *("Tab", "Up", "Down", "Return"),
    *"123PUMEXCGHRFTWDL+-",
)
_TYPED = (
    *("", "0", "1", "3", "-1", "0,5", "1e9", "1e-9", "1e308", "nan", "none", "<b>&", "2 1 / 0 3"),
    *("4 4", "1/3", "50%", "2023-02-28", "rain", "<<points>>", "<<1 / 0>>", "$x^2$ **a", "$\\x$"),
)
_MENUS = ("Lessons", "Edit", "Tools", "Ink", "Training", "View", "Lecture")
_SIZES = ((760, 540), (1024, 768), (1280, 720), (1366, 768))
_TABLES = sorted((Path(__file__).parents[2] / "resources/data").glob("*.csv"))
_LARGEST = 600  # points; more would only be slower
# These lead to the user's own files and desktop, to another process, or out of the app.
_LEFT_ALONE = ("Open…", "Export", "Menu")


def steady_clock(patch):
    """Each look at the clock takes a millisecond, so work is sliced alike on every machine."""
    ticks = count()
    for module in ("gui.state.jobs", "gui.state.player"):
        patch.setattr(f"{module}.perf_counter", lambda: next(ticks) / 1000)
    for budget in ("live_run._TRAINING_WAIT", "player._SEEKING_WAIT", "player._TRAINING_SLICE"):
        patch.setattr(f"gui.state.{budget}", 0.05)
    patch.setattr("gui.study.practice.fresh_seed", lambda: str(next(ticks)))


class RandomUser:
    def __init__(self, driver, seed, folder, patch):
        self.driver, self.random, self.folder = driver, Random(seed), Path(folder)
        driver.player._timer.setInterval(10**9)  # it plays only in `play`
        self.recent = deque(maxlen=12)  # for the report of a failure
        self.reached = Counter()  # how many actions ended in each family, view, tool and panel
        (self.folder / "homework.blesson").write_text(HOMEWORK)
        steady_clock(patch)
        patch.setattr(QFileDialog, "getOpenFileName", self._file_to_open)
        patch.setattr(QFileDialog, "getSaveFileName", self._file_to_save)
        patch.setattr(QMessageBox, "question", lambda *asked: self.random.choice(list(asked[3])))
        self.habit = {}
        self.in_dialog = {self.press_button: 5, self.type_text: 2, self.poke_list: 2}
        self.weights = {
            self.click_canvas: 14,
            self.drag_canvas: 8,
            self.hover: 6,
            self.wheel: 2,
            self.press_button: 22,
            self.move_slider: 10,
            self.type_text: 7,
            self.press_key: 14,
            self.play: 8,
            self.open_panel: 5,
            self.poke_panel: 12,
            self.open_example: 2,
            self.open_table: 1,
            self.pick_model: 3,
            self.pick_overlay: 1,
            self.command: 4,
            self.drag_gaussian: 1.5,
            self.poke_list: 2,
            self.switch_view: 2,
            self.resize: 1,
            self.restyle: 0.3,
            self.save_and_reopen: 1,
            self.open_damaged: 1,
        }

    def act(self):
        document = self.driver.document
        if self.random.random() < 0.005:  # a new habit, so that some actions come in long runs
            self.habit = {each: self.random.choice((0.2, 1, 4)) for each in self.weights}
        weights = {each: usual * self.habit.get(each, 1) for each, usual in self.weights.items()}
        if self._dialog():
            weights = self.in_dialog
        elif self.driver.window.lessons.editing:
            weights |= {self.press_button: 90, self.type_text: 30, self.poke_list: 10}
        action = self.random.choices(list(weights), list(weights.values()))[0]
        before, stack, top = document.scene, document.undoable, document.undoable.top
        self.recent.append(action.__name__)
        action()
        self.driver.pump()
        self._let_time_pass()
        self._tidy()
        self.reached.update(self._whereabouts())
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

    def _whereabouts(self):
        driver, data = self.driver, self.driver.scene.data
        shown = [host.kind.name for host in driver.workspace.panels.hosts if host.kind]
        session = getattr(driver.workspace, "session", None)
        parts = (driver.workspace, session, self._dialog())
        traits = {
            "wall": driver.document.wall_fills,
            "ink": driver.document.view.ink,
            "own process": driver.scene.process,
            "editor": driver.window.lessons.editing,
            "text": any(each.levels for each in data.axis_types),
            "dates": DATE in data.axis_types,
            "many features": len(data.axes) > 2,
            "several targets": len(data.targets) > 1,
        }
        yield from (f"model {driver.scene.model}", f"tool {driver.selection.tool}")
        yield from (f"panel {name}" for name in shown)
        yield from (type(each).__name__ for each in parts if each)
        yield from (name for name, holds in traits.items() if holds)

    def _file_to_open(self, *_):
        return str(self.random.choice(sorted(self.folder.glob("*.*")))), ""

    def _file_to_save(self, parent, heading, usual, filters, *_):
        """Decks and homework are saved, and exports are cancelled."""
        name = f"{self.random.randrange(3)}.blesson"
        return str(self.folder / name) if "blesson" in filters else "", ""

    def _dialog(self):
        shown = [each for each in self.driver.window.findChildren(QDialog) if each.isVisible()]
        return QApplication.activeModalWidget() or next(iter(shown), None)

    def _visible(self, kind):
        within = QApplication.activePopupWidget() or self._dialog() or self.driver.window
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
        if fields := self._visible(QLineEdit) + self._visible(QPlainTextEdit):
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

    def poke_list(self):
        if lists := self._visible(QAbstractItemView):
            view = self.random.choice(lists)
            self._note(view.accessibleName())
            self.driver.click(self._pixel(view.viewport()), on=view)

    def drag_gaussian(self):
        driver, mixture = self.driver, true_process(self.driver.scene)
        if mixture and not driver.document.visiting:
            driver.app.show_panel("process")
            driver.selection.take_tool("process")
            driver.pump()
            handle = driver.pixel(*self.random.choice(handles_of(mixture)).position)
            driver.drag(handle, self._pixel(driver.canvas), on=driver.canvas)

    def command(self):
        commands = self.driver.window.commands.groups[self.random.choice(_MENUS)]
        chosen = self.random.choice(commands)
        self._note(chosen.text())
        chosen.trigger()

    def _choose_for_own_work(self, choices):
        """None on a slide or a question, where no control offers these choices."""
        if self.driver.document.visiting or not choices:
            return None
        self._note(chosen := self.random.choice(list(choices)))
        return chosen

    def pick_model(self):
        if name := self._choose_for_own_work(kinds_for(self.driver.scene.data.task)):
            pick_model(self.driver.app, name)

    def pick_overlay(self):
        if name := self._choose_for_own_work(overlays_for(self.driver.scene)):
            self.driver.document.set_option(OVERLAY.name, name)

    def open_example(self):
        if name := self._choose_for_own_work([*EXAMPLES, *["gaussian-holds"] * 3]):
            self.driver.window.commands.examples.open(name)

    def open_table(self):
        """With text and dates, and up to five features or two targets."""
        kind = self._choose_for_own_work(("classify", "regress", "two targets", "file"))
        if kind == "file":
            opening = self.driver.window.commands.files.opening
            opening.open_file(self.random.choice(_TABLES))
            opening.io.wait()
        elif kind:
            axes = self.random.sample((0, 2, 3, 4, 1), self.random.randint(1, 5))
            self._note(axes)
            scene = weather(tuple(axes), "classify" if kind == "classify" else "regress")
            if kind == "two targets" and 1 not in axes:
                scene = scene.with_data(scene.data.with_targets((1,)))
            self.driver.document.open(Snapshot(scene), "opening a table")

    def switch_view(self):
        lessons, study = self.driver.window.lessons, self.driver.window.study.launcher
        if self.driver.window.presenter.presenting:
            self.driver.window.presenter.leave()
        elif lessons.editing:
            lessons.deck.live.stop()
        elif self.driver.document.visiting:
            lessons.loader.leave()
        else:
            kind = self.random.choice(list(KINDS.values()))
            ways = {
                "lesson": lambda: lessons.open_file(self.random.choice(lesson_file.built_in())),
                "editor": lambda: lessons.deck.add_view(),
                "practice": lambda: study.practise("Anything", [kind]),
                "exam": lambda: study.examine(unfinished=self.random.random() < 0.5),
                "homework": lambda: lessons.open_file(self.folder / "homework.blesson"),
            }
            ways[self._choose_for_own_work(ways)]()
            lessons.loader.preparing.wait()
            self._note(self.driver.scene.title)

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

    def open_damaged(self):
        """The present scene's file with odd values, if it is not refused."""
        document = self.driver.document
        if part := self._choose_for_own_work(("scene", "view", "view", "data")):
            stored = json.loads(scene_file.encode(replace(document.snapshot(), position=None)))
            stored[part] = mangled_document(self.random, stored[part])
            with suppress(InputError):
                document.open(
                    scene_file.decode(json.dumps(stored).encode()), "opening a damaged scene"
                )

    def _tidy(self):
        dialog = self._dialog()
        if isinstance(dialog, QFileDialog) or (dialog and self.random.random() < 0.15):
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
        user, kinds = RandomUser(Driver("moons"), seed, folder, pytest.MonkeyPatch()), set()

        def report(kind, text):
            if kind not in kinds and not text.startswith(HARMLESS):
                kinds.add(kind)
                print(f"At action {done}, after {list(user.recent)}:\n{text}", flush=True)

        def report_error(kind, error, trace):
            where = traceback.extract_tb(trace)[-1]
            report((where.filename, where.lineno), "".join(traceback.format_exception(error)))

        sys.excepthook = report_error
        qInstallMessageHandler(lambda level, context, text: report(text[:40], text))
        for done in range(actions):
            if done % 100 == 0:
                print(f"{done} done", flush=True)
            try:
                user.act()
            except Exception:
                report_error(*sys.exc_info())
        user.driver.window.close()
    print("Reached:", dict(sorted(user.reached.items())))
    print(f"{actions} actions, {len(kinds)} kinds of fault")
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0))
