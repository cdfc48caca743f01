"""The state of the import dialog: the table as read, the user's choices, and the result."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base.work import Work
from engine.files.tables import (
    Imported,
    ReadOptions,
    SheetError,
    Table,
    propose,
    read_table,
    read_text,
    to_dataset,
)
from engine.training.scene import Scene
from gui.state.jobs import Job

# The reader's messages name a command-line flag. The dialog highlights its control instead.
_FLAG = re.compile(r" \(--(sheet|separator|decimal|header|target|task|x)\b[^()]*\)")
_BLOCKING = 0.02  # seconds before the work goes on in the background


class ImportDraft(QObject):
    """`source` is a file or pasted text. Columns go by name.

    features, target, task  their current values, whether chosen or guessed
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
    def notes(self) -> list[str]:
        source = self.imported.remarks if self.imported else self.table.notes if self.table else ()
        return [_FLAG.sub("", note) for note in source]

    def read(self, at_once: float | None = None) -> None:
        """Read for up to `at_once` seconds, and then in the background."""
        self.form = self.options
        self.table = self.imported = self.scene = None
        self.problem, self.wanted = "", []
        self._start(self._load(), at_once)

    def choose_format(self, name: str, value: Any) -> None:
        """Read again with one of the `ReadOptions` changed."""
        self.options = replace(self.options, **{name: value})
        self.read()

    def choose_feature(self, axis: int, name: str | None) -> None:
        """None, for the second axis, leaves one feature."""
        features = list(self.features)
        if name is None:
            del features[1:]
        elif name in features and features.index(name) != axis:
            features.reverse()
        else:
            features[axis : axis + 1] = [name]
        self.features = tuple(features)
        self._chosen |= {"features", "target"}
        if name == self.target:
            self._chosen -= {"target", "task"}
        self._select()

    def choose_target(self, name: str) -> None:
        self.target = name
        self._chosen = self._chosen - {"task"} | {"target"}
        if name in self.features:
            self._chosen.discard("features")
        self._select()

    def choose_task(self, task: str) -> None:
        self.task = task
        self._chosen |= {"task", "target"}
        columns = self.table.columns if self.table else ()
        if task == "regress" and any(c.name == self.target and c.kind == "text" for c in columns):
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
        selection = propose(table, self.features, self.target, self.task)
        selection = replace(selection, features=selection.features[:2], notes=())
        self.features = tuple(table.names[index] for index in selection.features)
        self.target, self.task = table.names[selection.target], selection.task
        yield
        imported = to_dataset(table, selection)
        yield
        scene = imported.scene(self._source.stem if isinstance(self._source, Path) else self.name)
        yield
        self.imported, self.scene = imported, scene

    def _fail(self, message: str) -> None:
        self.problem, self.wanted = _FLAG.sub("", message), _FLAG.findall(message)
        self.changed.emit()
