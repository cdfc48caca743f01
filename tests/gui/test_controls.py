import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QScrollBar

from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.models.families import KINDS
from gui.workspace.sidebar import ControlsPopup
from tests.gui.driver import LEFT
from tests.gui.legibility import faults, texts


def test_a_slider_changes_the_model_as_it_moves_and_is_one_step_of_undo(drive):
    driver = drive()
    slider, degrees = driver.control("degree").slider, []
    driver.document.scene_changed.connect(lambda: degrees.append(driver.scene.value("degree")))
    driver.drag(slider.place(3 / 9), slider.place(6 / 9), slider.place(1), on=slider)
    assert degrees == [4, 7, 10]
    assert driver.workspace.model.parameters.text() == "66 parameters"
    driver.key("Ctrl+Z")
    assert driver.control("degree").field.text() == "3"


def test_a_typed_value_is_used_or_refused_with_its_range(drive):
    driver = drive()
    driver.type_into(driver.control("l2").field, "2,5")
    driver.type_into(driver.control("validation").field, "30")
    assert driver.scene.value("l2") == 2.5
    assert len(driver.scene.data.subset(Set.VALIDATION)) == 45
    driver.type_into(driver.control("degree").field, "11")
    assert "from 1 to 10" in driver.notice
    assert driver.control("degree").field.text() == "3"


def test_number_keys_pick_and_add_classes_up_to_ten(drive):
    driver = drive()
    driver.key("3")
    assert "one-vs-all" in driver.notice
    assert driver.button("One-vs-all", driver.workspace.model).isChecked()
    for key in "4567890":
        driver.key(key)
    driver.click((0, -1))
    assert driver.scene.data.points.labels[-1] == 9
    assert not driver.workspace.points.classes.add.isVisible()
    driver.press("Logistic regression")
    assert "two classes" in driver.notice
    assert driver.button("One-vs-all", driver.workspace.model).isChecked()
    assert not driver.button("Logistic regression").isChecked()


def test_a_class_can_be_renamed_and_its_name_stays_text(drive):
    driver = drive()
    row = driver.workspace.points.classes.rows[0]
    QTest.mouseDClick(row, LEFT)
    driver.type_into(row.editor, "<b>R&D")
    assert driver.scene.data.classes == ("<b>R&D", "Class B")
    assert "<b>R&D" in [text.words for text in texts(driver.window)]
    QTest.mouseDClick(row, LEFT)
    driver.type_into(row.editor, "Class B")
    assert "already" in driver.notice
    driver.key("Ctrl+Z")
    assert row.name == "Class A"


def test_a_half_typed_name_is_not_given_to_a_class_of_other_data(drive):
    driver = drive()
    row = driver.workspace.points.classes.rows[0]
    QTest.mouseDClick(row, LEFT)
    QTest.keyClicks(row.editor, "Moon")
    driver.window.commands.examples.open("iris")
    driver.canvas.setFocus()
    assert driver.scene.data.classes[0] == "setosa"


def test_an_example_has_a_size_a_noise_and_new_draws(drive):
    driver = drive("unbalanced", size=(1920, 1080))
    first = driver.scene.data.points.x
    driver.press("New draw")
    assert (driver.scene.data.points.x != first).all()
    driver.press("More…", driver.workspace.points)
    driver.type_into(driver.control("size").field, "500")
    assert driver.scene.data.points.class_counts.tolist() == [450, 50]
    driver.type_into(driver.control("noise").field, "0.01")
    points = driver.scene.data.points
    assert points.x[points.labels == 0].std(axis=0).max() < 0.02


def test_every_example_opens_from_the_menu_and_learns(drive):
    driver = drive()
    for name, example in EXAMPLES.items():
        driver.press({"classify": "Classify", "regress": "Regress"}[example.task])
        driver.choose(driver.workspace.top_bar.example, example.title)
        start = driver.frame.cost
        driver.finish()
        assert driver.scene.recipe.name == name
        assert example.credit in driver.notice
        assert not example.size or driver.frame.cost < start


def test_the_axes_can_be_switched_among_the_columns(drive):
    driver = drive("iris")
    across, up = driver.workspace.points.axes
    driver.choose(across.button, "sepal width (cm)")
    assert driver.canvas.context().picture.titles == ("sepal width (cm)", "petal width (cm)")
    assert len(driver.canvas.context().placed.visible) == 150
    driver.choose(up.button, "sepal width (cm)")
    assert driver.scene.data.axes == (3, 1)
    driver.choose(up.button, "The target (one feature only)")
    assert driver.scene.data.axes == (3,)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.task} {kind.name}")
def test_every_setting_is_legible_under_more_and_every_control_has_a_tooltip(drive, kind):
    driver = drive("moons" if kind.task == "classify" else "sine", model=kind.name, test=0.1)
    if kind.more:
        driver.press("More…", driver.workspace.model)
    driver.press("More…", driver.workspace.points)
    for name in (*kind.main, *kind.more):
        assert driver.workspace.model.rows[name].isVisible() == driver.scene.uses(name), name
        assert driver.scene.declaration(name).help
    assert faults(driver.window) == []
    for control_type in (QAbstractButton, QAbstractSlider):
        for control in driver.window.findChildren(control_type):
            if control.isVisible() and not isinstance(control, QScrollBar):
                assert control.toolTip() or control.parentWidget().toolTip(), control


def test_in_a_narrow_window_the_controls_fold_into_a_popup(drive):
    driver = drive(size=(1024, 768))
    assert not driver.workspace.sidebar.isVisible()
    driver.press("Points and model")
    popup = driver.window.findChild(ControlsPopup)
    assert faults(popup) == []
    driver.press("Decision tree", popup)
    assert driver.scene.model == "tree"
    popup.close()


def test_the_automatic_rate_shows_its_value_and_can_be_typed_over(drive):
    driver = drive()
    field = driver.control("rate").field
    assert float(field.text().removeprefix("auto: ")) == pytest.approx(driver.frame.rate, rel=0.01)
    driver.type_into(field, "auto: 0.25")
    assert (driver.scene.value("rate"), field.text()) == (0.25, "0.25")
    driver.type_into(field, "auto")
    assert driver.scene.value("rate") is None


def test_the_timeline_is_never_a_stub_and_the_speed_has_the_counters_unit(drive):
    driver = drive("iris", model="tree")
    player = driver.workspace.player
    for width in (1280, 1366, 1024, 1600):
        driver.window.resize(width, 720)
        driver.pump()
        assert player.timeline.width() >= 200
    driver.choose(player.speed, "3 splits/s")
    driver.document.set(ccp_alpha=0.01)
    driver.settle()
    assert (player.step.text()[:4], player.speed.text()) == ("step", "3 steps/s")


def test_more_scrolls_what_it_opens_into_sight(drive):
    driver = drive()
    more = driver.workspace.model.more
    driver.press("More…", more)
    assert more.visibleRegion().boundingRect().height() == more.height() > 150


def test_a_tab_has_the_tooltip_of_the_present_models_panel(drive):
    driver, tips = drive(), []
    for model in ("logistic", "tree", "knn"):
        driver.document.set(model=model)
        driver.panel("explain")
        host = next(each for each in driver.workspace.panels.hosts if each.kind.name == "explain")
        tips.append(host.tabs.buttons["explain"].toolTip())
        assert tips[-1] == host._title.toolTip()
    assert len(set(tips)) == 3
