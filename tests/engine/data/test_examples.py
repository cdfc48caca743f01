from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeClassifier

from engine.base.errors import InputError
from engine.data.examples import EXAMPLES, Recipe, make, true_curve

GENERATED = [name for name, example in EXAMPLES.items() if example.generated]


def default(name, **changes):
    return make(replace(EXAMPLES[name].recipe(), **changes))


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_what_its_entry_says(name):
    example, data = EXAMPLES[name], default(name)
    assert (data.task, len(data.points)) == (example.task, example.size)
    assert not data.sets.any()
    assert np.isfinite(data.table).all() and np.isfinite(data.y).all()
    assert data.points.same_as(default(name).points)


@pytest.mark.parametrize("name", GENERATED)
def test_size_noise_and_draw(name):
    recipe = EXAMPLES[name].recipe()
    points = make(recipe).points
    assert np.abs(points.x).max() < 5
    assert not points.same_as(make(replace(recipe, draw=1)).points)
    for size in (0, 1, 3, 100_000):
        assert len(default(name, size=size, noise=0).points) == size
    nudged = default(name, noise=recipe.noise + 0.01).points
    assert 0 < np.abs(nudged.x - points.x).max() + np.abs(nudged.y - points.y).max() < 0.06


def test_bad_recipes():
    with pytest.raises(InputError, match=r"“mons”.*moons"):
        make(Recipe("mons"))
    for bad in ({"size": 100_001}, {"size": 1.5}, {"noise": -1}, {"draw": -1}):
        with pytest.raises(InputError):
            Recipe("moons", **bad)


def test_class_sizes():
    assert default("moons").points.class_counts.tolist() == [75, 75]
    assert default("unbalanced").points.class_counts.tolist() == [180, 20]
    assert default("five-classes").points.class_counts.tolist() == [40] * 5


def test_iris_is_scikit_learns():
    data, theirs = default("iris"), load_iris()
    assert (data.table == theirs.data).all() and (data.y == theirs.target).all()
    assert data.classes == ("setosa", "versicolor", "virginica")
    assert data.features == ("petal length (cm)", "petal width (cm)")


def test_penguins():
    data = default("penguins")
    assert data.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert data.points.class_counts.tolist() == [151, 68, 123]
    assert data.features == ("bill length (mm)", "flipper length (mm)")
    assert data.table.mean(axis=0) == pytest.approx([43.92, 17.15, 200.92, 4201.75], abs=0.01)


def test_one_far_tumour_breaks_the_line():
    def mistakes(data):
        x, y = data.points.x[:, 0], data.points.y
        return np.count_nonzero((np.polyval(np.polyfit(x, y, 1), x) >= 0.5) != y)

    data = default("tumours")
    assert mistakes(data) == 0
    assert mistakes(data.moved(15, np.array([12.0]))) >= 1


def test_a_greedy_tree_misses_the_chequerboard():
    points = default("chequerboard").points
    assert (np.floor(points.x).sum(axis=1) % 2 == points.y).all()
    tree = DecisionTreeClassifier(max_depth=4, random_state=0).fit(points.x, points.y)
    assert tree.score(points.x, points.y) < 0.7


@pytest.mark.parametrize("name", ["moons", "circles", "xor", "spirals"])
def test_the_suggested_degree_succeeds_where_a_line_fails(name):
    points = default(name).points

    def accuracy(degree):
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(points.x)
        model = LogisticRegression(C=1000, solver="newton-cholesky").fit(terms, points.y)
        return model.score(terms, points.y)

    assert accuracy(1) < 0.9 and accuracy(EXAMPLES[name].suggests["degree"]) > 0.92


@pytest.mark.parametrize("name", ["line", "sine", "quadratic", "steps", "outliers", "hills"])
def test_noiseless_points_lie_on_the_true_curve(name):
    points = default(name, noise=0).points
    off = points.y != true_curve(EXAMPLES[name].recipe())(points.x)
    assert off.sum() == (5 if name == "outliers" else 0)


@pytest.mark.parametrize("name", ["moons", "iris", "empty-line", "crossing-lines"])
def test_other_examples_have_no_true_curve(name):
    assert true_curve(EXAMPLES[name].recipe()) is None
