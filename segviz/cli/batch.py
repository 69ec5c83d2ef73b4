"""One command over several files: each gets its own output, and a bad one stops no other."""

import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from segviz.cli import streams
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.export import EXPORTS
from segviz.readers.files import first_few, reason, shown
from segviz.storage.files import check_writable, identity

Convert = Callable[[str, Callable[[str], None]], tuple[str, list[str]]]
"""From a file, and a way to show progress, to the output's text and the remarks on it."""

_FOR_READING = ("outline", "summary", "markdown", "chapters")
"""The formats that still make sense one after another."""


def run(
    files: Sequence[str], output: str | None, format_name: str, convert: Convert, overwrite: bool
) -> None:
    """Convert each file into the folder `output`, or print each under its name.

    Raises:
        InputError: Before the work, if it has nowhere to go or would replace a file without
            `overwrite`; after it, if any file failed.
    """
    if not any(file == streams.STANDARD_STREAM or os.path.lexists(file) for file in files):
        more = ", nor any of the others" if len(files) > 2 else ""
        first, second = map(shown, files[:2])
        raise InputError(f"There is no file {first} or {second}{more}. Check the paths.")
    files = list(dict.fromkeys(files))
    targets: Sequence[Path | None] = [None] * len(files)
    if output is not None and output != streams.STANDARD_STREAM:
        targets = _targets(files, _folder(output), EXPORTS[format_name].extension)
        if not overwrite:
            _refuse_existing(targets)
    elif format_name not in _FOR_READING:
        raise InputError(f"Several files as {format_name} need a folder. Name one with -o.")

    failures = 0
    for number, (file, target) in enumerate(zip(files, targets, strict=True), start=1):
        label = f"[{number}/{len(files)}] {shown(file)}"
        try:
            streams.report(*_convert_one(file, target, label, convert, overwrite))
        except InputError as error:
            failures += 1
            streams.report(f"{label} failed: {' '.join(str(error).splitlines())}")
    if failures:
        tried = counted(len(files), "file")
        raise InputError(f"{failures} of {tried} failed. The lines above say why.")


def _convert_one(
    file: str, target: Path | None, label: str, convert: Convert, overwrite: bool
) -> list[str]:
    if target:
        check_writable(target)
    with streams.progress() as show:
        text, remarks = convert(file, lambda message: show(f"{label}: {message}"))
    if target:
        if not overwrite:  # It may have appeared during the work.
            _refuse_existing([target])
        streams.write_output(text, str(target), file)
        label += f" -> {shown(target)}"
    else:
        streams.write_output(f"==> {file} <==\n{text}\n", None, file)
    return [label, *(f"  {remark}" for remark in remarks)]


def _refuse_existing(targets: Sequence[Path | None]) -> None:
    """The outputs' names are ours, so the user may not know that a file has one of them."""
    if existing := [shown(target) for target in targets if target and os.path.lexists(target)]:
        raise InputError(
            f"This would replace {first_few(existing)}. "
            "Give --overwrite to allow that, or give -o another folder."
        )


def _folder(output: str) -> Path:
    """Return the folder, made if need be. A missing parent is more likely a slip than a wish."""
    folder = Path(output)
    names_a_file = folder.suffix[1:].lower() in {each.extension for each in EXPORTS.values()}
    if not os.path.isdir(folder) and (names_a_file or os.path.exists(folder) or not output):
        raise InputError(
            f"{shown(output)} is not a folder. For several files, give -o a folder, "
            "and choose the format with --format."
        )
    try:
        folder.mkdir(exist_ok=True)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot make the folder {shown(output)}: {reason(error)}. Choose another place."
        ) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write in the folder {shown(output)}. Choose another place.")
    return folder


def _targets(files: Sequence[str], folder: Path, extension: str) -> list[Path]:
    """Name each output after its input, with a number if that would be an input or is taken."""

    def marks(path: str | Path) -> set[object]:
        # Some file systems ignore case, and a link is another name for the same file.
        name = os.path.realpath(path).casefold()
        return {name, identity(path) or name}

    taken = {mark for file in files for mark in marks(streams.path_of(file))}
    targets = []
    for file in files:
        stem = "stdin" if file == streams.STANDARD_STREAM else Path(file).stem
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.{extension}" for n in count(1))
        targets.append(next(folder / name for name in names if not marks(folder / name) & taken))
        taken |= marks(targets[-1])
    return targets
