"""Every name and argument that the user docs show, used as an outside program would."""

import csv
import io
from importlib import import_module
from pathlib import Path

import pytest

import segviz
from segviz import export, samples
from segviz.evaluation import evaluate
from segviz.paragraphs import Model, load_model, train_model
from segviz.text import LANGUAGES, describe
from segviz.topics import Settings
from segviz.topics.titles import retitle
from tests.topics.titles.chat_mock import chat, serving

GUIDE = Path(__file__).with_name("files") / "guide.md"
LEVELS = [[4, 8, 12, 16], [8, 16]]
NAMES = {
    "segviz": "Document InputError Paragraphs Result evaluate explain find_paragraphs from_levels "
    "load outline pk read refit save segment window_diff",
    "segviz.evaluation": "evaluate",
    "segviz.export": "EXPORTS load save",
    "segviz.paragraphs": "Model load_model train_model",
    "segviz.samples": "load",
    "segviz.text": "LANGUAGES describe",
    "segviz.topics": "Settings",
    "segviz.topics.titles": "retitle",
}
SETTINGS = {
    "method": "guided",
    "durations": (4.0, 8.0),
    "alpha": 0.2,
    "seed": 3,
    "start": "equal",
    "stop_words": ("queen",),
    "cues": False,
    "at_paragraphs": True,
    "exact": True,
    "own_count": True,
    "embedding_model": "some/model",
}
METHODS = "guided hierbayes greedy-bayes greedy-lcseg greedy-textseg texttiling uniform"


@pytest.fixture(scope="module")
def result():
    return segviz.segment(segviz.read(GUIDE), [4, 8], start="equal")


@pytest.mark.parametrize("module", NAMES)
def test_every_name_is_where_it_was(module):
    assert [n for n in NAMES[module].split() if not hasattr(import_module(module), n)] == []


def test_the_library_reference_lists_every_name():
    lines = (Path(__file__).parents[2] / "docs" / "library.md").read_text("utf-8").splitlines()
    for module in NAMES.keys() - {"segviz"}:
        (row,) = [line for line in lines if line.startswith(f"| `{module}` |")]
        assert [name for name in NAMES[module].split() if f"`{name}`" not in row] == []


def test_a_document():
    document = segviz.read(path=GUIDE, language="English")
    start, end = document.sentences[0]
    assert isinstance(document, segviz.Document)
    assert document.text[start:end] == document.sentence_texts()[0]
    assert (document.language, LANGUAGES[document.language]) == ("en", "English")
    assert (document.reference, document.paragraphs) == (LEVELS, LEVELS[0])
    assert (document.times, document.speakers, document.notes) == (None, None, ())
    assert describe(document).startswith("Markdown · UTF-8 · English · 16 sentences")


def test_segment_takes_every_setting_by_name_and_the_first_six_in_order():
    document = segviz.read(GUIDE)
    named = segviz.segment(source=document, language="en", **SETTINGS)
    assert named.settings == Settings(**SETTINGS)
    assert named.levels == LEVELS
    assert "queen" not in named.tokens.vocabulary
    ordered = segviz.segment(document.sentence_texts(), [8], "hierbayes", 0.5, "de", 7)
    assert ordered.settings == Settings("hierbayes", (8.0,), 0.5, 7)
    assert ordered.document.language == "de"


@pytest.mark.parametrize("method", METHODS.split())
@pytest.mark.parametrize("alpha", [None, "auto", "learn", 0.1])
def test_every_method_takes_every_setting(method, alpha):
    settings = SETTINGS | {"method": method, "alpha": alpha, "start": "random"}
    found = segviz.segment(GUIDE.read_text("utf-8"), **settings)
    assert [ends[-1] for ends in found.levels] == [16, 16]
    is_baseline = method not in ("guided", "hierbayes")
    assert (found.gamma is None) == (found.alpha is None) == (not found.steps) == is_baseline
    assert (found.stop_reason == "one pass") == is_baseline
    assert (found.probabilities is not None) == (method == "guided")


def test_a_result(result):
    assert isinstance(result, segviz.Result)
    assert (result.levels, result.durations) == (LEVELS, (4, 8))
    assert (result.stop_reason, result.exact, result.notes) == ("settled", True, ())
    assert result.gamma.shape == (len(result.tokens.starts), 3)
    assert result.document.text[result.tokens.starts[0] : result.tokens.ends[0]] == "hive"
    assert [len(level) for level in result.probabilities] == [3, 1]
    step = result.steps[-1]
    assert (step.round, step.kind, step.levels, step.alpha) == (1, "segment", LEVELS, result.alpha)
    assert step.gamma is result.gamma and step.objective < 0 and "Boundaries" in step.summary
    assert "Subtopics" in result._repr_html_()


def test_edits(result):
    edited = result.move(gap=4, to=5).cut(gap=2, level=0).join(gap=8, level=1)
    edited = edited.rename(number="1.2", title="Wax").annotate("1.2", note="check", tags=["bees"])
    assert edited.levels == [[2, 5, 8, 12, 16], [16]]
    again = segviz.refit(edited, durations=[4, 16])
    (kept,) = [segment for segment in segviz.outline(again) if segment.titled_by == "person"]
    assert (kept.start, kept.title, kept.note, kept.tags) == (2, "Wax", "check", ("bees",))
    theirs = segviz.from_levels(source=result.document, levels=LEVELS)
    assert (theirs.levels, theirs.gamma, theirs.stop_reason) == (LEVELS, None, "not fitted")


def test_titles_from_a_language_model(result):
    with serving(lambda number: chat(f"Part {number}")) as (address, _):
        titled, notes = retitle(result, address, model=None, timeout=60)
    assert segviz.outline(titled)[1].title == "Part 1" and "6 of 6" in notes[0]


def test_the_outline_and_the_evidence(result):
    first, second, *_ = segviz.outline(result=result, step=-1)
    assert (first.number, first.level, first.start, first.end) == ("1", 1, 0, 8)
    assert second.number == "1.1" and "queen" in second.keywords
    evidence = segviz.explain(result=result, gap=8, level=1)
    assert evidence.total == pytest.approx(sum(evidence.parts.values()))
    assert set(evidence.parts) == {"words", "length prior", "cues"}
    assert evidence.supported and evidence.contrast > 3.3
    assert sum(word.score for word in evidence.words) == pytest.approx(evidence.parts["words"])
    assert "ferry" in [word.word for word in evidence.words]


def test_paragraphs(tmp_path):
    story, passes = samples.load("story"), []
    model = train_model(
        [story], features="neutral", kernel="linear", c=0.1, on_progress=passes.append
    )
    assert isinstance(model, Model) and passes
    (tmp_path / "model").write_bytes(model.to_bytes())
    assert load_model(tmp_path / "model").weights == load_model(model.to_bytes()).weights
    found = segviz.find_paragraphs(
        source=story, mean_length=4, language="en", offset=0.1, model=model, forced_ends=[7]
    )
    assert isinstance(found, segviz.Paragraphs) and 7 in found.ends
    assert found.ends[-1] == len(found.document.sentences)
    assert found.texts()[0] in found.to_text() and "paragraphs" in found.summary
    assert isinstance(found.offset, float) and found.notes == ()


def test_scores():
    assert segviz.pk(reference=[4, 8], hypothesis=[8], k=2) == pytest.approx(1 / 3)
    assert segviz.window_diff([4, 8], [4, 8], k=None) == 0
    assert issubclass(segviz.InputError, ValueError)


def test_an_evaluation():
    seen = []
    evaluation = evaluate(
        sources=[GUIDE, segviz.read(GUIDE), ("plain.txt", b"No reference. None.")],
        methods={"mine": Settings("guided", cues=False), "even": Settings("uniform")},
        durations=[4, 8],
        levels=2,
        unit="words",
        tolerance=0,
        language="en",
        jobs=1,
        on_progress=lambda *progress: seen.append(progress),
    )
    assert seen[-1] == (3, 3, "plain.txt")
    mean = evaluation.mean("even", "f1")
    assert (mean.mean, mean.low, mean.high, mean.documents) == (1, 1, 1, 2)
    assert evaluation.difference("even", "no boundaries", "f1").mean == 1
    assert set(evaluation.by_document("even", "pk", depth=1).values()) == {0}
    assert len(evaluation.scores) == 12
    assert [failure.document for failure in evaluation.failures] == ["plain.txt"]
    for durations in ("reference", "auto"):
        assert segviz.evaluate(GUIDE, "uniform", durations=durations).scores


def test_exports(tmp_path):
    talk = segviz.segment(samples.load("lecture"), [20, 60])
    for name in ("outline", "markdown", "html", "chapters", "vtt", "csv", "gamma", "json"):
        export.save(result=talk, path=tmp_path / name, format=name)
        assert (tmp_path / name).read_bytes().decode() == export.EXPORTS[name].render(talk)
    assert export.load(path=tmp_path / "json").levels == talk.levels
    columns = {
        "csv": "number level first_sentence last_sentence start_seconds end_seconds speakers "
        "keywords text",
        "gamma": "word stem start end sentence segment gamma_subtopic gamma_topic gamma_document",
    }
    for name, released in columns.items():
        header = next(csv.reader(io.StringIO((tmp_path / name).read_text("utf-8"))))
        assert header[:9] == released.split()
