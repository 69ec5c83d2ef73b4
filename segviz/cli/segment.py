"""`segviz segment`: find a text's nested topics, and print or save them."""

import argparse
from collections.abc import Callable, Container
from dataclasses import fields, replace
from functools import partial
from typing import Any

from segviz.cli import batch, streams
from segviz.cli.arguments import parse_alpha, parse_counts, parse_durations
from segviz.core.levels import MAX_LEVELS
from segviz.core.recording import require_times
from segviz.core.wording import counted, level_name
from segviz.errors import InputError
from segviz.export import EXPORTS
from segviz.export.formats import exported, format_of
from segviz.readers import describe
from segviz.readers.chapters import ChapterList, chapter_list
from segviz.readers.decoding import decode
from segviz.readers.files import first_few, shown
from segviz.text.languages import language_code
from segviz.topics import METHODS, Result, Settings, fit
from segviz.topics.chapters import with_chapters
from segviz.topics.methods import method_named
from segviz.topics.scoring import embeddings
from segviz.topics.settings import ALPHA_RANGE, changed, checked
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import TIMEOUT, check_request, retitle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="texts, saved analyses, or - for standard input")
    add(
        "--format",
        choices=EXPORTS,
        metavar="F",
        help=f"{', '.join(EXPORTS)} (default: by OUT's extension, otherwise outline)",
    )
    add("-o", "--output", metavar="OUT", help="write to this file, or for several into this folder")
    add(
        "--overwrite",
        action="store_true",
        help="for several files, replace those in OUT that have their outputs' names",
    )
    add("--language", metavar="CODE", help="such as en or de (default: detected)")
    add(
        "--chapters",
        metavar="FILE",
        help="make these chapters the transcript's outline: a timed list, WebVTT, Podcasting 2.0, "
        "Podlove or FFmpeg metadata. With any setting, a fit keeps them and may add more",
    )
    add(
        "--chapter-level",
        metavar="L",
        help="the level that the formats for chapters list: a name such as topic, or a number "
        "from 1, the finest (default: 1)",
    )

    add = parser.add_argument_group("titles from your own language model").add_argument
    add(
        "--title-server",
        metavar="URL",
        help="send each segment's text to this OpenAI-style chat server, such as "
        "http://localhost:11434 (default: send nothing)",
    )
    add("--title-model", metavar="NAME", help="its model (default: its only local one)")
    add(
        "--title-timeout",
        type=float,
        default=TIMEOUT,
        metavar="S",
        help=f"seconds to wait for one title (default: {TIMEOUT:g})",
    )

    # A setting that is not given stays out of `args`, so that a saved analysis keeps its own.
    add = parser.add_argument_group("settings", argument_default=argparse.SUPPRESS).add_argument
    switch = argparse.BooleanOptionalAction
    add(
        "--durations",
        type=parse_durations,
        metavar="12,50",
        help=f"expected segment lengths in sentences, finest first, for 1 to {MAX_LEVELS} levels "
        "(default: chosen from the text)",
    )
    add(
        "--counts",
        type=parse_counts,
        metavar="12,4",
        help="exactly so many segments, finest first, in place of --durations",
    )
    add("--min-length", type=int, metavar="N", help="the fewest sentences in a finest segment")
    add("--max-length", type=int, metavar="N", help="the most sentences in a finest segment")
    add("--max-words", type=int, metavar="N", help="the most words in a finest segment")
    add("--min-seconds", type=float, metavar="S", help="the shortest segment of a timed text")
    add(
        "--keep-headings",
        action=switch,
        help="keep the file's headings, as boundaries with their titles (default: no)",
    )
    add("--method", metavar="M", help=f"{', '.join(METHODS)} (default: {Settings.method})")
    add(
        "--alpha",
        type=parse_alpha,
        metavar="A",
        help="auto, learn, or a number from {:g} to {:g} ".format(*ALPHA_RANGE)
        + "(default: learn for hierbayes, otherwise auto)",
    )
    add("--seed", type=int, metavar="N", help="seeds the random gamma and start (default: 0)")
    add("--start", choices=("equal", "random"), help="first boundaries (default: the method's)")
    add("--stop-words", type=_words, metavar="WORD,WORD", help="more words to leave out")
    add("--cues", action=switch, help="add the learned boundary cues (default: yes)")
    add(
        "--at-paragraphs",
        action=switch,
        help="cut only at the text's own paragraph breaks (default: if there are enough)",
    )
    add("--exact", action=switch, help="search every segmentation (default: on shorter texts)")
    add(
        "--own-count",
        action=switch,
        help="let the greedy methods choose the number of segments (default: no)",
    )
    add(
        "--embedding-model",
        metavar="NAME",
        help="for semantic, a Hugging Face name or a folder (default: by language)",
    )


def run(args: argparse.Namespace) -> None:
    given = {each.name: getattr(args, each.name) for each in fields(Settings) if each.name in args}
    with_headings: list[str] = []
    chapters = _given_chapters(args)
    if len(args.files) > 1:
        # A bad setting is refused once, and not for every file.
        method_named(checked(changed(Settings(), given)).method)
        if args.language is not None:
            language_code(args.language)
        name = args.format or "outline"
        _check_titles_and_chapters(args, name)
        convert = partial(_convert, name, given, args, None, with_headings)
        try:
            batch.run(args.files, args.output, name, convert, args.overwrite)
        finally:
            streams.report(*_hint(with_headings))
        return
    name, file = args.format or format_of(args.output or "", otherwise="outline"), args.files[0]
    _check_titles_and_chapters(args, name)
    streams.check_output(args.output, file)
    with streams.progress() as show:
        text, remarks = _convert(name, given, args, chapters, with_headings, file, show)
    streams.write_output(text, args.output, file)
    streams.report(*remarks, *_hint(with_headings))


def _given_chapters(args: argparse.Namespace) -> ChapterList | None:
    if args.chapters is None:
        return None
    if len(args.files) > 1:
        raise InputError(
            f"--chapters is for one recording, and there are {len(args.files):,} files. "
            "Run the command for each, with its own chapters."
        )
    if args.chapters == args.files[0] == streams.STANDARD_STREAM:
        raise InputError("Standard input cannot hold both the text and --chapters. Name a file.")
    streams.check_output(args.output, args.chapters)
    data, _ = streams.read_data(args.chapters)
    try:
        return chapter_list(decode(data)[0])
    except InputError as error:
        raise InputError(f"--chapters {shown(args.chapters)}: {error}") from None


def _hint(with_headings: list[str]) -> list[str]:
    if not with_headings:
        return []
    return [
        f"The headings of {first_few(with_headings)} were not used. "
        "Add --keep-headings to keep them as boundaries, with their titles."
    ]


def _could_keep_headings(result: Result) -> bool:
    """Marker lines are an answer to measure against, and nobody's headings."""
    document, settings = result.document, result.settings
    has_headings = bool(document.headings and document.reference) and document.format != "markers"
    is_offered = "keep_headings" in method_named(settings.method).accepts
    return has_headings and is_offered and not settings.keep_headings


def _check_titles_and_chapters(args: argparse.Namespace, name: str) -> None:
    if args.chapter_level is not None and not EXPORTS[name].shows_one_level:
        raise InputError("--chapter-level is for chapters. Add --format chapters, or the like.")
    if args.title_server is not None:
        Server.at(args.title_server)
        check_request(args.title_model, args.title_timeout)
        if name == "gamma":
            raise InputError(
                f"The format {name} holds no automatic titles. Choose another for --title-server."
            )
    elif args.title_model is not None:
        raise InputError("--title-model needs an address. Give it with --title-server.")


def _convert(
    name: str,
    given: dict[str, Any],
    args: argparse.Namespace,
    chapters: ChapterList | None,
    with_headings: list[str],
    file: str,
    show: Callable[[str], None],
) -> tuple[str, list[str]]:
    """Return one file's topics in the format `name`, and the remarks on them.

    A file whose headings the fit passed over, unasked, is added to `with_headings`.
    """
    show("Reading...")
    document, result = streams.read_input(file, args.language)
    if EXPORTS[name].shows_one_level:
        require_times(document)
    if chapters:
        result = with_chapters(document, chapters, result.segmentation if result else None)
    of_chapters = result.unplaced if result and chapters else ()
    if result is None or given or document.language != result.document.language:
        settings = changed(result.settings if result else Settings(), given)
        _check_saved_model(checked(settings), given, document.language)
        show("Fitting... (the first run also compiles the model)")
        result = fit(
            document,
            settings,
            lambda step: show(f"Round {step.round}: {step.summary}"),
            keeping=result.segmentation if result else None,
        )
        result = replace(result, unplaced=of_chapters)
        if "keep_headings" not in given and _could_keep_headings(result):
            with_headings.append(
                "standard input" if file == streams.STANDARD_STREAM else shown(file)
            )
    remarks = [describe(result.document), _summary(result), *result.notes]
    level = _level_named(args.chapter_level, len(result.levels))
    if args.title_server is not None:
        asking = f"Sending the text to {Server.at(args.title_server).host} for titles..."
        show(asking)
        result, notes = retitle(
            result,
            args.title_server,
            args.title_model,
            args.title_timeout,
            lambda span, title, done: show(f"{asking} {done:.0%}"),
        )
        remarks += notes
    show("Writing...")
    text, notes = exported(result, name, level)
    return text, remarks + notes


def _level_named(given: str | None, count: int) -> int | None:
    if given is None:
        return None
    names = [level_name(level, count) for level in range(count)]
    for level, name in enumerate(names):
        if given.lower() in (name, f"{name}s", str(level + 1)):
            return level
    choices = ", ".join(f"{name} ({level + 1})" for level, name in enumerate(names))
    raise InputError(
        f"This outline has no level {given!r}. Give --chapter-level one of: {choices}."
    )


def _check_saved_model(settings: Settings, given: Container[str], language: str) -> None:
    """A saved analysis may name any model, but only the user may choose a path or a download."""
    if "embedding_model" not in method_named(settings.method).accepts or "embedding_model" in given:
        return
    model = settings.embedding_model or embeddings.default_model(language)
    if model not in embeddings.MODELS:
        raise InputError(
            f"The saved analysis names the embedding model {model[:200]!r}. "
            "To use it or another, give --embedding-model; or give --method guided."
        )
    if "method" not in given and not embeddings.is_downloaded(model):
        raise InputError(
            f"Fitting the saved analysis again needs the model {model}. "
            "Give --method semantic to download it, or --method guided."
        )


def _summary(result: Result) -> str:
    counts = [
        counted(len(ends), level_name(level, len(result.levels)))
        for level, ends in enumerate(result.levels)
    ]
    durations = ",".join(f"{duration:g}" for duration in result.durations)
    how = f"{result.settings.method}, durations {durations}, {result.stop_reason}"
    if result.stop_reason == "not fitted":
        how = result.stop_reason
    return f"{', '.join(reversed(counts))} ({how})"


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())
