"""Every slide of every built-in lesson. `--thorough -k 07` walks lesson 7 alone."""

import pytest

from engine.base.work import complete
from engine.data.slices import AT
from engine.lessons.checking import check_slides
from engine.lessons.expressions import holds
from engine.lessons.facts import facts_of
from engine.lessons.lesson_file import built_in
from engine.lessons.markup import read
from engine.lessons.preparation import changes_of, texts_of
from gui.lessons.formula import typeset
from gui.lessons.prose_label import ProseLabel
from gui.state.document import Document
from gui.topics.judging.calculator import TEXT
from gui.workspace.catalogue import overlays_for
from tests.gui.legibility import faults
from tests.gui.lessons.walk import answer, hold_still, open_lesson

each_lesson = pytest.mark.parametrize("path", built_in(), ids=lambda path: path.stem)


def not_typeset(name, text, facts):
    for span in (span for paragraph in read(text, facts) for span in paragraph.spans):
        if span.formula and typeset(span.text, 16, "#000000") is None:
            yield f"${span.text}$ in {name} cannot be typeset"


def unfit(driver, smallest):
    """What is illegible, missing or out of sight."""
    workspace, slide = driver.workspace, driver.workspace.opened.slide
    driver.window.setUpdatesEnabled(True)
    yield from faults(driver.window, smallest)
    driver.window.setUpdatesEnabled(False)  # painting would take most of the time
    if spill := workspace.card.scroller.verticalScrollBar().maximum():
        yield f"the words are {spill} px too long for the slide"
    for label in workspace.card.findChildren(ProseLabel):
        for piece in label.page().pieces if label.isVisible() else ():
            if piece.scale < 1:
                yield f"${piece.span.text}$ is wider than the slide"
    shown = [host.kind.name for host in workspace.panels.hosts if host.kind]
    if shown != list(slide.panels) and not workspace.panels.enlarged:
        yield f"the panels in sight are {shown}: do {slide.panels} suit the scene?"
    overlay = driver.document.view.options.get("canvas.overlay", "none")
    if overlay not in ("none", *overlays_for(driver.scene)):
        yield f"the overlay {overlay} does not suit the scene"


def take_builds(driver, opened):
    """Their lines only add up, so the slide is checked once they are all there."""
    for _ in opened.slide.builds:
        driver.key("PgDown")
    assert opened.built == len(opened.slide.builds)


def at_the_desk(driver, opened):
    slide, opening = opened.slide, facts_of(opened.prepared.opening)
    assert not opened.answered
    yield from unfit(driver, 12)
    if slide.has_answer:
        yield from answer(driver, opened, opening)
        driver.player.pause()
        yield from (f"after: not {c}" for c in slide.claims_after if not holds(c, opened.facts()))
        hold_still(driver)
        yield from (f"after: {each}" for each in unfit(driver, 12))
    after = facts_of(opened.prepared.answered, opened.prepared.opening)
    for name, text in texts_of(slide):
        if not name.startswith("task.wrong"):
            yield from not_typeset(name, text, after if name == "explanation" else opening)
    for name in set(slide.controls) - {"player", "slice", *driver.workspace.controls.controls}:
        yield f"no panel in sight offers the control {name}"


@pytest.fixture
def options_read(monkeypatch):
    """The options that some view has asked for, by name: those are the ones that exist."""
    declared, option = {}, Document.option

    def noting(document, setting):
        declared.setdefault(setting.name, {})[id(setting.domain)] = setting.domain
        return option(document, setting)

    monkeypatch.setattr(Document, "option", noting)
    return declared


@each_lesson
def test_a_learner_gets_through(drive, path, options_read):
    driver = drive("empty")
    opened = open_lesson(driver, path)
    found = [str(each) for each in complete(check_slides(opened.slides))]
    for index, prepared in enumerate(opened.slides):
        assert opened.index == index
        take_builds(driver, opened)
        hold_still(driver)
        found += [f"slide {index + 1}: {each}" for each in at_the_desk(driver, opened)]
        for _, change in changes_of(prepared.slide):
            for name, value in change.options.items():
                if name == TEXT or name.endswith(".typed-priors"):
                    continue  # free text, which has no declaration
                if name.startswith("slice."):
                    column = name.removeprefix(AT) if name.startswith(AT) else value
                    assert column in prepared.opening.run_state.scene.data.axis_names
                elif not any(each.admits(value) for each in options_read.get(name, {}).values()):
                    found.append(f"slide {index + 1}: no view reads the option {name} = {value!r}")
        driver.key("PgDown")
    assert not found, "\n".join(found)
    assert opened.progress.complete


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=[pytest.mark.thorough] * (index % 3 != 1))
        for index, path in enumerate(built_in())
    ],
)
def test_the_clicker_walks_it_on_stage(drive, path):
    driver = drive("empty", presenting=True)
    opened, found = open_lesson(driver, path), []
    for index, prepared in enumerate(opened.slides):
        take_builds(driver, opened)
        for answered in (False, True)[: 1 + prepared.slide.has_answer]:
            hold_still(driver)
            assert (opened.index, opened.answered) == (index, answered)
            where = f"slide {index + 1}{', after' * answered}"
            found += [f"{where}: {each}" for each in unfit(driver, 16)]
            driver.key("PgDown")
    assert not found, "\n".join(found)
