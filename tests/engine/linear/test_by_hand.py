import numpy as np
import pytest

from engine.base.errors import InputError
from engine.models.linear.basis import Basis, Polynomial
from engine.models.linear.by_hand import read_weights, with_typed, with_weight
from engine.models.linear.explanation import Explanation
from engine.models.linear.landscape import contour_levels, valleys


def test_one_weight_in_data_units_changes_only_its_own_term(helpers):
    points = helpers.line()
    model = helpers.finish(helpers.trainer(points, "linear", degree=15)).model
    start = with_weight(model, (0, 1), model.data_weights[0, 1] + 2, data_units=True)
    changed = helpers.trainer(points, "linear", degree=15, weights=start).start().model
    added = changed.logits(points.x) - model.logits(points.x)
    assert added[0] == pytest.approx(2 * points.x[:, 0], abs=1e-6)


def test_zeros_in_data_units_read_as_zeros(helpers):
    model = helpers.trainer(helpers.blobs(), "logistic", degree=2).start().model
    circle = Polynomial(Basis.raw(model.exponents), np.array([[-1.0, 0, 0, 1, 0, 1]]))
    weights = read_weights(model.with_weights(circle.weights_in(model.basis)), data_units=True)
    assert np.flatnonzero(weights).tolist() == [0, 3, 5]


def test_a_list_sets_a_row_or_every_row(helpers):
    model = helpers.trainer(helpers.blobs(3), "softmax").start().model
    assert with_typed(model, (1, 0), "(−3, 1, 1)", False).values == (0, 0, 0, -3, 1, 1, 0, 0, 0)
    assert with_typed(model, (1, 0), "0 1 2; 3 4 5; 6 7 8", False).values == tuple(range(9))
    with pytest.raises(InputError, match="9 weights"):
        with_typed(model, (0, 0), "1 2 3 4", False)


@pytest.mark.parametrize("data_units", [False, True])
def test_an_explanations_products_sum_to_the_scores(helpers, data_units):
    model = helpers.finish(helpers.trainer(helpers.blobs(3), "softmax", degree=2, l2=1.0)).model
    found = Explanation.at(model, np.array([1.0, 2.0]), data_units)
    assert found.products.sum(axis=1) == pytest.approx(found.scores)
    assert found.outputs == pytest.approx(np.exp(found.scores) / np.exp(found.scores).sum())


def test_valleys_are_the_minima_lowest_first():
    x, y = np.meshgrid(*[np.linspace(-2, 2, 41)] * 2)
    costs = np.minimum((x - 1) ** 2 + y**2, 0.1 + (x + 1) ** 2 + (y - 1) ** 2)
    assert valleys(costs, 6).tolist() == [[20, 30], [30, 10]]


def test_flat_ground_has_no_valley_and_no_contour():
    assert not len(valleys(np.ones((41, 41)), 6))
    assert not len(contour_levels(np.ones((41, 41)), 12))
