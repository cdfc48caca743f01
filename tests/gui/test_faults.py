import sys

import pytest

from gui.app.entry_points import figure_window
from gui.app.faults import FaultLog
from gui.charts.chart import Chart
from gui.export.figure import write_figure


def test_an_error_while_painting_is_logged_once_and_the_work_goes_on(drive, monkeypatch):
    driver = drive()
    log = FaultLog(driver.app)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", log.record)
        broken.setattr("gui.canvas.layers.boundary.outline", lambda *_: 1 / 0)
        driver.click((0, 0))
        for _ in range(3):
            driver.player.forward()
            driver.pump()
    assert log.path.read_text().count("ZeroDivisionError") == 1
    assert str(log.path) in driver.notice
    driver.finish()
    assert len(driver.scene.data.points) == 151
    assert driver.frame.solved


def test_running_out_of_memory_is_said_plainly_each_time(drive, monkeypatch, capsys, qtbot):
    driver = drive()
    log = FaultLog(driver.app)
    monkeypatch.setattr("gui.app.faults._REPEAT_MS", 0)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", log.record)
        broken.setattr("engine.models.history.History.after", lambda *_: bytearray(2**60))
        driver.key("Space")
        for _ in range(2):
            driver.app.notify("Something else.")
            qtbot.waitUntil(lambda: driver.notice.startswith("There is not enough memory"))
        driver.player.pause()
    assert not log.path.exists()
    assert capsys.readouterr().err == ""
    driver.finish()
    assert driver.frame.solved


def test_an_error_in_any_method_that_qt_calls_is_reported_and_spoils_nothing(drive, monkeypatch):
    driver, errors = drive(), []
    chart = driver.panel("loss").findChild(Chart)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
        broken.setattr(chart, "over", lambda painter: painter.restore() or 1 / 0)
        broken.setattr(driver.canvas, "_pointer", lambda *_: [][0])
        driver.window.grab()
        driver.click((0, 0))
    assert set(errors) == {ZeroDivisionError, IndexError}
    driver.click((0, 0))
    assert len(driver.scene.data.points) == 151


@pytest.mark.parametrize("name", ["figure.png", "figure.svg"])
def test_a_figure_that_cannot_be_painted_is_not_saved(drive, monkeypatch, tmp_path, name):
    snapshot = drive().document.snapshot()
    monkeypatch.setattr("gui.canvas.view.CanvasView.draw", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        write_figure(snapshot, tmp_path / name, "canvas", (400, 300), None, figure_window)
    assert not (tmp_path / name).exists()
