"""The ink of each slide, which stays for as long as the lesson is open."""

from engine.lessons.preparation import PreparedSlide
from engine.training.ink import Ink
from engine.training.scene import Scene
from gui.state.document import Document


class SlideInk:
    """A slide's ink belongs to the axes with which the slide opens."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._left: dict[PreparedSlide, Ink] = {}
        self._on_screen: PreparedSlide | None = None

    def turn_to(self, prepared: PreparedSlide, scene: Scene) -> Ink:
        """Keep the ink that is on screen, and give that of a slide about to show this scene."""
        if self._on_screen and _has_axes_of(self._on_screen, self._document.scene):
            self._left[self._on_screen] = self._document.view.ink
        self._on_screen = prepared
        return self._left.get(prepared, prepared.slide.ink) if _has_axes_of(prepared, scene) else ()

    def of(self, prepared: PreparedSlide) -> Ink:
        if prepared is self._on_screen and _has_axes_of(prepared, self._document.scene):
            return self._document.view.ink
        return self._left.get(prepared, prepared.slide.ink)

    def forget(self, prepared: PreparedSlide) -> None:
        """The slide on screen goes back to the ink in its file at the next `turn_to`."""
        self._left.pop(prepared, None)
        self._on_screen = None


def _has_axes_of(prepared: PreparedSlide, scene: Scene) -> bool:
    return scene.data.same_axes(prepared.opening.run_state.scene.data)
