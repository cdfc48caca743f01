"""Files that a release wrote. Every later version must read them alike, so never edit them.

Beside each release's scenes, `reports.json` has what `report --json` said of them at the time.
"""

import json
import tomllib
from pathlib import Path

import pytest

from engine import InputError, InputWarning, train
from engine.base.work import complete
from engine.files import scene_file
from engine.lessons import lesson_file
from engine.lessons.expressions import holds
from engine.lessons.facts import facts_of
from engine.lessons.preparation import prepare_slides
from engine.models.families import KINDS, family_of
from engine.practice.catalogue import kind_named
from engine.practice.grading import grade
from engine.practice.homework import Homework
from engine.practice.progress import PracticeRecord
from gui.lessons.name_check import check_names

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "0.1", HERE / "0.2"
SCENES = sorted(HERE.glob("*/*.blab"))
RELEASED_FAMILIES = {
    "descent",
    "tree",
    "gaussian",
    "neighbours",
    "network",
    "forest",
    "boosting",
    "adaboost",
    "margins",
}
each_scene = pytest.mark.parametrize("path", SCENES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def assert_keeps(now, then, where=""):
    """All that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key, value in then.items():
            assert_keeps(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, value in enumerate(then):
            assert_keeps(now[index], value, f"{where}[{index}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-7, abs=1e-10), where
    else:
        assert now == then, where


def assert_whole(snapshot, text):
    then = json.loads(text)
    del then["version"]
    assert_keeps(json.loads(scene_file.encode(snapshot)), then)


def test_every_released_kind_of_model_has_a_file():
    kinds = {scene_file.load(path).scene.kind for path in SCENES}
    assert {family_of(kind.name).name for kind in kinds} == RELEASED_FAMILIES
    assert kinds == {kind for kind in KINDS if family_of(kind.name).name in RELEASED_FAMILIES}


@each_scene
def test_a_scene_opens_whole(path):
    assert_whole(scene_file.load(path), path.read_bytes())


@each_scene
def test_a_scene_reports_what_it_did_and_goes_on_alike(path):
    then = json.loads(path.with_name("reports.json").read_bytes())[path.stem]
    at = then.get("at") or then["report"]["at"][0]["x"]
    assert_keeps(train(path).report(at=at), then["report"])
    if "cost three steps on" in then:
        later = train(path, steps=then["report"]["model"]["steps"] + 3).report()
        assert later["model"]["cost"] == pytest.approx(then["cost three steps on"])


def test_exported_points_come_back():
    with pytest.warns(InputWarning, match="set"):
        imported = train(FIRST / "points.csv", steps=0).report()
    saved = train(FIRST / "softmax.blab").report()
    assert imported["data"] == saved["data"]
    assert imported["validation"]["rows"] == saved["validation"]["rows"]


def staged(name, release=FIRST):
    slides = complete(prepare_slides(lesson_file.load(release / name)))
    check_names(slides)
    return slides


def test_a_deck_opens_whole():
    slides = staged("deck.blesson")
    assert [(each.slide.title, each.slide.notes) for each in slides] == [
        ("Two cuts by hand", "Ask <why> first.\nThen ‘finish’."),
        ("Huber", ""),
    ]
    for each in slides:
        assert_whole(each.opening.snapshot(), each.slide.scene.snapshot)


def test_a_deck_of_every_layout_opens_whole():
    path = SECOND / "deck.blesson"
    slides = staged(path.name, SECOND)
    assert len({each.slide.layout for each in slides}) == 6
    then = tomllib.loads(path.read_text(encoding="utf-8"))
    del then["version"]
    assert_keeps(tomllib.loads(lesson_file.encode(lesson_file.load(path))), then)


def test_hand_ins_get_the_marks_that_they_got():
    homework = complete(Homework.prepare(lesson_file.load(SECOND / "homework.blesson")))
    marks = complete(grade(homework, sorted((SECOND / "hand-ins").iterdir())))
    assert [(each.score, each.out_of) for each in marks.students] == [(10, 10), (2, 10)]
    assert marks.as_csv().splitlines() == (SECOND / "marks.csv").read_bytes().splitlines()


def test_progress_in_practice_is_kept():
    record = PracticeRecord.decode((SECOND / "progress.json").read_text(encoding="utf-8"))
    assert record.of(kind_named("gini")).streak == 2
    assert record.of(kind_named("place-cut")).missed


def test_a_written_lesson_keeps_its_meaning():
    (only,) = staged("lesson.blesson")
    (done,) = only.slide.task.done
    assert not holds(done, facts_of(only.opening))
    assert holds(done, facts_of(only.solved))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("tree.blab", '"version": 1', '"version": 99, "novelty": 1'),
        ("deck.blesson", "version = 1", "version = 99\nnovelty = 1"),
        ("deck.blesson", '"version": 1', '"version": 99'),
    ],
)
def test_a_file_of_a_newer_format_says_so(tmp_path, name, old, new):
    path = tmp_path / name
    path.write_bytes((FIRST / name).read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(InputError, match=r"newer Boundary Lab \(format 99"):
        train(path) if path.suffix == ".blab" else complete(prepare_slides(lesson_file.load(path)))
