"""What a family of models adds to the window. docs/extending.md has an example."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from engine.models.family import Family
from engine.training.scene import Scene
from gui.canvas.layers.layer import Layer
from gui.state.app_state import AppState, Remedy
from gui.topics.topic import Topic


@dataclass(frozen=True, kw_only=True)
class FamilyView(Topic):
    """Its panels, layers, overlays and tools are offered only while the family is in use.

    A layer that subclasses a shared one is drawn in place of it.

    stage_panel  the panel that presenting shows under the loss, in place of the scores
    first_panels shared panels that get the first tabs, whatever their rank
    remedy       a button to put beside the present step's sentence, if one would help
    """

    family: Family[Any, Any]
    stage_panel: str | None = None
    first_panels: tuple[str, ...] = ()
    remedy: Callable[[AppState], Remedy | None] = lambda app: None

    def layers_with(self, shared: Iterable[type[Layer]], scene: Scene) -> list[type[Layer]]:
        """Those of the shared layers and its own that suit a scene."""
        kept = (each for each in shared if not any(issubclass(own, each) for own in self.layers))
        return [layer for layer in (*kept, *self.layers) if layer.suits(scene)]
