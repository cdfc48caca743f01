"""Errors that name the slide and the field of a lesson file."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..base.errors import InputError


class FieldError(InputError):
    """`path` is the field, such as "scene.settings.degree"."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"field “{path}”: {cause}")
        self.path, self.cause = path, cause


@contextmanager
def field(name: str) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        raise FieldError(f"{name}.{error.path}", error.cause) from error
    except InputError as error:
        raise FieldError(name, str(error)) from error


@contextmanager
def on_slide(index: int, title: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        name = f" (“{title[:60]}”)" if title else ""
        joint = "," if isinstance(error, FieldError) else ":"
        raise InputError(f"Slide {index + 1}{name}{joint} {error}") from error
