"""The state of the import dialog: the table as read, the user's choices, and the result."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base.work import Work
from engine.data.points import Set
from engine.data.slices import ACROSS, UP
from engine.files.tables import (
    Imported,
    ReadOptions,
    SheetError,
    Table,
    TableColumn,
    feature_fault,
    in_background,
    likely_targets,
    propose,
    read_table,
    read_text,
    to_dataset,
)
from engine.training.scene import Scene
from gui.state.jobs import Job

# The reader's messages name a command-line flag. The dialog highlights its control instead.
_FLAG = re.compile(r" \(--(sheet|separator|decimal|header|encoding|dates|target|task|x)\b[^()]*\)")
_BLOCKING = 0.02  # seconds before the work goes on in the background


class ImportDraft(QObject):
    """`source` is a file or pasted text. Columns go by name.

    features, target, task  their current values, whether chosen or guessed
    shown                   the features that go across and up
    likely                  the likely targets
    faults                  why each column cannot be a feature; empty if it can
    problem                 why there is nothing to import
    wanted                  the options that would fix the problem, by the names of their flags
    """

    changed = Signal()
    progressed = Signal(float)

    def __init__(self, source: Path | str, parent: QObject) -> None:
        super().__init__(parent)
        self._source = source
        self.name = source.name if isinstance(source, Path) else "Pasted cells"
        self.options = self.form = ReadOptions()
        self.sheets: tuple[str, ...] = ()
        self.table: Table | None = None
        self.imported: Imported | None = None
        self.scene: Scene | None = None
        self.features: tuple[str, ...] = ()
        self.shown: tuple[str, ...] = ()
        self.likely: tuple[str, ...] = ()
        self.faults: dict[str, str] = {}
        self.target: str | None = None
        self.task: str | None = None
        self.problem = ""
        self.wanted: list[str] = []
        self._chosen: set[str] = set()
        self.job = Job(self)
        self.job.failed.connect(self._fail)

    @property
    def unreadable(self) -> bool:
        """Whether the first read failed in a way that no option can fix."""
        untried = self.table is None and self.options == ReadOptions()
        return untried and bool(self.problem) and not self.wanted

    @property
    def columns(self) -> tuple[TableColumn, ...]:
        return self.table.columns if self.table else ()

    @property
    def pasted(self) -> bool:
        return isinstance(self._source, str)

    @property
    def view_options(self) -> dict[str, str]:
        """Those that make the canvas show what the preview does."""
        return dict(zip((ACROSS, UP), self.shown, strict=True)) if len(self.features) > 2 else {}

    @property
    def notes(self) -> list[str]:
        source = self.imported.remarks if self.imported else self.table.notes if self.table else ()
        return [_FLAG.sub("", note) for note in source]

    def read(self, at_once: float | None = None) -> None:
        """Read for up to `at_once` seconds, and then in the background."""
        self.form = self.options
        self.table = self.imported = self.scene = None
        self.likely = ()
        self.problem, self.wanted = "", []
        self._start(self._load(), at_once)

    def choose_format(self, name: str, value: Any) -> None:
        """Read again with one of the `ReadOptions` changed."""
        self.options = replace(self.options, **{name: value})
        self.read()

    def choose_feature(self, axis: int, name: str | None) -> None:
        """None, for the second axis, leaves one feature. Of more than two, none is replaced."""
        shown = list(self.shown)
        if name is None:
            del shown[1:]
        elif name in shown and shown.index(name) != axis:
            shown.reverse()
        else:
            shown[axis : axis + 1] = [name]
        kept = self.features if name is not None and len(self.features) > 2 else ()
        self.shown = tuple(shown)
        self._use(tuple(dict.fromkeys((*kept, *shown))))

    def tick_feature(self, name: str, ticked: bool) -> None:
        """A new feature is shown at once. The last one stays."""
        others = tuple(each for each in self.features if each != name)
        if ticked:
            self.shown = (*self.shown[:1], name)
        self._use((*others, name) if ticked or not others else others)

    def choose_all_features(self) -> None:
        self._chosen = self._chosen - {"features"} | {"all", "target"}
        self._select()

    def _use(self, features: tuple[str, ...]) -> None:
        self.features = features
        self._chosen = self._chosen - {"all"} | {"features", "target"}
        if self.target in features:
            self._chosen -= {"target", "task"}
        self._select()

    def choose_target(self, name: str) -> None:
        self.target = name
        self._chosen = self._chosen - {"task"} | {"target"}
        if name in self.features and len(self.features) <= 2:
            self._chosen.discard("features")
        self.features = tuple(each for each in self.features if each != name)
        self._select()

    def choose_task(self, task: str) -> None:
        self.task = task
        self._chosen |= {"task", "target"}
        numeric = [each.name for each in self.columns if each.kind == "numeric"]
        if task == "regress" and self.target not in numeric:
            self._chosen.discard("target")
        self._select()

    def _start(self, work: Work[None], at_once: float | None = None) -> None:
        seconds = _BLOCKING if at_once is None else at_once
        self.job.start(work, lambda _: self.changed.emit(), seconds)
        if self.job.busy:
            self.changed.emit()

    def _read_table(self) -> Work[Table]:
        source, report = self._source, self.progressed.emit
        try:
            if isinstance(source, Path):
                return (yield from read_table(source, self.options, report))
            return (yield from read_text(source, self.options, report))
        except SheetError as error:
            self.sheets, self.form = error.sheets, replace(self.form, sheet=error.sheet)
            raise

    def _load(self) -> Work[None]:
        table = yield from self._read_table()
        likely = yield from in_background(partial(likely_targets, table))
        self.likely = tuple(table.names[index] for index in likely)
        self.faults = {each.name: feature_fault(table, each) for each in table.columns}
        self.table, self.form, self.sheets = table, table.form, table.sheets
        if not {*self.features, self.target} <= set(table.names):
            self.features, self.target, self.task, self._chosen = (), None, None, set()
        yield from self._apply_selection(table)

    def _select(self) -> None:
        if self.table is not None:
            self.imported = self.scene = None
            self.problem, self.wanted = "", []
            self._start(self._apply_selection(self.table))

    def _apply_selection(self, table: Table) -> Work[None]:
        self.features = self.features if "features" in self._chosen else ()
        self.target = self.target if "target" in self._chosen else None
        self.task = self.task if "task" in self._chosen else None
        choices = self.features, self.target, self.task, "all" in self._chosen
        selection = replace((yield from in_background(partial(propose, table, *choices))), notes=())
        self.features = tuple(table.names[index] for index in selection.features)
        self.target, self.task = table.names[selection.target], selection.task
        kept = (name for name in self.shown if name in self.features and len(self.features) > 2)
        self.shown = tuple(dict.fromkeys((*kept, *self.features)))[:2]
        imported = yield from in_background(partial(to_dataset, table, selection))
        title = self._source.stem if isinstance(self._source, Path) else self.name
        scene = yield from in_background(partial(imported.scene, title))
        yield from in_background(lambda: scene.data.subset(Set.TRAINING))  # cached for the window
        self.imported, self.scene = imported, scene

    def _fail(self, message: str) -> None:
        self.problem, self.wanted = _FLAG.sub("", message), _FLAG.findall(message)
        self.changed.emit()
