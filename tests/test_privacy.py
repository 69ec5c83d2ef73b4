"""Libraries that would call home are kept from it. No test here lets a request out."""

import runpy
import sys
from pathlib import Path

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from segviz import InputError
from segviz.cli import main
from segviz.topics.scoring.embeddings import vectors
from segviz.ui.server import serving, visitors

ROOT = Path(__file__).parents[1]


@pytest.fixture
def lookups(monkeypatch):
    """Stand-ins for Streamlit's two look-ups, which only note that they were called."""
    called = []
    monkeypatch.setattr(visitors, "owner", None)  # Put back afterwards.
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: called.append(name))
    assert not is_url_from_allowed_origins("https://other.invalid")
    assert len(called) == 2, "Streamlit no longer looks addresses up in this way."
    called.clear()
    return called


def test_the_hosting_guides_script_looks_up_no_address(lookups):
    guide = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    command = next(line for line in guide.splitlines() if line.startswith("streamlit run"))
    assert runpy.run_path(ROOT / command.split()[2])["app"].script_path.name == "app.py"
    assert not is_url_from_allowed_origins("https://other.invalid")
    assert not lookups


def test_the_app_under_streamlit_looks_up_no_address(lookups, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["app.py", "--no-workspace"])
    assert runpy.run_path(str(ROOT / "app.py"))["app"].script_path.name == "app.py"
    assert not is_url_from_allowed_origins("https://other.invalid")
    assert not lookups


def test_the_command_looks_up_no_address(lookups, monkeypatch):
    monkeypatch.setattr(serving, "serve", lambda *arguments: None)
    assert main(["--no-browser", "--no-workspace"]) == 0
    assert not is_url_from_allowed_origins("https://other.invalid")
    assert not lookups


def test_onnxruntime_is_told_to_send_nothing_before_it_is_imported(monkeypatch, tmp_path):
    pytest.importorskip("tokenizers")
    (tmp_path / "onnxruntime.py").write_text(
        "import os\n"
        "told = os.environ['ORT_DISABLE_TELEMETRY']\n"
        "def disable_telemetry_events(): pass\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    # Setting it first makes monkeypatch remove the stand-in afterwards.
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    del sys.modules["onnxruntime"]
    with pytest.raises(InputError, match="damaged"):
        vectors._load(tmp_path / "tokenizer.json", tmp_path / "model.onnx")
    assert sys.modules["onnxruntime"].told == "1"
