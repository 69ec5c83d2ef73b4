"""The example notebook runs, in a real kernel."""

import re
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).parents[2]


def test_the_example_is_stored_without_outputs_and_runs(tmp_path, monkeypatch):
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    notebook = nbformat.read(ROOT / "examples" / "own_term.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)

    nbclient.execute(notebook, cwd=ROOT)

    first, _, _, explained, tested = (cell.outputs for cell in cells)
    assert "Subtopics" in first[0].data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in first[1].data
    assert "'opening': -3.0" in explained[-1].data["text/plain"]
    printed = "".join(output.text for output in tested)
    assert float(re.search(r"over 4 texts, p = (.*)", printed)[1]) >= 0.125
