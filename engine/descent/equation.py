"""A linear model written out."""

from collections.abc import Sequence

from ..arrays import Floats
from ..sentence import Sentence, Strong, number
from .model import LinearModel

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(symbol: str, index: int) -> str:
    """w₂."""
    return symbol + str(index).translate(_SUBSCRIPTS)


def equation(
    model: LinearModel, row: int, weights: Floats, names: Sequence[str], most: int | None = None
) -> Sentence:
    """p = σ(−3 + 1 x₁ + 1 x₂), from one row's (terms,) weights. Zeros are left out.

    Terms beyond the `most` are only counted. No-break spaces hold each term together.
    """
    terms = [(weight, name) for weight, name in zip(weights, names, strict=True) if weight]
    parts: list[str] = []
    for weight, name in terms[:most]:
        sign = (" −\u00a0" if weight < 0 else " +\u00a0") if parts else "−" * bool(weight < 0)
        parts += [sign, Strong(number(abs(weight), 3)), "" if name == "1" else f"\u00a0{name}"]
    if left_out := len(terms) - len(terms[:most]):
        parts.append(f" +\u00a0{left_out}\u00a0more")
    opening, closing = _around(model, row)
    return tuple(filter(None, (opening, *(parts or [Strong("0")]), closing)))


def _around(model: LinearModel, row: int) -> tuple[str, str]:
    def own(symbol: str) -> str:
        return indexed(symbol, row + 1) if model.rows > 1 else symbol

    if model.criterion.link == "identity":
        return f"{own('y')} = ", ""
    if model.criterion.coupled:
        return f"{own('p')} = exp(", ")\u00a0/\u00a0Σ\u00a0exp"
    return f"{own('y' if model.rows > 1 else 'p')} = σ(", ")"
