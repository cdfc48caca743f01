import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu


class Person:
    """Adds what is done with files to a Driver."""

    def __init__(self, driver):
        self._driver = driver
        self.files = driver.window.commands.files

    def __getattr__(self, name):
        return getattr(self._driver, name)

    @property
    def title(self):
        return self.window.windowTitle().removesuffix(" — Boundary Lab")

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def key(self, keys):
        self.window.activateWindow()
        self._driver.key(keys)
        self.wait()

    def wait(self):
        if self.files.recovery:
            self.files.recovery.loader.wait()
        self.files.opening.io.wait()
        self.files.saving.io.wait()
        if self.files.opening.preview:
            self.files.opening.preview.draft.job.wait()
        self.pump()

    def answer(self, path):
        """Type a name into the file dialog."""
        assert isinstance(self.dialog, QFileDialog)
        self.type_into(self.dialog.findChild(QLineEdit, "fileNameEdit"), str(path))
        self.wait()

    def open(self, path):
        self.files.open_source(str(path))
        self.wait()
        return self.files.opening.preview

    def save_as(self, path):
        self.key("Ctrl+Shift+S")
        self.answer(path)

    def pick(self, button, text):
        self.choose(button, text)
        self.wait()

    def listed(self, title):
        """The items of one of the File menu's lists, by their text."""
        menu = QMenu(self.window)
        self.files.fill_menu(menu)
        submenu = next(each for each in menu.findChildren(QMenu) if each.title() == title)
        return {each.text(): each for each in submenu.actions() if not each.isSeparator()}


@pytest.fixture
def person(drive, monkeypatch):
    # Small files are done at once, however busy the machine is.
    for module in ("opening", "saving", "preview.draft"):
        monkeypatch.setattr(f"gui.files.{module}._BLOCKING", 0.5)
    for module in ("storage.autosave", "lessons.deck"):
        monkeypatch.setattr(f"gui.{module}._PROGRESS_DELAY", 30)
    yield lambda *source, **options: Person(drive(*source, **{"size": (900, 600)} | options))
    while dialog := QApplication.activeModalWidget():
        dialog.reject()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def birds(tmp_path):
    """Thirty rows, of which the one on line 5 lacks its mass."""
    rows = [
        f"{i + 1},{'NA' if i == 3 else i + 0.5},{i * 7 % 11},{100 - i},{('tit', 'finch')[i > 14]}"
        for i in range(30)
    ]
    path = tmp_path / "birds.csv"
    path.write_text("\n".join(["id,mass,wing,age,species", *rows]))
    return path
