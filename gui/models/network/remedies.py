"""The button that is offered when the training of a network goes wrong."""

from dataclasses import replace
from functools import partial

from engine.models.descent.frame import StepEvent
from engine.models.network.problem import NetworkFrame
from engine.training.snapshot import Snapshot, WallMember
from engine.training.wall import MOST_MEMBERS, own_design
from gui.models.descent import automatic_rate_remedy, restart
from gui.models.network.common import diagnosis_of, settings_of
from gui.state.app_state import AppState, Remedy
from gui.state.wall import WALL_PANEL


def remedy(app: AppState) -> Remedy | None:
    document, run_state = app.document, app.document.run_state
    frame, settings = run_state.frame, settings_of(document.scene)
    if not isinstance(frame, NetworkFrame) or run_state.provisional:
        return None
    if cure := automatic_rate_remedy(app):
        return cure
    if document.visiting:  # a slide asks the reader to find the cure
        return None
    if (best := run_state.overfit_since) is not None:
        return Remedy(f"Overfit: go to step {best:,}", partial(app.player.go_to, best))
    if frame.event is StepEvent.LOCAL and settings.hidden and run_state.reading.training_error:
        return Remedy("Try other seeds", partial(show_other_seeds, app))
    if (settings.start == "zero" or settings.weights) and diagnosis_of(run_state).alike:
        return Remedy("Start at random", partial(restart, app, start="random", weights=None))
    return None


def show_other_seeds(app: AppState) -> None:
    """Fill the wall with the present network, finished from six random starts."""
    scene = replace(app.document.scene, design=own_design(app.document.scene))
    first = settings_of(scene).weight_seed
    members = []
    for seed in range(first, first + MOST_MEMBERS):
        own = scene.changed(start="random", weights=None, weight_seed=seed % 2**32)
        members.append(WallMember(Snapshot(replace(own, seal=scene.seal)), finish=True))
    app.document.set_wall(members, "filling the wall")
    app.show_panel(WALL_PANEL)
