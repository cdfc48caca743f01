"""A tree's test of a level reads "sky is sun", and its answers are on their true sides."""

from dataclasses import replace

import numpy as np

from engine.data.column_types import ColumnType
from engine.data.dataset import Dataset
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot
from gui.models.tree.explain_panel import PathTests
from gui.state.selection import PointerTarget


def test_yes_leads_to_the_points_with_that_level(drive):
    sky = np.arange(30) % 3
    data = Dataset.of(sky[:, np.newaxis], sky == 2, ("stay", "go"), ("sky",))
    data = replace(data, types=(ColumnType(("cloud", "rain", "sun")),))
    me = drive()
    me.document.open(Snapshot(Scene.of(data).changed(model="tree")), "opening")
    me.press("Finish")
    me.app.selection.take_tool("explain")
    for level, answer in ((2, ("it is sun", "yes")), (0, ("it is cloud", "no"))):
        me.app.selection.ask_about(PointerTarget(place=np.eye(3)[level]))
        me.settle()
        assert me.window.findChild(PathTests).rows == [("sky is sun?", *answer)]
