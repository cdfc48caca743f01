"""The handout and the copy for students, from the command and from the menu."""

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

import main
from engine import command_line
from engine.lessons import lesson_file
from engine.lessons.format import Change, ListedMember, Slide, SlideImage
from gui.export.progress import ExportProgress
from tests.gui.lessons.test_builds import LECTURE
from tests.gui.lessons.walk import open_lesson


def pages_of(path):
    """Without spaces, which PDFium guesses."""
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return ["".join(page.get_textpage().get_text_range().split()) for page in pages]


def found(texts, page):
    return tuple(text for text in texts if text.replace(" ", "") in page)


def handout(source, path, *flags):
    arguments = ["handout", str(source), "-o", str(path), *flags]
    return command_line.run(arguments, None, None, main._draw_handout)


def test_every_layout_is_a_page_of_text_with_no_private_notes(qapp, tmp_path):
    image, png = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0)
    image.save(png, "PNG")
    lesson = lesson_file.load(LECTURE)
    wall = Change(example="blobs", wall=(ListedMember(title="Left"), ListedMember(title="Right")))
    more = (
        Slide("Part two", r"$\frac{x}{2}$", layout="section", private_notes="SECRET"),
        Slide("A photograph", layout="image", image=SlideImage(bytes(png.data().data()))),
        Slide("Side by side", layout="wall", scene=wall),
        Slide("Long", "Many words. " * 150 + "The end.", explanation="Because."),
    )
    source, pdf = tmp_path / "a.blesson", tmp_path / "a.pdf"
    lesson_file.save(replace(lesson, slides=lesson.slides + more), source)
    assert handout(source, pdf, "--answers") == 0
    wanted = [
        ("Now it is at step 10.", "Read chapter four.", "The answer is 30", "Slide 1 of 7"),
        ("A tree asks questions.", "One at a time."),
        ("A tree", "petal width ≤ 1.75"),
        ("Part two",),
        ("A photograph",),
        ("Left", "Right"),
        ("The end.", "Because."),
    ]
    for page, texts in zip(pages_of(pdf), wanted, strict=True):
        assert found(texts, page) == texts
        assert not found(("SECRET", "Next", "Start over", "Change"), page)
    pages, bitmap = pypdfium2.PdfDocument(pdf.read_bytes()), [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    assert [len(list(pages[index].get_objects(bitmap))) for index in (3, 4)] == [0, 1]


def test_a_faulty_lesson_leaves_an_earlier_handout_whole(qapp, tmp_path, capsys):
    source, pdf = tmp_path / "a.blesson", tmp_path / "a.pdf"
    source.write_text(LECTURE.read_text().replace('["tree"]', '["trea"]'))
    pdf.write_text("earlier")
    assert (handout(source, pdf), pdf.read_text()) == (2, "earlier")
    assert "Slide 3" in capsys.readouterr().err
    assert handout(LECTURE, tmp_path / "a.png") == 2


@pytest.fixture
def save(drive, tmp_path, monkeypatch):
    def choose(item, name):
        driver = drive("empty")
        open_lesson(driver, LECTURE)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        driver.choose(driver.button("Menu"), "Lessons", item)
        return driver, tmp_path / name

    return choose


@pytest.mark.thorough
def test_the_menu_writes_a_handout_that_leaves_questions_open(save, qtbot):
    driver, path = save("Save a handout…", "a.pdf")
    qtbot.waitUntil(lambda: not driver.window.commands.export.busy, timeout=120_000)
    first, _, _ = pages_of(path)
    assert found(("Which step", "SECRET", "answer is", "counts them"), first) == ("Which step",)


@pytest.mark.thorough
def test_cancel_writes_nothing(save, qtbot):
    driver, path = save("Save a handout with answers…", "a.pdf")
    progress = driver.window.findChild(ExportProgress)
    qtbot.waitUntil(progress.isVisible)
    driver.press("Cancel", progress)
    assert not (driver.window.commands.export.busy or path.exists())


def test_the_copy_for_students_lacks_only_the_private_notes(save, qtbot):
    driver, path = save("Save a copy for students…", "a.blesson")
    qtbot.waitUntil(lambda: not driver.window.commands.export.busy)
    assert "SECRET" not in path.read_text()
    own = [replace(slide, private_notes="") for slide in lesson_file.load(LECTURE).slides]
    assert list(lesson_file.load(path).slides) == own
