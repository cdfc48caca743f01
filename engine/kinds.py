"""The models that a user can pick, and the settings that each one shows."""

from dataclasses import dataclass

TASKS = {"classify": "Classify", "regress": "Regress"}


@dataclass(frozen=True)
class Kind:
    """`family` names the group of settings and the trainer: "descent" or "tree"."""

    name: str
    task: str
    family: str
    label: str
    help: str
    main: tuple[str, ...]
    more: tuple[str, ...]
    tucked_away: bool = False  # offered under More


_DESCENT = ("degree", "rate", "l2")
_OPTIMIZER = ("optimizer", "batch_size", "momentum")
_LOSS_SHAPE = ("loss_width", "loss_order")
_CLASSIFIER = (*_OPTIMIZER, "loss", *_LOSS_SHAPE, "start", "scale", "balance_classes")
_LIMITS = ("min_samples_split", "min_weight_fraction_leaf", "max_leaf_nodes", "max_features")

KINDS = (
    Kind(
        "logistic",
        "classify",
        "descent",
        "Logistic regression",
        "One boundary between two classes, with a probability that rises smoothly across it.",
        _DESCENT,
        _CLASSIFIER,
    ),
    Kind(
        "one-vs-all",
        "classify",
        "descent",
        "One-vs-all",
        "One logistic model for each class against the rest. The most confident one wins.",
        _DESCENT,
        _CLASSIFIER,
    ),
    Kind(
        "softmax",
        "classify",
        "descent",
        "Softmax",
        "One score for each class, trained together so that the probabilities sum to one.",
        _DESCENT,
        _CLASSIFIER,
    ),
    Kind(
        "tree",
        "classify",
        "tree",
        "Decision tree",
        "Cuts the plane into rectangles, each time with the cut that best separates the classes.",
        ("max_depth", "impurity", "min_samples_leaf"),
        (*_LIMITS, "prune_p", "ccp_alpha", "balance_leaves"),
    ),
    Kind(
        "linear",
        "classify",
        "descent",
        "Linear regression",
        "Fits the labels 0 and 1 as numbers. One far-away point is enough to break it.",
        _DESCENT,
        _CLASSIFIER,
        tucked_away=True,
    ),
    Kind(
        "linear",
        "regress",
        "descent",
        "Polynomial",
        "A line or a curve through the points, fitted by making the loss small.",
        ("degree", "loss", *_LOSS_SHAPE, "l2"),
        ("rate", *_OPTIMIZER, "start", "scale"),
    ),
    Kind(
        "tree",
        "regress",
        "tree",
        "Regression tree",
        "Cuts the axis into stretches and predicts the mean of the points in each.",
        ("max_depth", "min_samples_leaf"),
        (*_LIMITS, "ccp_alpha"),
    ),
)


def kinds_for(task: str) -> dict[str, Kind]:
    return {kind.name: kind for kind in KINDS if kind.task == task}


def default_model(classes: int) -> str:
    return {0: "linear", 2: "logistic"}.get(classes, "one-vs-all")
