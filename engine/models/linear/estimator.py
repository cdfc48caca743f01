"""A linear model in scikit-learn's terms, and how the two differ."""

import numpy as np

from ..descent.frame import StepEvent
from ..estimator import Estimator
from .frame import DescentFrame
from .model import LinearModel
from .settings import LinearSpec
from .terms import all_terms


def estimator(spec: LinearSpec, frame: DescentFrame) -> Estimator:
    made = Estimator(weighted=bool(spec.data.classes) and spec.settings.balance_classes)
    if not frame.solved:
        made.caveats.append(
            f"The app is in mid-descent, at step {frame.step:,}. "
            "This script fits the optimum, as Finish does."
        )
    elif frame.event in (StepEvent.SEPARABLE, StepEvent.UNBOUNDED):
        made.caveats.append(
            "Some classes can be separated perfectly, so the cost has no minimum. scikit-learn "
            "stops at other weights than the app; a penalty above 0 makes the two agree."
        )
    made.terms = _terms(made, spec, frame.model)
    intercept = [] if frame.model.basis.has_constant else ["fit_intercept=False"]
    if spec.model == "linear":
        made.regresses = True
        made.call = _regression(made, spec, frame.model, intercept)
    else:
        made.call = _logistic(made, spec, frame.model, intercept)
    return made


def _terms(made: Estimator, spec: LinearSpec, model: LinearModel) -> list[str]:
    def step(name: str, *arguments: str) -> str:
        return made.use("preprocessing", name, *arguments)

    def scaler(centred: bool) -> str:
        return step("StandardScaler", *["with_mean=False"] * (not centred))

    settings = spec.settings
    if settings.terms_off:
        # With only the constant on, a column of zeros stands in for the terms.
        powers = [list(term) for term in model.exponents if any(term)]
        formula = f"np.prod(x[:, None] ** np.array({powers}), axis=2)" if powers else "0 * x"
        expand = step("FunctionTransformer", f"lambda x: {formula}")
    else:
        expand = step("PolynomialFeatures", str(settings.degree), "include_bias=False")
    # Without a penalty, scaling leaves the optimum where it is, and the solver needs it.
    if not settings.scale and settings.penalised:
        return [expand]
    whole = len(model.exponents) == len(all_terms(len(spec.data.features), settings.degree))
    return [scaler(whole), expand, scaler(model.basis.has_constant)]


def _logistic(made: Estimator, spec: LinearSpec, model: LinearModel, intercept: list[str]) -> str:
    if model.criterion.loss is not None:
        made.lacks(f"the {model.loss_name} on probabilities", "uses cross-entropy")
    l1, l2 = spec.settings.l1, spec.settings.l2
    # Two softmax rows are one logistic row, with the squared penalty halved.
    alpha = l1 + (l2 / 2 if spec.model == "softmax" and model.rows == 2 else l2)
    c = f"1 / {alpha}" if alpha else "np.inf"
    made.setup += [
        "# scikit-learn 1.10 replaces C by alpha = 1 / C.",
        'has_alpha = "alpha" in LogisticRegression().get_params()',
        f'penalty = {{"alpha": {alpha}}} if has_alpha else {{"C": {c}}}',
    ]
    solver = 'solver="newton-cholesky", tol=1e-10, max_iter=1000'
    if l1:
        solver = f'l1_ratio={l1 / alpha}, solver="saga", tol=1e-10, max_iter=100_000'
    call = made.use("linear_model", "LogisticRegression", solver, *intercept, "**penalty")
    if spec.model != "one-vs-all":
        return call
    made.setup.append(f"one = {call}")
    if made.weighted or spec.data.soft is not None:
        routing = made.use("", "set_config", "enable_metadata_routing=True")
        made.setup += [routing, "one.set_fit_request(sample_weight=True)"]
    return made.use("multiclass", "OneVsRestClassifier", "one")


def _regression(made: Estimator, spec: LinearSpec, model: LinearModel, intercept: list[str]) -> str:
    loss, l1, l2 = spec.settings.loss, spec.settings.l1, spec.settings.l2
    m = max(len(spec.training), 1)
    if loss == "absolute" and not (spec.data.classes or spec.data.also or l2):
        penalty = f"alpha={l1} / {2 * m}" if l1 else "alpha=0"  # its loss is half of ours
        return made.use("linear_model", "QuantileRegressor", penalty, *intercept)
    if loss not in ("standard", "squared"):
        made.lacks(f"the {model.loss_name} with these settings", "uses the squared loss")
    if l1:
        if np.ptp(model.criterion.alpha):
            made.lacks("a lasso with output weights", "weighs the outputs equally")
        strength = f"alpha={(l1 + l2) * model.rows} / {m}"
        ratio = [f"l1_ratio={l1 / (l1 + l2)}"] if l2 else []
        name, exact = "ElasticNet" if l2 else "Lasso", "tol=1e-10, max_iter=1_000_000"
        return made.use("linear_model", name, strength, *ratio, exact, *intercept)
    if not l2:
        return made.use("linear_model", "LinearRegression", *intercept)
    # Each output's loss counts by its share, and the penalty in full.
    alpha = (l2 / model.criterion.alpha[:, 0]).tolist()
    penalty = f"alpha={alpha[0]}" if len(set(alpha)) == 1 else f"alpha=np.array({alpha})"
    return made.use("linear_model", "Ridge", penalty, 'solver="svd"', *intercept)
