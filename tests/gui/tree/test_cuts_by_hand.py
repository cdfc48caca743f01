"""Be the algorithm."""

from PySide6.QtCore import Qt
from sklearn.tree import DecisionTreeClassifier

from engine.data.points import Set
from engine.files.scene_file import decode, encode


def cut(driver, x, y, upright):
    driver.drag((x, y), (x, y + 0.3) if upright else (x + 0.3, y))
    driver.settle()


def test_a_person_beats_cart_on_the_chequerboard(drive):
    driver = drive("chequerboard")
    driver.finish()
    training = driver.scene.data.subset(Set.TRAINING)
    greedy = DecisionTreeClassifier(max_depth=4, random_state=0).fit(training.x, training.labels)
    assert greedy.score(training.x, training.labels) < 0.8

    driver.press("Be the algorithm")
    assert driver.frame.model.leaves == 1
    cut(driver, 0, -0.5, upright=True)
    score = driver.panel("tree").score
    assert "CART's best is" in driver.sentence and score.text().startswith("CART is ahead")
    for x in (-1, 1):
        cut(driver, x, -0.5, upright=True)
    for x in (-1.5, -0.5, 0.5, 1.5):
        cut(driver, x, 0, upright=False)
    driver.press("Let CART finish")
    assert driver.frame.step == 7 and driver.player.playing and driver.selection.tool == "place"
    driver.finish()
    tree = driver.frame.model
    assert tree.depth == 4 and (tree.predict(training.x).best == training.labels).mean() > 0.97
    assert score.text().startswith("You beat CART!")


def test_cuts_are_undone_saved_and_stay_put(drive, iris):
    iris.key("C")
    assert iris.frame.model.leaves == 1
    cut(iris, 2.5, 1, upright=True)
    assert "as good as CART's best" in iris.sentence
    cut(iris, 5, 1.45, upright=False)
    cuts = iris.scene.value("cuts")
    assert [(each.route, each.feature) for each in cuts] == [((), 0), ((1,), 1)]
    assert abs(cuts[1].threshold - 1.45) < 0.01 and "CART's best is 0.110" in iris.sentence

    iris.key("Ctrl+Z")
    assert iris.frame.model.leaves == 2
    iris.key("Ctrl+Y")
    reopened = drive(decode(encode(iris.document.snapshot())))
    assert reopened.scene.value("cuts") == cuts and reopened.frame.model.leaves == 3

    reopened.click((2.8, 0.5))
    reopened.settle()
    assert len(reopened.scene.data.points) == 151
    assert reopened.frame.model.node(0).threshold == cuts[0].threshold
    reopened.press("Clear cuts")
    assert reopened.scene.value("cuts") == () and reopened.scene.value("greedy")


def test_a_second_click_on_a_cut_adds_nothing(iris):
    iris.key("G")
    iris.key("C")
    iris.click((3, 1))
    iris.click((3, 1))
    assert len(iris.scene.value("cuts")) == 1 and "already" in iris.notice


def test_cutting_from_the_keyboard(iris):
    iris.key("C")
    iris.canvas.clearFocus()
    iris.canvas.setFocus(Qt.FocusReason.TabFocusReason)
    iris.key("Return")
    iris.key("Left")
    iris.key("Shift+Left")
    assert [each.feature for each in iris.scene.value("cuts")] == [0, 1]


def test_with_one_feature_every_cut_is_upright(grown):
    driver = grown([0, 1, 2, 3], [1, 2, 10, 14], classes=())
    driver.key("C")
    cut(driver, 1.2, 5, upright=False)
    assert [each.feature for each in driver.scene.value("cuts")] == [0]
    assert "2.125, as good as CART's best" in driver.sentence
