from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.judging.scenes import known, point_at_score, words

WORKED = {
    "Dog or not": {"Precision of dog": "0.8824", "Specificity of dog": "0.7778"},
    "Iris": {"Accuracy": "0.9375"},
    "Person, dog, horse: training": {"P(error)": "0.1483", "Error": "10 / 68 = 0.1471"},
    "Person, dog, horse: validation": {"P(error)": "0.3104", "Error": "11 / 37 = 0.2973"},
}


def test_the_presets_give_the_worked_results(drive):
    driver = drive()
    panel = driver.panel("calculator")
    driver.press("Scores", panel)
    driver.choose(panel.sheet.priors.kind, "Uniform")
    for preset, results in WORKED.items():
        driver.choose(panel.presets, preset)
        for title, result in results.items():
            assert point_at_score(driver, panel.sheet, title, "typed")[1].endswith(result)
            assert panel.sheet.inset.lit is not None


def test_a_typed_matrix_is_kept_with_the_view(drive):
    driver = drive()
    panel = driver.panel("calculator")
    driver.choose(panel.presets, "Your own")
    QTest.keyClicks(panel.editor, "90 0 / 10 0")
    assert {"90.0%", "50.0%"} <= set(words(driver, panel.view))
    again = drive(driver.document.snapshot(), dark=True).panel("calculator")
    assert again.editor.toPlainText() == "90 0 / 10 0"
    assert again.confusion.counts.tolist() == [[90, 0], [10, 0]]


def test_pasting_from_a_spreadsheet_and_copying_the_models(drive):
    driver = drive(known())
    panel = driver.panel("calculator")
    QApplication.clipboard().setText("5\t1\t0\r\n0\t4\t2\r\n1\t0\t7\r\n")
    panel.editor.selectAll()
    panel.editor.paste()
    QApplication.clipboard().clear()
    assert "80.0%" in words(driver, panel.view)
    driver.choose(panel.presets, "Copy of the model's")
    assert panel.confusion.classes == ("cat", "dog")
    assert (panel.confusion.counts == driver.panel("matrix").confusion.counts).all()
