import sys

from gui.app.faults import FaultLog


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
