"""A kernel runs whatever state numba's cache is in."""

import importlib.util
import shutil
from pathlib import Path

import numba
import pytest

import segviz

SOURCE = """
from segviz.core.kernels import kernel

@kernel()
def inner(x):
    return x + 1

@kernel()
def outer(x):
    return 2 * inner(x)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Give a function that loads the kernels anew, as a new process would."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "pair.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)

    def load():
        spec = importlib.util.spec_from_file_location("pair", tmp_path / "pair.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module.outer

    return load


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_cache_is_made_again(start, tmp_path, pattern, share):
    start()(1)
    files = list(tmp_path.rglob(pattern))
    assert len(files) == 2
    for file in files:
        data = file.read_bytes()
        file.write_bytes(data[: int(share * len(data))])
    assert start()(1) == 4
    healed = start()
    assert healed(1) == 4
    assert healed.stats.cache_hits


def test_no_folder_can_be_written(start, tmp_path, monkeypatch):
    # Files in the folders' places stop root too.
    for name in ("__pycache__", "home"):
        (tmp_path / name).touch()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    outer = start()
    assert outer(1) == 4
    assert outer.stats.cache_path is None


def test_the_folder_goes_before_the_first_call(start, tmp_path):
    outer = start()
    shutil.rmtree(tmp_path / "__pycache__")
    (tmp_path / "__pycache__").touch()
    assert outer(1) == 4


def test_every_kernel_is_made_this_way():
    files = Path(segviz.__file__).parent.rglob("*.py")
    assert [file.name for file in files if "njit" in file.read_text("utf-8")] == ["kernels.py"]
