"""The panels Pairs and Importance."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.features.tables import weather
from tests.gui.legibility import texts


def test_a_click_or_the_keys_in_pairs_choose_the_axes(drive):
    driver = drive("penguins", size=(1920, 1080))
    matrix = driver.panel("pairs").matrix
    assert len(matrix.cells()) == 6
    driver.click(matrix.cells()[1, 3].center(), on=matrix)
    assert driver.scene.data.axes == (1, 3)
    QTest.keyClick(matrix, Qt.Key.Key_Down)
    QTest.keyClick(matrix, Qt.Key.Key_Return)
    assert driver.scene.data.axes == (0, 2)


def test_the_pages_of_pairs_reach_every_column(drive):
    driver = drive("penguin-survey")
    matrix, seen = driver.panel("pairs").matrix, set()
    for _ in range(matrix.pages):
        assert matrix.columns()[0] == driver.document.picture.columns[0]
        seen.update(matrix.columns())
        driver.press("Other columns")
        driver.settle()
    assert seen == set(range(16))


def test_importance_ranks_the_features_and_follows_the_model(drive):
    driver = drive(weather(count=400), size=(1920, 1080), model="tree", max_depth=2)
    panel = driver.panel("importance")
    assert not panel.bars.found.drops.any()
    driver.finish()
    rows = panel.bars.rows()
    assert set(list(rows)[:2]) == {0, 2}
    assert f"{panel.bars.found.means[0]:.1%}" in [each.words for each in texts(driver.window)]
    driver.click(rows[2].center(), on=panel.bars)
    assert driver.document.picture.titles[0] == "sky"
    driver.document.set(validation=0.0)
    driver.settle()
    assert "needs validation points" in panel.note.text() and not panel.bars.rows()
