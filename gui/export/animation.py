"""The run as an animated GIF. Each frame is compressed as it is drawn, and only that is kept."""

import struct
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.base.arrays import Floats, Ints
from engine.base.errors import InputError
from engine.base.work import Work
from engine.models.learning import Schedule
from gui.export.offscreen import OffscreenFigure
from gui.export.steps import frame_steps

_LARGEST = QSize(3840, 2160)
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
# How long a frame stays, in milliseconds.
_FIRST, _LAST, _QUICKEST = 900, 3000, 100
_EARLY_STEP, _EARLY_PART = 450, 1100  # a part is what a finite run names, such as a split or a tree
_SPEED_UP = 0.88  # the ratio of a frame's duration to that of the one before


def check_size(size: QSize) -> None:
    if size.width() * size.height() > _LARGEST.width() * _LARGEST.height():
        largest = f"{_LARGEST.width()}x{_LARGEST.height()}"
        raise InputError(f"An animation can have at most as many pixels as {largest}.")


def encode_gif(
    figure: OffscreenFigure, progress: Callable[[int, int], object] | None = None
) -> Work[bytes]:
    """From the run's origin to the figure's step. `progress` gets the frames done and due."""
    document, size = figure.app.document, figure.size
    end = document.run_state
    run = end.run
    if run.schedule.stepless:
        kind = end.scene.kind.label
        raise InputError(f"{kind} has no steps to animate. Save a PNG, SVG or PDF instead.")
    yield from run.catch_up(end)
    steps: list[int | None] = [
        *frame_steps(run.origin.step, end.frame.step),
        *[None] * end.frame.solved,
    ]
    figure.show_step_label()
    figure.settle()  # at the last step, so that every frame has the scale that it needs
    members = {member: member.run_state for member in document.wall.members}
    parts = [
        b"GIF89a",
        struct.pack("<HHBBB", size.width(), size.height(), 0x70, 0, 0),
        _LOOP_FOREVER,
    ]
    for index, step in enumerate(steps):
        if progress is not None:
            progress(index, len(steps))
        document.present.show(end if step is None else (yield from run.reach(step)))
        for member, last in members.items() if document.wall.in_sight else ():
            ended = index == len(steps) - 1
            member.show(last if step is None or ended else (yield from last.run.reach(step)))
        figure.show_step_label()
        figure.settle()
        yield
        duration = _duration(index, len(steps), run.schedule)
        parts.append((yield from _compressed(figure.image(), duration)))
    return b"".join([*parts, b";"])


def _duration(index: int, count: int, schedule: Schedule) -> int:
    if index in (0, count - 1):
        return _FIRST if index == 0 else _LAST
    early = _EARLY_PART if schedule.finite and schedule.unit != "step" else _EARLY_STEP
    return max(_QUICKEST, 10 * round(early * _SPEED_UP ** (index - 1) / 10))


def _compressed(image: QImage, milliseconds: int) -> Work[bytes]:
    """One frame with its own palette. Pillow's `save_all` would hold every frame in memory."""
    from PIL import GifImagePlugin, Image

    yield
    pixels = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
    codes, counts = np.unique(pixels, return_counts=True)
    colours = np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(np.float64)
    palette, nearest = yield from _palette(colours, counts.astype(np.float64))
    index_of = np.zeros(1 << 24, np.uint8)
    index_of[codes] = nearest
    picture = Image.frombytes("P", (image.width(), image.height()), index_of[pixels].tobytes())
    picture.putpalette(palette.astype(np.uint8).tobytes())
    yield
    return b"".join(
        GifImagePlugin.getdata(picture, duration=milliseconds, include_color_table=True)
    )


def _palette(colours: Floats, counts: Floats) -> Work[tuple[Floats, Ints]]:
    """256 of the (n, 3) colours, and for each of the n the index of the nearest.

    Each is the one with the largest error so far, in pixels × distance². That keeps flat colours
    exact and the field smooth, where Pillow's own methods give up one or the other.
    """
    palette, nearest = np.zeros((256, 3)), np.zeros(len(colours), np.intp)
    errors = np.full(len(colours), 3 * 256.0**2)
    for index in range(len(palette)):
        palette[index] = colours[np.argmax(counts * errors)]
        offsets = colours - palette[index]
        distances = np.einsum("ij,ij->i", offsets, offsets)
        nearest[distances < errors] = index
        errors = np.minimum(errors, distances)
        yield
    return palette, nearest
