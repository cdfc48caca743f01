"""The files that were opened or saved last."""

import json
from pathlib import Path

from gui.state.preferences import prefer, store

_KEY = "recent-files"
MOST = 10


def files() -> list[Path]:
    """The latest first."""
    try:
        names = json.loads(str(store().value(_KEY, "[]")))
    except ValueError:
        return []
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def add(path: Path) -> None:
    _store([path, *(each for each in files() if each != path)][:MOST])


def clear() -> None:
    _store([])


def folder() -> Path:
    """Where a file dialog starts. The working folder is used only if it is in the home folder."""
    if known := files():
        return known[0].parent
    here = Path.cwd()
    return here if here.is_relative_to(Path.home()) else Path.home()


def _store(paths: list[Path]) -> None:
    prefer(_KEY, json.dumps([str(each) for each in paths]))
