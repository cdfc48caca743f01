"""The scikit-learn equivalent of a model, as parts of a script."""

from dataclasses import dataclass, field


@dataclass
class Estimator:
    """The parts of a script, as source text. None of it comes from a user's names.

    setup      statements that come before the call
    call       makes the model
    terms      the steps that turn features into terms, if any
    weighted   whether the classes are balanced
    regresses  whether a regressor is fitted to the labels, in place of a classifier
    takes_weights  whether `fit` takes the sample weights that soft labels need
    signed     whether it gives scores, and no probabilities
    caveats    how the script's model differs from the app's
    """

    setup: list[str] = field(default_factory=list)
    call: str = ""
    terms: list[str] = field(default_factory=list)
    weighted: bool = False
    regresses: bool = False
    takes_weights: bool = True
    signed: bool = False
    imports: dict[str, set[str]] = field(default_factory=dict)
    caveats: list[str] = field(default_factory=list)

    def use(self, module: str, name: str, *arguments: str) -> str:
        """A call of one of scikit-learn's names, which is noted for import."""
        self.imports.setdefault(module, set()).add(name)
        return f"{name}({', '.join(arguments)})"

    def lacks(self, what: str, instead: str) -> None:
        self.caveats.append(f"scikit-learn has no equivalent for {what}. This script {instead}.")
