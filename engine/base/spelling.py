"""How a message names an option: `--max-depth` at a terminal, `max_depth=` in the library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# From an option's name and value to its text. The value None stands for any.
Spelling = Callable[[str, object], str]

ANY_NUMBER = "N"


def as_flag(name: str, value: object = None) -> str:
    flag = ("--no-" if value is False else "--") + name.replace("_", "-")
    return flag if value is None or isinstance(value, bool) else f"{flag} {value}"


def as_keyword(name: str, value: object = None) -> str:
    if isinstance(value, str) and value != ANY_NUMBER:
        return f'{name}="{value}"'
    return f"{name}={'' if value is None else value}"


_spelling: ContextVar[Spelling] = ContextVar("spelling", default=as_flag)


def option(name: str, value: object = None) -> str:
    """An option, with or without a value, as the reader of the message would type it."""
    return _spelling.get()(name, value)


@contextmanager
def spelled(spelling: Spelling) -> Iterator[None]:
    """Choose the spelling of the messages that this thread makes within the block."""
    token = _spelling.set(spelling)
    try:
        yield
    finally:
        _spelling.reset(token)
