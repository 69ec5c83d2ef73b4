"""An earlier commit's files, to measure beside the working tree."""

import subprocess
from pathlib import Path


def check_out(commit: str, folder: Path) -> Path:
    """Return a new folder inside `folder` that holds the commit."""
    (checkout := folder / "earlier").mkdir()
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", checkout], input=archive, check=True)
    return checkout
