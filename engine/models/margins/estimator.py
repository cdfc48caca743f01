"""The perceptron and the SVM in scikit-learn's terms."""

from ..estimator import Estimator
from .perceptron_trainer import MOST_ROUNDS
from .settings import MarginSpec, kernel_of


def estimator(spec: MarginSpec, at_the_end: bool) -> Estimator:
    made, settings = Estimator(takes_weights=False, signed=True), spec.settings
    if settings.scale:
        made.terms.append(made.use("preprocessing", "StandardScaler"))
    if spec.model == "perceptron":
        arguments = ["shuffle=False", f"max_iter={MOST_ROUNDS}", "tol=None"]
        made.call = made.use("linear_model", "Perceptron", *arguments)
        made.caveats.append("It starts from zero. After an edit, the app goes on from its line.")
    else:
        arguments = [f"kernel={settings.kernel!r}", f"C={settings.c!r}", "tol=1e-6"]
        if settings.uses("gamma"):
            arguments.append(f"gamma={kernel_of(spec).gamma!r}")
        if settings.uses("degree"):
            arguments += [f"degree={settings.degree}", "coef0=1"]
        made.call = made.use("svm", "SVC", *arguments)
        if len(spec.data.classes) > 2:
            made.call = made.use("multiclass", "OneVsRestClassifier", made.call)
    if not at_the_end:
        made.caveats.append("The app's model is not finished. This script trains to the end.")
    return made
