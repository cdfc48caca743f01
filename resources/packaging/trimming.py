"""What the bundle leaves out, of all that PyInstaller finds."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

LegendEntry = tuple[str, str, str]  # PyInstaller's name in the bundle, source and kind

UNUSED_MODULES = [
    # Those that pyqtgraph and numpy import if they happen to be installed.
    *("scipy", "matplotlib", "pandas", "h5py", "numba", "cupy", "colorcet", "OpenGL", "IPython"),
    *("pytest", "hypothesis", "setuptools", "yaml", "psutil", "threadpoolctl", "mypy"),
    *("PyQt5", "PyQt6", "PySide2", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus"),
    *("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"),  # see without_opengl.py
    *("numpy.f2py", "numpy.testing", "pydoc_data", "tkinter", "curses", "readline", "sqlite3"),
    # The app never uses the network, and Python has its own hashes beside OpenSSL's.
    *("ssl", "_ssl", "_hashlib"),
    # Pillow only compresses the frames of a GIF.
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    "PIL.ImageQt",
]

# Of Qt's plugins, those for a desktop, for drawing without one, for typing, and for the icon.
_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland.*|windows|cocoa|offscreen)\."
    r"|platformthemes/|wayland-(shell-integration/libxdg|decoration-client/)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|(iconengines|imageformats)/(lib)?qsvg"
)
_UNUSED_FILES = re.compile(r"/translations/|opengl32sw\.dll$|^pyqtgraph/icons/peegee/")
# Every Linux desktop has the rest, in versions that suit its own drivers, fonts and themes.
_SYSTEM_LIBRARIES = [
    *(f"libxcb-{name}.so*" for name in ("cursor", "icccm", "image", "keysyms", "render-util")),
    *(f"libxcb-{name}.so*" for name in ("shape", "util", "xkb")),
    *("libxkbcommon*", "libffi.so*", "libbz2.so*"),
]


def trim(found: Any) -> None:
    """`found` is PyInstaller's Analysis."""
    if sys.platform == "linux":
        found.exclude_system_libraries(_SYSTEM_LIBRARIES)
    binaries = _without_orphans([each for each in found.binaries if _wanted(each[0])])
    datas = [each for each in found.datas if _wanted(each[0])]
    gone = {Path(name) for name, _, _ in found.binaries} - {Path(name) for name, _, _ in binaries}
    found.binaries, found.datas = (
        [each for each in entries if not (each[2] == "SYMLINK" and Path(each[1]) in gone)]
        for entries in (binaries, datas)
    )


def _wanted(name: str) -> bool:
    path = Path(name).as_posix()
    if path.startswith("PySide6/") and "/plugins/" in path:
        return _PLUGINS.match(path.partition("/plugins/")[2]) is not None
    return _UNUSED_FILES.search(path) is None


def _without_orphans(binaries: list[LegendEntry]) -> list[LegendEntry]:
    """Drops the libraries of Qt that only a dropped plugin was linked with."""
    from PyInstaller.depend.bindepend import get_imports

    if sys.platform == "darwin":  # a framework is a tree of links, which must stay whole
        return binaries
    spare = {
        Path(name).name.lower(): source
        for name, source, kind in binaries
        if kind == "BINARY" and re.match(r"(lib)?Qt6", Path(name).name)
    }
    users = [
        source
        for name, source, kind in binaries
        if name.startswith("PySide6") and kind != "SYMLINK" and source not in spare.values()
    ]
    while users:
        for name, _ in get_imports(users.pop()):
            if source := spare.pop(Path(name).name.lower(), None):
                users.append(source)
    return [each for each in binaries if each[1] not in spare.values()]


def without_symbols(binaries: list[LegendEntry], folder: Path) -> list[LegendEntry]:
    """Strips only Python's own: `strip` breaks libraries that were patched for a wheel."""
    folder.mkdir(exist_ok=True)

    def stripped(name: str, source: str, kind: str) -> LegendEntry:
        if kind == "SYMLINK" or not re.search("^libpython|lib-dynload", name):
            return name, source, kind
        copy = folder / Path(name).name
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
        return name, str(copy), kind

    return [stripped(*each) for each in binaries] if shutil.which("strip") else binaries
