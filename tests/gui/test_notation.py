"""The switch from d, y and w to y, h and θ."""

import re

import pytest

from engine.base.notation import Notation
from engine.lessons.glossary import entries
from engine.lessons.latex import formula_fault
from engine.lessons.lesson_file import built_in, load
from engine.lessons.markup import read
from engine.lessons.preparation import texts_of
from gui.state.selection import PointerTarget
from gui.workspace.catalogue import panels_for
from tests.gui.driver import one_scene_per_family
from tests.gui.legibility import texts
from tests.gui.lessons.walk import open_lesson

THETA = Notation(theta=True)
OLD_LETTER = re.compile(r"(?<![A-Za-z'’])[dw](?![A-Za-z])")


def switch(driver):
    driver.choose(driver.button("Menu"), "View", "Label y, output h, weights θ")
    driver.settle()


def test_only_symbols_change():
    assert (
        THETA.text("new w: wᵀx, d − y, h₁; we'd say why") == "new θ: θᵀx, y − h, a₁; we'd say why"
    )
    assert THETA.formula(r"w_1 dx + \hat y \cdot \text{wide} \theta") == (
        r"\theta_1 yx + \hat h \cdot \text{wide} \theta"
    )
    assert Notation().formula("w_1 - d") == "w_1 - d"


def test_the_course_and_the_glossary_can_be_switched_whole():
    slides = (
        slide for path in built_in()[:-1] for slide in load(path).slides
    )  # the last is Python
    own = [*(text for slide in slides for _, text in texts_of(slide)), *(e.text for e in entries())]
    for span in {span for text in own for paragraph in read(text) for span in paragraph.spans}:
        if not span.formula:
            assert THETA.text(span.text) == span.text, "a symbol outside a formula"
        elif (renamed := THETA.formula(span.text)) != span.text:
            assert r"\theta" not in span.text
            assert not formula_fault(renamed)


def test_a_lesson_follows_and_a_teachers_slide_does_not(drive, tmp_path):
    driver = drive("empty")
    open_lesson(driver, built_in()[2]).go_to(4)
    assert "(d - y)^2" in driver.workspace.card.words.text()
    switch(driver)
    assert "(y - h)^2" in driver.workspace.card.words.text()
    own = tmp_path / "own.blesson"
    own.write_bytes(built_in()[2].read_bytes())
    open_lesson(driver, own).go_to(4)
    assert "(d - y)^2" in driver.workspace.card.words.text()
    driver.window.lessons.glossary.browse()
    driver.window.lessons.glossary.definition.show_entry(
        next(entry for entry in entries() if entry.term == "Residual")
    )
    assert "y - h" in driver.window.lessons.glossary.definition.meaning.text()


@pytest.mark.parametrize(
    "scene",
    [
        pytest.param(scene, id=scene.model, marks=[pytest.mark.thorough] * (index > 0))
        for index, scene in enumerate(one_scene_per_family())
    ],
)
def test_no_panel_keeps_an_old_letter(drive, scene):
    driver = drive(scene, size=(1600, 900))
    switch(driver)
    driver.key("PgDown")
    found = set()
    for name in set(panels_for(driver.scene)) - {"complexity", "paths", "wall"}:
        panel = driver.panel(name)
        driver.selection.point_at(PointerTarget(0, driver.scene.data.points.x[0]))
        driver.settle()
        found |= {
            (name, t.words) for t in texts(driver.window, panel) if OLD_LETTER.search(t.words)
        }
    assert not found
