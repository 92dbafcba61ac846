"""No module of the package imports itself by way of others."""

import ast
import graphlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = "app", "games", "heuristics", "search", "solver", "tournaments"


def module_name(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return ".".join(("paiju", *parts)).replace("paiju.app", "paiju").removesuffix(".__init__")


def imports_in(source, modules):
    """Those inside functions and under TYPE_CHECKING count too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in modules else node.module for name in names)


def check_no_circle(sources):
    graph = {name: set(imports_in(source, sources)) for name, source in sources.items()}
    graphlib.TopologicalSorter(graph).prepare()


def test_the_package_has_no_circle():
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    sources = {module_name(path): path.read_text("utf-8") for path in paths}
    assert {"paiju", "paiju.cli", "paiju.games.game"} <= sources.keys()
    check_no_circle(sources)


@pytest.mark.parametrize(
    "back", ["import p.a", "def f():\n    from p import a", "if TYPE_CHECKING:\n    from p.a import Thing"]
)
def test_a_circle_is_found(back):
    with pytest.raises(graphlib.CycleError):
        check_no_circle({"p.a": "from p.b import thing", "p.b": back})
