"""A network in scikit-learn's terms, and how the two differ."""

from ..estimator import Estimator
from .problem import NetworkFrame
from .settings import NetworkSpec
from .solver import MAX_ITERATIONS


def estimator(spec: NetworkSpec, frame: NetworkFrame) -> Estimator:
    settings, own = spec.settings, frame.model.architecture
    made = Estimator(weighted=bool(own.classes) and settings.balance_classes)
    if settings.scale:
        made.terms.append(made.use("preprocessing", "StandardScaler"))
    widths = list(settings.widths)
    for layer, _ in settings.neurons_off:
        widths[layer - 1] = max(widths[layer - 1] - 1, 1)
    made.call = made.use(
        "neural_network",
        "MLPClassifier" if own.classes else "MLPRegressor",
        f"hidden_layer_sizes={tuple(widths)}",
        f"activation={settings.activation.replace('sigmoid', 'logistic')!r}",
        f"alpha={settings.l2}",
        f"solver='lbfgs', max_iter={10 * MAX_ITERATIONS}, random_state={spec.seed}",
    )
    made.lacks("the app's starting weights", "draws its own, and may end in another local minimum")
    if len(set(own.criterion.alpha[:, 0])) > 1 and not own.classes:
        made.lacks("output weights in a network", "weighs the outputs equally")
    if settings.loss not in ("standard", "cross-entropy" if own.classes else "squared"):
        usual = "cross-entropy" if own.classes else "the squared loss"
        made.lacks(f"the {frame.model.loss_name} in a network", f"uses {usual}")
    return made
