import runpy

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from engine import InputError, train
from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.files import scene_file
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.lessons.changes import with_settings
from engine.models.gaussian.explanation import BayesWorking, from_log
from engine.models.gaussian.logistic import descent_fit
from engine.models.gaussian.shapes import estimated_shapes
from engine.report import as_text, facts
from engine.studies.sweep_parameters import parameters_for
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot

KINDS = ("lda", "qda", "naive-bayes")
each_kind = pytest.mark.parametrize("kind", KINDS)

RANDOM = np.random.default_rng(0)
Y = np.repeat([0, 1, 2], [30, 20, 10])
X = np.einsum("nij,nj->ni", RANDOM.normal(size=(3, 2, 2))[Y], RANDOM.normal(size=(60, 2)))
X = (X + Y[:, np.newaxis]) * (1, 50) + (0, 1000)
PLACES = X[::4] + 0.1
TWO = Y < 2


def data_of(x=X, y=Y, classes=None):
    return Dataset.of(np.array(x), y, tuple("abcd")[: classes or max(y) + 1])


def at(data, kind, step=4, **settings):
    return complete(Run(Scene(data, Design(kind)).changed(**settings)).reach(step))


def posteriors(state, places=PLACES):
    return state.frame.model.predict(places).outputs.T


@pytest.mark.parametrize("priors", [None, (0.1, 0.2, 0.7)])
@each_kind
def test_it_agrees_with_scikit_learn(kind, priors):
    peer = {
        "lda": LinearDiscriminantAnalysis(priors=priors),
        "qda": QuadraticDiscriminantAnalysis(priors=priors),
        "naive-bayes": GaussianNB(priors=priors, var_smoothing=0),
    }[kind].fit(X, Y)
    own = posteriors(at(data_of(), kind, class_priors=priors))
    assert np.allclose(own, peer.predict_proba(PLACES))


def test_shrinkage_scales_the_tilt_and_ends_at_naive_bayes():
    covariances = at(data_of(), "qda", shrinkage=0.4).frame.model.covariances
    assert np.allclose(covariances[1], np.cov(X[Y == 1].T, bias=True) * [[1, 0.6], [0.6, 1]])
    ends = at(data_of(), "qda", shrinkage=1.0), at(data_of(), "naive-bayes")
    assert np.allclose(*map(posteriors, ends))
    assert [next(iter(parameters_for(end.scene))) for end in ends] == ["shrinkage", "points"]


@each_kind
def test_a_soft_label_counts_by_its_shares(kind):
    soft = data_of().with_soft_label(0, np.array([0.5, 0.0, 0.5]))
    doubled = data_of(np.vstack([X, X]), [*Y, 2, *Y[1:]])
    assert np.allclose(posteriors(at(soft, kind)), posteriors(at(doubled, kind)))


def test_each_step_adds_one_estimate():
    states = [at(data_of(), "qda", step) for step in range(5)]
    models = [state.frame.model for state in states]
    known = [sum(np.isfinite(a).all() for a in (m.priors, m.means, m.covariances)) for m in models]
    assert known == [0, 1, 2, 3, 3]
    assert [model.parameters for model in models] == [0, 2, 8, 17, 17]
    assert np.allclose(posteriors(states[3]), [1 / 2, 1 / 3, 1 / 6])
    said = [plain(narrate(state)) for state in states]
    assert said[1] == "Priors: a has 30 of the 60 training points, so 50.0%."
    assert [each.split(":")[0] for each in said[2:]] == ["Means", "Covariances", "Bayes' rule"]
    assert ["wrong side" in each for each in said] == [False] * 4 + [True]


def test_two_class_lda_is_a_logistic_model_and_descent_finds_another():
    data = data_of(X[TWO], Y[TWO])
    state = at(data, "lda", class_priors=(3.0, 1.0))
    constant, *slopes = state.frame.model.logistic_weights
    assert np.allclose(expit(constant + PLACES @ slopes), posteriors(state)[:, 1])
    assert "The logistic model that it equals" in as_text(facts(state))
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X[TWO], Y[TWO])
    found = complete(descent_fit(data))
    assert np.allclose(found.weights, [*peer.intercept_, *peer.coef_[0]], rtol=1e-4)
    assert at(data, "qda").frame.model.logistic_weights is None


def test_the_working_has_the_densities_in_the_datas_units():
    model = at(data_of(), "qda").frame.model
    gaussians = map(multivariate_normal, model.means, model.covariances)
    expected = [each.logpdf(PLACES[0]) for each in gaussians]
    assert np.allclose(BayesWorking.at(model, PLACES[0]).log_densities, expected)
    assert "tiny" in plain(BayesWorking.at(model, np.array([1e9, 0])).quotient(0))


@pytest.mark.parametrize(
    ("logarithm", "text"),
    [
        (np.log(0.03123), "0.0312"),
        (np.log(4.2e-7), "4.2e−7"),
        (np.log(9.99e-7), "1.0e−6"),
        (np.log(3) - 412 * np.log(10), "3e−412"),
        (-1e9, "≈ 0"),
        (-np.inf, "0"),
        (np.nan, "–"),
    ],
)
def test_a_density_is_written_from_its_logarithm(logarithm, text):
    assert from_log(logarithm) == text


def test_an_ellipse_is_two_deviations_out_and_a_bell_is_prior_times_density():
    model = at(data_of(), "qda").frame.model
    offsets = estimated_shapes(model)[1].ellipse() - model.means[1]
    assert np.allclose((offsets @ np.linalg.inv(model.covariances[1]) * offsets).sum(axis=1), 4)
    x, heights = estimated_shapes(at(data_of(X[:, :1]), "qda").frame.model)[1].bell(2.0).T
    own = X[Y == 1, 0]
    assert np.allclose(2 * heights, norm.pdf(x, own.mean(), own.std()) / 3)


LINE = [[4, 4], [5, 5], [6, 6]]
CLOUD = [[0, 1], [1, 0], [-1, -1]]


@pytest.mark.parametrize(
    ("kind", "x", "y", "says"),
    [
        ("qda", [*CLOUD, [5, 5]], [0, 0, 0, 1], "b has only one point"),
        ("naive-bayes", [*CLOUD, [5, 5], [5, 5]], [0, 0, 0, 1, 1], "b lies in one place"),
        ("qda", CLOUD + LINE, [0, 0, 0, 1, 1, 1], "b lies on a line"),
        ("lda", [[0, 0], *LINE], [0, 1, 1, 1], "each class lies on a line"),
        ("lda", CLOUD + LINE, [0, 0, 0, 2, 2, 2], "b has no training points"),
    ],
)
def test_too_few_points_get_a_sentence_and_their_own_class(kind, x, y, says):
    state = at(data_of(x, y), kind)
    assert says in plain(narrate(state))
    assert state.evaluation.decisions.tolist() == y


@each_kind
def test_a_class_with_no_points_or_no_prior_is_never_chosen(kind):
    far = np.vstack([PLACES, PLACES * 1e12])
    state = at(data_of(classes=4), kind, class_priors=(0.0, 1.0, 1.0, 8.0))
    assert state.frame.model.priors.tolist() == [0, 0.5, 0.5, 0]
    assert set(state.frame.model.predict(far).best) <= {1, 2}
    assert np.isfinite(state.frame.cost)


def test_priors_go_when_the_number_of_classes_changes():
    scene = Scene(data_of(), Design("lda")).changed(class_priors=(1.0, 2.0, 3.0))
    assert scene.with_data(scene.data.removed(0)).value("class_priors") == (1, 2, 3)
    for each in (scene, scene.changed(model="tree")):
        for data in (scene.data.with_new_class(), scene.data.without_class(0)):
            assert each.with_data(data).value("class_priors") is None
    unused = scene.changed(model="tree", class_priors=(1.0, 2.0))
    assert unused.changed(model="qda").value("class_priors") is None


@pytest.mark.parametrize("given", [[1, 2, 1], (0.25, 0.5, 0.25), np.array([1, 2, 1])])
def test_the_library_takes_priors_as_any_sequence(given):
    report = train(X, Y, task="classify", model="lda", class_priors=given).report()
    assert report["model"]["priors"] == [0.25, 0.5, 0.25]


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ([1, 1], "There are 3 classes"),
        ([0, 0, 0], "above zero"),
        *((each, "class_priors= must be") for each in ([1, -1, 1], [1, np.nan, 1], [], "abc")),
        *((each, "class_priors= must be") for each in (np.eye(3), {0: 1}, range(10**12))),
    ],
)
def test_faulty_priors_are_refused(given, says):
    with pytest.raises(InputError, match=says):
        train(X, Y, task="classify", model="lda", class_priors=given)


@pytest.mark.parametrize("written", [[1, 2, 1], "1 : 2 : 1", "[1, 2, 1]"])
def test_priors_from_a_lesson_are_saved_and_opened(written):
    scene = with_settings(Scene(data_of(), Design("qda")), {"class_priors": written})
    opened = scene_file.decode(scene_file.encode(Snapshot(scene))).scene
    assert opened.value("class_priors") == (1, 2, 1)
    assert with_settings(opened, {"class_priors": "none"}).value("class_priors") is None


def run_script(state, folder):
    (folder / "points.csv").write_bytes(predictions_csv(state).encode())
    (folder / "model.py").write_bytes(sklearn_script(state, "points.csv").encode())
    return runpy.run_path(str(folder / "model.py"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@each_kind
@pytest.mark.parametrize(
    ("data", "settings", "inexact_for"),
    [
        (data_of(), {"shrinkage": 0.4}, ()),
        (data_of(X[:, :1]), {"shrinkage": 0.4}, ()),
        (data_of(X * 1e-6), {}, ()),
        (data_of(classes=4), {"class_priors": (1.0, 2.0, 3.0, 4.0)}, ()),
        (data_of(CLOUD + LINE, [0, 0, 0, 1, 1, 1]), {}, ()),
        (data_of(), {"shrinkage": 0.4, "class_priors": (1.0, 2.0, 3.0)}, ("lda",)),
        (data_of().with_soft_label(0, np.ones(3)), {}, ("lda", "qda")),
        (data_of([*CLOUD, [5, 5]], [0, 0, 0, 1]), {}, ("qda",)),
    ],
)
def test_the_script_gives_the_same_posteriors_or_says_why_not(
    kind, data, settings, inexact_for, tmp_path
):
    state = at(data, kind, **settings)
    script = run_script(state, tmp_path)
    assert ("no equivalent" in script["__doc__"]) == (kind in inexact_for)
    if kind not in inexact_for:
        assert np.allclose(script["outputs"], posteriors(state, data.points.x), atol=1e-6)
