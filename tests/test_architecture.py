"""The folders import one way only, in the order that docs/architecture.md lists them."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import segviz

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "segviz"
LAYOUT = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
ORDER = re.findall(r"^\| `segviz/(\w+(?:/\w+)?)", LAYOUT, flags=re.MULTILINE)
# A result's notebook display imports its figure when it is called.
ALLOWED = {("topics/result.py", "segviz.figures.notebook")}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            if node.module == "segviz":
                yield from (f"segviz.{alias.name}" for alias in node.names)
            else:
                yield node.module


def part_of(module):
    """A module with a row of its own stands apart from its folder."""
    names = module.split(".")[1:]
    return own if (own := "/".join(names[:2])) in ORDER else "".join(names[:1])


def test_the_docs_list_every_part_of_the_package():
    parts = {file.relative_to(PACKAGE).parts[0] for file in PACKAGE.rglob("*.py")}
    listed = {part.partition("/")[0] for part in ORDER}
    assert {part.removesuffix(".py") for part in parts if part[0] != "_"} == listed


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_from_those_above_it(part):
    above = ORDER[: ORDER.index(part) + 1]
    for file in [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]:
        name = file.relative_to(PACKAGE).as_posix()
        for module in imports(file):
            top = module.partition(".")[0]
            if top == "segviz" and (name, module) not in ALLOWED:
                assert part_of(module) in above, f"{name} imports {module}"
            assert top != "streamlit" or part == "ui", f"{name} imports Streamlit"
            assert top != "plotly" or "figures" in above, f"{name} imports Plotly"


def test_the_library_loads_neither_streamlit_nor_a_plotting_library():
    program = (
        "import sys, segviz; [getattr(segviz, name) for name in segviz.__all__];"
        "print({'streamlit', 'plotly', 'matplotlib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert run.stdout.strip() == "set()", run.stderr


def test_the_library_reference_names_everything_public():
    reference = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in segviz.__all__ if f"segviz.{name}" not in reference] == []
