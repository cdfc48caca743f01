import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from engine.base.work import complete
from engine.studies.floor import bayes_rule
from engine.studies.paths import SIZES, PathCurve, models_on_path, path_curve
from engine.training.scene import Scene


def errors(name, model, sizes=(10, 1000)):
    scene = Scene.example(name).changed(degree=3).changed(model=model)
    rule = bayes_rule(scene)
    return [complete(path_curve(scene, rule).mean_at(size)) - rule.error for size in sizes]


def test_the_estimated_model_wins_with_few_points_where_its_assumption_holds():
    (few, many), driven = errors("gaussian-holds", "lda"), errors("gaussian-holds", "logistic")
    assert 0 < few < driven[0] - 0.1
    assert 0 < many < driven[1] < 0.01


@pytest.mark.parametrize("model", ["lda", "qda"])
def test_it_stays_wrong_where_its_assumption_fails(model):
    assert min(errors("gaussian-fails", model, (100, 1000))) > 0.1
    assert 0 < errors("gaussian-fails", "logistic", (1000,))[0] < 0.01


def test_the_error_is_that_of_scikit_learns_fit_on_many_new_points():
    scene = Scene.example("gaussian-fails").changed(model="lda")
    rule, random = bayes_rule(scene), np.random.default_rng(0)
    seen, new = (rule.mixture(size, 1.0, random).points for size in (5000, 100_000))
    theirs = 1 - LinearDiscriminantAnalysis().fit(seen.x, seen.y).score(new.x, new.y)
    assert complete(PathCurve(scene, rule).mean_at(1000)) == pytest.approx(theirs, abs=0.015)


def test_draws_are_seeded_and_do_not_depend_on_the_order_of_work():
    scene = Scene.example("three-classes").changed(model="qda")
    one, other = (PathCurve(scene, bayes_rule(scene)) for _ in range(2))
    complete(one.measure(1))
    complete(other.measure(1, SIZES[::-1]))
    assert one.draws == 1 and one.means.tolist() == other.means.tolist()
    assert "logistic" not in models_on_path(scene, generative=False)
    assert list(models_on_path(scene, generative=True)) == ["lda", "qda", "naive-bayes"]
