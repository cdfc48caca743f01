"""What Windows and macOS show of the bundle: its icon, its name and its kinds of file."""

import sys
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gui.launcher.file_types import FILE_TYPES

NAME = "Boundary Lab"
IDENTIFIER = "org.boundarylab.BoundaryLab"

_SIDES = {".ico": (256, 128, 64, 48, 32, 24, 16), ".icns": (1024, 512, 256, 128, 64, 32)}


def icon_file(svg: Path, folder: Path, platform: str = sys.platform) -> Path:
    """Each size is drawn from the vectors, which is sharper than shrinking the largest."""
    path = folder / ("icon.icns" if platform == "darwin" else "icon.ico")
    largest, *others = (_drawn(svg, side) for side in _SIDES[path.suffix])
    largest.save(path, append_images=others)
    return path


def _drawn(svg: Path, side: int) -> Image.Image:
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()))


def info_plist(icon: str) -> dict[str, Any]:
    return {
        "LSApplicationCategoryType": "public.app-category.education",
        "LSMinimumSystemVersion": "14.4",  # that of Qt 6.12
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": each.name,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": icon,
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [f"{IDENTIFIER}.{each.word}"],
            }
            for each in FILE_TYPES
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": f"{IDENTIFIER}.{each.word}",
                "UTTypeDescription": each.name,
                "UTTypeConformsTo": ["public.text"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [each.suffix.removeprefix(".")],
                    "public.mime-type": [each.media_type],
                },
            }
            for each in FILE_TYPES
        ],
    }


def version_resource(version: str) -> object:
    """Windows names a program by this in “Open with” and in the task manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(each) for each in version.split(".") if each.isdigit()), 0, 0, 0, 0)[:4]
    texts = {"FileDescription": NAME, "ProductName": NAME, "ProductVersion": version}
    # US English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )
