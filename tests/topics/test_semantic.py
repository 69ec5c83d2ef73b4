"""These tests use the real model, so they download it when they can. CI never skips them."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import segviz
from segviz.readers import as_document
from segviz.topics import METHODS
from segviz.topics.explanation.evidence import model_of
from segviz.topics.scoring import embeddings, meaning
from segviz.topics.scoring.embeddings.models import ENGLISH, model_files
from segviz.topics.search.grid import Grid
from tests.topics.twins import cells

pytestmark = pytest.mark.skipif(
    not METHODS["semantic"].available, reason="the semantic extra is not installed"
)

# No content word occurs twice, so only meaning can find the change.
SENTENCES = [
    "The chef chopped onions.",
    "Soup simmered on a stove.",
    "Fresh bread came from an oven.",
    "Dinner tasted of garlic.",
    "Butter melted in the frying pan.",
    "A salad needs vinegar.",
    "Dessert was apple pie.",
    "Astronauts reached orbit.",
    "A rocket flew to Mars.",
    "Telescopes watch distant galaxies.",
    "The moon circles our planet.",
]


def files_of(model):
    try:
        return model_files(model, lambda *_: None)
    except segviz.InputError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def test_meaning_finds_a_change_that_shares_no_words():
    files_of(ENGLISH)
    result = segviz.segment(SENTENCES, [5.5], "semantic", cues=False)
    assert result.levels == [[7, 11]]
    assert segviz.segment(SENTENCES, [5.5], cues=False).levels != [[7, 11]]
    parts = segviz.explain(segviz.segment(SENTENCES, [5.5], "semantic"), 7, 0).parts
    assert set(parts) == {"words", "length prior", "meaning", "cues"}
    assert parts["meaning"] > 0


def test_a_graph_built_from_safetensors_equals_the_published_one(tmp_path):
    from huggingface_hub import hf_hub_download

    source = "sentence-transformers/all-MiniLM-L6-v2"
    files_of(source)
    for name in ("tokenizer.json", "config.json", "model.safetensors"):
        shutil.copy(hf_hub_download(source, name), tmp_path)
    document = as_document(SENTENCES, "en")
    built = embeddings.embed(document, str(tmp_path))
    np.testing.assert_allclose(built, embeddings.embed(document, ENGLISH), atol=1e-5)


def test_a_model_loads_from_a_folder_and_its_vectors_are_cached(tmp_path):
    for file in files_of(ENGLISH):
        shutil.copy(file, tmp_path)
    document, progress = as_document(SENTENCES, "en"), []
    vectors = embeddings.embed(document, str(tmp_path), lambda *report: progress.append(report))
    np.testing.assert_allclose(vectors, embeddings.embed(document), atol=1e-6)
    assert progress
    assert embeddings.embed(as_document(SENTENCES, "en"), str(tmp_path)) is vectors


def test_the_cues_read_the_models_vectors_in_place_of_the_fixed_ones():
    files_of(ENGLISH)
    unknown = as_document(SENTENCES, "und")  # A language with no fixed vectors.
    for method in ("guided", "semantic"):
        model = ENGLISH if method == "semantic" else None
        result = segviz.segment(unknown, [5.5], method, embedding_model=model)
        reasons = model_of(result).extras["cues"].reasons(7, range(1))
        names = ("little meaning shared across the gap", "how the meaning runs around here")
        assert (sum(reasons.get(name, 0) for name in names) > 0) == (method == "semantic")


def test_an_empty_or_damaged_folder_is_named(tmp_path):
    with pytest.raises(segviz.InputError, match="holds no embedding model"):
        segviz.segment(SENTENCES, method="semantic", embedding_model=tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("{")
    with pytest.raises(segviz.InputError, match="damaged"):
        segviz.segment(SENTENCES, method="semantic", embedding_model=tmp_path)


def test_being_offline_gets_a_clear_message(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-m", "segviz", "segment", "-", "--method", "semantic"],
        input=" ".join(SENTENCES),
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 2
    assert "you are online" in run.stderr


def test_the_meaning_term_equals_its_formula(monkeypatch):
    monkeypatch.setattr(meaning, "_ROWS_AT_ONCE", 3)
    rng = np.random.default_rng(0)
    directions, weights = rng.normal(size=(12, 5)), rng.random(12)
    grid = Grid.of([0, 1, 2, 4, 5, 8, 9, 11, 12], 4)
    table = grid.zeros()
    meaning.MeaningTerm.of(directions, weights, 2.0).add_to(table, 0, grid)
    for row, column, start, end in cells(grid):
        total = directions[start:end].sum(axis=0)
        expected = 2 * total @ total / (weights[start:end].sum() + 1)
        assert table[row, column] == pytest.approx(expected)


def test_explaining_a_result_never_downloads_the_model_that_it_names():
    result = segviz.segment(SENTENCES, [5.5])
    named = replace(result.settings, method="semantic", embedding_model="nobody/nothing")
    with pytest.raises(segviz.InputError, match="not on this machine"):
        segviz.explain(replace(result, settings=named), 5, 0)
