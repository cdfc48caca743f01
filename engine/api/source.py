"""From a source and the keywords that choose columns to a scene, before any setting is changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.errors import InputError
from ..base.sentence import counted, without_unit
from ..base.spelling import option
from ..base.work import complete
from ..data.dataset import Dataset
from ..files import scene_file
from ..files.tables import ReadOptions, read_table, select, to_dataset
from ..lessons.format import SUFFIX as LESSON_SUFFIX
from ..training.scene import Scene
from ..training.snapshot import Snapshot
from .keywords import TABLE_KEYWORDS, Given, name_given

EXAMPLE = "example:"

# Takes a remark on a guess, a dropped row or a keyword without effect.
Note = Callable[[str], None]


@dataclass(frozen=True)
class Source:
    """`dropped` counts a table's rows that the data set lacks, having no target.

    `own_sets` is true when a column of the table gave each row's set.
    """

    scene: Scene
    saved: Snapshot | None = None
    dropped: int = 0
    own_sets: bool = False


def open_source(name: str, given: Given, note: Note) -> Source:
    if given.get("all_features") and "x" in given:
        raise InputError(f"Give either {option('x')} or {option('all_features', True)}, not both.")
    if name.startswith(EXAMPLE):
        return Source(_with_columns(Scene.example(name.removeprefix(EXAMPLE)), given, note))
    if Path(name).suffix.lower() == scene_file.SUFFIX:
        saved = scene_file.load(name)
        return Source(_with_columns(saved.scene, given, note), saved)
    if Path(name).suffix.lower() == LESSON_SUFFIX:
        raise InputError("A lesson opens only in the window. Give a table, a scene or an example.")
    return _table(Path(name), given, note)


def _table(path: Path, given: Given, note: Note) -> Source:
    options = ReadOptions(**{name: given[name] for name in TABLE_KEYWORDS if name in given})
    table = complete(read_table(path, options))
    if "sheet" in given and not table.sheets:
        note(f"{option('sheet')} has no effect: the file is not a workbook.")
    for name in ("separator", "encoding"):
        if name in given and table.sheets:
            note(f"{option(name)} has no effect on a workbook.")
    if "dates" in given and table.form.dates is None:
        note(f"{option('dates')} has no effect: no date could be read either way round.")
    selection = select(
        table,
        given.get("x"),
        given.get("target"),
        given.get("task"),
        given.get("all_features", False),
        given.get("also_target", ()),
    )
    imported = to_dataset(table, selection)
    for text in imported.notes:
        note(text)
    own_sets = imported.has_sets and not given.keys() & {"validation", "test"}
    if imported.has_sets and not own_sets:
        note(f"Dealt the sets again, as {option('validation')} or {option('test')} was given.")
    scene = replace(imported, has_sets=own_sets).scene(path.stem)
    return Source(scene, dropped=len(table) - len(imported.data.table), own_sets=own_sets)


def _with_columns(scene: Scene, given: Given, note: Note) -> Scene:
    """An example or a saved scene keeps its target, but any of its columns can be a feature."""
    data = scene.data
    for name in TABLE_KEYWORDS:
        if name in given:
            note(f"{name_given(name, given)} has no effect: only a table is read with it.")
    if given.get("task", data.task) != data.task:
        raise InputError(
            f"This scene's task is to {data.task}. Only a table takes another {option('task')}."
        )
    target = given.get("target", data.target).casefold()
    if target not in (data.target.casefold(), str(len(data.columns) + 1)):
        raise InputError(
            f"This scene's target is “{data.target}”. "
            f"Only a table takes another {option('target')}."
        )
    also = tuple(_column(data, name) for name in given.get("also_target", ())) or data.also
    usual = range(len(data.columns)) if given.get("all_features") else data.axes
    axes = tuple(_column(data, name) for name in given.get("x", ()))
    axes = axes or tuple(each for each in usual if each not in also) or data.axes
    if (axes, also) == (data.axes, data.also):
        return scene
    if len(set(axes)) < len(axes):
        raise InputError(f"A column is chosen twice in {option('x')}.")
    changed = scene.with_data(replace(data, axes=axes).with_targets(also))
    if gaps := len(data.table) - len(changed.data.points):
        where = "a feature or a target" if also else "a feature"
        note(f"Dropped {counted(gaps, 'row')} with a gap in {where}.")
    if changed.design != scene.design:
        note("Let go of the weights, terms, degree or cuts that belonged to the other features.")
    return changed


def _column(data: Dataset, wanted: str) -> int:
    """An exact name comes first, then a position, then a name in another case or with no unit."""
    positions = [str(index + 1) for index in range(len(data.columns))]
    folded = [name.casefold() for name in data.columns]
    for keys in (data.columns, positions):
        if wanted in keys:
            return keys.index(wanted)
    for keys in (folded, [without_unit(name) for name in folded]):
        if keys.count(wanted.casefold()) == 1:
            return keys.index(wanted.casefold())
    known = ", ".join(f"{index + 1} “{name}”" for index, name in enumerate(data.columns))
    raise InputError(f"There is no column “{wanted}”. The columns are {known}.")
