"""The file that a student hands in: who they are and what they answered, but no marks."""

import unicodedata
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from ..base.errors import InputError
from ..files.atomic import write_atomically
from ..files.small_files import read_limited
from .parts import Answer
from .stored import decode_versioned

SUFFIX = ".bhandin"
FORMAT = "Boundary Lab hand-in"
VERSION = 1
LONGEST_NAME = 200
MAX_BYTES = 5_000_000
_TOO_LARGE = f"A hand-in holds at most {MAX_BYTES // 1_000_000} MB."

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class TaskAnswer(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the student left on the canvas of a slide's task. `scene` is a scene file's text."""

    scene: str
    probe: tuple[float, ...] | None = None
    node: str | None = None


class HandIn(msgspec.Struct, frozen=True):
    """`homework` is its `identity`. `answers` has those to the parts of each question, by name."""

    format: str
    version: int
    homework: Name
    title: Name
    student: Name
    name: Name
    saved: Annotated[datetime, Meta(tz=True)]
    answers: dict[str, tuple[Answer | TaskAnswer, ...]]


def student_key(student: str) -> str:
    """An id without the differences of case, width and spacing that typing it again may bring."""
    key = "".join(unicodedata.normalize("NFKC", student).casefold().split())
    if not key or len(student) > LONGEST_NAME or not key.isprintable():
        raise InputError(f"A student's id has from 1 to {LONGEST_NAME} visible characters.")
    return key


def save(hand_in: HandIn, path: Path | str) -> None:
    data = msgspec.json.format(msgspec.json.encode(hand_in), indent=1) + b"\n"
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    write_atomically(path, data)


def load(path: Path) -> HandIn:
    data = read_limited(path, MAX_BYTES, _TOO_LARGE)
    return decode_versioned(data.removeprefix(b"\xef\xbb\xbf"), HandIn, FORMAT, VERSION)
