import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.base.errors import InputError, NewerFileError
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.files import scene_file
from engine.files.scene_file import decode, encode, load, save
from engine.models.families import KINDS
from engine.models.linear import OPTIMIZERS, losses_for
from engine.models.tree import HandCut
from engine.report import as_json, facts
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot, View

VERSION_1 = Path(__file__).with_name("version-1.blab")
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
names = st.text(max_size=6)


@st.composite
def datasets(draw, classes):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    rows, width = draw(st.sampled_from([30, 12, 3, 1, 0])), draw(st.integers(1, 3))
    table = random.normal(size=(rows, width)) * draw(st.sampled_from([1, 1e-9, 1e12]))
    table[random.random(table.shape) < 0.05] = np.nan
    data = Dataset.of(
        table,
        random.integers(classes, size=rows) if classes else random.normal(size=rows),
        tuple(draw(st.lists(names, min_size=classes, max_size=classes, unique=True))),
        tuple(draw(st.lists(names, min_size=width, max_size=width))),
        tuple(draw(st.permutations(range(width)))[: draw(st.integers(1, 2))]),
        draw(names),
    )
    if classes and len(data.points) and draw(st.booleans()):
        data = data.with_soft_label(0, random.random(classes))
    return data


@st.composite
def snapshots(draw, kind):
    """Somewhere in a run, perhaps after an edit or Finish."""
    classes = 0 if kind.task == "regress" else 2 + (kind.name != "logistic") * draw(st.booleans())
    scene = Scene.of(draw(datasets(classes)), draw(names)).changed(
        model=kind.name,
        seed=draw(st.integers(0, 5)),
        test=draw(st.sampled_from([0.0, 0.2])),
        degree=draw(st.integers(1, 3)),
        l2=draw(st.floats(0, 10)),
        scale=draw(st.booleans()),
        rate=draw(st.sampled_from([0.1, 2.0] if kind.name == "boosting" else [None, 0.1, 1e200])),
        optimizer=draw(st.sampled_from(list(OPTIMIZERS))),
        loss=draw(st.sampled_from(losses_for(kind.name if classes else "linear"))),
        start=draw(st.sampled_from(["zero", "random"])),
        max_depth=draw(st.sampled_from([None, 2])),
        ccp_alpha=draw(st.sampled_from([0.0, 0.03])),
        cuts=draw(st.sampled_from([(), (HandCut((), 0, 0.1),)])),
        reject_below=draw(st.sampled_from([0.0, 0.6])),
    )
    run_state = Snapshot(scene).resume()
    if scene.family.name == "descent" and draw(st.booleans()):
        run_state = Snapshot(scene.changed(weights=run_state.frame.model.as_start())).resume()
    run_state = complete(run_state.run.reach(draw(st.integers(0, 12))))
    if draw(st.booleans()):
        complete(run_state.run.catch_up(run_state))
        data = scene.data.added(np.ones((1, len(scene.data.axes))), 1, scene.shares)
        run_state = complete(run_state.follow(run_state.scene.with_data(data)))
        run_state = complete(run_state.run.reach(run_state.frame.step + draw(st.integers(0, 4))))
    if draw(st.booleans()):
        run_state = complete(run_state.run.finish(run_state.frame))
    complete(run_state.run.catch_up(run_state))
    values = st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | names
    view = View(
        draw(st.sampled_from([None, (-0.1, 1 / 3, 2.0, 1e9)])),
        draw(st.dictionaries(names, values, max_size=3)),
    )
    pinned = draw(st.sampled_from([None, Snapshot(scene)]))
    return Snapshot(run_state.scene, Position.of(run_state), view, pinned), run_state


def assert_same_scene(one, other):
    for name, value in vars(one).items():
        assert name == "data" or getattr(other, name) == value
    for name in ("table", "columns", "axes", "target", "y", "classes", "sets", "soft"):
        np.testing.assert_array_equal(getattr(one.data, name), getattr(other.data, name))


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}-{kind.task}")
@settings(seeded, max_examples=12)
@given(data=st.data())
def test_a_scene_reopens_to_the_same_picture_and_goes_on_alike(kind, data):
    snapshot, run_state = data.draw(snapshots(kind))
    opened = decode(encode(snapshot))
    assert_same_scene(snapshot.scene, opened.scene)
    assert (opened.position, opened.view) == (snapshot.position, snapshot.view)
    assert (opened.pinned is None) == (snapshot.pinned is None)
    if snapshot.pinned:
        assert_same_scene(snapshot.pinned.scene, opened.pinned.scene)
    resumed = opened.resume()
    assert as_json(facts(resumed)) == as_json(facts(run_state))
    later = [complete(each.run.reach(each.frame.step + 3)) for each in (run_state, resumed)]
    assert as_json(facts(later[0])) == as_json(facts(later[1]))


def test_a_file_of_version_1_still_opens():
    snapshot = load(VERSION_1)
    scene, run_state = snapshot.scene, snapshot.resume()
    assert (scene.title, scene.model, scene.value("optimizer")) == ("Möwen", "softmax", "momentum")
    assert scene.data.classes == ("gull", "tern", "=1+1")
    assert scene.data.soft[0].tolist() == [0.5, 0, 0.5]
    assert (len(scene.data.table), len(scene.data.points)) == (25, 24)
    assert (run_state.run.origin.step, run_state.frame.step) == (12, 20)
    assert run_state.run.curve.marks == (12,)
    assert snapshot.view == View((-4, 4, -3, 3), {"panel": "roc", "trail": True})
    # The curve was measured by the program that saved the file.
    saved = next(each for each in run_state.run.curve.readings if each.step == 20)
    assert run_state.reading == pytest.approx(saved)
    next_saved = next(each for each in run_state.run.curve.readings if each.step == 21)
    assert complete(run_state.run.reach(21)).reading == pytest.approx(next_saved)
    tree = snapshot.pinned.resume().frame.model
    assert snapshot.pinned.scene.data is scene.data
    assert [(node.feature, node.threshold) for node in tree.nodes if node.by_hand] == [
        (0, 0.25),
        (1, -0.5),
    ]


def test_a_point_or_a_reading_is_one_line():
    lines = [line.strip() for line in encode(load(VERSION_1)).decode().splitlines()]
    assert sum('"training"' in line or '"validation", [' in line for line in lines) == 25
    assert any(line.startswith("[20, 0.") for line in lines)
    assert not any(line[0].isdigit() for line in lines)


def test_extreme_floats_are_exact():
    values = np.array([[5e-324], [-0.0], [1.7976931348623157e308], [0.1 + 0.2], [1e22]])
    scene = Scene(Dataset.of(values, np.arange(5) / 3), Design("tree"))
    assert decode(encode(Snapshot(scene))).scene.data.table.tobytes() == values.tobytes()


def test_a_title_from_an_undecodable_file_name_is_saved(tmp_path):
    save(Snapshot(replace(Scene.example("xor"), title="caf\udce9")), tmp_path / "a.blab")
    assert load(tmp_path / "a.blab").scene.title == "caf?"


def changed(path, value):
    document = part = json.loads(VERSION_1.read_bytes())
    *parents, last = path
    for key in parents:
        part = part[key]
    if value is ...:
        del part[last]
    else:
        part[last] = value
    return json.dumps(document).encode()


def test_a_missing_setting_takes_its_default():
    assert decode(changed(("scene", "rule"), ...)).scene.rule.reject_below == 0
    assert decode(changed(("scene", "descent", "l2"), ...)).scene.value("l2") == 0


def test_the_documented_example_opens():
    page = (Path(__file__).parents[3] / "docs" / "scene-files.md").read_text(encoding="utf-8")
    scene = decode(page.split("```")[1].removeprefix("json").encode()).scene
    assert (scene.value("degree"), len(scene.data.points)) == (2, 2)


def test_an_editors_byte_order_mark_is_harmless():
    assert decode(b"\xef\xbb\xbf" + VERSION_1.read_bytes()).scene.title == "Möwen"


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("version",), scene_file.VERSION + 1, "newer"),
        (("version",), "1", "no format version"),
        (("format",), "other", "not a Boundary Lab scene"),
        (("data",), None, "no data"),
        (("data", "axes"), [0, 3], "axis"),
        (("data", "axes"), [], "axes"),
        (("data", "classes"), ["a", "a", "b"], "same name"),
        (("data", "classes"), ["a"], "two classes"),
        (("data", "rows", 2, 0), [1], "row 3 does not have 3 values"),
        (("data", "rows", 2, 1), 0.5, "row 3 has a class"),
        (("data", "rows", 2, 2), "spare", r"rows\[2\]"),
        (("data", "rows", 0, 3), ..., "row 1 lacks a share"),
        (("data", "rows", 0, 3), [0.5, 0.5, 0.5], "sum to one"),
        (("data", "rows", 0, 3), [2, -1, 0], "from 0 to 1"),
        (("data", "rows", 0, 3), [0, 1, 0], "likeliest"),
        (("scene", "model"), "logistic", "two classes"),
        (("scene", "model"), ..., "no model"),
        (("scene", "seal"), "open", "seal"),
        (("scene", "recipe"), {"name": "nothing"}, "“nothing” is unknown"),
        (("scene", "descent", "degree"), 99, "Degree must be"),
        (("scene", "descent", "dropout"), 0.5, "“dropout” is unknown"),
        (("view", "bounds"), [1, 0, 0, 1], "bounds"),
        (("view", "bounds"), [-1e308, 1e308, 0, 1], "bounds"),
        (("position", "frame", "weights"), [[1]], "weights"),
        (("position", "landmarks"), [], "not among the steps"),
        (("position", "marks"), [3, 2], "out of order"),
        (("pinned", "position", "frame", "step"), 10**15, "no step"),
    ],
)
def test_a_fault_is_named(path, value, cause):
    with pytest.raises(InputError, match=cause):
        decode(changed(path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b"x,y\n1,2\n", "not a Boundary Lab scene"),
        (b"[1]", "not a Boundary Lab scene"),
        (b'{"a": ' * 100_000, "not a Boundary Lab scene"),
        (VERSION_1.read_bytes()[:900], "damaged.*truncated"),
    ],
    ids=["empty", "table", "list", "deep", "cut off"],
)
def test_other_content_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("scene", "descent", "dropout"), 0.5, "setting “dropout”"),
        (("scene", "novel"), {"trees": 9}, "setting “novel”"),
        (("scene", "model"), "novel", "model “novel”"),
        (("scene", "descent", "optimizer"), "novel", "optimizer “novel”"),
        (("pinned", "scene", "tree", "impurity"), "novel", "impurity “novel”"),
        (("scene", "recipe"), {"name": "novel"}, "example “novel”"),
        (("view", "camera"), 1, "key “camera”"),
    ],
)
def test_what_a_newer_version_may_add_is_not_called_damage(path, value, named):
    with pytest.raises(NewerFileError, match=f"{named}.*newer Boundary Lab") as raised:
        decode(changed(path, value))
    assert "damaged" not in str(raised.value)


def test_a_bug_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr(Snapshot, "resume", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        load(VERSION_1)


def test_a_loaded_tree_is_not_grown_again_unless_its_scene_is_changed():
    pinned = load(VERSION_1).pinned
    assert pinned.resume().run.trainer is pinned.resume().run.trainer
    other = replace(pinned, scene=pinned.scene.changed(max_depth=1), position=None)
    assert other.resume().run.trainer is not pinned.resume().run.trainer


def test_what_is_too_large_to_open_is_not_saved(tmp_path, monkeypatch):
    snapshot = load(VERSION_1)
    monkeypatch.setattr(scene_file, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="too large"):
        load(VERSION_1)
    with pytest.raises(InputError, match="too large"):
        save(snapshot, tmp_path / "a.blab")


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        load(tmp_path / "a.blab")
    with pytest.raises(InputError, match="is not a file"):
        load(tmp_path)


def paths(value, path=()):
    """Every place in a document, but only the first two items of a list."""
    keys = (
        value if isinstance(value, dict) else range(len(value[:2])) if type(value) is list else ()
    )
    for key in keys:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


PATHS = list(paths(json.loads(VERSION_1.read_bytes())))
ODDITIES = [..., None, True, -1, 0, 7, 0.5, 1e308, -1e308, 10**30, "", "tree", [], [[]], [[9]], {}]


def assert_refused_or_usable(data):
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        try:
            snapshot = decode(data)
        except InputError:
            return
        for each in filter(None, (snapshot, snapshot.pinned)):
            run_state = each.resume()
            narrate(complete(run_state.run.reach(run_state.frame.step + 1)))
            as_json(facts(run_state))
        decode(encode(snapshot))
    assert not raised


@settings(seeded, max_examples=150)
@given(st.sampled_from(PATHS), st.sampled_from(ODDITIES))
def test_a_mangled_value_gives_a_clear_error_or_a_working_scene(path, value):
    assert_refused_or_usable(changed(path, value))


@settings(seeded, max_examples=100)
@given(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3))
def test_mangled_bytes_give_a_clear_error_or_a_working_scene(where, length, patch):
    data = VERSION_1.read_bytes()
    start = int(where * len(data))
    assert_refused_or_usable(data[:start] + patch + data[start + length :])


@pytest.mark.parametrize(
    ("row", "cause"), [([[1], 0, "test"], "row 451 does not"), ([[1, 2], 0, "x"], r"rows\[450\]")]
)
def test_a_fault_far_down_names_its_row(row, cause):
    file = json.loads(encode(Snapshot(Scene.example("moons").changed(size=500))))
    file["data"]["rows"][450] = row
    with pytest.raises(InputError, match=cause):
        decode(json.dumps(file).encode())
