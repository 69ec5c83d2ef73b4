"""`segviz train`: learn a paragraph model from texts that have paragraphs."""

import argparse
from pathlib import Path

from segviz.cli import streams
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs import train_model
from segviz.paragraphs.features import FEATURE_SETS, KERNELS
from segviz.paragraphs.training import Progress, describe_training
from segviz.readers import read
from segviz.readers.files import find_files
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
        documents = [_read(file, args.language) for file in files]

        def report(progress: Progress) -> None:
            show(progress.summary)

        model = train_model(
            documents, features=args.features, kernel=args.kernel, c=args.c, on_progress=report
        )
    write_whole(output, model.to_bytes(), files)
    for document in documents:
        if not document.paragraphs:
            streams.report(f"Left out {document.name}: it has no paragraph breaks.")
    streams.report(describe_training(model))


def _read(file: Path, language: str | None) -> Document:
    try:
        return read(file, language)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
