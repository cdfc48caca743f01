"""The button beside the sentence of boosting."""

from functools import partial

from gui.state.app_state import AppState, Remedy


def stop_early(app: AppState) -> Remedy | None:
    """Once the validation loss has clearly turned up, go back to where it was least."""
    run_state = app.document.run_state
    best = None if run_state.provisional else run_state.overfit_since
    return Remedy(f"Stop at {best}", partial(app.document.set, n_estimators=best)) if best else None
