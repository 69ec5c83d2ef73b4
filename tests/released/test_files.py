"""What a release saved opens whole, and what it wrote for other programs is still written."""

import hashlib
import json
from pathlib import Path

import pytest

import segviz
from segviz import export, samples
from segviz.cli import main
from segviz.figures.evidence import evidence_html

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
GUIDED_WORD_EVIDENCE = -1.4677189089054434  # As cb1fd2a gave it.
ANALYSES = [name for name in EXPECTED if name.startswith("analysis")]


@pytest.mark.parametrize("name", ANALYSES)
def test_an_analysis_shows_what_it_showed(name):
    result, expected = segviz.load(FILES / name), dict(EXPECTED[name])
    evidence, total = segviz.explain(result, 4, 0), expected.pop("evidence")
    if "cues" in evidence.parts:  # The cues and the prior are today's, and the page says so.
        assert evidence.parts["words"] == pytest.approx(GUIDED_WORD_EVIDENCE, abs=1e-6)
    else:
        assert evidence.total == pytest.approx(total, abs=1e-6)
    assert ("earlier version" in evidence_html(result, evidence)) == ("cues" in evidence.parts)
    if expected["levels"] == [[16], [16]]:  # An only child no longer repeats its parent's line.
        expected["outline"] = expected["outline"].splitlines(keepends=True)[0]
    outline = export.EXPORTS["outline"].render(result)
    for each in segviz.outline(result):  # A title now stands where the keywords did.
        named = f"{each.number} {each.title}  ("
        outline = outline.replace(named, f"{each.number} {', '.join(each.keywords)}  (", 1)
    gamma = None if result.gamma is None else hashlib.sha256(result.gamma.tobytes()).hexdigest()
    assert expected == {
        "levels": result.levels,
        "alpha": result.alpha,
        "steps": [step.objective for step in result.steps],
        "stop_reason": result.stop_reason,
        "probabilities": result.probabilities,
        "notes": list(result.notes),
        "gamma": gamma,
        "outline": outline,
    }


@pytest.mark.parametrize("name", ANALYSES)
def test_saving_an_analysis_again_keeps_every_key_and_value(name, tmp_path):
    segviz.save(segviz.load(FILES / name), tmp_path / name)
    before, after = (json.loads((folder / name).read_bytes()) for folder in (FILES, tmp_path))
    assert before.pop("format_version") <= after["format_version"]
    assert before.pop("settings").items() <= after["settings"].items()
    assert {key: after[key] for key in before} == before


def test_a_paragraph_model_breaks_where_it_broke():
    name = "paragraph-model-1.json"
    assert segviz.find_paragraphs(samples.load("story"), model=FILES / name).ends == EXPECTED[name]


def assert_holds(new, old):
    """Every key and value of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == (pytest.approx(old, abs=1e-12) if isinstance(old, float) else old)


def test_an_evaluation_is_written_as_it_was(monkeypatch, capsys):
    monkeypatch.chdir(FILES)
    methods = ["--method", "uniform", "--method", "texttiling"]
    assert main(["evaluate", "guide.md", *methods, "--format", "json"]) == 0
    written = json.loads(capsys.readouterr().out)
    assert_holds(written, json.loads((FILES / "evaluation-1.json").read_bytes()))


def test_an_analysis_whose_levels_a_program_changed_opens_with_them():
    result = segviz.load(FILES / "analysis-1-changed.json")
    assert result.levels == [[5, 11, 28], [11, 28]] != result.steps[-1].levels
    assert [segment.end for segment in segviz.outline(result)] == [11, 5, 11, 28, 28]
