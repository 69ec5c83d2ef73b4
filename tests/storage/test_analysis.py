import io
import json
from pathlib import Path

import msgspec
import numpy as np
import pytest

from segviz import InputError, segment
from segviz.core.document import Heading
from segviz.core.notes import CollapseNote
from segviz.core.segmentation import Section
from segviz.export import EXPORTS, load
from segviz.storage import analysis, saved_work
from segviz.storage import document as saved_document
from segviz.storage.analysis import from_json, is_analysis
from segviz.storage.schema import Packed, SavedSection, SavedSettings
from segviz.storage.writing import saved_writing
from segviz.text import limits
from segviz.topics import Settings, explain, outline

VERSION_1 = Path(__file__).parent / "analysis_v1.json"
SAVED = VERSION_1.read_bytes()
SAVED_2 = VERSION_1.with_name("analysis_v2.json").read_bytes()
INPUTS = Path(__file__).parent.parent / "inputs"


def edited(path, value, data=SAVED):
    """Return the saved file with the value at a dotted path replaced, or removed if `...`."""
    saved = json.loads(data)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    holder = saved
    for key in parents:
        holder = holder[key]
    if value is ...:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(saved, default=lambda array: msgspec.to_builtins(Packed.of(array))).encode()


def paths(value, prefix=""):
    keys = value if isinstance(value, dict) else [0] if value and isinstance(value, list) else []
    for key in keys:
        yield f"{prefix}{key}"
        yield from paths(value[key], f"{prefix}{key}.")


def test_every_format_version_has_a_saved_file():
    saved = [json.loads(path.read_bytes()) for path in sorted(VERSION_1.parent.glob("*_v*.json"))]
    assert [each["format_version"] for each in saved] == [
        *range(1, saved_document.FORMAT_VERSION + 1)
    ]


def test_version_1_opens_with_its_stored_values():
    result = load(VERSION_1)
    document = result.document
    assert document.sentence_texts()[2:4] == [
        "Honey fills the hive 🐝.",
        "The honey is sealed with wax.",
    ]
    assert (document.name, document.language, document.encoding) == ("talk.vtt", "en", "UTF-8")
    assert (document.times[2], document.speakers[4]) == ((3600.0, 3604.5), "Guest")
    assert document.headings[1] == Heading(4, 1, "Boats")
    assert result.levels == document.reference == [[2, 4, 6, 8], [4, 8]]
    assert result.settings == Settings("guided", (2, 4), 0.2, 3, stop_words=("dawn",), cues=False)
    assert result.tokens.vocabulary[:5] == ["queen", "lay", "egg", "hive", "nurs"]
    assert result.gamma.shape == (26, 3)
    assert result.gamma[0].tolist() == [0.5126299701834384, 0.2895998245863908, 0.19777020523017078]
    assert [step.kind for step in result.steps] == ["start", "segment", "gamma", "segment"]
    assert result.steps[-1].objective == -121.09427285968032
    assert result.probabilities == [[0.25, 0.875, 0.5], [0.75]]


def test_opening_and_saving_keeps_every_stored_value():
    stored, again = json.loads(SAVED), json.loads(analysis.to_json(from_json(SAVED)))
    assert stored.pop("settings").items() <= again.pop("settings").items()
    assert (stored.pop("format_version"), again["format_version"]) == (1, 2)
    assert stored.items() <= again.items()
    assert analysis.to_json(from_json(SAVED_2)).encode() == SAVED_2


def test_version_2_opens_with_its_edits():
    result = from_json(SAVED_2)
    assert (result.levels, result.trace.levels) == ([[3, 4, 8], [4, 8]], [[2, 4, 6, 8], [4, 8]])
    assert result.segmentation.joined == ((2, 0), (6, 0))
    assert result.settings.min_length == 1
    assert [(s.title, s.note, s.tags) for s in outline(result) if s.titled_by == "person"] == [
        ("Boats ⛵", "Check this.", ("sea",))
    ]


TITLED = edited("suggested_titles", [{"start": 0, "end": 3, "title": "Bees 🐝"}], SAVED_2)


def test_a_language_models_titles_are_saved_and_are_no_edit():
    result = from_json(analysis.to_json(from_json(TITLED)).encode())
    assert (outline(result)[1].title, outline(result)[1].titled_by) == ("Bees 🐝", "method")
    assert result.segmentation == from_json(SAVED_2).segmentation


def test_they_go_with_the_text_into_the_workspace():
    work = saved_work.from_analysis(TITLED)
    document, edits = saved_work.encode_document(work), saved_work.encode_edits(work)
    assert saved_work.decode("id", "", document, edits).suggested == {(0, 3): "Bees 🐝"}
    assert (0, "title", "Bees 🐝") in saved_writing(edits)
    older = edited("suggested_titles", ..., edits)
    assert saved_work.decode("id", "", document, older).suggested == {}


@pytest.mark.parametrize(("key", "value"), [("end", 9), ("start", 3), ("title", "A\n# B")])
def test_damage_to_those_titles_is_named(key, value):
    with pytest.raises(InputError, match=r"damaged: .*suggested_titles"):
        from_json(edited(f"suggested_titles.0.{key}", value, TITLED))


def test_the_schema_holds_every_setting():
    assert SavedSettings.__struct_fields__ == tuple(vars(Settings()))
    assert SavedSection.__struct_fields__ == tuple(vars(Section(0, 0)))


@pytest.mark.parametrize("data", [SAVED, SAVED_2], ids=["1", "2"])
def test_levels_changed_in_the_file_open_as_an_edit(data):
    result = from_json(edited("levels.0", [1, 4, 7, 8], data))
    assert result.levels == [[1, 4, 7, 8], [4, 8]]
    assert [s.placed_by for s in result.segmentation.rows[0]][1:] == ["person", "method", "person"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("outline.sections.0.1.start", 9, "outline: .* increasing"),
        ("outline.sections.0.1.id", 0, "two sections one id"),
        ("outline.sections.1", [], "starts late"),
        ("outline.joined", [[4, 0]], "joined names a boundary"),
        ("fit.levels", [[8]], "shape"),
    ],
)
def test_damage_to_the_edits_is_named(path, value, cause):
    with pytest.raises(InputError, match=f"damaged: .*{cause}"):
        from_json(edited(path, value, SAVED_2))


def test_steps_that_shared_gamma_share_it_again():
    result = from_json(SAVED)
    assert result.steps[0].gamma is result.steps[1].gamma
    assert result.gamma is result.steps[-1].gamma


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_reformatted_file_opens(encoding):
    data = json.dumps(json.loads(SAVED), indent=2, sort_keys=True).encode(encoding)
    assert from_json(data).levels == from_json(SAVED).levels


def test_semantic_analysis_opens_without_fitting():
    assert from_json(edited("settings.method", "semantic")).settings.method == "semantic"


def test_other_files_are_not_analyses():
    assert not any(is_analysis(path.read_bytes()) for path in INPUTS.rglob("*.*"))
    assert not is_analysis(json.dumps({"text": 'I said "format_version".'}).encode())
    with pytest.raises(InputError, match="not a saved analysis"):
        load(INPUTS / "05_whisper_podcast.json")


@pytest.mark.parametrize("length", [17, 100, len(SAVED) // 2, len(SAVED) - 2])
def test_truncated_file(length):
    assert is_analysis(SAVED[:length])
    with pytest.raises(InputError, match="truncated JSON"):
        from_json(SAVED[:length])


def test_newer_version_is_named_whatever_else_it_holds():
    with pytest.raises(InputError, match=r"format version 99, from a newer segviz.*Upgrade"):
        from_json(b'{"format_version": 99}')


def test_deep_nesting():
    with pytest.raises(InputError, match="nests too deeply"):
        from_json(b'{"format_version": 1, "text": ' + b"[" * 200_000)


GAMMA = from_json(SAVED).gamma
WORDS = from_json(SAVED).tokens.words


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format_version", "1", "Expected `int`.*format_version"),
        ("text", ..., "missing required field `text`"),
        ("text", "Short.", "sentences do not cover the text in order"),
        ("sentences.0.0", 2, "sentences do not cover the text"),
        ("sentences.0", [0], "length 2.*sentences"),
        ("levels.0", [3, 2, 8], "levels: .* increasing"),
        ("levels.1", [3, 8], "levels do not nest"),
        ("reference.0", [99], "reference: .* the text has 8"),
        ("durations", [2], "one per duration"),
        ("alpha", float("nan"), "Expected `float`.*alpha"),
        ("alpha", 0, "> 0.*alpha"),
        ("stop_reason", "bored", "bored.*stop_reason"),
        ("probabilities", [[0.5], []], "one per boundary"),
        ("document.times", [[0, 1]], "times are not one per sentence"),
        ("document.times.0", [5, 1], "times run backwards"),
        ("document.language", '"><b>', "language is not a language code"),
        ("document.headings.0.sentence", 9, "headings stand outside"),
        ("settings.method", "oracle", "settings.method is not one"),
        ("settings.method", "uniform", "steps does not go with the method"),
        ("settings.durations", [9, 2], "durations decrease"),
        ("steps.0.gamma", 99, "gamma names an array"),
        ("gammas.0", GAMMA / 2, "does not sum to one"),
        ("gammas.0", GAMMA * np.nan, "outside 0 to 1"),
        ("gammas.0", GAMMA[1:], "does not have the shape"),
        ("gammas.0.crc32", 1, "checksum"),
        ("gammas.0.data", "é?", "not base64"),
        ("tokens.words", WORDS + 1000, "not in the vocabulary"),
        ("tokens.words", WORDS * 1.0, "wrong type"),
        ("tokens.words.shape", [10**15], "does not have the shape"),
        ("tokens.ends", WORDS + 10**6, "tokens are not in order"),
        ("tokens.sentence_starts", np.arange(9), "not shared out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(path, value, cause):
    with pytest.raises(InputError, match=f"damaged: .*{cause}"):
        from_json(edited(path, value))


@pytest.mark.parametrize("data", [SAVED, SAVED_2], ids=["1", "2"])
def test_any_one_wrong_value_is_refused_or_harmless(data):
    refused = 0
    for path in paths(json.loads(data)):
        for value in (..., None, -1, 10**400, "x", [], {}):
            try:
                result = from_json(edited(path, value, data))
            except InputError:
                refused += 1
                continue
            for name in ("outline", "csv", "json"):
                EXPORTS[name].render(result)
            explain(result, 1, 0)
    assert refused > 400


def test_only_an_analysis_may_pass_the_limit_on_texts(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    assert load(VERSION_1).levels == from_json(SAVED).levels
    text = io.BytesIO(b"word " * 1000)
    with pytest.raises(InputError, match="larger than"):
        analysis.read_stream(text)
    assert text.tell() == 101


@pytest.mark.parametrize(("limit", "unit"), [("MAX_BYTES", "bytes"), ("MAX_VALUES", "values")])
def test_oversized_file_is_refused_unparsed(monkeypatch, limit, unit):
    monkeypatch.setattr(analysis if unit == "bytes" else saved_document, limit, 100)
    monkeypatch.delattr(json, "loads")
    with pytest.raises(InputError, match=f"more than 100 {unit}"):
        from_json(SAVED)


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load(tmp_path / "gone.json")


@pytest.mark.parametrize(
    ("durations", "repeats", "kinds"),
    [((6,), 12, [CollapseNote, str]), ((99,), 12, [str, str]), ((1,), 2, [str])],
    ids=["collapsed", "no room", "too few words"],
)
def test_a_note_has_the_same_kind_when_opened_again(durations, repeats, kinds):
    sentences = ["Bees fly.", "Bees hum."][: 1 + (repeats > 2)] * repeats
    result = segment(sentences, durations, "hierbayes", alpha=50, keep_headings=True)
    saved = analysis.to_json(result)
    opened = from_json(saved.encode())
    assert opened.notes == result.notes == tuple(json.loads(saved)["notes"])
    assert [type(note) for note in opened.notes] == [type(note) for note in result.notes] == kinds


def test_a_collapse_in_a_file_of_version_1_has_its_kind():
    file = Path(__file__).parents[1] / "released" / "files" / "analysis-1-hierbayes.json"
    assert [type(note) for note in load(file).notes] == [CollapseNote]
