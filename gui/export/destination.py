"""Asking where an export should go."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gui.state.app_state import AppState, Remedy
from gui.state.preferences import prefer, store
from gui.storage import recent

_FOLDER = "export-folder"
_FILTERS = {
    ".png": "PNG image (*.png)",
    ".svg": "SVG drawing (*.svg)",
    ".pdf": "PDF document (*.pdf)",
    ".gif": "Animated GIF (*.gif)",
    ".csv": "CSV table (*.csv)",
    ".py": "Python script (*.py)",
    ".blesson": "Lesson or deck (*.blesson)",
}
_LONGEST_NAME = 40


class ExportPathChooser:
    """A file dialog that remembers the folder and the format that were used last."""

    def __init__(self, window: QWidget, app: AppState) -> None:
        self._window, self._app = window, app
        self._latest: dict[tuple[str, ...], str] = {}

    def ask(
        self, what: str, suffixes: tuple[str, ...], write: Callable[[Path], object], title: str = ""
    ) -> None:
        """Call `write` with a path that has one of the suffixes, unless the user cancels.

        The suggested name begins with `title`, by default the scene's.
        """
        usual = self._latest.get(suffixes, suffixes[0])
        title = "-".join(re.findall(r"\w+", (title or self._app.document.scene.title).lower()))
        stem = f"{title[:_LONGEST_NAME] or 'boundary-app'}-{what}"
        folder = str(store().value(_FOLDER, ""))
        # Where there is a choice, a suggested ending would overrule the format that is picked.
        suggested = Path(folder if folder and Path(folder).is_dir() else recent.folder()) / (
            stem + usual * (len(suffixes) == 1)
        )
        filters = {_FILTERS[suffix]: suffix for suffix in suffixes}
        name, chosen = QFileDialog.getSaveFileName(
            self._window, "Export", str(suggested), ";;".join(filters), _FILTERS[usual]
        )
        if not name:
            return
        complete = Path(name).suffix.lower() in suffixes
        path = Path(name if complete else name + filters.get(chosen, usual))
        self._latest[suffixes] = path.suffix.lower()
        prefer(_FOLDER, str(path.parent))
        if not complete and os.path.lexists(path):  # the dialog did not ask about this name
            replace = Remedy("Replace it", partial(write, path))
            self._app.notify(f"“{path.name}” exists already, so nothing was written.", replace)
        else:
            write(path)
