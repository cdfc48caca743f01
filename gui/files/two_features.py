"""The command line takes any number of features, and the canvas shows at most two."""

from dataclasses import replace

from engine.training.snapshot import Snapshot, View
from engine.training.wall import carried


def drawable(snapshot: Snapshot) -> Snapshot:
    """The same snapshot if it can be drawn; else its first two features, from the start."""
    scene, pinned = snapshot.scene, snapshot.pinned
    if len(scene.data.axes) > 2:
        narrowed = scene.with_data(scene.data.with_axes(scene.data.axes[:2]))
        wall = carried(snapshot.wall, narrowed)
        return Snapshot(narrowed, view=View(None, snapshot.view.options), wall=wall)
    if pinned is not None and len(pinned.scene.data.axes) > 2:
        return replace(snapshot, pinned=None)
    return snapshot


def what_was_left_out(saved: Snapshot) -> str:
    features = saved.scene.data.features
    if len(features) <= 2:
        return "The pinned model is left out: it has more than the two features that can be shown."
    return (
        f"This scene has {len(features)} features, and the window shows two. It starts afresh with "
        f"the first two, “{features[0]}” and “{features[1]}”. The file stays as it is."
    )
