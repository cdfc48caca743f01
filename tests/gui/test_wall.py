"""The wall in the window, on the stage, on a slide and in a figure."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest

from engine.data.points import Set
from engine.files.scene_file import decode, encode
from engine.studies.walls import every_family
from engine.training.snapshot import Snapshot, WallMember
from gui.export.offscreen import build_figure
from gui.panels.panel import Panel
from gui.wall.panel import WallPanel
from gui.workspace.examples import example_scene
from tests.gui.driver import LEFT
from tests.gui.legibility import faults, texts
from tests.gui.lessons.walk import open_lesson
from tests.gui.random_user import steady_clock

MOONS = example_scene("moons")
LINE, TREE = MOONS.changed(degree=1), MOONS.changed(model="tree")


def wall_of(driver):
    driver.settle()
    return next(each for each in driver.window.findChildren(WallPanel) if each.isVisible())


def filled(drive, scenes=(LINE, TREE), finish=True, **options):
    wall = tuple(WallMember(Snapshot(scene), finish=finish) for scene in scenes)
    driver = drive(Snapshot(MOONS, wall=wall), **options)
    driver.key("W")
    return driver, wall_of(driver)


def names(driver):
    return [tile.name.accessibleName() for tile in wall_of(driver).tiles]


def states(driver):
    driver.settle()
    return [run.run_state for run in driver.document.wall.members]


def test_one_click_gives_three_fits_with_their_scores(drive):
    driver = drive()
    driver.key("W")
    assert not driver.canvas.isVisible()
    driver.press("Too simple, about right, too flexible")
    assert names(driver) == [
        "Too simple: degree 1",
        "About right: degree 3",
        "Too flexible: degree 10",
    ]
    for tile, state in zip(wall_of(driver).tiles, states(driver), strict=True):
        errors = (state.evaluation.of(each).error for each in (Set.TRAINING, Set.VALIDATION))
        assert [text.split()[-1] for text in tile.scores.texts()] == [f"{e:.1%}" for e in errors]
    assert driver.sentence.endswith("3.3%: Logistic regression, degree 3.")
    driver.key("Ctrl+Z")
    assert names(driver) == []
    driver.key("Ctrl+Y")
    assert [state.finished for state in states(driver)] == [True] * 3


def test_a_drag_in_one_picture_reaches_all_and_is_one_undo(drive):
    driver, wall = filled(drive)
    canvas, costs = wall.tiles[1].canvas, [state.frame.cost for state in states(driver)]
    start, end = (canvas.context().viewport.pixel(*at) for at in ((1.5, 1.5), (2.0, -1.0)))
    driver.drag(start, (start + end) / 2, end, on=canvas)
    assert driver.scene.data.points.x[-1] == pytest.approx((2.0, -1.0), abs=0.02)
    assert driver.scene.design == MOONS.design
    assert all(s.scene.data is driver.scene.data and s.finished for s in states(driver))
    driver.key("Ctrl+Z")
    assert [state.frame.cost for state in states(driver)] == costs
    assert driver.document.undoable.top is None


def test_a_member_slower_than_the_pointer_still_follows_a_drag(drive, monkeypatch):
    driver, _ = filled(drive)
    steady_clock(monkeypatch)
    monkeypatch.setattr("gui.state.live_run._TRAINING_WAIT", 0)
    member, data, costs = driver.document.wall.members[0], driver.scene.data, set()
    for move in range(40):
        driver.document.edit_data(data.moved(0, np.array([move / 10, 0.0])), "moving")
        member._training._advance()
        costs.add(member.run_state.frame.cost)
    assert len(costs) > 3
    driver.settle()
    assert member.run_state.finished and member.run_state.run.scene.data is driver.scene.data


def test_the_pen_draws_on_every_picture(drive):
    driver, wall = filled(drive)
    driver.selection.take_tool("pen")
    driver.drag(QPoint(40, 40), QPoint(90, 60), QPoint(140, 40), on=wall.tiles[0].canvas)
    assert len(driver.document.view.ink) == 1 and len(driver.scene.data.y) == 150
    assert all(tile.canvas.app.document.view is driver.document.view for tile in wall.tiles)


def test_the_player_moves_all_that_are_in_sight(drive):
    driver, _ = filled(drive, finish=False)

    def steps():
        return [state.frame.step for state in states(driver)]

    driver.press("Step")
    assert steps() == [1, 1] and driver.frame.step == 0
    driver.press("Play")
    driver.play(130)
    driver.press("Pause")
    assert steps()[0] > steps()[1] > 1
    driver.press("Finish")
    assert all(state.finished for state in states(driver))
    driver.press("Reset")
    driver.key("W")
    driver.press("Step")
    assert steps() == [0, 0] and driver.frame.step == 1


def test_adding_opening_and_removing_beside_the_canvas(drive):
    driver = drive()
    wall = driver.panel("wall")
    driver.press("Step")
    driver.press("Add the present model")
    driver.pick_model("Decision tree")
    for _ in range(6):
        driver.choose(wall.models, "Add the present model")
    assert len(names(driver)) == 6 and "holds six" in driver.notice
    driver.press("Logistic regression, degree 3")
    assert (driver.scene.model, driver.frame.step) == ("logistic", 1) and wall.isVisible()
    driver.choose(wall.models, "Remove", "Logistic regression, degree 3")
    assert names(driver) == ["Decision tree, depth 3"] * 5


def test_a_name_opens_its_model_in_the_main_canvas(drive):
    driver, _ = filled(drive)
    driver.press("Decision tree, depth 3")
    assert driver.canvas.isVisible() and driver.canvas.hasFocus()
    assert driver.scene.model == "tree" and driver.run_state.finished


def test_it_survives_other_classes_data_and_tasks(drive):
    driver, _ = filled(drive, [m.snapshot.scene for m in every_family(MOONS)])
    count = len(names(driver))
    driver.key("3")
    assert names(driver)[0] == "One-vs-all, degree 1"
    driver.window.commands.examples.open("iris")
    data = driver.scene.data
    driver.document.edit_data(data.with_axes(data.axes[:1]), "change of axes")
    assert len(names(driver)) == count
    assert all(s.finished and s.scene.data is driver.scene.data for s in states(driver))
    driver.press("Regress")
    assert names(driver)[:2] == ["Polynomial, degree 1", "Regression tree, depth 3"]
    assert "cannot regress" in driver.notice
    driver.press("Classify")
    assert len(names(driver)) == count


def test_it_is_saved_and_opened(drive):
    driver, _ = filled(drive)
    before = names(driver), [state.frame.cost for state in states(driver)]
    other = drive(decode(encode(driver.document.snapshot())))
    assert (names(other), [state.frame.cost for state in states(other)]) == before


@pytest.mark.parametrize("presenting", [False, True])
def test_six_are_legible(drive, presenting):
    scenes = [*(m.snapshot.scene for m in every_family(MOONS)), TREE, LINE, MOONS][:6]
    driver, _ = filled(drive, scenes, size=(1024, 768), presenting=presenting, dark=presenting)
    assert faults(driver.window) == []


def test_a_figure_without_a_wall_shows_every_family(drive):
    with build_figure(Snapshot(MOONS), "wall", QSize(1280, 720)) as figure:
        figure.settle()
        words = " ".join(text.words for text in texts(figure.widget.window()))
    assert all(each.snapshot.scene.kind.label in words for each in every_family(MOONS))
    assert "Class A" in words and "Models" not in words


def test_a_slide_shows_its_wall_and_guards_the_points(drive, tmp_path):
    path = tmp_path / "wall.blesson"
    path.write_text(
        'format = "Boundary Lab lesson"\nversion = 2\ntitle = "Wall"\n[[slide]]\ntitle = "Two"\n'
        'layout = "wall"\nscene.example = "moons"\n'
        'scene.wall = [{ title = "Mine" }, { settings = { model = "tree" } }]\n'
        '[[slide]]\ntitle = "One"\n'
    )
    driver = drive()
    open_lesson(driver, path)
    assert names(driver) == ["Mine: Logistic regression, degree 3", "Decision tree, depth 3"]
    QTest.mouseClick(wall_of(driver).tiles[0].canvas, LEFT, pos=QPoint(30, 30))
    assert len(driver.scene.data.y) == 150 and "stay as they are" in driver.notice
    driver.key("PgDown")
    assert driver.canvas.isVisible()


def test_the_panels_return_from_the_wall_with_their_headers(drive):
    driver = drive()
    driver.settle()
    headers = [each.header for each in driver.window.findChildren(Panel) if each.header]
    assert headers and all(each.isVisible() for each in headers)
    for _ in range(2):
        driver.key("W")
        driver.settle()
    assert all(each.isVisible() for each in headers)


def test_without_validation_points_a_tile_names_its_one_error(drive):
    driver = drive(validation=0.0)
    driver.key("W")
    driver.press("Too simple, about right, too flexible")
    error = states(driver)[0].evaluation.of(Set.TRAINING).error
    assert wall_of(driver).tiles[0].scores.texts() == (f"training error {error:.1%}",)
