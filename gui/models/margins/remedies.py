"""The button beside the sentence of the perceptron or the SVM."""

from functools import partial

from engine.data.points import Set
from engine.models.margins.perceptron_trainer import PerceptronFrame
from engine.models.margins.svm_frame import SvmFrame
from engine.models.margins.svm_trainer import MOST_POINTS
from engine.studies.resampling import Thinning
from gui.state.app_state import AppState, Remedy


def remedy(app: AppState) -> Remedy | None:
    document = app.document
    run_state, scene, frame = document.run_state, document.scene, document.run_state.frame
    if run_state.provisional:
        return None
    if isinstance(frame, PerceptronFrame):
        stuck = frame.converged and frame.upcoming and len(frame.problem.points) <= MOST_POINTS
        return Remedy("Try the SVM", partial(document.set, model="svm")) if stuck else None

    def sample() -> None:
        data = Thinning(document.scene.data, scene.seed).keeping(MOST_POINTS)
        document.edit_data(data, "taking a sample")

    if len(scene.data.members(Set.TRAINING)) > MOST_POINTS:
        return Remedy(f"Sample {MOST_POINTS:,}", sample)
    stopped = isinstance(frame, SvmFrame) and frame.solved and not frame.optimal
    if (stopped or run_state.run.trainer.refusal) and not scene.value("scale"):
        return Remedy("Scale them", partial(document.set, scale=True))
    return None
