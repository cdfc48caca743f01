"""The run as an animated GIF. Each frame is compressed as it is drawn, and only that is kept."""

import struct
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.errors import InputError
from engine.learning import Work
from gui.export.sheets import Sheet
from gui.export.steps import spaced

_LARGEST = QSize(3840, 2160)
_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
# How long a frame stays, in milliseconds.
_FIRST, _LAST, _QUICKEST = 900, 3000, 100
_EARLY = {"step": 450, "split": 1100}
_HURRY = 0.88  # from each frame to the next


def check_size(size: QSize) -> None:
    if size.width() * size.height() > _LARGEST.width() * _LARGEST.height():
        largest = f"{_LARGEST.width()}x{_LARGEST.height()}"
        raise InputError(f"An animation can have at most as many pixels as {largest}.")


def gif_of(sheet: Sheet, progress: Callable[[int, int], object] | None = None) -> Work[bytes]:
    """From the run's origin to the sheet's step. `progress` gets the frames done and due."""
    document, size = sheet.lab.document, sheet.widget.size()
    end = document.moment
    run = end.run
    yield from run.catch_up(end)
    steps: list[int | None] = [*spaced(run.origin.step, end.frame.step), *[None] * end.frame.jumped]
    parts = [b"GIF89a", struct.pack("<HHBBB", size.width(), size.height(), 0x70, 0, 0), _FOREVER]
    # Choosing a frame's colours takes too long for one slice, and cannot be cut up.
    compressor = ThreadPoolExecutor(1)
    try:
        for index, step in enumerate(steps):
            if progress is not None:
                progress(index, len(steps))
            document.show(end if step is None else (yield from run.reach(step)))
            sheet.number_step()
            sheet.settle()
            yield
            stay = _stay(index, len(steps), run.trainer.unit)
            compressed = compressor.submit(_compressed, sheet.image(), stay)
            while not wait([compressed], timeout=0.004).done:
                yield
            parts.append(compressed.result())
    finally:
        compressor.shutdown(wait=False)
    return b"".join([*parts, b";"])


def _stay(index: int, count: int, unit: str) -> int:
    if index in (0, count - 1):
        return _FIRST if index == 0 else _LAST
    return max(_QUICKEST, 10 * round(_EARLY[unit] * _HURRY ** (index - 1) / 10))


def _compressed(image: QImage, milliseconds: int) -> bytes:
    """One frame with its own palette. Pillow's `save_all` would hold every frame in memory."""
    from PIL import GifImagePlugin, Image

    image = image.convertToFormat(QImage.Format.Format_RGB888)
    size, pixels = (image.width(), image.height()), bytes(image.constBits())
    picture = Image.frombytes("RGB", size, pixels, "raw", "RGB", image.bytesPerLine())
    indexed = picture.quantize(256, Image.Quantize.MAXCOVERAGE)
    return b"".join(
        GifImagePlugin.getdata(indexed, duration=milliseconds, include_color_table=True)
    )
