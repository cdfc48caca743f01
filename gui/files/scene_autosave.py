"""Autosaving the window's scene, and backing up a scene that is replaced while unsaved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.training.snapshot import Snapshot
from gui.files.origins import Origin, OriginTracker
from gui.files.scene_reading import read_scene, write_recovery_copy
from gui.state.app_state import AppState
from gui.storage.autosave import Autosave, Recovered
from gui.storage.backups import discard
from gui.storage.recovery_files import RecoveryInfo
from gui.storage.stamps import stamp_of

_AFTER_AN_EDIT_MS = 1500
_AFTER_A_STEP_MS = 10_000
_LARGE = 200_000  # numbers in the table, from which a step alone does not cause a write


class SceneAutosave(Autosave[Snapshot]):
    noun = "work"

    def __init__(self, app: AppState, origins: OriginTracker, parent: QWidget) -> None:
        super().__init__(app, parent)
        self._origins = origins
        self._failed_backups: set[Origin] = set()
        self._first_view = app.document.view
        origins.changed.connect(self._after_edit)
        origins.replaced.connect(self._back_up_replaced)
        app.document.changed.connect(self._after_step)
        app.player.state_changed.connect(self._after_step)

    @property
    def worth_keeping(self) -> bool:
        return self._origins.worth_keeping

    def loss(self) -> str:
        loss = super().loss()
        if self._failed_backups and not loss:
            return "Undo brings back earlier work that will be lost if you quit now."
        return loss

    def drop_backup(self, origin: Origin) -> None:
        """Delete the backup of work that has now been saved."""
        self._failed_backups.discard(origin)
        if origin.backup is not None:
            self._io.start(partial(discard, origin.backup))
            origin.backup = None

    def _read(self, path: Path) -> Recovered[Snapshot]:
        snapshot, info = read_scene(path)
        return Recovered(snapshot, snapshot.scene.title, info)

    def _open(self, recovered: Recovered[Snapshot]) -> None:
        info = recovered.info
        self._app.document.open(recovered.work, "bringing back the last work")
        path = Path(info.path) if info.path else None
        unsaved = info.unsaved or (path is not None and stamp_of(path) != info.stamp)
        self._origins.describe(path, info.stamp, unsaved, info.own_points)
        self._app.player.engage(info.playing)

    def _writer(self) -> Callable[[Path], None]:
        origins, origin = self._origins, self._origins.present
        snapshot, playing = self._app.document.own_work(), self._app.player.engaged
        untouched = origin is origins.first and not origins.unsaved and origin.path is None
        if untouched and playing and snapshot.view == self._first_view:
            return discard  # so that the next start shows the first example training again
        info = RecoveryInfo(
            str(origin.path or ""),
            origin.stamp,
            origins.unsaved,
            origin.own_points,
            origins.worth_keeping,
            playing,
        )
        return partial(write_recovery_copy, snapshot, info)

    def _after_edit(self) -> None:
        self.schedule(_AFTER_AN_EDIT_MS)

    def _after_step(self) -> None:
        self._stale = True
        if self._app.document.scene.data.table.size < _LARGE:
            self.schedule(_AFTER_A_STEP_MS)

    def _back_up_replaced(self, origin: Origin, snapshot: Snapshot) -> None:
        name = origin.path.stem if origin.path else snapshot.scene.title
        origin.backup = origin.backup or self.backups.reserve(name)
        save, failed = partial(self.backups.save, snapshot, origin.backup), self._failed_backups
        self._io.start(save, lambda _: failed.discard(origin), lambda _: failed.add(origin))
