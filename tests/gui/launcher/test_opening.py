import plistlib
import subprocess
import sys

import pytest
from PIL import Image

from engine.files import scene_file
from engine.lessons import lesson_file
from gui.launcher.file_types import FILE_TYPES
from gui.launcher.programs import outside_environment, own_command
from gui.style.theme import RESOURCES
from resources.packaging import branding

# In a process of its own, since the tests' application is made already.
CLICKS = """
from PySide6.QtGui import QFileOpenEvent
from gui.launcher.application import Application

app = Application()
app.sendEvent(app, QFileOpenEvent("early.blab"))
app.open_files_with(print)
app.sendEvent(app, QFileOpenEvent("later.blesson"))
print(*app.arguments())
"""


def test_a_double_click_on_macos_opens_the_file_even_before_there_is_a_window():
    command = [sys.executable, "-c", CLICKS, "example:iris"]
    said = subprocess.check_output(command, cwd=RESOURCES.parent, text=True).split()
    assert said[:2] == ["early.blab", "later.blesson"]
    assert said[-1] == "example:iris"


def test_macos_is_told_of_the_suffixes_that_the_app_writes():
    assert [each.suffix for each in FILE_TYPES] == [scene_file.SUFFIX, lesson_file.SUFFIX]
    plist = plistlib.loads(plistlib.dumps(branding.info_plist("icon.icns")))
    suffixes = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"]
        for each in plist["UTExportedTypeDeclarations"]
    }
    opened = [suffixes[each["LSItemContentTypes"][0]] for each in plist["CFBundleDocumentTypes"]]
    assert opened == [["blab"], ["blesson"]]


@pytest.mark.parametrize(("platform", "kind"), [("win32", "ICO"), ("darwin", "ICNS")])
def test_the_bundles_icon_is_the_apps(qapp, tmp_path, platform, kind):
    with Image.open(branding.icon_file(RESOURCES / "icon.svg", tmp_path, platform)) as icon:
        assert icon.format == kind
        picture = icon.convert("RGBA")
    unit = picture.width // 64
    assert picture.getpixel((16 * unit, 17 * unit)) == (0x00, 0x72, 0xB2, 255)
    assert picture.getpixel((0, 0))[3] == 0


def test_a_bundle_starts_itself_and_keeps_its_libraries_from_other_programs(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle:/mine")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/mine")
    assert outside_environment()["LD_LIBRARY_PATH"] == "/bundle:/mine"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert own_command() == [sys.executable]
    assert outside_environment()["LD_LIBRARY_PATH"] == "/mine"
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG")
    assert "LD_LIBRARY_PATH" not in outside_environment()
