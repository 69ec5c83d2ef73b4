"""The `segviz` command: parses arguments and calls the library.

Each command is a module of this package with `add_arguments(parser)` and `run(args)`. Only the
chosen one is imported, so that no command waits for another's libraries.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from segviz.core.wording import version
from segviz.errors import InputError

COMMANDS = {
    "segment": "Find a text's nested topics, and print or save them.",
    "paragraphs": "Break a text into paragraphs.",
    "evaluate": "Score methods against texts with reference boundaries.",
    "train": "Train a paragraph model on your own texts.",
    "site": "Write the lessons, and a page for each text, as static files.",
}

# The last two are what a shell reports for a process ended by SIGINT and by SIGPIPE.
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    """Refuses arguments in one line. Abbreviated flags would break when a flag is added."""

    def __init__(self, prog: str, description: str, epilog: str = "") -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, or the app if it names none. Return the exit status."""
    _write_utf8()
    try:
        _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except InputError as error:
        print("segviz:", " ".join(str(error).splitlines()), file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    return 0


def _dispatch(arguments: list[str]) -> None:
    if not arguments or arguments[0].startswith("-"):
        name, parser = "app", _app_parser()
    elif (name := arguments.pop(0)) in COMMANDS:
        parser = _Parser(f"segviz {name}", COMMANDS[name])
    else:
        raise InputError(f"There is no command {name!r}. Choose from {', '.join(COMMANDS)}.")
    command = import_module(f"segviz.cli.{name}")
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))


def _app_parser() -> _Parser:
    listing = "".join(f"  {name:<12}{summary}\n" for name, summary in COMMANDS.items())
    parser = _Parser(
        "segviz",
        "Nested topics and paragraphs of a text. With no command, start the app on 127.0.0.1.",
        f"commands:\n{listing}\nEach has its own help: segviz COMMAND --help",
    )
    parser.add_argument("--version", action="version", version=f"segviz {version('segviz')}")
    return parser


def _write_utf8() -> None:
    """Any text can be printed, whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
