"""The secret that opens a workspace, kept in a file beside it."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

FILE_NAME = "workspace.secret"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def lasting_secret(folder: Path) -> str:
    """Return the folder's secret, made on first use, so that a cookie outlives a restart."""
    path, fresh = folder.expanduser() / FILE_NAME, new_secret()
    with suppress(OSError, UnicodeError):
        if len(kept := path.read_text("ascii").strip()) >= len(fresh):
            return kept
    # The page reports a folder that cannot be written. The secret then lasts for this run.
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(fresh)
    return fresh
