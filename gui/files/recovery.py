"""Keeps the work in progress, so that it returns after a quit or a crash."""

from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from engine.errors import InputError
from engine.snapshot import Snapshot
from gui.files.io_queue import IoQueue
from gui.files.origins import Origin, Origins, stamp_of
from gui.files.shelf import Shelf, discard
from gui.files.slots import Circumstances, Slot, claim
from gui.files.two_features import drawable
from gui.lab import Lab

_AFTER_AN_EDIT_MS = 1500
_AFTER_A_STEP_MS = 10_000
_REST = 10  # times as long as the last write took, so that large scenes do not slow the window
_LARGE = 200_000  # numbers; a step alone is not worth writing so many again


class Recovery(QObject):
    """`trouble` is what the user should be told about the start."""

    def __init__(self, lab: Lab, origins: Origins) -> None:
        super().__init__(lab)
        self._lab, self._origins = lab, origins
        self.shelf, self._io = Shelf(), IoQueue(self)
        self._slot: Slot | None = None
        self.trouble = ""
        self._fault = ""  # why the work is not being kept
        self._unkept: set[Origin] = set()  # replaced work that could not be shelved
        self._stale = False
        self._rest_ms = 0
        self._first_view = lab.document.view
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._write)
        origins.changed.connect(self._after_edit)
        origins.left.connect(self._shelve)
        lab.document.changed.connect(self._after_step)
        lab.player.state_changed.connect(self._after_step)

    def bring_back(self) -> bool:
        """Take a recovery file, and open the work that it holds, if any."""
        try:
            slots = claim()
            self._slot = slots[0]
            found = [(slot, self._read(slot)) for slot in slots]
        except InputError as error:
            self._slot = None
            self._fault = str(error)
            self.trouble = f"Your work will not return after you quit, so save it. {error}"
            return False
        kept = [(slot, work) for slot, work in found if work is not None]
        if kept:
            self._slot = kept[0][0]
            self._open(*kept[0][1])
        for slot, (snapshot, known) in kept[1:]:
            self._clear(slot, snapshot, known)
        for slot in slots:
            if slot is not self._slot:
                slot.lock.unlock()
        return bool(kept)

    def settle(self) -> None:
        """Write now whatever is still to be written."""
        self._io.wait()
        if self._stale:
            self._write()
            self._io.wait()

    def loss(self) -> str:
        """Why quitting now would lose work; empty if it would not."""
        self.settle()
        if self._fault and self._origins.precious:
            return self._fault
        return "Undo brings back earlier work that is kept nowhere." if self._unkept else ""

    def release(self) -> None:
        self.timer.stop()
        self._io.wait()
        if self._slot is not None:
            self._slot.lock.unlock()
            self._slot = None

    def unshelve(self, origin: Origin) -> None:
        """The work has been saved, so its copy is of no more use."""
        self._unkept.discard(origin)
        if origin.shelved is not None:
            self._io.start(partial(discard, origin.shelved), _nothing, _nothing)
            origin.shelved = None

    def _read(self, slot: Slot) -> tuple[Snapshot, Circumstances] | None:
        if not stamp_of(slot.path):
            return None
        try:
            return slot.read()
        except InputError as error:
            place = slot.set_aside()
            self.trouble = (
                f"Your last work could not be brought back. {error} It is kept as “{place}”."
            )
            return None

    def _open(self, snapshot: Snapshot, known: Circumstances) -> None:
        player = self._lab.player
        player.pause()
        self._lab.document.open(drawable(snapshot), "bringing back the last work")
        path = Path(known.path) if known.path else None
        unsaved = known.unsaved or (path is not None and stamp_of(path) != known.stamp)
        self._origins.describe(path, known.stamp, unsaved, known.own_points)
        if known.playing and player.resting:
            player.engage(True)
        elif known.playing:
            player.play()

    def _clear(self, slot: Slot, snapshot: Snapshot, known: Circumstances) -> None:
        """The work of a second window goes on the shelf."""
        try:
            if known.precious:
                self.shelf.put(snapshot, self.shelf.place_for(snapshot.scene.title))
        except InputError:
            return  # it stays where it is, for the next start
        discard(slot.path)

    def _after_edit(self) -> None:
        self._write_within(_AFTER_AN_EDIT_MS)

    def _after_step(self) -> None:
        self._stale = True
        if self._lab.document.scene.data.table.size < _LARGE:
            self._write_within(_AFTER_A_STEP_MS)

    def _write_within(self, wait_ms: int) -> None:
        self._stale = True
        wait_ms = max(wait_ms, self._rest_ms)
        if self._slot and not 0 <= self.timer.remainingTime() <= wait_ms:
            self.timer.start(wait_ms)

    def _write(self) -> None:
        if self._slot is None:
            return
        if self._io.busy:
            self._after_edit()
            return
        self.timer.stop()
        self._stale = False
        origins, origin = self._origins, self._origins.present
        snapshot, playing = self._lab.document.own_work(), self._lab.player.engaged
        untouched = origin is origins.first and not origins.unsaved and origin.path is None
        if untouched and playing and snapshot.view == self._first_view:
            # The next start is then a first start again, with its example training.
            self._io.start(partial(discard, self._slot.path), _nothing, _nothing)
            return
        known = Circumstances(
            str(origin.path or ""),
            origin.stamp,
            origins.unsaved,
            origin.own_points,
            origins.precious,
            playing,
        )
        written = partial(self._written, perf_counter())
        self._io.start(partial(self._slot.write, snapshot, known), written, self._fail)

    def _written(self, start: float, _: None) -> None:
        self._fault = ""
        self._rest_ms = min(round(1000 * _REST * (perf_counter() - start)), 60_000)

    def _fail(self, cause: str) -> None:
        if not self._fault:
            self._lab.notify(f"Your work is not being kept for the next start, so save it. {cause}")
        self._fault, self._stale = cause, True

    def _shelve(self, origin: Origin, snapshot: Snapshot) -> None:
        name = origin.path.stem if origin.path else snapshot.scene.title
        origin.shelved = origin.shelved or self.shelf.place_for(name)
        put = partial(self.shelf.put, snapshot, origin.shelved)
        unkept = self._unkept
        self._io.start(put, lambda _: unkept.discard(origin), lambda _: unkept.add(origin))


def _nothing(_: object) -> None:
    pass
