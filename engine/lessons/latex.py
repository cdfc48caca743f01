"""The part of LaTeX that formulas may use: notation only, with no macros, links or styles."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from latex2mathml.converter import convert

from ..base.errors import InputError, unknown

_LONGEST = 400
_LARGEST = 5000
_NAMES = """
alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi
varphi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega ell
frac tfrac dfrac binom sqrt sum prod int partial nabla infty
ln log exp min max arg lim sin cos tanh operatorname
text mathrm mathbf mathit mathbb mathcal mathsf boldsymbol hat bar tilde vec overline
le leq ge geq ne neq lt gt approx equiv sim propto in pm cdot times div top prime circ star
to gets leftarrow rightarrow Rightarrow Leftrightarrow iff mapsto
left right big Big mid vert Vert lvert rvert lVert rVert langle rangle parallel
dots ldots cdots quad qquad begin end
underline underset overset underbrace overbrace widehat dot textbf mathtt vdots ddots lfloor rfloor
lceil rceil forall exists notin subset subseteq cup cap setminus neg land lor implies perp odot
otimes ast ll gg det
"""
COMMANDS = frozenset(_NAMES.split())
_ENVIRONMENTS = ("cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "aligned")
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3}  # of MathML
_OPENERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin"}


@lru_cache(maxsize=4096)
def formula_fault(latex: str) -> str:
    """Why it cannot be typeset; empty if it can."""
    try:
        check_formula(latex)
        nodes = mathml(latex).iter()
        if all(len(node) >= _PARTS.get(node.tag.rpartition("}")[2], 0) for node in nodes):
            return ""
    except InputError as error:
        return str(error)
    except Exception:  # the converter's errors have no common base class
        pass
    return f"A part of the formula “{latex[:60]}” is missing or out of place."


def mathml(latex: str) -> Element:
    """The converter lacks `aligned`, whose parts are those of a matrix, and escapes no text."""
    converted = convert(latex.replace("{aligned}", "{matrix}"))
    return fromstring(re.sub(r"&(?!#x|\w+;)", "&amp;", converted))


def check_formula(latex: str) -> None:
    if not 0 < len(latex) <= _LONGEST:
        raise InputError(f"A formula has from 1 to {_LONGEST} characters.")
    for command in re.findall(r"\\([A-Za-z]+|.)", latex):
        if command.isalpha() and command not in COMMANDS:
            raise unknown("formula command", "\\" + command, ("\\" + each for each in COMMANDS))
    for name in re.findall(r"\\(?:begin|end)\s*\{?([^}]*)", latex):
        if name not in _ENVIRONMENTS:
            raise unknown("formula environment", name, _ENVIRONMENTS)
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise InputError(f"The braces of “{latex[:60]}” do not match.")
    if "%" in bare:
        raise InputError("In a formula, write \\% for a percent sign.")
    if formula_size(latex) > _LARGEST:
        raise InputError(
            f"“{latex[:30]}…” is nested too deeply. A formula has at most {_LARGEST:,} symbols, "
            "and a symbol counts double for each group around it."
        )


def formula_size(latex: str) -> int:
    """Σ 2^depth over the symbols and groups, as ziamath lays out each group's content twice."""
    size, depths = 0, dict.fromkeys(_OPENERS.values(), 0)
    for token in re.findall(r"(\\(?:begin|end))\s*\{\w*\}|(\\[A-Za-z]+|\\.|[^\s^_])", latex):
        symbol = "".join(token)
        if symbol in _OPENERS:
            depths[_OPENERS[symbol]] = max(0, depths[_OPENERS[symbol]] - 1)
            continue
        size += 2 ** sum(depths.values())
        if symbol in depths:
            depths[symbol] += 1
    return size
