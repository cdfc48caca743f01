"""The live numbers of the perceptron and the SVM, for lessons."""

from ...base.measures import Facts, undefined
from .model import FlatModel
from .perceptron_trainer import PerceptronFrame
from .svm_frame import SvmFrame

_NAMES = ("corrections", "separated", "margin", "support_vectors", "violators", "total_slack")


def measures(frame: PerceptronFrame | SvmFrame | None) -> Facts:
    """The margin and the weights are those of the last class's classifier."""
    facts = undefined((*_NAMES, "line_weight"))
    if frame is None:
        return facts
    weights = frame.model.data_weights[-1] if isinstance(frame.model, FlatModel) else ()
    facts["line_weight"] = lambda j: weights[int(j)] if j in range(len(weights)) else None
    if isinstance(frame, PerceptronFrame):
        return facts | {
            "corrections": lambda: frame.step if frame.total is None else frame.total,
            "separated": lambda: frame.upcoming is None,
        }
    return facts | {
        "margin": lambda: frame.margins[-1],
        "support_vectors": lambda: len(frame.support),
        "violators": lambda: frame.violators,
        "total_slack": lambda: float(frame.slacks.sum()),
    }
