"""Live numbers and conditions: arithmetic and comparisons over named facts.

The text is parsed into a tree and never compiled. Names are looked up in tables of facts, so an
expression can reach nothing else.
"""

import ast
import math
import operator
import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ..base.errors import InputError, unknown
from ..base.measures import Facts, Subject
from ..base.work import Work, complete
from ..scoring import Score

Result = float | bool | str | None  # None is undefined

_LONGEST = 300
_TOLERANCE = 1e-9  # so that 0.1 + 0.2 == 0.3


def _same(a: Result, b: Result) -> bool:
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE * 1e-3)
    return a == b


_WORDS: dict[str, Result] = {"true": True, "false": False, "none": None}
_FUNCTIONS: Facts = {
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "sigmoid": lambda z: (1 + math.tanh(z / 2)) / 2,
    "near": lambda a, b, within=0.005: abs(a - b) <= within + _TOLERANCE,
}
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_ORDERS: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: lambda a, b: a < b and not _same(a, b),
    ast.LtE: lambda a, b: a < b or _same(a, b),
    ast.Gt: lambda a, b: a > b and not _same(a, b),
    ast.GtE: lambda a, b: a > b or _same(a, b),
}
_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Call, ast.keyword, ast.Load),
    *(ast.BinOp, ast.UnaryOp, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, *_ARITHMETIC, *_ORDERS),
)


@lru_cache(maxsize=1024)
def parse(text: str) -> ast.expr:
    if len(text) > _LONGEST:
        raise InputError(f"An expression may have at most {_LONGEST} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip().replace("^", "**").replace("−", "-"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"“{text}” cannot be read as an expression.") from None
    for node in ast.walk(tree):
        odd = isinstance(node, ast.Constant) and not isinstance(node.value, int | float | str)
        if odd or not isinstance(node, _ALLOWED):
            raise InputError(f"“{text}” holds more than names, arithmetic and comparisons.")
    return tree


def evaluating(text: str, subject: Subject) -> Work[Result]:
    """Raises InputError for a name that does not exist or is misused."""
    if text not in subject.results:
        subject.results[text] = yield from _value(parse(text), subject)
        yield
    return subject.results[text]


def evaluate(text: str, subject: Subject) -> Result:
    """Blocks while `at` or `fit` trains, unless `evaluating` has cached the result."""
    return complete(evaluating(text, subject))


def holds(condition: str, subject: Subject) -> bool:
    value = evaluate(condition, subject)
    if value is not None and not isinstance(value, bool):
        raise InputError(f"“{condition}” is neither true nor false. Compare it with something.")
    return bool(value)


def _values(nodes: Iterable[ast.expr], subject: Subject) -> Work[list[Result]]:
    values = []
    for node in nodes:
        values.append((yield from _value(node, subject)))
    return values


def _value(node: ast.expr, subject: Subject) -> Work[Result]:
    match node:
        case ast.Constant(value):
            return _plain(value)
        case ast.Name(name) if name in _WORDS:
            return _WORDS[name]
        case ast.UnaryOp(ast.Not(), operand):
            return not (yield from _value(operand, subject))
        case ast.UnaryOp(_, operand):
            return _computed(operator.neg, (yield from _value(operand, subject)))
        case ast.BinOp(left, op, right):
            return _computed(_ARITHMETIC[type(op)], *(yield from _values((left, right), subject)))
        case ast.BoolOp(op, parts):
            values = yield from _values(parts, subject)  # no short circuit, so that each is checked
            return all(values) if isinstance(op, ast.And) else any(values)
        case ast.Compare(left, ops, rights):
            values = yield from _values((left, *rights), subject)
            return all(map(_compare, ops, values, values[1:]))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _computed(_FUNCTIONS[name], *(yield from _values(arguments, subject)))
    fact = yield from _fact(node, subject)
    if isinstance(fact, Subject):
        some = ", ".join(list(fact.facts)[:4])
        raise InputError(f"“{ast.unparse(node)}” needs a dot and a name after it, such as {some}.")
    return _plain(fact)


def _fact(node: ast.expr, subject: Subject) -> Work[object]:
    named = node.func if isinstance(node, ast.Call) else node
    if isinstance(named, ast.Name):
        owner: object = subject
        name = named.id
    elif isinstance(named, ast.Attribute):
        owner, name = (yield from _fact(named.value, subject)), named.attr
    else:
        raise InputError(f"“{ast.unparse(node)}” is not a name.")
    if owner is None:
        return None
    known = owner.facts if isinstance(owner, Subject) else {}
    if name not in known:
        raise unknown("live number", name, known)
    arguments, keywords = (node.args, node.keywords) if isinstance(node, ast.Call) else ([], [])
    values = yield from _values(arguments, subject)
    given = yield from _values((each.value for each in keywords), subject)
    by_name = {str(each.arg): value for each, value in zip(keywords, given, strict=True)}
    if None in values:
        return None
    try:
        with np.errstate(all="ignore"):
            fact = known[name](*values, **by_name)
        return (yield from fact) if isinstance(fact, Generator) else fact
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        raise InputError(f"“{ast.unparse(node)}” has the wrong things in brackets.") from None


def _computed(function: Callable[..., object], *values: Result) -> Result:
    if None in values:
        return None
    if any(isinstance(value, str) for value in values):
        raise InputError("Arithmetic needs numbers, not words.")
    try:
        return _plain(function(*values))
    except (ArithmeticError, ValueError):
        return None
    except TypeError:
        raise InputError("A function has too many or too few numbers in its brackets.") from None


def _compare(op: ast.cmpop, a: Result, b: Result) -> bool:
    if isinstance(op, ast.Eq | ast.NotEq):
        return _same(a, b) == isinstance(op, ast.Eq)
    return bool(_computed(_ORDERS[type(op)], a, b))


def _plain(value: Any) -> Result:
    if isinstance(value, Score):
        value = value.value
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return float(value) if abs(value) <= sys.float_info.max else None
