"""Arabic, Chinese and Hindi. Only Arabic is looked at, as the app brings a font that has it."""

import os
import sys

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from engine.lessons.markup import Paragraph, Span
from gui.export import headless
from gui.export.pdf import encode_pdf
from gui.export.recording import record_painting
from gui.export.svg import encode_svg
from gui.lessons.foreign_words import ForeignWords
from gui.lessons.formula import typeset
from gui.lessons.typesetting import ProseLayout
from gui.style.painting import draw_text
from gui.style.theme import Theme
from tests.gui.driver import pixels_of
from tests.gui.export import rendering as seen

SIZE, MARK = QSize(400, 90), "\N{RIGHT-TO-LEFT MARK}"
pytestmark = pytest.mark.usefixtures("qapp")


class Line(QWidget):
    def __init__(self, text):
        super().__init__()
        self.text = text
        self.resize(SIZE)

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), "white")
            draw_text(painter, QRectF(self.rect()), self.text, Theme(scale=4).font(), "black")


def test_an_exported_sign_in_arabic_points_the_way_that_it_does_on_the_screen():
    line = Line("طول ≤ 5")
    items = record_painting(line, SIZE)
    exported = seen.pdf_pixels(encode_pdf(items, SIZE, ""))
    right, wrong = (np.abs(exported - pixels_of(each)).sum() for each in (line, Line("طول ≥ 5")))
    assert right < wrong
    (piece,) = (each for each in seen.svg_words(encode_svg(items, SIZE, "")) if "≤" in each)
    assert (piece[0], piece[-1]) == (MARK, MARK)


@pytest.mark.parametrize("name", ["小猫和狗", "बिल्ली"])
def test_an_exported_name_stays_text(name):
    assert "".join(seen.svg_words(encode_svg(record_painting(Line(name), SIZE), SIZE, ""))) == name


@pytest.mark.parametrize(("text", "edge"), [("قطة", "right"), ("cat قطة", "left")])
def test_a_paragraph_starts_at_the_side_that_it_is_read_from(text, edge):
    (piece,) = ProseLayout((Paragraph((Span(text),)),), 400, Theme(), "body", "black").pieces
    assert (piece.box.right() > 399, piece.box.left() < 1) == (edge == "right", edge == "left")


def test_words_of_other_scripts_in_a_formula_are_drawn_by_qt():
    latex = r"\frac{P(\text{قطة})}{x_\text{γάτα кот}}"
    assert "قطة" not in ForeignWords(latex).latex
    assert "γάτα кот" in ForeignWords(latex).latex
    word = typeset(latex, 20, "black", True).words.boundingRect()
    assert 0.2 < word.left() < word.right() < 0.95
    assert word.bottom() < 0.55  # above the fraction's bar
    assert typeset(r"\frac{a}{b}", 20, "black").words.isEmpty()


@pytest.mark.parametrize(("system", "given"), [("win32", None), ("win32", "own"), ("linux", "own")])
def test_a_figure_keeps_the_systems_fonts(monkeypatch, system, given):
    environment = {"WINDIR": "windows"} | ({"QT_QPA_FONTDIR": given} if given else {})
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment)
        patch.setattr(QCoreApplication, "instance", lambda: None)
        patch.setattr(headless, "qInstallMessageHandler", lambda _: None)
        patch.setattr(sys, "platform", system)
        with headless.headless(lambda: None):
            assert environment["QT_QPA_FONTDIR"] == (given or f"windows{os.sep}Fonts")


def test_a_figure_on_windows_gets_the_collections_of_fonts_too(monkeypatch, tmp_path):
    (tmp_path / "msyh.ttc").touch()
    added = []
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {"WINDIR": "windows", "QT_QPA_FONTDIR": str(tmp_path)})
        patch.setattr(QCoreApplication, "instance", lambda: None)
        patch.setattr(headless, "qInstallMessageHandler", lambda _: None)
        patch.setattr(headless.QFontDatabase, "addApplicationFont", added.append)
        patch.setattr(sys, "platform", "win32")
        with headless.headless(lambda: None):
            assert added == [str(tmp_path / "msyh.ttc")]
