"""Opening the built-in examples, and switching between the two tasks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from engine.base.sentence import counted
from engine.data.examples import EXAMPLES
from engine.models.families import default_model, family_of, kinds_for
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot, View
from engine.training.wall import carried
from gui.state.app_state import AppState
from gui.widgets.menus import add_item

FIRST = {"classify": "moons", "regress": "sine"}


def example_scene(name: str, earlier: Scene | None = None) -> Scene:
    """An example under the settings that show its point, with the model that the user picked."""
    scene = Scene.example(name)
    if earlier is not None and earlier.data.task == scene.data.task:
        picked = earlier.model != default_model(len(earlier.data.classes))
        if picked and earlier.model in kinds_for(scene.data.task):
            scene = scene.changed(model=earlier.model)
    own = scene.family.suggestions(name)
    usual = scene.changed(**EXAMPLES[name].suggests)
    return usual.changed(model=scene.model, **own) if own else usual


def pick_model(app: AppState, name: str) -> None:
    """On a built-in example, a family that is new to the scene takes the settings that suit it."""
    scene, family = app.document.scene, family_of(name)
    fresh = scene.recipe is not None and family.name not in scene.design.settings
    suggested = family.suggestions(scene.recipe.name) if scene.recipe and fresh else {}
    app.document.set(**{"model": name, **suggested})


class Examples(QObject):
    """An example ends an open lesson, unless `off_script` says that its slide may change."""

    def __init__(self, app: AppState, off_script: Callable[[], bool]) -> None:
        super().__init__(app)
        self._app, self._off_script = app, off_script
        self._left: dict[str, Snapshot] = {}  # the work under the other task

    def open(self, name: str) -> None:
        document, example = self._app.document, EXAMPLES[name]
        scene = example_scene(name, document.scene)
        wall = carried(document.wall.stored(), scene)
        snapshot = Snapshot(scene, view=View(None, document.view.options), wall=wall)
        document.open(snapshot, "opening an example", self._off_script())
        # What it is about may speak of a model other than the one that the user has kept.
        about = example.about * (snapshot.scene.model == example_scene(name).model)
        if words := f"{about} {example.credit}".strip():
            self._app.notify(words)

    def switch_task(self, task: str) -> None:
        document = self._app.document
        if task == document.scene.data.task:
            return
        left = {} if document.visiting else self._left  # a slide is not the user's own work
        left[document.scene.data.task] = document.snapshot()
        snapshot = left.get(task) or Snapshot(example_scene(FIRST[task]))
        view = replace(snapshot.view, options=document.view.options)
        own = document.wall.stored()
        wall = snapshot.wall or carried(own, snapshot.scene)
        document.open(
            replace(snapshot, view=view, wall=wall), "switching the task", self._off_script()
        )
        if not snapshot.wall and (lost := len(own) - len(wall)):
            self._app.notify(f"The wall leaves out {counted(lost, 'model')} that cannot {task}.")

    def fill_menu(self, menu: QMenu) -> None:
        scene = self._app.document.scene
        for name, example in EXAMPLES.items():
            if example.task == scene.data.task:
                present = bool(scene.recipe and scene.recipe.name == name and not scene.process)
                add_item(menu, example.title, partial(self.open, name), example.about, present)
