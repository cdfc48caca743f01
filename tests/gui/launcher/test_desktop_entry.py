import json
import os
import shutil
import subprocess
import sys

import pytest

from engine.base.errors import InputError
from gui.launcher import desktop_entry
from gui.launcher.desktop_entry import ENTRY, ICON, TYPES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such a menu")

ADD, REMOVE = "Add to the applications menu", "Remove from the applications menu"
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
TOOLS = ("gio", "desktop-file-validate", "update-desktop-database", "update-mime-database")
with_a_desktop = pytest.mark.skipif(
    not all(map(shutil.which, TOOLS)), reason="needs desktop-file-utils, shared-mime-info and gio"
)


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "my share"))
    return tmp_path / "my share"


@pytest.fixture
def indexers(tmp_path, monkeypatch):
    """Stand-ins for the desktop's programs, alone on the PATH."""
    folder = tmp_path / "bin"
    for name in TOOLS[2:]:
        script(folder / name, "exit 0")
    monkeypatch.setenv("PATH", str(folder))
    return folder


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def output(*command):
    plain = os.environ | {"LC_ALL": "C.UTF-8", "GIO_USE_VFS": "local"}
    done = subprocess.run(command, env=plain, capture_output=True, encoding="utf-8", check=True)
    return done.stdout


def files_in(folder):
    return {each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()}


def offered(user):
    menu = user.button("Menu").menu()
    menu.aboutToShow.emit()
    (file,) = (each.menu() for each in menu.actions() if each.text() == "File")
    return [each.text() for each in file.actions() if each.text() in (ADD, REMOVE)]


def choose(user, text):
    user.choose(user.button("Menu"), "File", text)
    user.window.commands.launcher.io.wait()
    return user.notice


def test_the_menu_adds_and_removes_only_the_apps_own_files(drive, share, indexers, monkeypatch):
    theirs = {"applications/other.desktop", "applications/mimeapps.list", "mime/packages/other.xml"}
    for name in theirs:
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_text(name)
    user = drive()
    assert offered(user) == [ADD]
    assert choose(user, ADD).endswith("a double-click opens .blab and .blesson files.")
    assert files_in(share) == theirs | {ENTRY, ICON, TYPES}
    assert offered(user) == [REMOVE]
    monkeypatch.setattr("sys.executable", "/moved/python")
    assert offered(user) == [ADD, REMOVE]
    assert choose(user, REMOVE) == "Boundary Lab is no longer in the applications menu."
    assert {name: (share / name).read_text() for name in files_in(share)} == {n: n for n in theirs}

    (indexers / "update-desktop-database").unlink()
    script(indexers / "update-mime-database", "echo 'No room.' >&2; exit 1")
    notice = choose(user, ADD)
    assert "may not open" in notice
    assert "update-mime-database failed: No room." in notice
    assert "desktop-file-utils" in notice


def test_a_folder_that_cannot_be_made_is_named_and_nothing_is_left(drive, share, indexers):
    share.mkdir()
    (share / "applications").write_text("in the way")
    notice = choose(drive(), ADD)
    assert notice.startswith(f"The launcher was not added: “{share / 'applications'}”")
    assert files_in(share) == {"applications"}


@pytest.mark.parametrize("given", ["", "relative/share"])
def test_a_data_home_that_is_not_absolute_is_ignored(given, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", given)
    assert desktop_entry.data_home() == tmp_path / ".local" / "share"


@pytest.mark.parametrize("folder", ["two\nExec=lines", "latin\udce9"])
def test_a_path_that_no_entry_can_hold_is_refused(folder):
    with pytest.raises(InputError, match="Move the app"):
        desktop_entry.entry_text([f"/{folder}/boundary-lab"])


def test_a_path_is_quoted_and_then_escaped_as_the_specification_says():
    text = desktop_entry.entry_text(["/my apps/python", '/a\\b "$5" 9%/main.py'])
    assert r'Exec="/my apps/python" "/a\\\\b \\"\\$5\\" 9%%/main.py" %f' in text.splitlines()


@with_a_desktop
@pytest.mark.parametrize("folder", ["plain", 'Zoë\'s "best" $HOME `x` a\\b; #1', "100%f a=b"])
def test_the_desktop_starts_the_app_from_any_folder(folder, tmp_path, share, monkeypatch):
    program, scene = tmp_path / folder / "python", tmp_path / "my 50% scene.blab"
    script(program, f'exec {sys.executable} -Sc "{ECHO}" "$@"')
    command = [str(program), str(program.with_name("main.py"))]
    monkeypatch.setattr(desktop_entry, "own_command", lambda: command)
    assert desktop_entry.add() == ""
    assert output("desktop-file-validate", share / ENTRY) == ""
    assert json.loads(output("gio", "launch", share / ENTRY, scene)) == [command[1], str(scene)]


@with_a_desktop
def test_the_desktop_knows_the_files_until_the_launcher_is_removed(tmp_path):
    def known(name):
        (tmp_path / name).write_text("{}")
        kind = output("gio", "info", "-a", "standard::content-type", tmp_path / name).split()[-1]
        return "boundary-lab.desktop" in output("gio", "mime", kind).splitlines()[0]

    desktop_entry.add()
    assert [known(name) for name in ("a.blab", "a.blesson", "a.json")] == [True, True, False]
    desktop_entry.remove()
    assert not known("a.blab")
