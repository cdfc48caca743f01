"""Scene files: a snapshot as versioned, readable JSON. See docs/scene-files.md."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

import msgspec
import numpy as np

from ..base.errors import InputError, NewerFileError
from ..base.settings import Choice, Setting, declared
from ..data.dataset import Dataset
from ..data.examples import EXAMPLES
from ..data.mixture import GaussianCluster
from ..models.families import FAMILIES, KINDS
from ..scoring import DecisionRule
from ..training.curve import LearningCurve, Reading
from ..training.design import Design
from ..training.ink import Ink
from ..training.scene import Scene
from ..training.snapshot import Bounds, Option, Position, Snapshot, StoredFrame, View, WallMember
from ..training.wall import MOST_MEMBERS, carried, in_step
from .atomic import write_atomically
from .json_layout import JsonLines, json_pieces
from .stored_data import StoredData, restore, same_data, store

SUFFIX = ".blab"
FORMAT = "Boundary Lab scene"
VERSION = 2
MAX_BYTES = 500_000_000

_MOST_LANDMARKS = 64  # a run has two for each power of ten of its steps
_SCENE_FIELDS = {
    name: hint for name, hint in get_type_hints(Scene).items() if name not in ("data", "design")
}
# The type of each key under "design", and under "scene".
_DESIGN_KEYS = {
    "model": str,
    **{family.name: family.settings for family in FAMILIES},
    "rule": DecisionRule,
}
_SCENE_KEYS = _DESIGN_KEYS | _SCENE_FIELDS


class _Heading(msgspec.Struct):
    format: Any = None
    version: Any = None


class _View(msgspec.Struct, forbid_unknown_fields=True):
    bounds: Bounds | None = None
    options: dict[str, Option] = {}
    ink: Ink = ()


class _Position(msgspec.Struct, forbid_unknown_fields=True):
    frame: StoredFrame
    landmarks: Annotated[tuple[StoredFrame, ...], msgspec.Meta(max_length=_MOST_LANDMARKS)]
    readings: tuple[Reading, ...] = ()
    past: tuple[Reading, ...] = ()
    marks: tuple[int, ...] = ()


class _Snapshot(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    scene: dict[str, Any]
    view: _View = msgspec.field(default_factory=_View)
    position: _Position | None = None
    data: StoredData | None = None  # in a pinned snapshot, None is the file's own data


class _Member(msgspec.Struct, forbid_unknown_fields=True):
    design: dict[str, Any]
    title: Annotated[str, msgspec.Meta(max_length=120)] = ""
    finish: bool = False
    position: _Position | None = None


class _File(_Snapshot, kw_only=True):
    format: str
    version: int
    pinned: _Snapshot | None = None
    wall: Annotated[tuple[_Member, ...], msgspec.Meta(max_length=MOST_MEMBERS)] = ()


def save(snapshot: Snapshot, path: Path | str) -> None:
    write_atomically(path, encode(snapshot))


def load(path: Path | str) -> Snapshot:
    path = Path(path)
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"“{path}” is not a file.")
        _check_size(path.stat().st_size)
        return decode(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"There is no file “{path}”.") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"“{path}” could not be read: {cause}.") from error


def encode(snapshot: Snapshot) -> bytes:
    """Raises InputError for a scene so large that it could not be opened again."""
    document = {"format": FORMAT, "version": VERSION, **_stored(snapshot, None), "pinned": None}
    if snapshot.pinned is not None:
        document["pinned"] = _stored(snapshot.pinned, snapshot.scene.data)
    document["wall"] = _stored_wall(snapshot)
    # A title taken from a file's name may hold bytes that are no text.
    data = b"".join([*(piece.encode("utf-8", "replace") for piece in json_pieces(document)), b"\n"])
    _check_size(len(data))
    return data


def decode(data: bytes) -> Snapshot:
    """A snapshot that is known to resume. A fault in the file raises InputError."""
    _check_size(len(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        file = msgspec.json.decode(data, type=_File)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        _check_heading(_heading(data))  # only now, as it holds the GIL for the whole file
        raise _fault(error) from error
    _check_heading(_Heading(file.format, file.version))
    try:
        snapshot = _restored(file, None)
        pinned = None if file.pinned is None else _restored(file.pinned, snapshot.scene.data)
        wall = tuple(_member(each, snapshot.scene) for each in file.wall)
        return replace(snapshot, pinned=pinned, wall=wall)
    except NewerFileError:
        raise
    except (InputError, msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise _fault(error) from error


def _fault(error: Exception) -> InputError:
    key = re.match(r"Object contains unknown field `(.*?)`", str(error))
    return _unknown("key", key[1]) if key else _damaged(error)


def _unknown(what: str, name: str) -> NewerFileError:
    return NewerFileError(
        f"The {what} “{name[:60]}” is unknown. The scene may come from a newer Boundary Lab: "
        "update to open it."
    )


def _damaged(error: Exception) -> InputError:
    cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    return InputError(f"The scene file is damaged: {cause[:300]}.")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The scene is too large: {size / 1e6:,.0f} MB, "
            f"and a scene file holds at most {MAX_BYTES / 1e6:,.0f} MB."
        )


def _heading(data: bytes) -> _Heading:
    if not data.strip():
        raise InputError("The scene file is empty.")
    try:
        return msgspec.json.decode(data, type=_Heading)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        if FORMAT.encode() in data[:200]:
            raise _damaged(error) from error
        return _Heading()


def _check_heading(heading: _Heading) -> None:
    if heading.format != FORMAT:
        raise InputError("This is not a Boundary Lab scene file.")
    if type(heading.version) is not int or heading.version < 1:
        raise InputError("The scene file is damaged: it has no format version.")
    if heading.version > VERSION:
        raise NewerFileError(
            f"The scene was saved by a newer Boundary Lab (format {heading.version}; "
            f"this one reads up to {VERSION}). Update Boundary Lab to open it."
        )


def _stored(snapshot: Snapshot, known: Dataset | None) -> dict[str, Any]:
    scene, view, position = snapshot.scene, snapshot.view, snapshot.position
    shared = {name: getattr(scene, name) for name in _SCENE_FIELDS}
    if scene.process is None:
        del shared["process"]  # release 0.1 would refuse the key
    ink = {"ink": view.ink} if view.ink else {}  # release 0.1 would refuse the key
    return {
        "scene": _stored_design(scene) | _builtins(shared),
        "view": _builtins({"bounds": view.bounds, "options": dict(view.options), **ink}),
        "position": None if position is None else _stored_position(position),
        "data": None if known is not None and same_data(scene.data, known) else store(scene.data),
    }


def _stored_design(scene: Scene) -> Any:
    return _builtins({"model": scene.model, **scene.design.settings, "rule": scene.rule})


def _stored_wall(snapshot: Snapshot) -> list[dict[str, Any]]:
    wall = snapshot.wall
    if not all(in_step(each.snapshot.scene, snapshot.scene) for each in wall):
        wall = carried(wall, snapshot.scene)  # their steps were taken on other points
    return [
        {
            "design": _stored_design(each.snapshot.scene),
            "title": each.title,
            "finish": each.finish,
            "position": each.snapshot.position and _stored_position(each.snapshot.position),
        }
        for each in wall
    ]


def _stored_position(position: Position) -> dict[str, Any]:
    def lines(readings: tuple[Reading, ...]) -> JsonLines:
        encode = msgspec.json.Encoder(enc_hook=_scalar).encode
        return JsonLines([encode(each).decode().replace(",", ", ") for each in readings])

    return {
        "frame": position.frame,
        "landmarks": position.landmarks,
        "readings": lines(position.curve.readings),
        "past": lines(position.curve.past),
        "marks": _builtins(position.curve.marks),
    }


def _builtins(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=_scalar)


def _scalar(value: np.generic) -> Any:
    return value.item()


def _restored(stored: _Snapshot, known: Dataset | None) -> Snapshot:
    data = known if stored.data is None else restore(stored.data)
    if data is None:
        raise InputError("it has no data")
    position = None if stored.position is None else _position(stored.position)
    return _resumed(Snapshot(_scene(stored.scene, data), position, _view(stored.view)))


def _member(stored: _Member, scene: Scene) -> WallMember:
    _check_names(stored.design, set(_DESIGN_KEYS), {})
    own = replace(scene, design=_scene(stored.design, scene.data).design)
    position = None if stored.position is None else _position(stored.position)
    return WallMember(_resumed(Snapshot(own, position)), stored.title, stored.finish)


def _resumed(snapshot: Snapshot) -> Snapshot:
    run_state = snapshot.resume()
    _ = run_state.reading
    return replace(snapshot, run=run_state.run)


def _scene(stored: dict[str, Any], data: Dataset) -> Scene:
    _check_names(stored, set(_SCENE_KEYS), {})
    if "model" not in stored:
        raise InputError("it names no model")
    if isinstance(model := stored["model"], str) and all(kind.name != model for kind in KINDS):
        raise _unknown("model", model)
    values = {}
    for name, value in stored.items():
        for group in (_SCENE_KEYS[name], *get_args(_SCENE_KEYS[name])):
            if isinstance(group, type) and is_dataclass(group) and isinstance(value, dict):
                _check_names(value, {each.name for each in fields(group)}, declared(group))
        try:
            values[name] = msgspec.convert(value, _SCENE_KEYS[name])
        except msgspec.ValidationError as error:
            raise InputError(f"in “{name}”, {error}") from error
    for gaussian in stored["process"]["gaussians"] if values.get("process") else ():
        _check_names(gaussian, {each.name for each in fields(GaussianCluster)}, {})
    settings = {each.name: values.pop(each.name) for each in FAMILIES if each.name in values}
    design = Design(values.pop("model"), settings, values.pop("rule", DecisionRule()))
    scene = Scene(data, design, **values)
    if scene.recipe is not None and scene.recipe.name not in EXAMPLES:
        raise _unknown("example", scene.recipe.name)
    return scene


def _check_names(stored: dict[str, Any], known: set[str], settings: Mapping[str, Setting]) -> None:
    """Refuse an unknown setting or choice: ignoring it would open a different picture."""
    for name, value in stored.items():
        if name not in known:
            raise _unknown("setting", name)
        domain = settings[name].domain if name in settings else None
        if isinstance(domain, Choice) and isinstance(value, str) and not domain.admits(value):
            raise _unknown(name, value)


def _view(stored: _View) -> View:
    if stored.bounds is not None:
        left, right, bottom, top = stored.bounds
        if not (0 < right - left < np.inf and 0 < top - bottom < np.inf):
            raise InputError("the bounds of its view are out of order or too far apart")
    return View(stored.bounds, stored.options, stored.ink)


def _position(stored: _Position) -> Position:
    for steps in ([each.step for each in stored.past], list(stored.marks)):
        if steps != sorted(steps) or not all(0 <= step < 2**63 for step in steps):
            raise InputError("the steps of its earlier curve are out of order")
    curve = LearningCurve(stored.readings, stored.past, stored.marks)
    return Position(stored.frame, stored.landmarks, curve)
