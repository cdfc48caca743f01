"""Plays the steps of a build, so that the room can follow them."""

from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from engine.base.work import Work
from engine.training.run import RunState
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.state.live_run import LiveRun

_STEP_MS, _SPLIT_MS, _LONGEST_MS = 250, 600, 4000
_FEW_STEPS = 12  # more begin slowly and speed up, as Play does


class BuildPlayback(QObject):
    """Any use of the player, and any edit, stops it where it is."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._document = app.document
        self._moving: list[tuple[LiveRun, int, RunState]] = []  # with the first step and the last
        self._seeking = Job(self)
        self._share = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._share.valueChanged.connect(self._show_share)
        self._share.finished.connect(self.finish)
        app.player.state_changed.connect(self.stop)
        app.document.scene_changed.connect(self.stop)

    @property
    def playing(self) -> bool:
        return bool(self._moving)

    def play_from(self, steps: Sequence[int]) -> None:
        """Take the present run and the wall's members back, and play up to where they are now."""
        runs = (self._document.present, *self._document.wall.members)
        moving = [
            (run, step, run.run_state)
            for run, step in zip(runs, steps, strict=False)
            if step < run.run_state.frame.step and not run.run_state.provisional
        ]
        if not moving:
            return
        count = max(end.frame.step - step for _, step, end in moving)
        each = _SPLIT_MS if all(end.run.schedule.finite for *_, end in moving) else _STEP_MS
        easing = QEasingCurve.Type.InCubic if count > _FEW_STEPS else QEasingCurve.Type.Linear
        self._share.setDuration(min(count * each, _LONGEST_MS))
        self._share.setEasingCurve(easing)
        self._share.start()
        self._moving = moving
        self._show_share(0)

    def finish(self) -> None:
        moving = self._moving
        self.stop()
        for run, _, end in moving:
            run.show(end)

    def stop(self) -> None:
        self._moving = []
        self._share.stop()
        self._seeking.cancel()

    def _show_share(self, share: float) -> None:
        def seeking() -> Work[None]:
            for run, first, end in self._moving:
                step = first + int(share * (end.frame.step - first))
                if step != run.run_state.frame.step:
                    run.show((yield from end.run.reach(step)))

        if not self._seeking.busy:
            self._seeking.start(seeking())
