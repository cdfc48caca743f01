"""Turns exported files back into pixels and words."""

from xml.etree import ElementTree

import numpy as np
import pypdfium2
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from scipy.ndimage import uniform_filter

SVG = "{http://www.w3.org/2000/svg}"


def array_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[..., :3].astype(np.int16)


def svg_pixels(contents):
    renderer = QSvgRenderer(contents)
    image = QImage(renderer.defaultSize(), QImage.Format.Format_RGB32)
    image.fill("magenta")
    with QPainter(image) as painter:
        renderer.render(painter)
    return array_of(image)


def pdf_pixels(contents):
    (page,) = pypdfium2.PdfDocument(contents)
    # Enlarged, as PDFium rounds every rectangle outward to whole pixels.
    picture = page.render(scale=2, fill_color=(255, 0, 255, 255)).to_pil()
    return np.array(picture.convert("RGB").reduce(2)).astype(np.int16)


def svg_words(contents):
    return [
        "".join(each.itertext()) for each in ElementTree.fromstring(contents).iter(f"{SVG}text")
    ]


def pdf_words(contents):
    """Without spaces, as PDFium guesses line breaks inside upright text."""
    return "".join(pypdfium2.PdfDocument(contents)[0].get_textpage().get_text_range().split())


def svg_count(contents, tag):
    return len(list(ElementTree.fromstring(contents).iter(SVG + tag)))


def pdf_count(contents, tag):
    kind = {"path": pypdfium2.raw.FPDF_PAGEOBJ_PATH, "image": pypdfium2.raw.FPDF_PAGEOBJ_IMAGE}[tag]
    return len(list(pypdfium2.PdfDocument(contents)[0].get_objects([kind])))


def unlike(one, other):
    """How many pixels differ by more than antialiasing: one missing point is about 50."""
    assert one.shape == other.shape
    blurred = uniform_filter(
        np.moveaxis(one - other, 2, 0).astype(np.float32, order="C"), (1, 7, 7)
    )
    return int((np.abs(blurred) > 55).any(axis=0).sum())
