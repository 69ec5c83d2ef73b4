"""`segviz evaluate`: score methods against texts with reference boundaries."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from segviz.cli import streams
from segviz.cli.arguments import parse_alpha, parse_durations
from segviz.cli.rows import parse_rows, shared_alpha_notes
from segviz.errors import InputError
from segviz.evaluation import Evaluation, evaluate, paper, report
from segviz.evaluation.corpus import default_methods
from segviz.evaluation.latex import as_latex
from segviz.evaluation.scoring import Durations
from segviz.evaluation.selection import errors_csv
from segviz.export.formats import text_extension
from segviz.figures.drawing import FileFormat
from segviz.figures.paper import scores_figure
from segviz.readers.files import find_files, skipped_files
from segviz.storage.files import check_writable, write_whole
from segviz.topics import METHODS

_SECONDS_BETWEEN_LOG_LINES = 5
_FORMATS: dict[str, Callable[[Evaluation], str | bytes]] = {
    "table": report.as_table,
    "csv": report.as_csv,
    "json": report.as_json,
    "latex": lambda evaluation: as_latex(paper.all_tables(evaluation)),
    "markdown": lambda evaluation: paper.as_markdown(paper.all_tables(evaluation)),
    "svg": lambda evaluation: _figure(evaluation, "svg").decode(),
    "pdf": lambda evaluation: _figure(evaluation, "pdf"),
    "errors": errors_csv,
}
_BY_EXTENSION = {"csv": "csv", "json": "json", "tex": "latex", "svg": "svg", "pdf": "pdf"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files, folders or zips")
    add(
        "--method",
        action="append",
        metavar="M",
        help=f"one of {', '.join(METHODS)}; repeat it to compare with the first (default: guided, "
        "unless there are two files of predictions). A row's own label and settings are written "
        "as in sharp=guided:alpha=0.1:cues=false",
    )
    add(
        "--predictions",
        action="append",
        type=_labelled,
        default=[],
        metavar="NAME=FILE",
        help="another system's boundaries: JSON lines, a CSV, or a folder or zip of marker files "
        "or saved analyses; repeat it for each system",
    )
    add(
        "--references",
        action="append",
        default=[],
        metavar="FILE",
        help="another annotator's boundaries, in the same forms; their agreement is the ceiling",
    )
    add(
        "--durations",
        type=_durations,
        metavar="D",
        help="'reference' for each text's true mean lengths, 'auto' for no settings, or lengths "
        "in sentences, finest first, such as 12,50 (default: auto beside --predictions, "
        "otherwise reference)",
    )
    add(
        "--alpha",
        type=parse_alpha,
        metavar="A",
        help="for every method that has one: a number, 'auto' or 'learn'",
    )
    add("--own-count", action="store_true", help="let the greedy methods choose their own count")
    add("--seed", type=int, default=0, metavar="N", help="the random seed (default: 0)")
    add("--language", metavar="CODE", help="such as en or de (default: detect it)")
    add("--levels", type=int, metavar="N", help="score the N coarsest levels (default: 2)")
    add(
        "--unit",
        choices=("sentences", "words"),
        default="sentences",
        help="what the windows of Pk and WindowDiff count (default: sentences)",
    )
    tolerance = parser.add_mutually_exclusive_group().add_argument
    tolerance("--tolerance", type=int, metavar="N", help="sentences off, for F1 (default: 1)")
    tolerance(
        "--tolerance-seconds",
        type=float,
        metavar="S",
        help="seconds off, for F1 on timed texts; predictions and references may then be times "
        "or lists of chapters",
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes; -1 for all cores (default: 1)")
    add("--format", choices=_FORMATS, help="default: as OUT's extension says, or else table")
    add("-o", "--output", default="-", metavar="OUT", help="write here, not to standard output")


def run(args: argparse.Namespace) -> None:
    extension = Path(args.output).suffix[1:].lower()
    if extension not in ("svg", "pdf") or args.format not in (None, extension):
        cure = "Use .txt, .csv, .json or .tex, or .svg or .pdf for the figure."
        extension = text_extension(args.output, cure)
    if args.format == "pdf" and extension != "pdf":
        raise InputError("A PDF needs a file of its own. Name one, as in -o scores.pdf.")
    if args.output != streams.STANDARD_STREAM:
        check_writable(args.output, _inputs(args))
    shared = {"alpha": args.alpha, "seed": args.seed, "own_count": args.own_count}
    methods = parse_rows(args.method or default_methods(len(args.predictions)), shared)
    if len(predictions := dict(args.predictions)) < len(args.predictions):
        raise InputError("Two files of predictions have one name. Give each its own: NAME=FILE.")
    with _progress() as show:
        evaluation = evaluate(
            args.paths,
            methods,
            predictions=predictions,
            references=args.references,
            durations=args.durations,
            levels=args.levels,
            unit=args.unit,
            tolerance=1 if args.tolerance is None else args.tolerance,
            tolerance_seconds=args.tolerance_seconds,
            language=args.language,
            jobs=args.jobs,
            on_progress=lambda done, total, _: show(f"Scoring: {done} of {total}"),
        )
    failures = evaluation.failures
    scored = {name for name, text in evaluation.texts.items() if text.predictions}
    if not scored:
        others = f" ({len(failures) - 1} more failed.)" if len(failures) > 1 else ""
        raise InputError(f"Nothing was scored. {failures[0]}{others}")
    _write(evaluation, args, args.format or _BY_EXTENSION.get(extension, "table"))
    total = len(evaluation.texts) + sum(failure.method is None for failure in failures)
    streams.report(
        *(f"Skipped {file}: {why}" for file, why in skipped_files(args.paths).items()),
        *(f"Skipped {each}" for each in failures),
        *report.level_notes(evaluation),
        *shared_alpha_notes(methods, args.alpha),
        f"Scored {len(scored)} of {total}.",
    )


def _write(evaluation: Evaluation, args: argparse.Namespace, format_name: str) -> None:
    content = _FORMATS[format_name](evaluation)
    if isinstance(content, bytes):
        write_whole(args.output, content, _inputs(args))
    elif args.output == streams.STANDARD_STREAM:
        streams.write_output(content, None, "")
    else:
        write_whole(args.output, content.encode(errors="backslashreplace"), _inputs(args))


def _figure(evaluation: Evaluation, file_format: FileFormat) -> bytes:
    base, depth = evaluation.methods[0], report.depths(evaluation)[0]
    return scores_figure(evaluation, base, "f1", depth, file_format)


def _inputs(args: argparse.Namespace) -> Iterator[Path]:
    for path in [*args.paths, *args.references, *(file for _, file in args.predictions)]:
        with suppress(InputError):  # `evaluate` reports it, and goes on.
            yield from find_files([Path(path)])


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Show a passing line on a terminal. A long job's log gets a lasting one now and then."""
    logged_at = time.monotonic()

    def log(message: str) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
            streams.report(message)
            logged_at = time.monotonic()

    with streams.progress() as show:
        yield show if sys.stderr.isatty() else log


def _labelled(text: str) -> tuple[str, str]:
    """Split NAME=FILE. A bare file goes by its own name."""
    name, _, file = text.partition("=")
    return (name, file) if file and not os.path.exists(text) else (Path(text).stem, text)


def _durations(text: str) -> Durations:
    if text == "reference":
        return "reference"
    return "auto" if text == "auto" else parse_durations(text)
