"""What the views of nearest neighbours share."""

from engine.models.neighbours import NeighboursModel
from engine.training.run import RunState
from gui.state.selection import PointerTarget, Selection


def model_of(run_state: RunState) -> NeighboursModel | None:
    """None while it has no points, or an edit has replaced them."""
    model = run_state.frame.model
    current = run_state.scene is run_state.run.scene
    return model if current and isinstance(model, NeighboursModel) and model.k else None


def asked_about(selection: Selection) -> PointerTarget | None:
    """The place under the pointer, with any tool. The Explain tool can hold one instead."""
    targets = (selection.pointed, selection.probe)[:: -1 if selection.tool == "explain" else 1]
    return next((each for each in targets if each and each.place is not None), None)
