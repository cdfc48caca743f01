import json
from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.data import mixture_edits as edits
from engine.data.mixture import GaussianCluster, Mixture
from engine.files import scene_file
from engine.report.facts import facts
from engine.report.text import as_text
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot

PROCESS = Mixture(
    (
        GaussianCluster(0, (-1, 0), (2, 1), 45, weight=6),
        GaussianCluster(1, (1, 1), weight=1),
        GaussianCluster(1, (3, -1), (0.5, 0.5), weight=1),
    )
)
BUILT = Scene.example("blobs").with_process(PROCESS)


def test_a_built_process_draws_its_points_and_keeps_the_names_of_the_classes():
    named = BUILT.with_data(BUILT.data.with_class_name(1, "dog"))
    data = named.changed(size=40_000, draw=3).data
    assert data.classes == ("Class A", "dog")
    assert data.points.class_counts.tolist() == [30_000, 10_000]
    covariance = np.cov(data.table[data.y == 0].T)
    np.testing.assert_allclose(covariance, [[2.5, 1.5], [1.5, 2.5]], atol=0.06)


def test_an_examples_own_gaussians_give_its_points():
    scene = Scene.example("xor")
    np.testing.assert_allclose(scene.with_process(scene.mixture).data.table, scene.data.table)


def test_edits_keep_the_priors_unless_they_set_them():
    for edited in (
        edits.with_new_gaussian(PROCESS, 0),
        edits.with_new_gaussian(PROCESS, 1),
        edits.without_gaussian(PROCESS, 2),
        edits.with_share(PROCESS, 1, 0.9),
        edits.with_features(edits.with_features(PROCESS, 1), 2),
    ):
        edits.check(edited)
        assert edited != PROCESS and edited.priors == pytest.approx([0.75, 0.25])
    assert edits.with_prior(PROCESS, 1, 0.6).shares == pytest.approx([0.4, 0.3, 0.3])
    three = edits.with_new_gaussian(PROCESS, 2)
    assert three.priors == pytest.approx([1 / 2, 1 / 6, 1 / 3])
    assert edits.without_class(three, 0).priors == pytest.approx([1 / 3, 2 / 3])


def test_it_is_saved_and_reported_and_other_scenes_gain_no_key():
    opened = scene_file.decode(scene_file.encode(Snapshot(BUILT)))
    assert opened.scene.process == PROCESS
    assert opened.scene.changed(draw=1).data.points.same_as(BUILT.changed(draw=1).data.points)
    found = facts(opened.resume())
    assert found["process"]["priors"] == [0.75, 0.25]
    assert found["process"]["gaussians"][0]["covariance"][0] == pytest.approx([2.5, 1.5])
    assert "Bayes error" in as_text(found)
    plain = Snapshot(Scene.example("moons"))
    assert b"process" not in scene_file.encode(plain) and facts(plain.resume())["process"] is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"spread": [0, 1]}, "Gaussian 1: Spread must be a number from 0.01 to 100"),
        ({"mean": [1e9, 0]}, "Mean must be a number from -1000 to 1000"),
        ({"mean": [1]}, "must have one number"),
        ({"mean": [1, 2, 3], "spread": [1, 1, 1]}, "must have one number"),
        ({"weight": -1}, "Weight must be"),
        ({"tilt": 1e300}, "Tilt must be"),
        ({"label": 10**15}, "from 0 to 9"),
        ({"label": 2}, "none has the label 0"),
        ({"skew": 1}, "“skew” is unknown"),
    ],
)
def test_a_faulty_gaussian_in_a_file_is_named(change, cause):
    stored = json.loads(scene_file.encode(Snapshot(BUILT)))
    stored["scene"]["process"]["gaussians"][0] |= change
    with pytest.raises(InputError, match=cause):
        scene_file.decode(json.dumps(stored).encode())


def test_the_number_of_gaussians_is_limited_and_a_process_needs_a_recipe():
    for gaussians in ((), PROCESS.gaussians * 5):
        with pytest.raises(InputError, match="from 2 to 12 Gaussians"):
            BUILT.with_process(Mixture(gaussians))
    with pytest.raises(InputError, match="at most 12"):
        edits.with_new_gaussian(Mixture(PROCESS.gaussians * 4), 0)
    with pytest.raises(InputError, match="needs a recipe"):
        replace(BUILT, recipe=None)
    with pytest.raises(InputError, match="with classes"):
        Scene.example("sine").with_process(PROCESS)
