"""The cost as a sum over the training points."""

from engine.base.worksheet import Worksheet
from engine.training.cost_sheet import cost_sheet
from engine.training.run import RunState
from gui.panels.worksheet_panel import WorksheetPanel
from gui.state.app_state import AppState


class CostTablePanel(WorksheetPanel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app, "Each point's loss")

    def worksheet(self, run_state: RunState) -> Worksheet:
        return cost_sheet(run_state)
