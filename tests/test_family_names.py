"""A family is named only in its two folders and in the two tables."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

from engine.models.families import FAMILIES, KINDS

ROOT = Path(__file__).parent.parent
FOLDERS = {type(family).__module__.split(".")[2] for family in FAMILIES}
TABLES = ("engine/models/families.py", "gui/models/views.py")
# These name the model that they teach.
TEACHING = ("engine/practice/kinds/", "engine/practice/scenes.py", "engine/data/examples.py")
# Ensembles are made of trees, and LDA is set beside logistic regression.
BUILDS_ON = {("ensembles", "tree"), ("gaussian", "linear")}
# Here the word names a link or a loss.
OTHER_MEANINGS = {
    ("engine/models/descent/criterion.py", "softmax"),
    ("engine/models/margin_losses.py", "logistic"),
    ("gui/topics/margins/losses.py", "logistic"),
}


def folder_of(name):
    """The family's folder that a dotted name lies in, if any."""
    found = re.match(r"(?:engine|gui)\.models\.(\w+)", name)
    return found[1] if found and found[1] in FOLDERS else None


def modules():
    for path in (*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")):
        name = path.relative_to(ROOT)
        if not name.as_posix().startswith(TABLES + TEACHING):
            nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            yield name.as_posix(), ".".join(name.parent.parts), nodes


def imported(node, package):
    if isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        return [f"{module}.{each.name}" for each in node.names]
    return [each.name for each in node.names] if isinstance(node, ast.Import) else []


def test_other_code_neither_imports_a_family_nor_names_its_models():
    names = {each.name for each in (*FAMILIES, *KINDS)}
    imports, named = set(), set()
    for path, package, nodes in modules():
        own = folder_of(package)
        for node in nodes:
            others = set(map(folder_of, imported(node, package))) - {None, own}
            imports |= {(own or path, other) for other in others}
            if not own and isinstance(node, ast.Constant) and node.value in names:
                named.add((path, node.value))
    assert imports == BUILDS_ON
    assert named <= OTHER_MEANINGS
