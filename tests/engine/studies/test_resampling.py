import numpy as np
import pytest
from scipy.stats import norm

from engine.base.work import complete
from engine.data.points import Set
from engine.studies.floor import bayes_rule, error_floor, true_gaussians
from engine.studies.resampling import Thinning, bootstrap, fold_numbers, refit
from engine.training.scene import Scene

UNBALANCED = Scene.example("unbalanced")


def rows(points):
    return {tuple(x) for x in points.x}


def test_every_fold_has_its_share_of_each_class():
    points = UNBALANCED.data.points
    numbers = fold_numbers(points, 0)
    assert [list(points.take(numbers == k).class_counts) for k in range(5)] == [[36, 4]] * 5
    assert not np.array_equal(numbers, fold_numbers(points, 1))


def test_smaller_training_sets_lie_inside_larger_ones_and_keep_every_class():
    thinning = Thinning(UNBALANCED.data, 0)
    small, large = (thinning.keeping(count).subset(Set.TRAINING) for count in (4, 80))
    assert rows(small) < rows(large)
    assert (list(small.class_counts), list(large.class_counts)) == ([3, 1], [72, 8])
    held_out = UNBALANCED.data.subset(Set.VALIDATION)
    assert thinning.keeping(4).subset(Set.VALIDATION).same_as(held_out)


def test_a_resample_is_seeded_and_drawn_with_replacement():
    points = UNBALANCED.data.points
    drawn = bootstrap(points, 0, 3)
    assert drawn.same_as(bootstrap(points, 0, 3))
    assert not drawn.same_as(bootstrap(points, 0, 4))
    assert not drawn.same_as(bootstrap(points, 1, 3))
    assert list(drawn.class_counts) == [180, 20]
    assert len(rows(drawn)) / len(points) == pytest.approx(1 - 1 / np.e, abs=0.08)


def test_a_refit_is_the_least_squares_fit_of_its_resample():
    scene = Scene.example("line")
    drawn = bootstrap(scene.data.subset(Set.TRAINING), scene.seed, 2)
    expected = np.polyval(np.polyfit(drawn.x[:, 0], drawn.y, 1), [0, 1])
    found = complete(refit(scene, 2)).predict(np.array([[0.0], [1.0]]))
    assert found.outputs[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("axes", "reach"),
    [((0, 1), np.hypot(1.1, 0.7)), ((1, 0), np.hypot(1.1, 0.7)), ((0,), 1.1), ((1,), 0.7)],
)
def test_the_bayes_rule_follows_the_axes(axes, reach):
    scene = Scene.example("blobs").changed(size=5000)
    scene = scene.with_data(scene.data.with_axes(axes))
    assert error_floor(scene) == pytest.approx(norm.cdf(-reach / 0.8), abs=1e-3)
    points = scene.data.points
    missed = np.mean(bayes_rule(scene).predict(points.x).best != points.labels)
    assert missed == pytest.approx(error_floor(scene), abs=0.012)


def test_there_is_a_floor_only_where_it_is_known():
    blobs = Scene.example("blobs")
    assert error_floor(Scene.example("sine")) == pytest.approx(0.09)
    unknown = [Scene.example(name) for name in ("moons", "iris", "outliers", "crossing-lines")]
    unknown += [blobs.changed(reject_below=0.8), blobs.with_data(blobs.data.with_new_class())]
    assert [error_floor(scene) for scene in unknown] == [None] * 6


def test_the_true_gaussians_are_on_the_axes_in_use():
    scene = Scene.example("unbalanced")
    large, small = true_gaussians(scene.with_data(scene.data.with_axes((1,))))
    assert (large.label, large.weight, large.mean) == (0, 0.9, (-0.3,))
    np.testing.assert_allclose(small.covariance, [[0.85**2]])
    assert true_gaussians(Scene.example("moons")) == ()
