"""Colours on a grid of nodes, as an image."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage


def image_of(colours: NDArray[np.uint32], opaque: bool = True) -> QImage:
    """Of (rows, columns) ARGB32 colours, the bottom row first."""
    pixels, (rows, columns) = np.ascontiguousarray(colours[::-1]), colours.shape
    format = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32
    return QImage(pixels.data, columns, rows, 4 * columns, format).copy()


def around_nodes(box: QRectF, rows: int, columns: int) -> QRectF:
    """Where the image goes if the outer nodes lie on a box's edges: half a cell further out."""
    across = box.width() / (columns - 1) / 2
    down = box.height() / (rows - 1) / 2 if rows > 1 else 0
    return box.adjusted(-across, -down, across, down)
