"""The built-in course: its parts, and the numbers under which progress is stored."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .format import Lesson
from .glossary import RESOURCES


@dataclass(frozen=True)
class CoursePart:
    """It holds the lessons from the number `first` up to the next part's."""

    first: int
    title: str
    about: str


PARTS = (
    CoursePart(0, "Before you start", "Optional"),
    CoursePart(1, "Part 1. Learning a boundary", "Take parts 1 to 3 in order"),
    CoursePart(8, "Part 2. Many classes, and judging a classifier", "After part 1"),
    CoursePart(14, "Part 3. Trees and regression", "After part 2"),
    CoursePart(18, "Part 4. Gaussians and neighbours", "Then parts 4 to 7, in any order"),
    CoursePart(21, "Part 5. Neural networks", "After part 3"),
    CoursePart(24, "Part 6. Ensembles, margins and the lasso", "After part 3"),
    CoursePart(29, "Part 7. Your own data and code", "After part 3"),
)


def lesson_number(path: Path) -> int:
    """The number at the start of a built-in lesson's file name."""
    return int(path.stem.partition("-")[0])


def part_of(path: Path) -> CoursePart:
    return next(part for part in reversed(PARTS) if part.first <= lesson_number(path))


@cache
def released_titles() -> dict[str, list[str]]:
    return tomllib.loads((RESOURCES / "slide-order.toml").read_text(encoding="utf-8"))


def slide_numbers(name: str, lesson: Lesson) -> list[int]:
    """A number for each slide, which stays the same when slides are added before it."""
    titles = [slide.title for slide in lesson.slides]
    order = list(dict.fromkeys([*released_titles().get(name, ()), *titles]))
    return [order.index(title) for title in titles]
