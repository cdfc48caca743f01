"""The limits on a slide's image, checked from its header before anything decodes it."""

import struct

from ..base.errors import InputError

MOST_BYTES = 5_000_000
TOO_LARGE = f"An image holds at most {MOST_BYTES // 1_000_000} MB."
MOST_PIXELS = 16_000_000
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_JPEG = b"\xff\xd8\xff"
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # the markers that give the size


def image_size(data: bytes) -> tuple[int, int]:
    """Width and height. Raises InputError unless it is a PNG or a JPEG within the limits."""
    if len(data) > MOST_BYTES:
        raise InputError(TOO_LARGE)
    if not data.startswith((_PNG, _JPEG)):
        raise InputError("An image must be a PNG or a JPEG.")
    try:
        png = data.startswith(_PNG)
        width, height = struct.unpack_from(">II", data, len(_PNG)) if png else _jpeg_size(data)
    except struct.error:
        width = height = 0
    if not width * height:
        raise InputError("The image is damaged.")
    if width * height > MOST_PIXELS:
        raise InputError(
            f"An image has at most {MOST_PIXELS // 1_000_000} million pixels, "
            f"and this one has {width:,} × {height:,}."
        )
    return width, height


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    while True:
        start, marker, length = struct.unpack_from(">BBH", data, at)
        if start != 0xFF:
            return 0, 0
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        at += 1 if marker == 0xFF else 2 + length  # 0xFF may be repeated, as padding
