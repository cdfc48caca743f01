"""Every layout, in the window and presented."""

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from engine.lessons.format import FORMAT, VERSION, Change, Lesson, Slide, SlideImage
from engine.lessons.latex import formula_fault
from engine.lessons.markup import read
from gui.lessons.formula import typeset
from tests.gui.driver import pixels_of
from tests.gui.legibility import faults, texts

TEXT = "A **bold** word.\n- One point\n- Another, with $x^2$\n$$\\frac{1}{1 + e^{-z}}$$"


def image_file(colour="#008000", kind="PNG"):
    image, buffer = QImage(400, 200, QImage.Format.Format_RGB32), QBuffer()
    image.fill(colour)
    image.save(buffer, kind)
    return buffer.data().data()


def show(driver, *slides):
    loader = driver.window.lessons.loader
    loader.open(Lesson(FORMAT, VERSION, "Deck", slides=slides))
    loader.preparing.wait()
    driver.settle()
    return loader.opened


@pytest.mark.parametrize("presenting", [False, True])
def test_each_layout_shows_its_own_parts(drive, presenting):
    driver = drive(presenting=presenting)
    expected = {  # the card, the canvas and the image
        "section": (True, False, False),
        "picture": (False, True, False),
        "text": (True, False, False),
        "image": (True, False, True),
        "picture-text": (True, True, False),
    }
    common = {"scene": Change(example="moons"), "panels": ("matrix",), "controls": ("degree",)}
    common |= {"image": SlideImage(image_file()), "private_notes": "Secret"}
    opened = show(driver, *(Slide("Heading", TEXT, layout=each, **common) for each in expected))
    view = driver.workspace
    for index, (layout, parts) in enumerate(expected.items()):
        opened.go_to(index)
        driver.settle()
        assert tuple(each.isVisible() for each in (view.card, view.canvas, view.image)) == parts
        assert view.panels.isVisible() == view.controls.isVisible() == parts[1]
        assert presenting or view.card.next.isVisible()
        words = [text.words for text in texts(driver.window)]
        assert "Heading" in words and "Secret" not in words
        assert not faults(driver.window, 12), layout
        assert view.card.scroller.verticalScrollBar().maximum() == 0 or not parts[0]


def test_an_image_keeps_its_shape(drive):
    driver = drive()
    show(driver, Slide("A", layout="image", image=SlideImage(image_file())))
    green = (pixels_of(driver.workspace.image) == (0, 128, 0)).all(axis=2)
    assert green.any(axis=0).sum() == pytest.approx(2 * green.any(axis=1).sum(), abs=3)
    assert green.any(axis=1).sum() > 400


def test_long_text_alone_is_set_smaller(drive):
    driver = drive(presenting=True)
    opened = show(driver, *(Slide("A", "- A point\n" * n, layout="text") for n in (2, 14)))
    heights = []
    for index, lines in enumerate((2, 14)):
        opened.go_to(index)
        driver.settle()
        heights.append(driver.workspace.card.words.page().height / lines)
        assert driver.workspace.card.scroller.verticalScrollBar().maximum() == 0
    assert heights[0] > 1.2 * heights[1]


@pytest.mark.parametrize(
    "latex",
    [
        r"\underline{w}",
        r"\underset{w}{\operatorname{argmin}}",
        r"\operatorname*{arg\,min}_w",
        r"\begin{cases} 1 & z > 0 \\ 0 & \text{else} \end{cases}",
        r"\begin{pmatrix} w \\ b \end{pmatrix}",
        r"\begin{aligned} w &= 1 \\ b &= 2 \end{aligned}",
    ],
)
def test_notation_that_reaches_below_the_line(qapp, latex):
    formula, plain = (typeset(each, 24, "#000000") for each in (latex, "w"))
    assert not formula_fault(latex)
    assert formula.height - formula.ascent > plain.height - plain.ascent + 2


def test_a_faulty_formula_is_red_and_the_rest_is_shown(drive):
    driver = drive()
    show(driver, Slide("A", r"Fine $x$.", layout="text"))
    label = driver.workspace.card.words

    def red():
        blue, _, red = pixels_of(label).transpose(2, 0, 1)
        return (abs(red - blue) > 100).any()

    assert not red()
    label.show_prose(read(r"Fine $x$, but $\frak{y}$."))
    assert red()
    assert [bool(piece.formula) for piece in label.page().pieces].count(True) == 1
