"""A scene's model in scikit-learn's words, and where the two part ways."""

from dataclasses import dataclass, field

from ..descent import DescentFrame, LinearModel, StepEvent, all_terms
from ..run import Moment
from ..scene import Scene
from ..trees import TreeSettings

_TREE_LIMITS = (
    *("max_depth", "min_samples_split", "min_samples_leaf"),
    *("min_weight_fraction_leaf", "max_leaf_nodes", "max_features", "ccp_alpha"),
)


@dataclass
class Estimator:
    """The parts of a script, as source text. None of it comes from a user's names.

    setup     statements that come before the call
    call      makes the model
    terms     the steps that turn features into terms, if any
    weighted  whether the classes are balanced
    caveats   how the script's model differs from the app's
    """

    setup: list[str] = field(default_factory=list)
    call: str = ""
    terms: list[str] = field(default_factory=list)
    weighted: bool = False
    imports: dict[str, set[str]] = field(default_factory=dict)
    caveats: list[str] = field(default_factory=list)

    def use(self, module: str, name: str, *arguments: str) -> str:
        """A call of one of scikit-learn's names, which is noted for import."""
        self.imports.setdefault(module, set()).add(name)
        return f"{name}({', '.join(arguments)})"

    def lacks(self, what: str, instead: str) -> None:
        self.caveats.append(f"scikit-learn has no equivalent for {what}. This script {instead}.")


def estimator_for(moment: Moment) -> Estimator:
    if isinstance(moment.frame, DescentFrame):
        return _linear(moment.scene, moment.frame)
    return _tree(moment.scene, moment.frame.at_rest)


def _tree(scene: Scene, finished: bool) -> Estimator:
    settings, classes = scene.tree, bool(scene.data.classes)
    made = Estimator(weighted=classes and settings.balance_leaves)
    usual = TreeSettings(max_depth=None)
    limits = {name: getattr(settings, name) for name in _TREE_LIMITS}
    if (settings.max_features or len(scene.data.axes)) >= len(scene.data.axes):
        limits["max_features"] = None
    else:
        made.lacks("the app's random draws of features", "makes its own")
    arguments = [f"criterion={settings.impurity!r}"] * classes
    arguments += [f"{name}={at}" for name, at in limits.items() if at != getattr(usual, name)]
    name = "DecisionTreeClassifier" if classes else "DecisionTreeRegressor"
    made.call = made.use("tree", name, *arguments, f"random_state={scene.seed}")
    if not finished:
        made.caveats.append("The app's tree is not at its last step. This script makes all of it.")
    if settings.cuts or not settings.greedy:
        made.lacks("cuts made by hand", "lets CART choose every cut")
    if classes and settings.prune_p is not None:
        made.lacks("pruning by a chi-squared test", "leaves it out")
    counts_points = settings.min_samples_leaf > 1 or settings.min_samples_split > 2
    if scene.data.soft is not None and counts_points:
        made.lacks("soft labels", "counts such a point once for each of its classes")
    made.caveats.append(
        "Where two cuts are equally good, scikit-learn may take the other one. "
        "It also rounds the features to about seven digits."
    )
    return made


def _linear(scene: Scene, frame: DescentFrame) -> Estimator:
    made = Estimator(weighted=bool(scene.data.classes) and scene.descent.balance_classes)
    if not frame.jumped:
        made.caveats.append(
            f"The app is in mid-descent, at step {frame.step:,}. "
            "This script fits the optimum, as Finish does."
        )
    elif frame.event in (StepEvent.SEPARABLE, StepEvent.UNBOUNDED):
        made.caveats.append(
            "Some classes can be separated perfectly, so the cost has no minimum. scikit-learn "
            "stops at other weights than the app; a penalty above 0 makes the two agree."
        )
    made.terms = _terms(made, scene, frame.model)
    intercept = [] if frame.model.basis.has_constant else ["fit_intercept=False"]
    if scene.model == "linear":
        made.call = _regression(made, scene, frame.model, intercept)
    else:
        made.call = _logistic(made, scene, frame.model, intercept)
    return made


def _terms(made: Estimator, scene: Scene, model: LinearModel) -> list[str]:
    def step(name: str, *arguments: str) -> str:
        return made.use("preprocessing", name, *arguments)

    def scaler(centred: bool) -> str:
        return step("StandardScaler", *["with_mean=False"] * (not centred))

    settings = scene.descent
    if settings.terms_off:
        # With only the constant on, a column of zeros stands in for the terms.
        powers = [list(term) for term in model.exponents if any(term)]
        formula = f"np.prod(x[:, None] ** np.array({powers}), axis=2)" if powers else "0 * x"
        expand = step("FunctionTransformer", f"lambda x: {formula}")
    else:
        expand = step("PolynomialFeatures", str(settings.degree), "include_bias=False")
    # Without a penalty, scaling leaves the optimum where it is, and the solver needs it.
    if not settings.scale and settings.l2:
        return [expand]
    whole = len(model.exponents) == len(all_terms(len(scene.data.axes), settings.degree))
    return [scaler(whole), expand, scaler(model.basis.has_constant)]


def _logistic(made: Estimator, scene: Scene, model: LinearModel, intercept: list[str]) -> str:
    if model.criterion.loss is not None:
        made.lacks(f"the {model.loss_name} on probabilities", "uses cross-entropy")
    l2 = scene.descent.l2
    # Two softmax rows are one logistic row, with the penalty halved.
    c = f"{2 if scene.model == 'softmax' and model.rows == 2 else 1} / {l2}" if l2 else "np.inf"
    solver = 'solver="newton-cholesky", tol=1e-10, max_iter=1000'
    call = made.use("linear_model", "LogisticRegression", f"C={c}", solver, *intercept)
    if scene.model != "one-vs-all":
        return call
    made.setup.append(f"one = {call}")
    if made.weighted or scene.data.soft is not None:
        routing = made.use("", "set_config", "enable_metadata_routing=True")
        made.setup += [routing, "one.set_fit_request(sample_weight=True)"]
    return made.use("multiclass", "OneVsRestClassifier", "one")


def _regression(made: Estimator, scene: Scene, model: LinearModel, intercept: list[str]) -> str:
    loss, l2 = scene.descent.loss, scene.descent.l2
    if loss == "absolute" and not scene.data.classes and not l2:
        return made.use("linear_model", "QuantileRegressor", "alpha=0", *intercept)
    if loss not in ("standard", "squared"):
        made.lacks(f"the {model.loss_name} with these settings", "uses the squared loss")
    if not l2:
        return made.use("linear_model", "LinearRegression", *intercept)
    # Each output's loss counts by its share, and the penalty in full.
    alpha = (l2 / model.criterion.alpha[:, 0]).tolist()
    penalty = f"alpha={alpha[0]}" if len(set(alpha)) == 1 else f"alpha=np.array({alpha})"
    return made.use("linear_model", "Ridge", penalty, 'solver="svd"', *intercept)
