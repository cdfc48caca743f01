"""What the window shows as a `LessonState`, and the other way round."""

import numpy as np

from engine.lessons.state import LessonState
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget, Selection


def shown_state(app: AppState) -> LessonState:
    document, selection = app.document, app.selection
    place = None if selection.probe is None else selection.probe.place
    probe = None if place is None else tuple(place.tolist())
    chosen = (selection.tool, selection.label, probe, selection.node)
    wall = document.wall.trained()
    return LessonState(document.run_state, document.view, document.pinned, *chosen, wall=wall)


def select_as_in(state: LessonState, selection: Selection, tool: str) -> None:
    selection.take_tool(tool)
    selection.take_class(state.in_hand)
    selection.choose_node(state.node)
    if state.probe is not None:
        selection.ask_about(PointerTarget(place=np.array(state.probe)))
