"""The canvas in words, for a screen reader."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF

from engine.base.arrays import Floats
from engine.base.sentence import counted, number
from engine.scoring.decision import NO_DECISION
from engine.training.run import can_train
from gui.canvas.paint_context import PaintContext
from gui.canvas.point_editor import describe_points
from gui.widgets.summary import listed

# Shares of the way across and up.
_ENDS = {"at the left": (0.1, 0.5), "in the middle": (0.5, 0.5), "at the right": (0.9, 0.5)}
_CORNERS = {
    "at the top left": (0.1, 0.9),
    "at the top right": (0.9, 0.9),
    "in the middle": (0.5, 0.5),
    "at the bottom left": (0.1, 0.1),
    "at the bottom right": (0.9, 0.1),
}


def describe_picture(context: PaintContext, legend: Sequence[str]) -> str:
    """The points, the axes, the model's answers at a few places, and what else is drawn."""
    picture, data, shown = context.picture, context.scene.data, context.placed.shown
    points = counted(int(shown.sum()), "point")
    if data.classes and shown.any():
        counts = np.bincount(data.points.labels[shown], minlength=len(data.classes))
        points += ": " + listed(f"{n:,} of {c}" for n, c in zip(counts, data.classes, strict=True))
    ranges = np.reshape(context.viewport.bounds, (2, 2))
    across, up = (
        f"{title}, " + (listed(kind.levels) or f"from {kind.write(low)} to {kind.write(high)}")
        for title, kind, (low, high) in zip(picture.titles, picture.types, ranges, strict=True)
    )
    lines = [points, f"Across: {across}", f"Up: {up}", *picture.captions()[:1]]
    places = _CORNERS if picture.plane else _ENDS
    positions = ranges[:, 0] + np.array(list(places.values())) * np.ptp(ranges, axis=1)
    if answers := _answers(context, positions):
        lines.append("The model answers " + listed(map("{} {}".format, answers, places)))
    if legend:
        lines.append("Legend: " + listed(legend))
    return ".\n".join(lines) + "."


def describe_place(context: PaintContext, pixel: QPointF, position: Floats) -> str:
    """The point under the crosshair, or else its coordinates; and the model's answer there."""
    picture, index = context.picture, context.point_at(pixel)
    if index is None:
        axes = zip(picture.titles, picture.types, position, strict=True)
        said = ", ".join(f"{title} = {kind.write(value)}" for title, kind, value in axes)
        answers = _answers(context, position[np.newaxis])
    else:
        said = f"Point {index + 1} at " + describe_points(context, pixel).replace("\n", ", ")
        answers = _answers_at(context, context.scene.data.points.x[[index]])
    return ". ".join([said, *(f"The model answers {each}" for each in answers)]) + "."


def _answers(context: PaintContext, positions: Floats) -> list[str]:
    return _answers_at(context, context.picture.features_at(positions))


def _answers_at(context: PaintContext, places: Floats) -> list[str]:
    """None while the model is hidden or not trained."""
    scene, run_state = context.scene, context.run_state
    if context.model_hidden or run_state.provisional or not can_train(scene):
        return []
    prediction = run_state.frame.model.predict(places)
    if not scene.data.classes:
        return [number(each, 3) for each in prediction.outputs[scene.data.output]]
    decided = scene.rule.decide(prediction)
    return ["no decision" if k == NO_DECISION else scene.data.classes[k] for k in decided]
