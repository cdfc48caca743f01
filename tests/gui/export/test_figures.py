import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
)

from engine.base.errors import InputError
from engine.base.work import complete
from engine.data.points import Set
from engine.lessons import lesson_file
from engine.training.run import Run
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot, View
from gui.app.entry_points import figure_window
from gui.export.figure import encode_still, write_figure
from gui.export.offscreen import build_figure
from gui.export.pdf import encode_pdf
from gui.export.recording import RecordedText, record_painting
from gui.export.steps import frame_steps, with_skipped_steps
from gui.export.svg import encode_svg
from gui.models.linear.race import RATES
from gui.state.selection import PointerTarget
from gui.style.theme import Theme
from gui.workspace.catalogue import OVERLAYS, PANELS, overlays_for
from tests.gui.driver import distinct_panels, on_one_feature, one_scene_per_family, pixels_of
from tests.gui.export import rendering as seen
from tests.gui.lessons.walk import open_lesson

ROOT = Path(__file__).parents[3]
SIZE = QSize(960, 540)
SLACK = 20  # pixels
SCENES = [
    Scene.example("moons").changed(degree=2),
    Scene.example("iris"),
    Scene.example("iris").changed(model="tree"),
    Scene.example("line"),
    Scene.example("line").changed(model="tree", max_depth=3),
    Scene.example("iris").changed(model="softmax"),
    Scene.example("moons").changed(model="linear"),
    Scene.example("blobs"),
    on_one_feature("blobs"),
    *one_scene_per_family(),
]

pytestmark = pytest.mark.usefixtures("drive")


@cache
def at_step(scene, step=5):
    run_state = complete(Run(scene).reach(step))
    complete(run_state.run.catch_up(run_state))
    return Snapshot(scene, Position.of(run_state))


def finished(scene):
    run = Run(scene)
    run_state = complete(run.finish(run.origin))
    complete(run.catch_up(run_state))
    return Snapshot(scene, Position.of(run_state))


def exported(snapshot, subject, suffix, size=SIZE):
    with build_figure(snapshot, subject, size) as figure:
        return encode_still(figure, suffix)


def vectors_of(figure):
    """SVG and PDF from one painting."""
    figure.settle()
    items = record_painting(figure.widget, figure.size)
    return [write(items, figure.size, "") for write in (encode_svg, encode_pdf)]


def check_against(screen, svg, pdf):
    assert seen.unlike(seen.svg_pixels(svg), screen) <= SLACK
    assert seen.unlike(seen.pdf_pixels(pdf), screen) <= SLACK


@pytest.mark.parametrize("scene", SCENES[:5], ids=lambda scene: f"{scene.title}-{scene.model}")
def test_the_canvas_is_vectors_that_match_the_screen(scene):
    dark = Theme(dark=scene.model == "tree")
    with build_figure(at_step(scene), "canvas", SIZE, dark) as figure:
        svg, pdf = encode_still(figure, ".svg"), encode_still(figure, ".pdf")
        check_against(pixels_of(figure.widget), svg, pdf)
    fields = int(scene.model != "tree" and bool(scene.data.classes))
    assert seen.svg_count(svg, "image") == seen.pdf_count(pdf, "image") == fields
    assert min(seen.svg_count(svg, "path"), seen.pdf_count(pdf, "path")) > len(scene.data.y)
    for name in (*scene.data.classes, *scene.data.features):
        assert name in seen.svg_words(svg)
        assert name.replace(" ", "") in seen.pdf_words(pdf)


@pytest.mark.parametrize("overlay", OVERLAYS, ids=lambda overlay: overlay.name)
def test_every_overlay_matches_the_screen(overlay):
    scene = next(scene for scene in SCENES if overlay in overlays_for(scene).values())
    snapshot = replace(at_step(scene), view=View(options={"canvas.overlay": overlay.name}))
    with build_figure(snapshot, "canvas", SIZE) as figure:
        svg = encode_still(figure, ".svg")
        # The dashes around a rounded box start at another corner on the screen.
        assert seen.unlike(seen.svg_pixels(svg), pixels_of(figure.widget)) <= 3 * SLACK


def test_the_comparison_notices_one_missing_point():
    scene = SCENES[0].changed(validation=0)
    svg = exported(Snapshot(scene), "canvas", ".svg")
    lines = svg.splitlines()
    last = max(i for i, line in enumerate(lines) if b'fill="#0072b2"' in line)
    without = b"\n".join(lines[:last] + lines[last + 1 :])
    assert seen.unlike(seen.svg_pixels(svg), seen.svg_pixels(without)) > SLACK


@pytest.mark.parametrize("kind", distinct_panels(), ids=lambda kind: kind.name)
def test_every_panel_is_vectors_that_match_the_screen(kind):
    scene = next(scene for scene in SCENES if kind.suits(scene))
    with build_figure(at_step(scene), kind.name, SIZE) as figure:
        svg, pdf = vectors_of(figure)
        check_against(seen.array_of(figure.image()), svg, pdf)
        assert not [each for each in figure.widget.findChildren(QPushButton) if each.isVisible()]
    assert kind.title in seen.svg_words(svg)
    assert kind.title.replace(" ", "") in seen.pdf_words(pdf)
    assert len(seen.svg_words(svg)) > 1
    shaded = {"landscape": 1, "one-vs-all": len(scene.data.classes), "wall": 6}
    fields = (shaded | {"network": 2 + 4 + 1, "hidden-space": 1}).get(kind.name, 0)
    assert seen.svg_count(svg, "image") <= fields
    assert seen.pdf_count(pdf, "image") <= fields


def check_whole(figure):
    figure.settle()
    for kind in (QAbstractButton, QAbstractSlider, QLineEdit, QPlainTextEdit):
        assert not [each for each in figure.widget.findChildren(kind) if each.isVisible()]
    for each in figure.widget.findChildren(QLabel):
        if each.isVisible() and not each.wordWrap():
            assert each.width() >= each.sizeHint().width(), each.text()
    items = record_painting(figure.widget, figure.size)
    for each in items:
        if isinstance(each, RecordedText) and each.clip:
            ink = each.place.mapRect(QFontMetricsF(each.font).tightBoundingRect(each.text))
            assert each.clip.boundingRect().adjusted(-2, -2, 2, 2).contains(ink), each.text
    words = seen.svg_words(encode_svg(items, figure.size, ""))
    assert not [each for each in words if "…" in each]
    return words


@pytest.mark.parametrize("size", [(900, 600), (400, 400)], ids=str)
@pytest.mark.parametrize("kind", PANELS, ids=lambda kind: kind.name)
def test_every_panel_is_whole_and_has_no_controls(kind, size):
    snapshot = at_step(next(scene for scene in SCENES if kind.suits(scene)))
    with build_figure(replace(snapshot, pinned=snapshot), kind.name, QSize(*size)) as figure:
        figure.app.selection.ask_about(PointerTarget(place=snapshot.scene.data.points.x[0]))
        check_whole(figure)


@pytest.mark.parametrize(
    ("scene", "panel", "last"),
    [
        (SCENES[1], "scores", {"F1", "AUC"}),
        *(
            (SCENES[0].changed(degree=7), name, {"x₂⁷"})
            for name in ("weights", "update", "explain")
        ),
    ],
)
def test_a_long_list_is_scaled_down_to_its_last_row(scene, panel, last):
    with build_figure(at_step(scene), panel, QSize(900, 600)) as figure:
        figure.app.selection.ask_about(PointerTarget(place=np.zeros(2)))
        assert last <= set(check_whole(figure))
        assert figure.image().size() == QSize(900, 600)


@pytest.mark.parametrize(
    ("panel", "stated"),
    [
        ("roc", {"Threshold: 0.3", "Set: validation"}),
        ("no-decision", {"No decision below: 0.7"}),
        ("scores", {"Typed priors: 9 : 1"}),
        ("race", {"Rate 1: 0.25"}),
    ],
)
def test_the_value_of_a_control_is_stated(panel, stated):
    options = {"scores.priors": "typed", "scores.typed-priors": "9 : 1", RATES[0].name: 0.25}
    scene = SCENES[0].changed(threshold=0.3, reject_below=0.7)
    svg = exported(Snapshot(scene, view=View(options=options)), panel, ".svg")
    assert stated <= set(seen.svg_words(svg))


def test_the_window_is_vectors_that_match_the_real_one(drive):
    user = drive(at_step(SCENES[0]))
    user.canvas.clearFocus()
    with build_figure(
        user.document.snapshot(), "window", user.window.size(), None, figure_window
    ) as figure:
        svg, pdf = vectors_of(figure)
    user.settle()
    check_against(pixels_of(user.window), svg, pdf)
    assert seen.svg_count(svg, "image") == seen.pdf_count(pdf, "image") == 1
    assert user.sentence[:20] in "".join(seen.svg_words(svg))


def test_the_window_of_a_presented_lesson_shows_its_slide(drive):
    user = drive(presenting=True)
    opened = open_lesson(user, lesson_file.built_in()[1])
    opened.go_to(1)
    make = partial(figure_window, slide=msgspec.json.encode(user.window.lessons.slide_state()))
    with build_figure(user.document.snapshot(), "window", SIZE, user.app.theme, make) as figure:
        words = seen.svg_words(encode_still(figure, ".svg"))
    assert f"Slide 2 of {len(opened.slides)}" in words
    assert "Leave the lesson" not in words


def test_what_is_scrolled_out_of_sight_is_left_out():
    area = QScrollArea()
    area.setWidget(QLabel("top" + "\n" * 40 + "bottom"))
    area.resize(200, 100)
    assert seen.svg_words(encode_svg(record_painting(area, area.size()), area.size(), "")) == [
        "top"
    ]


def test_names_stay_text_whatever_they_hold():
    scene = SCENES[0]
    names = ('<b>a & "b"</text>', "Möwe\x01]]>")
    scene = replace(scene, data=replace(scene.data, classes=names), title="<&")
    words = seen.svg_words(exported(Snapshot(scene), "canvas", ".svg"))
    assert names[0] in words
    assert any(each.startswith("Möwe") for each in words)


@pytest.mark.parametrize(("height", "least"), [(1080, 24), (2160, 48)])
def test_text_grows_with_the_figure_and_keeps_its_width_in_any_font(height, least):
    svg = exported(at_step(SCENES[0]), "loss", ".svg", QSize(height * 16 // 9, height)).decode()
    assert min(map(int, re.findall(r'font-size="(\d+)"', svg))) >= least
    assert svg.count("<text") == svg.count("textLength") == svg.count('sans-serif"')


def test_a_sealed_test_set_leaves_no_trace():
    scene = SCENES[0].changed(test=0.3)
    index = int(np.flatnonzero(scene.data.point_sets == Set.TEST)[0])
    moved = scene.with_data(scene.data.moved(index, np.array([0.5, 0.5])))

    def svg(scene):
        return exported(at_step(scene), "canvas", ".svg")

    assert svg(scene) == svg(moved)
    assert svg(scene.revealed()) != svg(moved.revealed())


def test_a_finished_descent_gains_its_curve_and_keeps_its_answer():
    before = finished(SCENES[0])
    after = complete(with_skipped_steps(before)).resume()
    losses = [each.training_loss for each in after.run.curve.readings]
    assert len(losses) > 50
    assert losses == sorted(losses, reverse=True)
    assert after.frame.solved
    assert np.array_equal(after.frame.model.weights, before.resume().frame.model.weights)


@pytest.mark.parametrize("rate", [None, 100.0])
def test_a_finished_figure_is_drawn_even_if_descent_would_diverge(tmp_path, rate):
    write_figure(finished(SCENES[3].changed(rate=rate)), tmp_path / "a.svg", "loss", (960, 540))
    assert {"Finish", "1", "10"} <= set(seen.svg_words((tmp_path / "a.svg").read_bytes()))


def test_a_place_is_explained(tmp_path):
    write_figure(at_step(SCENES[0]), tmp_path / "a.svg", "explain", (960, 540), (0.125, 0.875))
    assert "0.125, 0.875" in "".join(seen.svg_words((tmp_path / "a.svg").read_bytes()))


def test_frames_are_dense_at_first_and_few_in_all():
    assert frame_steps(3, 9) == [3, 4, 5, 6, 7, 8, 9]
    steps = frame_steps(0, 1_000_000)
    assert steps[:4] == [0, 1, 2, 3]
    assert steps[-1] == 1_000_000
    assert steps == sorted(set(steps))
    assert len(steps) <= 48


def test_an_animation_ends_on_the_still_of_its_last_step(tmp_path):
    snapshot = at_step(SCENES[2], 3)
    write_figure(snapshot, tmp_path / "a.gif", "canvas", (640, 360))
    with build_figure(snapshot, "canvas", QSize(640, 360)) as figure:
        figure.show_step_label()
        assert any(
            each.startswith("Split 3 of") for each in seen.svg_words(encode_still(figure, ".svg"))
        )
        still = pixels_of(figure.widget)
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.info["loop"]) == (4, 0)
        assert seen.unlike(np.array(gif.convert("RGB")), still) > SLACK
        gif.seek(3)
        assert np.abs(np.array(gif.convert("RGB")) - still).mean() < 1


@pytest.mark.parametrize(
    ("name", "panel", "size", "cause"),
    [
        ("a.png", "nothing", (800, 600), "does not exist; choose from canvas, window, loss"),
        ("a.png", "matrix", (800, 600), "does not suit"),
        ("a.png", "window", (200, 200), "at least 640x360"),
        ("a.gif", "canvas", (8192, 8192), "at most"),
        ("nowhere/a.pdf", "canvas", (800, 600), "folder does not exist"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, panel, size, cause):
    (tmp_path / "a.png").write_text("old")
    with pytest.raises(InputError, match=cause):
        write_figure(Snapshot(SCENES[3]), tmp_path / name, panel, size, None, figure_window)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_the_command_needs_no_display_and_leaves_the_users_files_alone(tmp_path):
    desktop = {"QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": "2", "QT_STYLE_OVERRIDE": "nothing"}
    environment = os.environ | desktop | {"BOUNDARY_LAB_HOME": str(tmp_path / "home")}
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        environment.pop(name, None)
    flags = ["example:iris", "--steps", "3", "--panel", "window", "--size", "1280x720"]
    command = [sys.executable, ROOT / "main.py", "figure", *flags, "-o", "a.png"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert [each.name for each in tmp_path.iterdir()] == ["a.png"]
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1280, 720)
        assert (0, 158, 115) in {colour for _, colour in picture.convert("RGB").getcolors(10**6)}
