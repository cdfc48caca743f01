"""A network's panels, used with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.training.scene import Scene
from gui.export.figure import write_figure
from gui.style.painting import wrap
from gui.workspace.examples import example_scene
from tests.gui.driver import on_one_feature, pixels_of
from tests.gui.legibility import faults, texts


def go_to(driver, step):
    driver.player.go_to(step)
    driver.settle()


def test_examples_open_with_settings_that_learn_and_leave_other_models_alone(drive):
    driver = drive("spirals")
    driver.pick_model("Neural network")
    assert driver.scene.value("hidden") == (8, 8)
    go_to(driver, 300)
    assert driver.run_state.reading.training_error == 0
    assert example_scene("xor", driver.scene).value("hidden") == (4,)
    assert example_scene("chequerboard", driver.scene).model == "network"
    assert "network" not in example_scene("spirals").design.settings


def test_plus_and_minus_change_the_layers(drive):
    driver = drive("xor", model="network")
    for name, hidden in (
        ("One layer more", (4, 4)),
        ("One neuron fewer", (3, 3)),
        ("One neuron more in layer 2", (3, 4)),
        ("One layer fewer", (3,)),
        ("One layer fewer", None),
    ):
        driver.press(name)
        driver.settle()
        assert driver.scene.value("hidden") == hidden
    assert "logistic regression" in driver.sentence
    driver.key("Ctrl+Z")
    assert driver.scene.value("hidden") == (3,)


def test_a_neuron_is_shown_switched_off_and_edited(drive):
    driver = drive("xor", model="network", hidden=(2,))
    diagram, usual = driver.panel("network").diagram, pixels_of(driver.canvas)
    place = diagram.places.neurons[1, 1].center()
    driver.hover(place, on=diagram)
    assert not np.array_equal(pixels_of(driver.canvas), usual)
    driver.click(place, on=diagram)
    driver.press("Switch off")
    assert driver.scene.value("neurons_off") == ((1, 1),)
    diagram.setFocus()
    driver.key("Up")
    driver.key("Return")
    editor = QApplication.activePopupWidget()
    driver.type_into(editor.fields[1], "2.5")
    assert driver.frame.model.layers[0][0, 1] == pytest.approx(2.5)
    driver.type_into(editor.fields[1], "many")
    assert "must be a number" in driver.notice
    editor.close()


def test_a_neurons_editor_closes_with_its_network_and_drops_what_was_typed(drive):
    driver = drive("xor", model="network", hidden=(2,))
    diagram = driver.panel("network").diagram
    driver.click(diagram.places.neurons[1, 1].center(), on=diagram)
    diagram.setFocus()
    driver.key("Return")
    QTest.keyClicks(QApplication.activePopupWidget().fields[0], "7")
    assert QApplication.activePopupWidget().fields[0].isModified()
    driver.document.set(model="tree")
    assert QApplication.activePopupWidget() is None
    assert driver.scene.model == "tree"


@pytest.mark.parametrize(
    ("settings", "word"),
    [({"start": "zero"}, "alike"), ({"hidden": (6,), "activation": "relu", "rate": 3.0}, "dead")],
)
def test_a_failure_is_said_whole_beside_its_button(drive, settings, word):
    scene = Scene.example("circles").changed(model="network", optimizer="adam", l2=0.01, **settings)
    driver = drive(scene, size=(1280, 720))
    driver.player.go_to(200)
    driver.settle()
    label = driver.workspace.player.sentence
    assert word in label.text()
    assert len(wrap(label.sentence, label.width(), driver.app.theme, "lead")) <= 2


def test_dragging_an_edge_is_one_undo(drive):
    driver = drive("xor", model="network", hidden=(2,))
    diagram, before = driver.panel("network").diagram, driver.frame.model.weights
    start = diagram.places.paths[(2, 0), 1].pointAtPercent(0.4)
    driver.drag(start, start - QPointF(0, 20), start - QPointF(0, 40), on=diagram)
    assert driver.frame.model.weights - before == pytest.approx([0] * 7 + [1, 0], abs=0.01)
    driver.key("Ctrl+Z")
    assert np.array_equal(driver.frame.model.weights, before)


def test_the_hidden_space_shows_two_chosen_neurons(drive):
    driver = drive("xor", model="network")
    panel = driver.panel("hidden-space")
    driver.choose(panel.menus[0], "h₃")
    driver.choose(panel.menus[1], "h₂")
    driver.settle()
    hidden = driver.frame.model.activations(driver.scene.data.points.x)[1]
    assert np.allclose(panel.picture.positions, hidden[[2, 1]].T)


def test_backpropagation_is_readable_on_the_stage_and_applies_its_update(drive):
    driver = drive("xor", presenting=True, model="network", hidden=(2,))
    panel = driver.panel("backpropagation")
    driver.document.set_option("panels.enlarged", "backpropagation")
    for stage in range(6):
        driver.settle()
        if stage == 5:
            assert sum("∂w" in each.words for each in texts(driver.window, panel)) >= 6
        assert faults(driver.window, 16) == []
        driver.press("Next stage")
    driver.settle()
    after = panel.trace.after[1:]
    driver.press("Apply")
    assert all(map(np.allclose, driver.frame.model.layers, after))


def test_overfitting_is_marked_and_one_click_undoes_it(drive):
    settings = {"size": 100, "noise": 0.35, "validation": 0.5, "optimizer": "adam"}
    driver = drive(example_scene("moons").changed(model="network", hidden=(8, 8), **settings))
    go_to(driver, 300)
    readings = driver.run_state.run.curve.readings
    best = min(readings, key=lambda each: each.validation_loss).step
    assert len(driver.panel("loss").best) == 1
    assert "Overfitting" in driver.panel("checks").finding.text()
    driver.press(f"Overfit: go to step {best}")
    driver.settle()
    assert driver.frame.step == best


def test_other_seeds_end_in_other_minima_on_the_wall(drive):
    driver = drive(example_scene("xor").changed(model="network", hidden=(2,), noise=0.3, size=60))
    driver.press("Other seeds", driver.panel("checks"))
    driver.settle()
    costs = [member.run_state.frame.cost for member in driver.document.wall.members]
    assert len(costs) == 6 and max(costs) > min(costs) + 0.2


SCENES = {
    "largest": lambda: Scene.example("five-classes").changed(model="network", hidden=(64,) * 6),
    "no hidden layer": lambda: Scene.example("hills").changed(model="network", hidden=None),
    "one feature": lambda: on_one_feature("blobs").changed(model="network", hidden=(1,)),
    "diverged": lambda: Scene.example("sine").changed(model="network", rate=1e100),
    "zero": lambda: Scene.example("iris").changed(model="network", start="zero", activation="relu"),
}


@pytest.mark.thorough
@pytest.mark.parametrize("case", SCENES)
@pytest.mark.parametrize("look", [{"size": (1024, 768)}, {"presenting": True, "dark": True}])
def test_every_panel_is_legible_and_exports(drive, case, look, tmp_path):
    driver = drive(SCENES[case](), **look)
    go_to(driver, 3)
    driver.document.set_option("backpropagation.stage", 4)
    for name in ("network", "hidden-space", "backpropagation", "checks"):
        driver.panel(name)
        assert faults(driver.window) == [], name
        if "size" in look:
            write_figure(driver.document.snapshot(), tmp_path / "figure.svg", name, (960, 540))
            assert "<text" in (tmp_path / "figure.svg").read_text()
