from collections import Counter

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.base.settings import declared
from engine.lessons.glossary import entries, look_up
from engine.lessons.markup import read
from engine.models.families import FAMILIES, KINDS, TASKS
from engine.models.linear import LOSS_LABELS, OPTIMIZERS
from engine.scoring import AVERAGES, SCORES
from engine.training.scene import SHARED_SETTINGS
from gui.lessons.formula import typeset
from gui.workspace.catalogue import OVERLAYS, PANELS, TOOLS
from tests.gui.driver import LEFT
from tests.gui.legibility import faults, texts
from tests.gui.lessons.test_lesson_view import LESSON
from tests.gui.lessons.walk import open_lesson


def defined():
    """The term of the open popup, which is then closed."""
    popup = QApplication.activePopupWidget()
    if popup is None:
        return None
    assert not faults(popup, 12)
    term = popup.definition.term.text()
    popup.close()
    QApplication.processEvents()  # or the change of focus would close the next popup
    return term


def right_click(driver, at):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, driver.window.mapToGlobal(at))
    QApplication.sendEvent(driver.window.windowHandle(), event)
    driver.pump()


def test_everything_in_the_interface_has_an_entry():
    settings = [each for family in FAMILIES for each in declared(family.settings).values()]
    labelled = (
        *SHARED_SETTINGS.values(),
        *settings,
        *KINDS,
        *TOOLS,
        *SCORES.values(),
        *AVERAGES.values(),
    )
    names = [each.label for each in labelled] + [each.title for each in (*PANELS, *OVERLAYS)]
    names += [*LOSS_LABELS.values(), *OPTIMIZERS.values(), *TASKS.values(), "multi-label"]
    assert [name for name in names if look_up(name) is None] == []


def test_entries_are_sound(qapp):
    names = Counter(name.casefold() for entry in entries() for name in entry.names)
    assert [name for name, count in names.items() if count > 1] == []
    spans = [s for e in entries() for each in read(e.text, strict=True) for s in each.spans]
    assert [span.term for span in spans if span.term and not look_up(span.term)] == []
    assert all(typeset(span.text, 16, "#000000") for span in spans if span.formula)


def test_a_right_click_defines_labels_controls_and_painted_words(drive):
    driver = drive()
    places = {text.words: text.box.center().toPoint() for text in texts(driver.window)}
    slider = driver.control("l2").slider
    for at, term in (
        (places["Logistic regression"], "Logistic regression"),
        (places["Degree"], "Degree"),
        (places["Accuracy"], "Accuracy"),
        (places["misclassified"], "Error"),
        (slider.mapTo(driver.window, slider.rect().center()), "Regularization"),
        (driver.canvas.mapTo(driver.window, driver.pixel(0, 0)), None),
    ):
        right_click(driver, at)
        assert defined() == term


def test_a_term_on_a_slide_is_a_link(drive):
    driver = drive()
    open_lesson(driver, LESSON)
    label = driver.workspace.card.words
    QTest.mouseClick(label, LEFT, pos=label.selection()[0].box.center().toPoint())
    assert defined() == "Linear regression"


def test_searching(drive):
    driver = drive()
    driver.key("Ctrl+K")
    glossary = driver.window.lessons.glossary
    QTest.keyClicks(glossary.query, "sensitiv")
    driver.pump()
    assert glossary.definition.term.text() == "Recall"
    assert not faults(glossary, 12)
    QTest.keyClicks(glossary.query, "xyz")
    assert glossary.definition.term.text() == "No such term"
