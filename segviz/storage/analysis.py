"""The saved analysis: versioned JSON that holds a `Result` whole.

Opening one neither fits nor tokenises, so it shows what was saved even after the models change.
"""

import json
import re
from dataclasses import replace
from typing import BinaryIO

import msgspec
import numpy as np

from segviz.arrays import Floats
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.notes import CollapseNote, RevisionNote
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.readers.refusals import refuse_large_file
from segviz.storage import consistency
from segviz.storage.document import (
    document_of,
    naming_damage,
    parse,
    plain,
    require,
    require_levels,
    saved_text,
)
from segviz.storage.records import (
    saved_segmentation,
    saved_settings,
    saved_titles,
    segmentation_of,
    settings_of,
    titles_of,
)
from segviz.storage.schema import (
    Packed,
    SavedAnalysis,
    SavedFit,
    SavedPage,
    SavedSegmentation,
    SavedStep,
    SavedTokens,
    migrated,
)
from segviz.text import limits
from segviz.text.tokens import Tokens
from segviz.topics.result import Result
from segviz.topics.trace import Step, Trace

# Every step's gamma is kept, so an analysis is many times the size of its text.
MAX_BYTES = 8 * 2**30

_CHUNK_BYTES = 2**22
_OPENS_AN_OBJECT = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*+\{")


def to_json(result: Result, page: SavedPage | msgspec.UnsetType = msgspec.UNSET) -> str:
    """Return the analysis as one JSON object."""
    saved = msgspec.to_builtins(msgspec.structs.replace(_saved(result), page=page), enc_hook=plain)
    return json.dumps(saved, ensure_ascii=False, separators=(",", ":")) + "\n"


def reference_json(document: Document, sections: Segmentation | None = None) -> str:
    """Return a text with its reference and all that its file told us, but with no result.

    Args:
        sections: The reference with a person's notes and tags. It is saved if it has any.
    """
    saved = {"is_reference": True, **msgspec.structs.asdict(saved_text(document))}
    if sections and any(each.note or each.tags for row in sections.rows for each in row):
        saved["sections"] = saved_segmentation(sections)
    return json.dumps(msgspec.to_builtins(saved, enc_hook=plain), ensure_ascii=False) + "\n"


def reference_sections(data: bytes, document: Document) -> Segmentation | None:
    """Return the notes and tags of the saved reference that `document` was read from."""
    if not (document.format == "analysis" and document.reference and _OPENS_AN_OBJECT.match(data)):
        return None
    with naming_damage():
        if not (saved := parse(data).get("sections")):
            return None
        length = len(document.sentences)
        sections = segmentation_of(msgspec.convert(saved, SavedSegmentation), length)
    # `reference` has the last word, because outside programs know that key and may change it.
    sections = edits.with_level_count(sections, len(document.reference))
    return edits.with_levels(sections, document.reference, by="person")


def from_json(data: bytes) -> Result:
    """Restore a saved analysis of any released version.

    Raises:
        InputError: If it is cut short, damaged, inconsistent, too large or from a newer segviz.
    """
    return with_page(data)[0]


def with_page(data: bytes) -> tuple[Result, SavedPage]:
    """Do as `from_json`, and also return what the app saved beside the result."""
    if not is_analysis(data):
        raise InputError(
            "This is not a saved analysis: it has no format_version. "
            "Choose a file that segviz exported as JSON."
        )
    limits.check(len(data), MAX_BYTES, "bytes")
    with naming_damage():
        saved = migrated(parse(data))
        return _restored(saved), SavedPage() if saved.page is msgspec.UNSET else saved.page


def is_analysis(data: bytes) -> bool:
    """Whether these bytes are meant as a saved analysis, be it whole or damaged."""

    def has(key: str) -> bool:
        # UTF-16 is what some shells make of redirected output.
        return any(f'"{key}"'.encode(encoding) in data for encoding in ("utf-8", "utf-16-le"))

    return bool(_OPENS_AN_OBJECT.match(data)) and has("format_version") and not has("is_reference")


def read_stream(stream: BinaryIO) -> bytes:
    """Read a text or an analysis to its end, stopping as soon as it passes its limit."""
    data = stream.read(limits.MAX_FILE_BYTES + 1)
    if not is_analysis(data):
        refuse_large_file(data)
        return data
    chunks, size = [data], len(data)
    while chunk := stream.read(_CHUNK_BYTES):
        chunks.append(chunk)
        size += len(chunk)
        limits.check(size, MAX_BYTES, "bytes")
    return b"".join(chunks)


def _saved(result: Result) -> SavedAnalysis:
    trace, tokens = result.trace, result.tokens
    # Steps that leave gamma alone share one array, which is stored once.
    arrays = [*(step.gamma for step in trace.steps), trace.gamma, result.gamma]
    gammas = {id(array): array for array in arrays if array is not None}
    index = {identity: number for number, identity in enumerate(gammas)}
    return SavedAnalysis(
        **msgspec.structs.asdict(saved_text(result.document)),
        settings=saved_settings(result.settings),
        durations=trace.durations,
        levels=result.levels,
        outline=saved_segmentation(result.segmentation),
        tokens=SavedTokens(
            Packed.of(tokens.starts),
            Packed.of(tokens.ends),
            Packed.of(tokens.words),
            tokens.vocabulary,
            Packed.of(tokens.sentence_starts),
        ),
        gamma=index.get(id(result.gamma)),
        alpha=trace.alpha,
        steps=[
            SavedStep(
                s.round, s.kind, s.levels, index[id(s.gamma)], s.alpha, s.objective, s.summary
            )
            for s in trace.steps
        ],
        stop_reason=trace.stop_reason,
        exact=trace.exact,
        bonuses=trace.bonuses,
        probabilities=result.probabilities,
        notes=result.notes,
        fit=SavedFit(trace.levels, index.get(id(trace.gamma)), trace.probabilities, trace.notes),
        suggested_titles=saved_titles(result.suggested) or msgspec.UNSET,
        gammas=[Packed.of(array) for array in gammas.values()],
    )


def _restored(saved: SavedAnalysis) -> Result:
    document, settings = document_of(saved), settings_of(saved.settings)
    length = len(document.sentences)
    tokens = _tokens(saved.tokens, length)
    shape = [len(tokens), len(saved.fit.levels) + 1]
    gammas = [packed.unpack("gammas", np.float64, shape) for packed in saved.gammas]

    def gamma(index: int) -> Floats:
        require(index < len(gammas), "gamma names an array that is not in gammas")
        return gammas[index]

    trace = Trace(
        saved.durations,
        saved.fit.levels,
        tokens,
        None if saved.fit.gamma is None else gamma(saved.fit.gamma),
        saved.alpha,
        [
            Step(s.round, s.kind, s.levels, gamma(s.gamma), s.alpha, s.objective, s.summary)
            for s in saved.steps
        ],
        saved.stop_reason,
        saved.exact,
        saved.bonuses,
        saved.fit.probabilities,
        saved.fit.notes,
    )
    require_levels("levels", saved.levels, length)
    consistency.check(document, settings, trace, gammas)
    if settings.method == "hierbayes":
        trace = _with_collapse_note(trace)
    outline = (
        segmentation_of(saved.outline, length) if saved.outline else Segmentation.of(trace.levels)
    )
    require(
        outline.level_count == len(saved.levels) == len(trace.levels),
        "levels are not one per duration",
    )
    # `levels` has the last word, because outside programs know that key and may change it.
    segmentation = edits.with_levels(outline, saved.levels, by="person")
    titles = titles_of(saved.suggested_titles or [], length)
    unplaced = tuple(RevisionNote(note) for note in saved.notes if note not in saved.fit.notes)
    result = Result(document, settings, segmentation, trace, titles, unplaced)
    if saved.levels == outline.levels and saved.gamma is not None and trace.gamma is not None:
        vars(result)["gamma"] = gamma(saved.gamma)  # As saved, in place of sweeping again.
    return result


def _with_collapse_note(trace: Trace) -> Trace:
    """A file holds only a note's words. The note on a collapse is always the first."""
    if trace.collapsed_level is None or trace.stop_reason == "too few words" or not trace.notes:
        return trace
    return replace(trace, notes=(CollapseNote(trace.notes[0]), *trace.notes[1:]))


def _tokens(saved: SavedTokens, sentence_count: int) -> Tokens:
    shape = saved.words.shape[:1] or [0]
    return Tokens(
        saved.starts.unpack("tokens.starts", np.int64, shape),
        saved.ends.unpack("tokens.ends", np.int64, shape),
        saved.words.unpack("tokens.words", np.int64, shape),
        saved.vocabulary,
        saved.sentence_starts.unpack("tokens.sentence_starts", np.int64, [sentence_count + 1]),
    )
