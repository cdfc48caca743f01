import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.base.sentence import plain
from engine.base.settings import Numbers
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.models.linear import StartWeights
from engine.models.linear.equation import Equation
from engine.models.linear.explanation import Explanation
from engine.report import as_text, facts
from engine.training.run import Run
from engine.training.scene import SETTING_NAMES, Scene

YEARS = np.arange(2000.0, 2021)
SALES = 50 + 20 * np.sin((YEARS - 2010) / 5) + np.random.default_rng(0).normal(size=21)


def calculate(text, *features):
    """The value of a written sum, as a calculator would work it out."""
    text = re.sub("[⁰¹²³⁴-⁹]+", r"**\g<0>", text.replace("\u00a0", " "))
    text = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹−·₁₂", "0123456789-*ab"))
    text = re.sub(r"(?<=[\dab]) ?(?=[x(])", "*", text)
    return eval(text, {"x": features[0], "xa": features[0], "xb": features[-1]})


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("degree", "off"), [(1, ()), (2, ()), (4, ()), (4, ((1,),)), (15, ())])
@pytest.mark.parametrize(("x", "y"), [(YEARS, SALES), (-YEARS, 1e9 + SALES), (YEARS - 2000, SALES)])
def test_a_written_polynomial_reproduces_the_model(helpers, x, y, degree, off, scale):
    points = helpers.points(x, y)
    trainer = helpers.trainer(points, "linear", degree=degree, terms_off=off, scale=scale)
    model = helpers.finish(trainer).model
    written = plain(Equation.in_data_units(model, points.x, 3).sentence(0)).removeprefix("y = ")
    assert_allclose(calculate(written, x), model.logits(points.x)[0], rtol=0, atol=0.01 * np.ptp(y))


def test_a_written_classifier_reproduces_the_model(helpers):
    blobs = helpers.blobs()
    points = helpers.points(blobs.x + np.array([2010, -500]), blobs.y, 2)
    model = helpers.finish(helpers.trainer(points, "logistic", degree=3, l2=1.0)).model
    written = plain(Equation.in_data_units(model, points.x, 3).sentence(0)).removeprefix("p = σ")
    assert_allclose(calculate(written, *points.x.T), model.logits(points.x)[0], atol=0.05)


def test_the_reported_weights_reproduce_the_model():
    run = Run(Scene.of(Dataset.of(YEARS[:, None], SALES, ())).changed(degree=4, validation=0.0))
    text = as_text(facts(complete(run.finish(run.origin))))
    lines = text.split("Weights, in the data's units\n")[1].splitlines()[1:6]
    assert lines[2].split()[:3] == ["(x", "−", "2010)²"]
    written = "+".join("{}*{}".format(*line.rsplit(maxsplit=1)) for line in lines)
    expected = np.polynomial.Polynomial.fit(YEARS, SALES, 4)(YEARS)
    assert_allclose(calculate(written, YEARS), expected, atol=1e-3)


@pytest.mark.parametrize("settings", [{}, {"optimizer": "newton", "scale": False}])
@pytest.mark.parametrize("y", [[1.5, 1.5, 3, 3.5, 3.5, 5], 0.1 + 0.7 * np.arange(6)])
def test_the_gradient_at_a_minimum_is_zero(helpers, y, settings):
    trainer = helpers.trainer(helpers.points(range(6), y), "linear", **settings)
    assert trainer.gradient(trainer.start()).all()
    arrived = trainer.step(trainer.start())
    assert not trainer.gradient(arrived).any()
    assert not trainer.gradient(helpers.finish(trainer)).any()
    update = trainer.update(arrived)
    assert not np.any([update.gradient, update.pull, update.extra, update.move])


@pytest.mark.parametrize("kind", ["logistic", "softmax"])
def test_a_small_gradient_is_kept_until_it_is_rounding(helpers, kind):
    trainer = helpers.trainer(helpers.blobs(), kind)
    assert trainer.gradient(helpers.play(trainer, 5000)[-1]).any()
    assert not trainer.gradient(helpers.finish(trainer)).any()


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "mini-batch"])
@pytest.mark.parametrize("rate", [None, 1e-14, 1e-9, 0.5])
def test_a_claimed_change_shows_in_the_digits(helpers, optimizer, rate):
    trainer = helpers.trainer(helpers.line(), "linear", optimizer=optimizer, rate=rate)
    for frame in helpers.play(trainer, 200)[1:]:
        said = helpers.says(trainer, frame)
        if found := re.search(r"(fell|rose) from (\S+) to ([\d.e-]*\d)", said):
            assert float(found[2]) != float(found[3])
            assert (float(found[3]) < float(found[2])) == (found[1] == "fell")
        else:
            assert not re.search("uphill|oscillate|only stayed", said)


@pytest.mark.parametrize(("z", "shown"), [(-4e-4, "0.4999."), (0, "0.5."), (16, "0.9999999.")])
def test_an_output_is_told_apart_from_the_threshold_and_from_one(helpers, z, shown):
    start = StartWeights.in_data_units([z, 0, 0])
    model = helpers.trainer(helpers.blobs(), "logistic", weights=start).start().model
    assert plain(Explanation.at(model, np.zeros(2), True).output(0)).endswith(f"= {shown}")


@pytest.mark.parametrize("name", ["model", *SETTING_NAMES])
def test_a_change_keeps_every_other_setting(name):
    gestures = {"output_weights": (1.0, 2.0, 5.0), "terms_off": ((1, 0),)}
    scene = Scene.example("three-classes").changed(loss="huber", l2=3.0, max_depth=5, **gestures)
    scene = scene.changed(weights=scene.trainer().start().model.as_start())
    if name == "model":
        values = ["softmax", "linear", "tree"]
    else:
        domain = scene.declaration(name).domain
        values = list(getattr(domain, "stops", getattr(domain, "options", (True, False))))[:2]
        values = [(1,)] if isinstance(domain, Numbers) else values
    # Weights set by hand belong to one model and its terms.
    kept = {"model", *SETTING_NAMES, *gestures, *["weights"] * (name not in ("model", "degree"))}
    for value in values:
        changed = scene.changed(**{name: value})
        assert {each for each in kept if changed.value(each) != scene.value(each)} <= {name}
