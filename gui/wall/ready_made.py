"""The ways to fill the wall with one click."""

from collections.abc import Callable
from typing import NamedTuple

from engine.studies.walls import every_family, three_fits
from engine.training.snapshot import WallMember
from gui.state.app_state import AppState


def show_three_fits(app: AppState) -> None:
    document = app.document

    def done(members: tuple[WallMember, ...]) -> None:
        document.set_wall(members, "filling the wall")
        if members[0].title == "About right":
            app.notify("The simplest model has the least validation error, so none is too simple.")
        elif members[-1].title != "Too flexible":
            app.notify("More flexibility does not raise the validation error on these points.")

    document.wall.choosing.start(three_fits(document.scene), done)


def show_every_family(app: AppState) -> None:
    app.document.set_wall(every_family(app.document.scene), "filling the wall")


class ReadyMadeWall(NamedTuple):
    label: str
    help: str
    show: Callable[[AppState], None]


READY_MADE = (
    ReadyMadeWall(
        "Too simple, about right, too flexible",
        "The present model three times. “About right” has the least validation error.",
        show_three_fits,
    ),
    ReadyMadeWall("Every family", "One model of each family, six at most.", show_every_family),
)
