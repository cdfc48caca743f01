"""Lesson files: TOML, read into the types of `format`. See docs/lesson-files.md."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from ..base.errors import InputError, NewerFileError
from ..files.atomic import write_atomically
from ..files.small_files import read_limited
from .field_errors import FieldError, on_slide
from .format import FORMAT, LONGEST_TITLE, SUFFIX, VERSION, Lesson
from .glossary import RESOURCES
from .titles import plain_title

MAX_BYTES = 200_000_000
_TOO_LARGE = f"A lesson file holds at most {MAX_BYTES // 1_000_000} MB."
SAMPLE_DECK = RESOURCES / "decks" / f"logistic-regression-and-trees{SUFFIX}"


def built_in() -> list[Path]:
    """The course, in the order of its files' names."""
    return sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))


def load(path: Path | str) -> Lesson:
    data = read_limited(Path(path), MAX_BYTES, _TOO_LARGE)
    try:
        return decode(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("It is not a Boundary Lab lesson, or not saved as UTF-8.") from None


def save(lesson: Lesson, path: Path | str, preamble: str = "") -> None:
    data = (preamble + encode(lesson)).encode("utf-8", "replace")
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    write_atomically(path, data)


def decode(text: str) -> Lesson:
    """Checks the fields and their types. `prepare_slides` checks what they mean."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT not in text[:2000]:
            raise InputError("It is not a Boundary Lab lesson.") from None
        raise _unreadable(text, error) from None
    if table.get("format") != FORMAT:
        raise InputError(f'It is not a Boundary Lab lesson, which begins format = "{FORMAT}".')
    version = table.get("version")
    if type(version) is not int or version < 1:
        raise InputError("It has no format version.")
    if version > VERSION:
        raise NewerFileError(
            f"It needs a newer Boundary Lab (format {version}; this reads {VERSION})."
        )
    try:
        return msgspec.convert(table, Lesson)
    except (msgspec.ValidationError, RecursionError) as error:
        cause, _, path = str(error).partition(" - at `$.")
    cause, path = cause.replace("`", "'") + ".", path.rstrip("`")
    if named := re.search(r"(unknown|required) field '(.*)'", cause):
        path = f"{path}.{named[2]}".lstrip(".")
        cause = "There is no such field." if named[1] == "unknown" else "It is missing."
    within = re.match(r"slide\[(\d+)\]\.?(.*)", path)
    if within is None:
        raise InputError(f"In the {FieldError(path, cause)}")
    slide = table["slide"][int(within[1])]
    title = str(slide.get("title", "")) if isinstance(slide, dict) else ""
    with on_slide(int(within[1]), plain_title(title[:LONGEST_TITLE])):
        counted_from_one = re.sub(r"\[(\d+)\]", lambda at: f"[{int(at[1]) + 1}]", within[2])
        raise FieldError(counted_from_one or "slide", cause)


def encode(lesson: Lesson) -> str:
    table = msgspec.to_builtins(lesson)
    slides = table.pop("slide", ())
    lines = _lines(table)
    for slide in slides:
        lists = {name: slide.pop(name, ()) for name in ("builds", "ink")}
        parts = {name: part for name, part in slide.items() if isinstance(part, dict)}
        lines += ["", "[[slide]]", *_lines({k: v for k, v in slide.items() if k not in parts})]
        for name, part in parts.items():
            lines += ["", f"[slide.{name}]", *_lines(part)]
        for name, items in lists.items():
            for item in items:
                lines += ["", f"[[slide.{name}]]", *_lines(item)]
    return "\n".join(lines) + "\n"


def _unreadable(text: str, error: Exception) -> InputError:
    line = re.search(r"at line (\d+)", str(error))
    before = text.splitlines()[: int(line[1]) if line else None]
    slides = sum(each.strip() == "[[slide]]" for each in before)
    where = f"Slide {slides}" if slides else "The heading"
    shown = f": {before[-1].strip()[:60]}" if line and before else "."
    return InputError(f"{where} is not valid TOML. {str(error)[:150]}{shown}")


def _lines(table: dict[str, Any]) -> list[str]:
    return [f"{name} = {_toml(value, block=True)}" for name, value in table.items()]


def _toml(value: object, block: bool = False) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    if block and isinstance(value, str) and "\n" in value:
        needs_escapes = re.search(r"'''|'\Z|[\x00-\x08\x0b-\x1f\x7f]", value)
        if not needs_escapes:
            return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
