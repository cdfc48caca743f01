"""Every kind against an independent calculation, from nothing but the text that a student reads."""

import math
import re
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np
import pytest
from scipy import special, stats
from scipy.optimize import brentq
from sklearn import config_context, metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.linear_model import Lasso, Perceptron, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine.practice.catalogue import KINDS
from engine.practice.parts import ChoicePart, CutPart, LinePart, NumberPart, OrderPart

NUMBER = r"(?<![\w^.])-?\d+(?:\.\d+)?"
TABLE = r"\$\$\\begin\{matrix\}(.*?)\\end\{matrix\}\$\$"


def numbers(text):
    return [float(each) for each in re.findall(NUMBER, text)]


def function(latex):
    """A polynomial in x, or in x_1 and x_2."""
    code = re.sub(r"(\d) ?x", r"\1*x", latex).replace("^", "**")
    return lambda x_1, x_2=0: eval(code, {"x": x_1, "x_1": x_1, "x_2": x_2})


def slope(cost, w):
    return (cost(w + 1e-5) - cost(w - 1e-5)) / 2e-5


class Paper:
    """A question as printed: the numbers `n` of its sentences, its table and its prompts."""

    def __init__(self, question):
        self.text = re.sub(TABLE, " ", question.text)
        self.n = numbers(self.text)
        self.prompts = [part.prompt for part in question.parts]
        self.formulas = [
            function(each) for each in re.findall(r"\$(?:[yz]|z_\w) = ([-+\d. x_^]+)\$", self.text)
        ]
        table = re.search(TABLE, question.text)
        self.cells = [row.split("&")[1:] for row in table[1].split(r"\\")] if table else []

    @cached_property
    def rows(self):
        """The rows of numbers."""
        return np.array([numbers(" ".join(row)) for row in self.cells if numbers(row[0])])

    @property
    def labels(self):
        return np.array(["B" in cell for cell in self.cells[-1]], dtype=int)

    def asked(self, part):
        return numbers(self.prompts[part])[-1]

    def asked_class(self, part):
        return "ABC".index(re.search(r"class (?:is )?([ABC])\b", self.prompts[part])[1])

    def pairs(self):
        """The true and the predicted classes of a matrix."""
        cells = np.array(list(np.ndindex(self.rows.shape)))
        return np.repeat(cells, self.rows.ravel().astype(int), axis=0).T

    def positive(self):
        name = re.search("“(.*?)”", self.prompts[0])[1]
        return [name in cell for cell in self.cells[0]].index(True)

    def stump(self, **settings):
        sides, labels = self.pairs()
        return DecisionTreeClassifier(**settings).fit(sides[:, np.newaxis], labels).tree_


# Each gives a value for each part. That of a choice is a part of the right option's text, that of
# an order has a part of each line, and that of a line is a function which is zero on it.


def mean_loss(p):
    return [metrics.mean_squared_error(p.rows[1], p.formulas[0](p.rows[0])) / 2]


def regression_scores(p):
    scores = (metrics.mean_absolute_error, metrics.mean_squared_error, metrics.r2_score)
    return [score(p.rows[1], p.formulas[0](p.rows[0])) for score in scores]


def text_feature(p):
    levels = sorted(re.search(r"levels (.*?)\.", p.text)[1].replace(" and", ",").split(", "))
    encoder = OneHotEncoder(drop="first", sparse_output=False).fit(np.c_[levels])
    weights = p.rows[0]

    def price(part):
        level = next(each for each in levels if f"**{each}**" in p.prompts[part])
        return weights @ [1, p.asked(part), *encoder.transform([[level]])[0]]

    return [price(0), price(1)]


def shuffle_importance(p):
    before, drops = p.n[-1], p.n[-1] - p.rows.mean(axis=1)
    assert before > p.rows.max()
    return [drops[0], ("size", "age", "colour")[drops.argmax()]]


def vector_loss(p):
    d, y, alpha = p.rows
    weights = alpha / alpha.sum()
    return [weights[0], metrics.mean_squared_error([d], [y], multioutput=weights) / 2]


def logistic_output(p):
    z = p.n[0] + p.n[1] * p.n[3] + p.n[2] * p.n[4]
    return [z, special.expit(z), f"class {int(z >= 0)}"]


def line_as_classifier(p):
    y, size = p.formulas[0], numbers(p.prompts[1])[0]
    return [brentq(lambda x: y(x) - 0.5, -99, 99), (1 - y(size)) ** 2 / 2]


def draw_boundary(p):
    return p.formulas


def move_threshold(p):
    place = brentq(lambda x: special.expit(p.formulas[0](x)) - p.n[-1], -99, 99)
    return [special.logit(p.n[-1]), place]


def derive_boundary(p):
    odds = Fraction(str(p.n[-1])) / (1 - Fraction(str(p.n[-1])))
    level = "0" if odds == 1 else rf"\ln {odds}"
    return [[rf"}} \ge {p.n[-1]}", "$1 + e", "$e^", rf"$z \ge {level}", rf"x_2 \ge {level}"]]


def circle_boundary(p):
    z = p.formulas[0]
    return [brentq(z, 0, 99), f"class {int(z(*numbers(p.prompts[1])) >= 0)}"]


def count_parameters(p):
    features, classes, degree = map(int, p.n)
    terms = PolynomialFeatures(degree).fit(np.ones((1, features))).n_output_features_
    return [terms, terms * classes]


def standardise(p):
    scaler = StandardScaler().fit(np.c_[p.n])
    return [scaler.mean_[0], scaler.scale_[0], scaler.transform([[p.asked(2)]]).item()]


def regression_step(p):
    (x, d), w0, w1 = p.rows, p.formulas[0](0), p.formulas[0](1) - p.formulas[0](0)
    first = slope(lambda w: np.mean((d - w - w1 * x) ** 2) / 2, w0)
    second = slope(lambda w: np.mean((d - w0 - w * x) ** 2) / 2, w1)
    return [first, second, w1 - p.asked(2) * second]


def logistic_step(p):
    (x, d), (w0, w1) = p.rows, p.n
    value = slope(lambda w: -stats.bernoulli.logpmf(d, special.expit(w0 + w * x)).mean(), w1)
    return [value, w1 - p.asked(1) * value]


def learning_rate(p):
    steep, best, start, rate = (Fraction(str(each)) for each in p.n[-4:])
    first = start - rate * steep * (start - best)
    before, after = abs(start - best), abs(first - best)
    closer = "same side" if (first > best) == (start > best) else f"closer to {best}, and"
    future = closer if after < before else "same distance" if after == before else "further"
    return [first - rate * steep * (first - best), future]


def derive_gradient(p):
    j = re.search(r"w_(\d)", p.prompts[0])[1]
    return [["L = ", r"{\partial p} =", "to get $p - d$", f"to get $(p - d) x_{j}$", "mean"]]


def cross_entropy(p):
    return [metrics.log_loss(p.rows[1], p.rows[0])]


def derive_cross_entropy(p):
    product = " ".join(f"p_{i + 1}" if d else f"(1 - p_{i + 1})" for i, d in enumerate(p.n[:3]))
    return [[f"${product}$", "logarithm", "sign", "Divide"]]


def kl_divergence(p):
    own, kl = stats.entropy(p.n[:3]), stats.entropy(p.n[:3], p.n[3:])
    return [own + kl, own, kl]


def robust_losses(p):
    errors, b = np.array(p.n), p.asked(1)
    return [
        np.mean(errors**2) / 2,
        special.huber(b, errors).mean(),
        np.mean(errors.clip(-b, b) ** 2),
    ]


def weighted_outputs(p):
    d, y, alpha = [p.n[:3]], [p.n[3:6]], p.n[6:]
    if "|" in p.prompts[0]:
        return [metrics.mean_absolute_error(d, y, multioutput=alpha)]
    return [metrics.mean_squared_error(d, y, multioutput=alpha) / 2]


def one_vs_all(p):
    y = special.expit([z(*p.n[-2:]) for z in p.formulas])
    return [f"class {'ABC'[y.argmax()]}", y[p.asked_class(1)] / y.sum()]


def softmax(p):
    log = special.log_softmax([z(*p.n[-2:]) for z in p.formulas])
    return [math.exp(log[p.asked_class(0)]), -log[p.asked_class(1)]]


def three_sets(p):
    m, spam, validation, test = p.n
    job = p.prompts[1]
    which = "training" if "find" in job else "validation" if "choose" in job else "test"
    return [m * spam * (100 - validation - test) / 100**2, which]


def choose_design(p):
    degrees, training, validation = p.rows
    at = list(degrees).index(p.asked(1))
    assert validation[at] > validation.min() + 3 and (validation == validation.min()).sum() == 1
    fault = "more flexible" if training[at] > validation.min() else "More training points"
    return [degrees[validation.argmin()], fault]


def design_order(p):
    return [["Split", "fit", "on the validation set", "Keep", "on the test set"]]


def penalty(p):
    _, w1, w2, m, loss, strength = p.n
    extra = strength * (w1**2 + w2**2) / (2 * m)
    return [extra, loss + extra]


def precision_recall(p):
    return [
        score[p.positive()] for score in metrics.precision_recall_fscore_support(*p.pairs())[:3]
    ]


def three_class_matrix(p):
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*p.pairs())[p.positive()]
    return [tp / (tp + fp), tp / (tp + fn), tn, tn / (tn + fp)]


def balanced_accuracy(p):
    true, said = p.pairs()
    return [np.mean(true == said), np.mean(true == 0), metrics.balanced_accuracy_score(true, said)]


def error_with_priors(p):
    true, said = p.pairs()
    weights = (p.n / p.rows.sum(axis=1))[true]
    return [metrics.zero_one_loss(true, said, sample_weight=weights)]


def roc_point(p):
    rates = metrics.confusion_matrix(p.rows[1], p.rows[0] >= p.n[-1], normalize="true")
    return [rates[1, 1], rates[0, 1]]


def auc(p):
    return [metrics.roc_auc_score(p.rows[1], p.rows[0])]


def no_decision(p):
    wrong = [round(y) != d for y, d in p.rows.T if max(y, 1 - y) >= p.n[-1]]
    return [Fraction(len(wrong), 8), np.mean(wrong)]


def gini(p):
    return [1 - sum(Fraction(int(n), int(p.rows.sum())) ** 2 for n in p.rows[0])]


def cost_of(tree):
    return tree.impurity[1:] @ tree.n_node_samples[1:] / tree.n_node_samples[0]


def information_gain(p):
    tree = p.stump(criterion="entropy")
    return [tree.impurity[0], tree.impurity[0] - cost_of(tree)]


def split_cost(p):
    tree = p.stump()
    return [*tree.impurity[1:], cost_of(tree)]


def regression_split(p):
    tree = DecisionTreeRegressor().fit(np.c_[p.rows[0] > p.n[0]], p.rows[1]).tree_
    return [*tree.impurity[1:], cost_of(tree)]


def place_cut(p):
    tree = DecisionTreeClassifier(max_depth=1).fit(p.rows.T, p.labels).tree_
    return [(tree.feature[0], tree.threshold[0])]


def read_tree(p):
    across, up = numbers(" ".join(re.findall(r"\\le (\d)", p.text)))
    leaf = p.rows[0 if p.n[-2] <= across else 1 if p.n[-1] <= up else 2]
    right = leaf[p.asked_class(0)] / leaf.sum()
    return [right, (1 - right) ** 2 + (1 - right) ** 2]


def chi_squared(p):
    test = stats.chi2_contingency(p.rows, correction=False)
    return [test.statistic, "removes" if test.pvalue > 0.05 else "keeps"]


def cost_complexity(p):
    leaves, costs = p.rows
    best = leaves[(costs + p.asked(0) * leaves).argmin()]
    return [best, max((costs[0] - costs[1:]) / (leaves[1:] - 1))]


def bayes_rule(p):
    ill, found, alarm = p.n
    true, false = ill * found, (100 - ill) * alarm  # among 10,000 people
    return [(true + false) / 10_000, true / (true + false)]


def bayes_error(p):
    _, shares, ones = p.rows
    return [min(shares @ abs(ones - rule) for rule in np.ndindex(2, 2, 2))]


def naive_bayes(p):
    return [special.softmax(np.log(p.rows).sum(axis=0))[1]]


def gaussian_estimates(p):
    a, b = (numbers(line) for line in p.text.split("\n- ")[1:])
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(np.c_[a + b], [0] * len(a) + [1] * len(b))
    return [stats.norm.fit(a)[1] ** 2, stats.norm.fit(b)[1] ** 2, lda.covariance_.item()]


def gaussian_posterior(p):
    densities = stats.norm.pdf(p.n[-1], *p.rows[1:])
    return [*densities, densities[1] * p.rows[0, 1] / (densities @ p.rows[0])]


def lda_weights(p):
    a, b, variance, *priors = p.n

    def z(x):
        return np.diff(stats.norm.logpdf(x, [a, b], variance**0.5) + np.log(priors)).item()

    return [z(1) - z(0), brentq(z, -99, 99)]


def draw_lda(p):
    a, b = (stats.multivariate_normal(mean, np.diag(p.n[4:6])) for mean in (p.n[:2], p.n[2:4]))
    return [lambda *x: b.logpdf(x) - a.logpdf(x)]


def neighbour_vote(p):
    metric = "manhattan" if "Manhattan" in p.text else "euclidean"
    one, three = (KNeighborsClassifier(k, metric=metric).fit(p.rows.T, p.labels) for k in (1, 3))
    return [f"class {'AB'[one.predict([p.n])[0]]}", three.predict_proba([p.n])[0, 1]]


def neighbour_average(p):
    models = (KNeighborsRegressor(3, weights=weights) for weights in ("uniform", "distance"))
    return [each.fit(np.c_[p.rows[0]], p.rows[1]).predict([p.n[-1:]])[0] for each in models]


def neighbour_scaling(p):
    new, a, b, spread = p.rows
    nearer = "person A" if math.dist(new, a) < math.dist(new, b) else "person B"
    return [*(math.dist(new / spread, each / spread) for each in (a, b)), nearer]


def draw_nearest(p):
    return [lambda *x: math.dist(x, p.n[1:3]) - math.dist(x, p.n[3:])]


def lasso_penalty(paper):
    *w, m, loss, strength = paper.n
    extra = strength / m * (abs(w[1]) + abs(w[2]) + abs(w[3]))
    return [extra, loss + extra]


def lasso_shrinks(paper):
    m, first, second, strength = paper.n
    x = np.tile([[1, 1], [1, -1], [-1, 1], [-1, -1]], (int(m) // 4, 1))
    y = x @ [first, second]
    lasso = Lasso(strength / m, tol=1e-12).fit(x, y).coef_
    return [*lasso, Ridge(strength).fit(x, y).coef_[1]]


def network_size(paper):
    features, first, second, classes = map(int, paper.n)
    peer = MLPClassifier((first, second)).partial_fit(
        np.eye(features)[:1], [0], classes=range(classes)
    )
    sizes = [w.size + b.size for w, b in zip(peer.coefs_, peer.intercepts_, strict=True)]
    return sizes[0], sum(sizes)


def _network(paper):
    """The scores of the two hidden neurons, that of the output, and the point."""
    scores = [function(each) for each in re.findall(r"\\; ([^$]+)\)\$\$", paper.text)]
    output = function(re.search(r"\\sigma\(([^$]+)\)\$\$", paper.text)[1].replace("h", "x"))
    x = numbers(re.search(r"The point is \$(.*?)\$", paper.text)[1])
    return [score(*x) for score in scores], output, x


def forward_pass(paper):
    scores, output, _ = _network(paper)
    hidden = np.maximum(scores, 0)
    return *hidden, special.expit(output(*hidden))


def backward_pass(paper):
    (z_1, z_2), output, x = _network(paper)
    sign = 2 * int(re.search(r"d = (\d)", paper.text)[1]) - 1

    def loss(hidden=0, last=0):
        return -special.log_expit(sign * (output(max(z_1 + hidden, 0), max(z_2, 0)) + last))

    return slope(lambda e: loss(last=e), 0), slope(loss, 0), slope(lambda e: loss(e * x[0]), 0)


def activation_slopes(paper):
    h_1, h_2, w_1, w_2, delta = paper.n[-5:]
    f, inverse = (np.tanh, np.arctanh) if "tanh" in paper.text else (special.expit, special.logit)
    second = delta * w_2 * slope(f, inverse(h_2))
    return second, second * w_1 * slope(f, inverse(h_1))


def forest_vote(paper):
    (shares,) = paper.rows[-1:]
    return shares.mean(), "class B" if shares.mean() > 0.5 else "class A"


def out_of_bag(paper):
    point, m = paper.asked(1), paper.n[0]
    samples, answers = paper.rows[:, :-1], paper.rows[:, -1]
    unseen = [point not in sample for sample in samples]
    return m - len(set(samples[0])), answers[unseen].mean(), (1 - 1 / m) ** m


def boosting_round(paper):
    x, d = np.c_[paper.rows[0]], paper.rows[1]
    rate = paper.n[0]
    peer = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=rate).fit(x, d)
    last = [[paper.asked(2)]]
    return d[-1] - d.mean(), peer.estimators_[0, 0].predict(last)[0], peer.predict(last)[0]


def stump_say(paper):
    m, missed = map(int, paper.n[:2])
    x, labels = np.c_[[1] * missed + [0] * (m - missed)], [0] * missed + [1] * (m - missed)
    peer = AdaBoostClassifier(DummyClassifier(strategy="constant", constant=1), n_estimators=1)
    peer.fit(x, labels)
    say = peer.estimator_weights_[0]
    return peer.estimator_errors_[0], say, math.exp(say) / (missed * math.exp(say) + m - missed)


def weighted_vote(paper):
    says, labels = paper.rows[-1], np.array(["B" in cell for cell in paper.cells[0]])
    lead = says[labels].sum() - says[~labels].sum()
    return "class B" if lead > 0 else "class A", special.expit(lead)


def perceptron_steps(paper):
    x, t = paper.rows[:2].T, paper.rows[2]
    model, weights = Perceptron(), []
    for point, label in zip(x, t, strict=True):
        model.partial_fit([point], [label], classes=[-1, 1])
        if not weights or (model.coef_[0] != weights[-1][1:]).any():
            weights.append(np.append(model.intercept_, model.coef_))
    return [weights[0] @ (1, *x[1]), weights[1][1]]


def svm_cost(paper):
    (score,), (x_1, x_2, t) = paper.formulas, paper.rows
    norm = math.hypot(score(1, 0) - score(0, 0), score(0, 1) - score(0, 0))
    slack = metrics.hinge_loss(t, score(x_1, x_2)) * len(t)
    return [1 / norm, slack, norm**2 / 2 + paper.asked(2) * slack]


def kernel_score(paper):
    x, (t, alpha), (b, *u) = paper.rows[:2].T, paper.rows[2:], paper.n[-3:]
    if "exp" in paper.text:
        k = metrics.pairwise.rbf_kernel([u], x, gamma=0.5)[0]
    else:
        k = metrics.pairwise.polynomial_kernel([u], x, degree=2, gamma=1)[0]
    return [*k, b + k @ (t * alpha)]


def check(part, wanted):
    """Returns the answer of a student who found `wanted`, rounded as the part asks."""
    match part:
        case NumberPart():
            assert part.value == pytest.approx(float(wanted), abs=1e-7)
            assert all(abs(slip - float(wanted)) > part.tolerance for slip, _ in part.slips)
            assert part.places or round(float(wanted), 2) == pytest.approx(part.value)
            return f"{float(wanted):.{part.places or 2}f}"
        case ChoicePart():
            (index,) = (i for i, option in enumerate(part.options) if wanted in option)
            return index
        case OrderPart():
            found = [[i for i, item in enumerate(part.items) if each in item] for each in wanted]
            assert all(len(each) == 1 for each in found) and found != sorted(found)
            return tuple(each[0] for each in found)
        case LinePart():
            ends = (part.value[:2], part.value[2:])
            assert [wanted(*end) for end in ends] == pytest.approx([0, 0], abs=1e-9)
            assert math.dist(*ends) > 10 * part.tolerance and max(map(abs, part.value)) < 6
            return tuple(each + 0.1 for each in part.value)
        case CutPart():
            assert part.value == wanted
            assert any(a < wanted[1] < b for a, b in pairwise(sorted(part.x[wanted[0]])))
            return (int(wanted[0]), wanted[1] + 0.4)


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 200), marks=pytest.mark.thorough)], ids=["", "more"]
)
@pytest.mark.parametrize("name", KINDS)
def test_the_answer_is_that_of_an_independent_calculation(name, seeds):
    solve = globals()[name.replace("-", "_")]
    for seed in seeds:
        question = KINDS[name].question(seed)
        with config_context(assume_finite=True, skip_parameter_validation=True):
            wanted = solve(Paper(question))
        answers = [check(*each) for each in zip(question.parts, wanted, strict=True)]
        assert all(mark.right and not mark.carried for mark in question.mark(answers)), seed
        for index, part in enumerate(question.parts):
            if part.follows:
                earlier = [each.value for each in question.parts[:index]]
                assert part.follows(*earlier) == pytest.approx(part.value)
            for value, _ in part.slips:
                mark = question.mark([*answers[:index], part.as_answer(value)])[index]
                assert mark.slip and not mark.right, (seed, index, value)
