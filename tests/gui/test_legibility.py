"""Every registered panel and overlay, on every screen, in the window and when presenting."""

from itertools import product

import pytest
from PySide6.QtWidgets import QLabel

from engine.training.snapshot import Snapshot
from gui.state.selection import PointerTarget
from gui.workspace.catalogue import OVERLAY, OVERLAYS, overlays_for
from gui.workspace.examples import example_scene
from gui.workspace.panel_host import ENLARGED
from tests.gui.driver import distinct_panels, on_one_feature, one_scene_per_family
from tests.gui.legibility import faults

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]
# Every size, and each mode in both themes. The other eight are `thorough`.
ALWAYS = (
    *("1024x768-desk-light", "1280x720-desk-dark"),
    *("1280x720-stage-light", "1920x1080-stage-dark"),
)
# Each panel is shown with the first of these that it suits.
OF_FAMILIES = one_scene_per_family()
SCENES = [
    example_scene("moons"),
    example_scene("iris").changed(model="tree", max_depth=2),
    example_scene("three-classes"),
    example_scene("sine"),
    example_scene("steps"),
    example_scene("hills"),
    example_scene("tumours"),
    on_one_feature("blobs"),
    *OF_FAMILIES,
]


def tour(driver):
    """Shows each panel, plain and enlarged, and each overlay in turn.

    It yields a name, and the part of the window that has changed, or None for all of it.
    """
    panels, overlays, document = distinct_panels(), list(OVERLAYS), driver.document
    for index, scene in enumerate(SCENES):
        needed = any(each.suits(scene) for each in panels) or any(
            each in overlays for each in overlays_for(scene).values()
        )
        if index >= len(SCENES) - len(OF_FAMILIES) and not needed:
            continue
        document.open(Snapshot(scene), "opening")
        driver.player.go_to(30)
        # Or the panels that explain and compare would have nothing to say.
        driver.selection.ask_about(PointerTarget(0, scene.data.points.x[0]))
        document.pin()
        driver.settle()
        yield scene.title, None
        suiting = [each for each in panels if each.suits(scene)]
        for panel in suiting:
            panels.remove(panel)
            driver.panel(panel.name)
            yield panel.name, driver.workspace.panels
        for panel in suiting:
            driver.app.show_panel(panel.name)
            document.set_option(ENLARGED.name, panel.name)
            driver.settle()
            yield (
                f"{panel.name}, enlarged",
                None if panel is suiting[0] else driver.workspace.panels,
            )
        document.set_option(ENLARGED.name, "none")
        for overlay in [each for each in overlays if each in overlays_for(scene).values()]:
            overlays.remove(overlay)
            document.set_option(OVERLAY.name, overlay.name)
            driver.settle()
            yield overlay.name, None
    assert not panels, "no scene suits these panels"
    assert not overlays, "no scene suits these overlays"


def screens():
    for size, presenting, dark in product(SIZES, *[(False, True)] * 2):
        name = "{}x{}-{}-{}".format(*size, ("desk", "stage")[presenting], ("light", "dark")[dark])
        marks = [pytest.mark.thorough] * (name not in ALWAYS)
        yield pytest.param(size, presenting, dark, id=name, marks=marks)


@pytest.mark.parametrize(("size", "presenting", "dark"), list(screens()))
def test_all_text_is_legible(drive, size, presenting, dark):
    driver = drive(size=size, dark=dark, presenting=presenting)
    smallest = 24 * size[1] / 1080 if presenting else 12
    found = [
        f"{name}: {each}"
        for name, part in tour(driver)
        for each in faults(driver.window, smallest, part=part)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("style", "geometry", "fault"),
    [
        ("", (600, 300, 30, 20), "is clipped"),
        ("font-size: 8px", (600, 300, 200, 20), "is 8 px"),
        ("color: #eeeeee; background: white", (600, 300, 200, 20), "has a contrast"),
        ("", (12, 12, 200, 22), "overlaps"),
    ],
)
def test_each_kind_of_fault_is_found(drive, style, geometry, fault):
    driver = drive()
    planted = QLabel("Planted text", driver.window)
    planted.setStyleSheet(style)
    planted.setGeometry(*geometry)
    planted.show()
    assert any("Planted" in each and fault in each for each in faults(driver.window, 12))
