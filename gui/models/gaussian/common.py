"""What the views of a Gaussian classifier share."""

from engine.models.gaussian.model import GaussianModel
from engine.training.run import RunState
from engine.training.scene import Scene


def model_of(run_state: RunState) -> GaussianModel | None:
    """None while an earlier model stands in for one that is still being trained."""
    model, data = run_state.frame.model, run_state.scene.data
    if not isinstance(model, GaussianModel):
        return None
    fits = (model.classes, model.features) == (len(data.classes), len(data.features))
    return model if fits else None


def is_two_class_lda(scene: Scene) -> bool:
    return scene.model == "lda" and len(scene.data.classes) == 2
