"""`boundary-lab questions` as a PDF, and the pictures of its Moodle XML."""

from base64 import b64decode
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

import main
from engine import command_line
from engine.base.work import complete
from engine.lessons.preparation import prepare_slide
from engine.practice.catalogue import KINDS
from gui.lessons.name_check import check_names
from tests.gui.lessons.test_handout import found, pages_of


def write(path, *arguments):
    arguments = ["questions", *arguments, "-o", str(path)]
    assert command_line.run(arguments, None, None, None, main._draw_sheet) == 0
    return path


def test_the_key_follows_the_sheet_on_pages_of_its_own(qapp, tmp_path):
    kinds = ("three-sets", "draw-boundary", "--seed", "7")
    (sheet,) = pages_of(write(tmp_path / "a.pdf", *kinds))
    wanted = ("Questions, set 7", "1. The three sets (2 marks)", "the test set", "class 1")
    assert found((*wanted, "Answer"), sheet) == wanted
    same, key = pages_of(write(tmp_path / "b.pdf", *kinds, "--answers"))
    wanted = ("Answers, set 7", "(b) Answer:", "2. Draw the boundary", "The line through")
    assert same == sheet and found(wanted, key) == wanted


def test_a_long_sheet_goes_on_over_the_page(qapp, tmp_path):
    pages = pages_of(write(tmp_path / "a.pdf", "three-sets", "--count", "9"))
    assert len(pages) > 1 and sum(page.count("Whichset") for page in pages) == 9


def test_moodle_pictures_are_embedded(qapp, tmp_path):
    cut, plain = ElementTree.parse(write(tmp_path / "a.xml", "place-cut", "penalty")).getroot()
    file = cut.find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in cut.findtext("questiontext/text")
    assert file.get("encoding") == "base64" and QImage.fromData(b64decode(file.text)).width() > 400
    assert plain.find("questiontext/file") is None


@pytest.mark.thorough
def test_every_kind_is_drawn_and_names_a_panel_that_exists(qapp, tmp_path):
    text = "".join(pages_of(write(tmp_path / "a.pdf", "--answers")))
    for number, kind in enumerate(KINDS.values(), start=1):
        assert text.count(f"{number}.{kind.title.split()[0]}") >= 2
        if picture := kind.question(0).picture:
            check_names([complete(prepare_slide(picture.slide(kind.title)))])
