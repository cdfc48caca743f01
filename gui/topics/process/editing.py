"""Edits of the scene's process, as steps of undo."""

from collections.abc import Callable

from engine.base.errors import InputError
from engine.base.settings import Number, Setting
from engine.data import mixture_edits
from engine.data.examples import example, true_mixture
from engine.data.mixture import Mixture
from engine.studies.floor import true_process
from engine.training.scene import FIRST_PROCESS
from gui.state.app_state import AppState

TOOL = "process"
CHOSEN = Setting(
    "process.gaussian",
    1,
    "Gaussian",
    Number(1, mixture_edits.MOST_GAUSSIANS, (), whole=True),
    "The Gaussian whose numbers are shown. A click on one of its handles also picks it.",
)


def chosen_index(app: AppState, mixture: Mixture) -> int:
    return min(int(app.document.option(CHOSEN)), len(mixture.gaussians)) - 1


def choose(app: AppState, index: int) -> None:
    app.document.set_option(CHOSEN.name, index + 1)


def gaussian_name(mixture: Mixture, index: int, classes: tuple[str, ...]) -> str:
    """Its class, and its number there if the class has several."""
    label = mixture.gaussians[index].label
    members = mixture.members(label)
    return classes[label] + (f" ({members.index(index) + 1})" if len(members) > 1 else "")


def edit_process(
    app: AppState, change: Callable[[Mixture], Mixture], text: str, classes: tuple[str, ...] = ()
) -> None:
    """Draw the points again from the changed process. `classes` are the names, if they change."""
    document = app.document
    if (before := true_process(document.scene)) is None:
        return
    try:
        after = mixture_edits.within_limits(change(before))
        if after != mixture_edits.within_limits(before):
            document.edit(document.scene.with_process(after, classes), text)
    except InputError as error:
        app.notify(str(error))


def start_building(app: AppState) -> None:
    """Take the tool. A scene whose process is not known gets two Gaussians, and their points."""
    document = app.document
    if true_process(document.scene) is None:
        first = document.scene.mixture or true_mixture(example(FIRST_PROCESS).recipe())
        assert first is not None
        process = mixture_edits.within_limits(first)
        document.edit(document.scene.with_process(process), "building a process")
        app.notify("These points are drawn from Gaussians. Undo brings the earlier ones back.")
    app.selection.take_tool(TOOL)
    app.show_panel(TOOL)


def add_gaussian(app: AppState, label: int) -> None:
    """The label after the last class adds a class."""
    data = app.document.scene.data
    classes = data.classes if label < len(data.classes) else data.with_new_class().classes
    text = "adding a Gaussian" if classes == data.classes else "adding a class"
    before = app.document.scene
    edit_process(app, lambda each: mixture_edits.with_new_gaussian(each, label), text, classes)
    if (scene := app.document.scene) is not before and scene.process is not None:
        choose(app, len(scene.process.gaussians) - 1)
        app.document.fit()


def remove_class(app: AppState, label: int) -> None:
    classes = app.document.scene.data.without_class(label).classes
    edit_process(
        app, lambda each: mixture_edits.without_class(each, label), "removing a class", classes
    )
