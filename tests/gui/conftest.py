import gc

import pytest
from PySide6.QtCore import QEvent, qInstallMessageHandler

from gui.app.entry_points import application
from tests.gui.driver import HARMLESS, Driver


@pytest.fixture(scope="session")
def qapp():
    gc.freeze()  # as the app does: collections would otherwise look through all the libraries
    return application()


@pytest.fixture
def drive(qapp, qtbot, tmp_path, monkeypatch):
    """Opens windows. The test fails if Qt warns, or if a slot or a paint event raises."""
    monkeypatch.setenv("BOUNDARY_LAB_HOME", str(tmp_path / "home"))
    # Small work is done at once, however busy the machine is.
    for budget in ("live_run._TRAINING_WAIT", "player._SEEKING_WAIT", "player._TRAINING_SLICE"):
        monkeypatch.setattr(f"gui.state.{budget}", 0.5)
    warnings, drivers = [], []
    earlier = qInstallMessageHandler(lambda kind, context, text: warnings.append(text))

    def open_window(source="moons", **options):
        drivers.append(Driver(source, **options))
        return drivers[-1]

    yield open_window
    while drivers:
        window = drivers.pop().window
        window.close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    qInstallMessageHandler(earlier)
    assert [text for text in warnings if not text.startswith(HARMLESS)] == []
