"""A panel: one view of the present step, beside the canvas."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.base.settings import Setting, Switch
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.state.app_state import AppState
from gui.state.jobs import Job


class Panel(QWidget):
    """A panel is made when it is first shown, and made anew when the theme changes.

    So it may keep the theme, but must store lasting state in the document's options or in the
    selection. It should connect the app's signals only to its own methods, which Qt disconnects
    when it is deleted; never to lambdas.
    """

    tall: ClassVar[bool] = False  # whether it wants more than the usual height, as a diagram does

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self.app = app
        self.header: QWidget | None = None  # goes beside the title, or under it if need be

    def options(self) -> list[Setting]:
        """Choices and switches of the view, for the panel's menu."""
        return []

    def height_share(self) -> float:
        """How much of the column it should have for the present scene; 1 is the usual share."""
        # A regression's table of errors cannot give up any height.
        return 1.5 if self.tall and self.app.document.scene.data.classes else 1.0

    def refresh(self, run_state: RunState) -> None:
        """Show a run state. It is called after every change to the document, options included.

        The panel is then in sight, suits the scene, and the state is not provisional. While
        things move, some frames are skipped. Painting should use what was given here.
        """
        raise NotImplementedError

    def settle(self) -> None:
        """Finish any background work now, as for a figure. By default, its own jobs."""
        for job in self._own_jobs():
            job.wait()

    def retire(self) -> None:
        """The panel is no longer in sight: stop any background work."""
        for job in self._own_jobs():
            job.cancel()

    def _own_jobs(self) -> Iterable[Job]:
        return self.findChildren(Job, options=Qt.FindChildOption.FindDirectChildrenOnly)


@dataclass(frozen=True)
class PanelKind:
    """A panel that can be chosen. `make` should import it, so that start-up does not pay for it.

    That is an import statement and not a name in a string, so that mypy and PyInstaller see it.

    The "curve" and "score" positions are always in sight; "choice" is the third, with tabs. Of the
    panels that suit a scene, those of lowest `rank` get the tabs, and the very lowest opens first.
    """

    name: str
    title: str
    help: str
    make: Callable[[AppState], Panel]
    suits: Callable[[Scene], bool] = lambda scene: True
    position: Literal["curve", "score", "choice"] = "choice"
    rank: int = 50
    many_models: bool = False  # so it stays in its slot when the family changes


def hidden_option(name: str) -> Setting:
    return Setting(
        f"hidden.{name}", False, "Hide until revealed", Switch(), "Let the room guess first."
    )
