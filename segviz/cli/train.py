"""`segviz train`: learn a paragraph model from texts that have paragraphs."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from segviz.cli import streams
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs import train_model
from segviz.paragraphs.examples import check_usable
from segviz.paragraphs.features import FEATURE_SETS, KERNELS
from segviz.paragraphs.training import describe_training
from segviz.readers import read
from segviz.readers.files import find_files, skipped_files
from segviz.storage.files import check_writable, write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="texts with paragraphs, or folders of them")
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    add("--features", choices=FEATURE_SETS, default="rich", help="the feature set (default: rich)")
    add("--kernel", choices=KERNELS, default="linear", help="(default: linear)")
    add(
        "--c", type=float, metavar="C", help="how closely to fit (default: chosen on held-out text)"
    )
    add("--language", metavar="CODE", help="such as en or de (default: detected)")


def run(args: argparse.Namespace) -> None:
    files = find_files(args.paths)
    output = Path(args.output)
    if output.resolve() in {file.resolve() for file in files}:
        raise InputError(f'"{output}" is among the inputs. Choose another name for the model.')
    check_writable(output, files)
    with streams.progress() as show:
        show("Reading...")
        documents, left_out = _read(files, args.language)
        left_out += [f"Left out {file}: {why}" for file, why in skipped_files(args.paths).items()]
        if not documents:
            raise InputError(" ".join(["There is nothing to train on.", *left_out]))
        try:
            model = train_model(
                documents,
                features=args.features,
                kernel=args.kernel,
                c=args.c,
                on_progress=lambda progress: show(progress.summary),
            )
        except InputError as error:  # The files left out may be why there is too little.
            raise InputError(" ".join([str(error), *left_out])) from error
    write_whole(output, model.to_bytes(), files)
    streams.report(*left_out, describe_training(model))


def _read(files: Sequence[Path], language: str | None) -> tuple[list[Document], list[str]]:
    """Return the usable texts, and a line on each of the others that can be read."""
    documents, left_out = [], []
    for file in files:
        try:
            document = read(file, language)
        except InputError as error:  # Scripts count on this ending the command.
            raise InputError(f"{file.name}: {error}") from error
        try:
            documents.append(check_usable(document))
        except InputError as error:
            left_out.append(" ".join(f"Left out {file.name}: {error}".splitlines()))
    return documents, left_out
