"""The button beside the sentence of nearest neighbours."""

import math
from functools import partial

from engine.base.sentence import without_unit
from engine.models.neighbours.wording import dominant_feature, widest_column
from gui.models.neighbours.common import model_of
from gui.state.app_state import AppState, Remedy

_LONGEST_NAME = 16  # characters that fit on the button


def remedy(app: AppState) -> Remedy | None:
    """A usable k; or with scaling off, a column that shows the harm best, and then the cure."""
    model = model_of(app.document.run_state)
    if model is None:
        return None
    if model.settings.n_neighbors >= len(model.points) > 1:
        k = math.isqrt(len(model.points)) | 1  # odd, against tied votes
        return Remedy(f"Use k = {k}", partial(app.document.set, n_neighbors=k))
    if not (features := dominant_feature(model)):
        return None
    data = app.document.scene.data
    column = widest_column(data)
    if (
        column is None
        or column in data.axes
        or len(name := without_unit(data.columns[column])) > _LONGEST_NAME
    ):
        return Remedy("Scale them", partial(app.document.set, scale=True))
    axes = tuple(column if at == features[0] else axis for at, axis in enumerate(data.axes))

    def change_axes() -> None:
        app.document.edit_data(app.document.scene.data.with_axes(axes), "changing the axes")

    return Remedy(f"Try {name}", change_axes)
