"""`segviz` with no command: start the app on 127.0.0.1."""

import argparse
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from segviz.errors import InputError

HOST = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help="the port (default: the first free one from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    _add_workspace_arguments(parser)


def _add_workspace_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workspace",
        type=Path,
        metavar="DIR",
        help="the folder in which texts and edits are kept (default: your user-data folder)",
    )
    where.add_argument(
        "--no-workspace", action="store_true", help="keep texts and edits in memory only"
    )


def run(args: argparse.Namespace) -> None:
    port = _choose_port(args.port)
    from segviz.ui.server import serving

    serving.serve(app_script(), HOST, port, serving.for_owner(_folder(args), not args.no_browser))


def options_under_streamlit() -> dict[str, Any]:
    """Return `st.App`'s options for `streamlit run app.py [-- --workspace DIR]`."""
    from segviz.ui.server import serving

    parser = argparse.ArgumentParser("streamlit run app.py --")
    _add_workspace_arguments(parser)
    return serving.for_owner(_folder(parser.parse_args()))


def _folder(args: argparse.Namespace) -> Path | None:
    from segviz.storage.workspace import usual_folder

    return None if args.no_workspace else args.workspace or usual_folder()


def app_script() -> Path:
    """Return app.py: a wheel holds it inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parent.parent
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def _choose_port(wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 65536:
        raise InputError(f"There is no port {wanted}. Give --port a number from 1 to 65535.")
    for port in _USUAL_PORTS if wanted is None else [wanted]:
        with socket.socket() as probe, suppress(OSError):
            if os.name != "nt":  # As the server does, so that a restart gets its port back.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((HOST, port))
            return port
    raise InputError(f"Port {port} is in use or not allowed. Choose another with --port.")
