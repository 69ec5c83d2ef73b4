"""Files of predictions -> each prediction, with the name of the text that it is for."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any

from segviz.errors import InputError
from segviz.evaluation.predictions import (
    CONVENTIONS,
    NAME_A_CONVENTION,
    TIME_CONVENTIONS,
    Prediction,
    TimedList,
    prediction_of,
)
from segviz.evaluation.sources import Content, Source, fetch, gather, to_document
from segviz.readers.chapters import START_KEYS, as_seconds, parse_chapters
from segviz.readers.decoding import decode

PredictionSource = Source | Mapping[str, object]
"""A file, a folder, a zip, an upload, or each text's name with its prediction."""

_NAME_KEYS = ("name", "document", "doc", "doc_id", "file", "filename", "path", "id")
_ORDER_KEYS = ("sentence_id", "sentence_index", "index", "sentence")
_JSON_EXTENSIONS = (".json", ".jsonl", ".ndjson")
_TABLE_EXTENSIONS = (".csv", ".tsv")
_SEPARATORS = ",;\t"
# A table with a row for each segment or sentence names its columns in the singular.
_COLUMNS = {spelled: key for key in (*CONVENTIONS, "scores") for spelled in (key, key[:-1])} | {
    "level": "level",
    "last_sentence": "ends",  # Our own table of segments.
}
_TIME_COLUMNS = ("time", "times", "start_time")
_SENTENCE_COLUMNS = {"sentence_id", "sentence_index", "sentence", "text", "label", "boundary"}
_TRUTHS = {"true": 1.0, "false": 0.0}
_SPACE = re.compile(r"\s*")
_HEADER_LINES = 10
# "[0:00] Intro" and "[Intro](...) 0:00" open lists of chapters.
_JSON = re.compile(r'\s*+(?:\{(?!\d)|\[\s*+(?:[{"\]]|[\[\s]*+[-\d.]++\s*+[,\]]))')
_TIME = re.compile(r"\d(?:[:：]\d\d|[hm] ?\d)")


@dataclass(frozen=True)
class Entry:
    """One prediction, or why it cannot be read.

    Attributes:
        is_named: False if `name` is only that of the file which holds it.
    """

    name: str
    prediction: Prediction | InputError
    is_named: bool = True


def read_predictions(source: PredictionSource) -> list[Entry]:
    """Return a system's predictions. A bad one is kept as its error, unless all are bad."""
    if isinstance(source, Mapping):
        entries = [_entry(str(name), answer) for name, answer in source.items()]
    else:
        files = gather(_every_file(source))
        entries = [entry for name, content in files.items() for entry in _entries(name, content)]
    if not entries:
        raise InputError("The predictions are empty. Give one for each text.")
    if all(isinstance(entry.prediction, InputError) for entry in entries):
        raise InputError(f"No prediction can be read. {entries[0].name}: {entries[0].prediction}")
    return entries


def _every_file(source: Source) -> Source | list[Source]:
    """A folder's every file counts, whatever its extension."""
    if not (isinstance(source, str | PathLike) and Path(source).is_dir()):
        return source
    paths = sorted(Path(source).rglob("[!.]*"))
    return [path for path in paths if path.is_file()]


def _entries(file: str, content: Content) -> list[Entry]:
    try:
        data = fetch(content)
        text = decode(data)[0] if isinstance(data, bytes) else ""
        if _JSON.match(text) or file.lower().endswith(_JSON_EXTENSIONS):
            return list(_json_entries(file, text))
        if file.lower().endswith(_TABLE_EXTENSIONS):
            return list(_table_entries(file, text))
        return [_text_entry(file, data, text)]
    except InputError as error:
        return [Entry(file, error, is_named=False)]
    except csv.Error as error:
        return [Entry(file, InputError(f"The table has a {error}. Give JSON lines."), False)]


def _entry(name: str, answer: object, is_named: bool = True) -> Entry:
    try:
        return Entry(name, prediction_of(answer), is_named)
    except InputError as error:
        return Entry(name, error, is_named)


def _text_entry(file: str, data: Content, text: str) -> Entry:
    """Read a text with headings or marker lines, or a list of chapters."""
    problem = InputError(
        "It has no boundaries. Give JSON lines, a .csv file, a saved analysis, a timed list of "
        "chapters, or a text with a ========== line between segments."
    )
    chapters = levels = None
    try:
        levels = to_document(file, data).reference
    except InputError as error:  # A list of bare times has no words.
        problem = error
    try:
        chapters = parse_chapters(text) if _TIME.search(text) else None
    except InputError as error:
        problem = error
    # Under headings, timed sentences are the text itself, perhaps as another recogniser heard it.
    is_speech = levels and chapters and fmean(c.title.endswith(".") for c in chapters) > 0.5
    if chapters and not is_speech:
        return Entry(file, TimedList.of(chapters, levels), is_named=False)
    if not levels:
        raise problem
    return _entry(file, levels, is_named=False)


def _json_entries(file: str, text: str) -> Iterator[Entry]:
    """Read any number of JSON values. After a damaged one, go on at the next line's."""
    decoder, place, line = json.JSONDecoder(), 0, 1
    while (start := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", place, start)
        try:
            value, place = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            place = found if (found := text.find("\n{", start)) >= 0 else len(text)
            damage = InputError("It is not valid JSON. Write one whole object a line.")
            yield Entry(f"{file}, line {line}", damage)
        else:
            yield from _records(file, value)
        line += text.count("\n", start, place)


def _records(file: str, value: Any) -> Iterator[Entry]:
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        keys = value[0].keys()
        if keys & START_KEYS and not keys & {*CONVENTIONS, *TIME_CONVENTIONS}:
            yield _entry(file, value, is_named=False)  # One text's chapters, as Podlove lists them.
        else:
            for each in value:
                yield from _records(file, each)
    elif not isinstance(value, dict):
        yield Entry(
            file, InputError(f"A bare list could mean anything. {NAME_A_CONVENTION}"), False
        )
    elif "format_version" in value:  # A saved analysis, or a saved reference.
        details = value.get("document")
        name = details.get("name") if isinstance(details, dict) else None
        levels = value.get("levels", value.get("reference"))
        yield _entry(str(name or file), levels, is_named=False)
    elif value and all(isinstance(each, dict) for each in value.values()):
        yield from (_entry(name, each) for name, each in value.items())
    else:
        name = next((value[key] for key in _NAME_KEYS if value.get(key) is not None), None)
        yield _entry(file if name is None else str(name), value, is_named=name is not None)


def _table_entries(file: str, text: str) -> Iterator[Entry]:
    """Join the rows of each name and level. A cell may hold one number or a whole list."""
    texts: dict[str, dict[str, dict[str, list[str]]]] = {}
    rows, meanings = _rows(text)
    for row in rows:
        name = next((row[key] for key in _NAME_KEYS if key in row), "")
        columns = texts.setdefault(unicodedata.normalize("NFC", name), {})
        for column, cell in row.items():
            if (key := meanings.get(column, "level")) != "level" and cell:
                columns.setdefault(key, {}).setdefault(row.get("level", ""), []).append(cell)
    for name, columns in texts.items():
        try:
            record = {key: _values(key, by_level) for key, by_level in columns.items()}
        except InputError as error:
            yield Entry(name or file, error, bool(name))
        else:
            yield _entry(name or file, record, bool(name))


def _rows(text: str) -> tuple[list[dict[str, str]], dict[str, str]]:
    """Return the rows, and what their columns mean.

    The separator is the one under which an early line names a convention.
    """
    for separator in _SEPARATORS:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        for line in islice(lines, _HEADER_LINES):
            header = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in line]
            if meanings := _meanings(header):
                filled = (map(str.strip, cells) for cells in lines if "".join(cells).strip())
                rows = [dict(zip(header, cells, strict=False)) for cells in filled]
                return sorted(rows, key=_sentence_number), meanings
    raise InputError(f"No column says how the boundaries are written. {NAME_A_CONVENTION}")


def _meanings(header: list[str]) -> dict[str, str]:
    """In a table of sentences, a column of times says when each is spoken, and is no boundary."""
    if any(_COLUMNS.get(name) in CONVENTIONS for name in header):
        return _COLUMNS
    times = [name for name in header if name in _TIME_COLUMNS]
    return {times[0]: "times"} if times and _SENTENCE_COLUMNS.isdisjoint(header) else {}


def _sentence_number(row: dict[str, str]) -> int:
    """Rows that number their sentences may have been sorted by another column."""
    cell = next((row[key] for key in _ORDER_KEYS if key in row), "")
    return int(cell) if cell.isdecimal() and len(cell) < 10 else 0


def _values(key: str, by_level: dict[str, list[str]]) -> Any:
    finest_first = sorted(by_level, key=lambda level: _number(level or "0"))
    rows = [
        [number for cell in by_level[level] for number in _cell(cell)] for level in finest_first
    ]
    return rows[0] if len(rows) == 1 or key == "scores" else rows


def _cell(cell: str) -> list[Any]:
    if cell.startswith("[["):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    # A lone comma inside a number is a spreadsheet's decimal comma.
    is_list = cell.startswith(("[", "(")) or " " in cell or cell.count(",") > 1
    parts = re.findall(r"[^\s,;\[\]()]+", cell) if is_list else [cell.replace(",", ".")]
    return [_number(part) for part in parts]


def _number(text: str) -> float:
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").lower()
    if _TIME.search(plain) and (time := as_seconds(plain)) is not None:
        return time
    try:
        return _TRUTHS[plain] if plain in _TRUTHS else float(plain)
    except ValueError:
        raise InputError(f"The cell {text[:40]!r} is not a number. Correct it.") from None
