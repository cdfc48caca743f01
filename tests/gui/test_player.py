import numpy as np
import pytest
from PySide6.QtCore import QPointF

from engine.data.dataset import Dataset
from engine.training.scene import Scene
from gui.canvas.contours import boundary


def scene_of(x, y):
    return Scene.of(Dataset.of(np.array(x), np.array(y), ("a", "b"))).changed(validation=0.0)


def test_space_plays_in_real_time_and_pauses(drive, qtbot):
    driver = drive()
    driver.key("Space")
    qtbot.waitUntil(lambda: driver.frame.step >= 2, timeout=30_000)
    driver.key("Space")
    assert not driver.player.playing
    assert driver.workspace.player.play.text() == "Play"


def test_the_buttons_step_finish_and_reset(drive):
    driver = drive()
    assert not driver.button("Step back").isEnabled()
    for text in ("Step", "Step", "Step", "Step back"):
        driver.press(text)
    assert driver.workspace.player.step.text() == "step 2"
    assert f"{driver.frame.cost:.3f}"[:4] in driver.sentence
    driver.press("Finish")
    driver.settle()
    assert driver.frame.solved
    assert not driver.button("Finish").isEnabled()
    driver.press("Step back")
    assert (driver.frame.step, driver.frame.solved) == (2, False)
    driver.press("Reset")
    assert driver.frame.cost == pytest.approx(np.log(2))


def test_the_timeline_and_the_step_field_go_to_a_step(drive):
    driver = drive()
    timeline = driver.workspace.player.timeline
    driver.drag(timeline.place(0.1), timeline.place(np.log(11) / np.log(101)), on=timeline)
    assert driver.frame.step == 10
    driver.type_into(driver.workspace.player.step, "1,234")
    driver.settle()
    assert driver.frame.step == 1234
    driver.type_into(driver.workspace.player.step, "soon")
    assert "whole number" in driver.notice
    assert driver.workspace.player.step.text() == "step 1,234"


def test_a_chosen_speed_sets_the_steps_a_second(drive):
    driver = drive()
    driver.choose(driver.workspace.player.speed, "10 steps/s")
    driver.player.play()
    driver.play(63)
    assert driver.frame.step == 10


@pytest.mark.parametrize("model", ["logistic", "tree"])
def test_playing_comes_to_rest_and_an_edit_resumes_it(drive, model):
    driver = drive("blobs", model=model)
    driver.player.play()
    driver.play(3000)
    assert driver.frame.converged
    assert not driver.player.playing
    assert driver.workspace.player.play.text() == "Replay"
    before = boundary(driver.canvas.context())
    driver.press("Brush")
    driver.drag((1, 2), (2, 1))
    driver.play(15)
    driver.settle()
    after = boundary(driver.canvas.context())
    assert before.shape != after.shape or np.abs(before - after).max() > 3


def test_paused_stays_paused_and_the_scores_follow_the_edit(drive):
    driver = drive()
    driver.player.go_to(50)
    wrong = driver.run_state.evaluation.wrong.sum()
    driver.click((2.2, -1))  # of the first class, deep in the second
    assert (driver.frame.step, driver.player.playing) == (50, False)
    assert driver.run_state.evaluation.wrong.sum() == wrong + 1


def test_after_finish_the_optimum_follows_a_dragged_point(drive):
    driver = drive("blobs", validation=0.0)
    driver.finish()
    cost = driver.frame.cost
    first = driver.scene.data.points.x[driver.scene.data.points.labels == 0]
    driver.drag(tuple(first[first[:, 0].argmin()]), (0, 0), (2.5, 1.5))
    driver.settle()
    assert driver.frame.solved
    assert driver.frame.cost > cost + 0.01
    assert np.abs(driver.run_state.run.trainer.gradient(driver.frame)).max() < 1e-6


def test_after_an_edit_the_new_descent_gets_most_of_the_timeline(drive):
    driver = drive()
    driver.player.go_to(1200)
    driver.settle()
    driver.click((2.2, -1))
    timeline = driver.workspace.player.timeline
    driver.click(timeline.place(0.3 + 0.7 * np.log(11) / np.log(101)), on=timeline)
    assert driver.frame.step == 1210
    driver.click(timeline.place(0.1), on=timeline)
    assert driver.frame.step == 1200


def test_the_first_click_is_soon_on_the_right_side(drive):
    driver = drive("empty")
    driver.player.play()
    driver.click((1, 1))
    driver.play(30)
    assert not driver.run_state.evaluation.wrong.any()


def test_the_sentence_explains_a_tie_and_a_penalty(drive):
    driver = drive(l2=10.0)
    assert driver.sentence.endswith("Every point is a tie, which goes to Class B.")
    driver.player.go_to(50)
    penalty = 10 / (2 * 120) * (driver.frame.model.weights[0, 1:] ** 2).sum()
    assert driver.sentence.endswith(f"The penalty’s part is {penalty:.2g}.")


def test_the_loss_chart_shows_both_sets_and_scrubs(drive):
    driver = drive()
    driver.player.go_to(60)
    panel = driver.panel("loss")
    training, validation = (curve.getData()[1] for curve in panel.curves)
    assert (training[0], validation[0]) == pytest.approx((np.log(2), np.log(2)))
    assert len(training) > 20
    assert (np.diff(training) < 0).all()
    assert training[-1] == pytest.approx(driver.frame.cost)
    assert panel.key.entries[1][1] == f"validation {validation[-1]:.3f}"
    driver.click(QPointF(panel.chart.pixel(np.log(4) / np.log(101), 0.3)), on=panel.chart)
    assert driver.frame.step == 3
    driver.choose(driver.workspace.panels.hosts[0].menu_button, "Error rate")
    wrong = driver.run_state.evaluation.wrong[driver.scene.data.point_sets == 0].mean()
    assert panel.key.entries[0][1] == f"training {wrong:.1%}"


@pytest.mark.parametrize("model", ["logistic", "one-vs-all", "softmax", "linear", "tree"])
@pytest.mark.parametrize(
    ("x", "y", "said"),
    [
        (np.empty((0, 2)), [], "no points yet"),
        ([(0, 0), (1, 1)], [1, 1], "Place some of another class"),
        ([(1, 1)] * 4, [0, 1, 0, 1], ""),
        ([(0, 5), (1, 5), (2, 5), (3, 5)], [0, 1, 0, 1], ""),
        ([(0, 0), (1e150, 1e-150), (-1e150, 0)], [0, 1, 0], ""),
    ],
    ids=["none", "one class", "identical", "constant column", "huge"],
)
def test_awkward_points_get_a_sentence_and_finite_numbers(drive, model, x, y, said):
    driver = drive(scene_of(x, y), model=model, degree=3)
    driver.player.play()
    driver.play(40)
    driver.finish()
    driver.window.grab()
    assert said in driver.sentence
    assert "nan" not in driver.sentence.lower()
    assert np.isfinite(driver.canvas.context().grid().prediction.outputs).all()


def test_separable_points_say_so_and_offer_a_penalty(drive):
    driver = drive(scene_of([(0, 0), (0, 1), (2, 0), (2, 1)], [0, 0, 1, 1]))
    driver.finish()
    assert "no minimum" in driver.sentence
    driver.press("Set λ = 0.1")
    driver.settle()
    assert "no minimum" not in driver.sentence


def test_an_absurd_rate_stops_at_the_last_finite_step_and_offers_a_way_out(drive):
    driver = drive(l2=1.0)
    driver.type_into(driver.control("rate").field, "1e30")
    driver.player.play()
    driver.play(600)
    assert not driver.player.playing
    assert np.isfinite(driver.frame.cost)
    assert "diverge" in driver.sentence.lower()
    driver.press("Use the automatic rate")
    driver.play(120)
    assert driver.frame.cost < 0.5


def test_data_model_and_task_can_be_switched_and_the_window_closed_while_playing(drive):
    driver = drive()
    driver.player.play()
    for switch in (
        lambda: driver.choose(driver.workspace.top_bar.example, "Palmer penguins"),
        lambda: driver.press("Decision tree"),
        lambda: driver.press("Regress"),
        lambda: driver.press("Classify"),
    ):
        driver.play(30)
        switch()
        driver.play(70)
        assert driver.frame.step > 0
    assert (driver.scene.title, driver.scene.model) == ("Palmer penguins", "tree")
    assert driver.window.close()
    assert not driver.player.playing


def test_an_edit_of_a_large_scene_shows_at_once_and_trains_in_the_background(drive, monkeypatch):
    monkeypatch.setattr("gui.state.live_run._TRAINING_WAIT", 0)
    driver = drive()
    driver.finish()
    driver.click((2, 1.5))
    assert driver.run_state.provisional
    assert len(driver.canvas.context().placed.pixels) == 151
    driver.click((2, 1.2))
    driver.settle()
    assert driver.frame.solved
    assert not driver.run_state.provisional
    driver.key("Ctrl+Z")
    driver.settle()
    assert (len(driver.scene.data.points), driver.frame.solved) == (151, True)


def test_play_grows_a_tree_of_many_points_over_several_frames(drive, monkeypatch):
    monkeypatch.setattr("gui.state.live_run._MANY_POINTS", 0)
    monkeypatch.setattr("gui.state.live_run.LiveRun._judge", lambda *_: None)  # it trains ahead
    monkeypatch.setattr("gui.state.player._TRAINING_SLICE", 0)  # one piece of work in each frame
    driver, steps = drive("moons", model="boosting", n_estimators=5), []
    driver.document.set_option("speed.split", "60")
    driver.player.play()
    for _ in range(500):
        driver.play(1)
        steps.append(driver.frame.step)
    assert sorted({0, *steps}) == [0, 1, 2, 3, 4, 5]
    assert steps.index(5) > 5
