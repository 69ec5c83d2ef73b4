import json
from dataclasses import replace
from importlib import resources
from pathlib import Path

import pytest

from segviz import samples
from segviz.errors import InputError
from segviz.paragraphs import find_paragraphs, load_model
from segviz.paragraphs.features import extract

SAVED = Path(__file__).with_name("model-v1.json")
BUNDLED = sorted((resources.files("segviz.paragraphs") / "weights").iterdir(), key=str)


def test_a_first_version_file_keeps_its_meaning():
    text = 'It rained. We left. Meanwhile Bo slept. "Up!" "No." He lay. He snored. He woke.'
    assert find_paragraphs(text, language="en", model=SAVED).ends == [2, 4, 6, 8]


def test_a_file_that_states_no_length_penalty_has_none():
    assert load_model(SAVED).length_penalty == 0


def test_a_model_survives_its_file():
    model = replace(load_model(SAVED), length_penalty=0.25)
    assert vars(load_model(model.to_bytes())) == vars(model)


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.name)
def test_bundled_models_are_small_and_match_the_features(path):
    assert len(path.read_bytes()) < 1_000_000
    model = load_model(path.read_bytes())
    stored = {name.partition(":")[0] for name in model.weights}
    tables = [extract(samples.load(key), model.features) for key in ("story", "article")]
    made = {name.partition(":")[0] for table in tables for name in table.names}
    made.add("words in a paragraph of some dialogue")  # A style that neither sample has.
    assert stored <= made


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a paragraph model"),
        ({"format_version": 2}, "Upgrade"),
        ({"format_version": "1"}, "format version"),
        ({"features": ["rich"]}, "features"),
        ({"weights": {}}, "weights"),
        ({"weights": {"any break": "1"}}, "weights"),
        ({"weights": {"any break": float("nan")}}, "weights"),
        ({"length_penalty": -1}, "length penalty"),
        ({"length_penalty": "1"}, "length penalty"),
        ({"language": 3}, "description"),
    ],
)
def test_a_damaged_model_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        load_model(json.dumps(json.loads(SAVED.read_text()) | change).encode())


@pytest.mark.parametrize(
    "data", [b"", b"\x80\x04\x95", b"[" * 100_000, SAVED.read_bytes()[:90]], ids=len
)
def test_a_file_that_is_not_json_is_refused(data):
    with pytest.raises(InputError, match="damaged"):
        load_model(data)
