"""Format 2 of the saved analysis, and the way to it from format 1. docs/exports.md has the keys.

These are apart from the records in memory, so that a new field there changes no file. A key added
here needs a default, for the files that lack it.
"""

import base64
import math
import sys
import zlib
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType, convert

from segviz.storage.document import Damage, SavedText, Whole, require

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Positive = Annotated[float, Meta(gt=0, le=sys.float_info.max)]
Chance = Annotated[float, Meta(ge=0, le=1)]
SavedLevels = list[list[Whole]]
SavedAuthor = Literal["method", "file", "person"]


class Packed(Struct):
    """An array's bytes in base64: exact, and half the size of decimal numbers."""

    dtype: Literal["<f8", "<i4"]
    shape: list[Whole]
    crc32: int
    data: str

    @classmethod
    def of(cls, array: np.ndarray) -> "Packed":
        dtype: Literal["<f8", "<i4"] = "<f8" if array.dtype.kind == "f" else "<i4"
        raw = array.astype(dtype, copy=False).tobytes()
        return cls(dtype, list(array.shape), zlib.crc32(raw), base64.b64encode(raw).decode())

    def unpack(self, key: str, dtype: type[np.generic], shape: list[int]) -> np.ndarray:
        """Return the array. Memory is taken for the bytes present, never for the stated shape."""
        stored = np.dtype(self.dtype)
        require(stored.kind == np.dtype(dtype).kind, f"{key} holds the wrong type of number")
        require(self.shape == shape, f"{key} does not have the shape {shape}")
        try:
            raw = base64.b64decode(self.data, validate=True)
        except ValueError:
            raise Damage(f"{key} is not base64") from None
        require(len(raw) == math.prod(shape) * stored.itemsize, f"{key} does not fill its shape")
        require(zlib.crc32(raw) == self.crc32, f"{key} fails its checksum")
        return np.frombuffer(raw, stored).astype(dtype).reshape(shape)


class SavedSettings(Struct):
    method: str = "guided"
    durations: tuple[Finite, ...] | None = None
    alpha: Finite | Literal["auto", "learn"] | None = None
    seed: int = 0
    start: Literal["equal", "random"] | None = None
    stop_words: tuple[str, ...] = ()
    cues: bool = True
    at_paragraphs: bool | None = None
    exact: bool | None = None
    own_count: bool = False
    embedding_model: str | None = None
    counts: tuple[int, ...] | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_seconds: Finite | None = None
    keep_headings: bool = False
    max_words: int | UnsetType = UNSET
    terms: tuple[str, ...] | UnsetType = UNSET


class SavedSection(Struct):
    id: Whole
    start: Whole
    placed_by: SavedAuthor = "method"
    title: str = ""
    titled_by: SavedAuthor = "method"
    note: str = ""
    tags: tuple[str, ...] = ()
    seconds: Annotated[float, Meta(ge=0, le=1e15)] | UnsetType = UNSET


class SavedSegmentation(Struct):
    sections: list[list[SavedSection]]
    joined: list[tuple[Whole, Whole]] = []


class SavedTitle(Struct):
    """A language model's title for the sentences from `start` up to `end`."""

    start: Whole
    end: Whole
    title: str


class SavedTokens(Struct):
    starts: Packed
    ends: Packed
    words: Packed
    vocabulary: list[str]
    sentence_starts: Packed


class SavedStep(Struct):
    round: Whole
    kind: Literal["start", "gamma", "alpha", "segment"]
    levels: SavedLevels
    gamma: Whole
    alpha: Positive
    objective: Finite
    summary: str


class SavedFit(Struct):
    """What the method gave, of the values that an edit changes."""

    levels: SavedLevels
    gamma: Whole | None
    probabilities: list[list[Chance]] | None
    notes: tuple[str, ...]


class SavedParagraphSettings(Struct):
    model: Literal["bundled", "slides", "own"] = "bundled"
    length: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    offset: Annotated[float, Meta(ge=-2, le=2)] = 0.0
    model_key: str = ""


class SavedPage(Struct):
    """What the app showed of the text's paragraphs."""

    shows_paragraphs: bool | None = None
    paragraph_settings: SavedParagraphSettings | None = None
    breaks: SavedSegmentation | None = None


class SavedAnalysis(SavedText, kw_only=True):
    settings: SavedSettings
    durations: tuple[Finite, ...]
    levels: SavedLevels
    outline: SavedSegmentation | None
    tokens: SavedTokens
    gamma: Whole | None
    alpha: Positive | None
    steps: list[SavedStep]
    stop_reason: Literal[
        "settled", "cycle", "round limit", "too few words", "one pass", "not fitted"
    ]
    exact: bool
    bonuses: tuple[Finite, ...]
    probabilities: list[list[Chance]] | None
    notes: tuple[str, ...]
    fit: SavedFit
    page: SavedPage | UnsetType = UNSET
    suggested_titles: list[SavedTitle] | UnsetType = UNSET
    gammas: list[Packed]


class _Version1(Struct):
    levels: SavedLevels
    steps: list[SavedStep]


def migrated(saved: dict[str, Any]) -> SavedAnalysis:
    """Return a parsed file of any released version in the newest one."""
    if saved["format_version"] == 1:
        saved = _from_version_1(saved)
    return convert(saved, SavedAnalysis)


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no edits. Where its levels are not its last step's, a program changed them."""
    old = convert(saved, _Version1)
    fit: dict[str, Any] = {
        key: saved[key] for key in ("gamma", "probabilities", "notes") if key in saved
    }
    fit["levels"] = old.steps[-1].levels if old.steps else old.levels
    return saved | {"format_version": 2, "outline": None, "fit": fit}
