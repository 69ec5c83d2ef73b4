import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segviz.text import matching
from segviz.text.matching import Haystack, find_in_each

# A case is a query, and a text with its matches in ⟦brackets⟧. The JavaScript has the same ones.
CASES = json.loads(Path(__file__).with_name("matching_cases.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_the_shared_cases(name):
    query, marked = CASES[name]
    text = re.sub("[⟦⟧]", "", marked)
    for start, end in reversed(Haystack.of(text).find(query)):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    assert text == marked


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("abA .\n", max_size=30), st.text("ab .", max_size=4).filter(str.strip))
def test_plain_text_is_searched_as_a_pattern_would(text, query):
    start = r"\b" if query.strip()[0].isalpha() else ""
    pattern = start + r"\s+".join(map(re.escape, query.split()))
    assert Haystack.of(text).find(query) == [m.span() for m in re.finditer(pattern, text, re.I)]


def test_folding_in_pieces_changes_nothing(monkeypatch):
    text = " ".join(marked for _, marked in CASES.values())
    whole = Haystack.of(text)
    monkeypatch.setattr(matching, "_PIECE", 3)
    pieces = Haystack.of(text)
    assert (pieces.folded, pieces.origins.tolist()) == (whole.folded, whole.origins.tolist())


def test_half_a_surrogate_pair_is_no_obstacle():
    assert Haystack.of("\ud83d bees").find("bees") == [(2, 6)]


def test_a_match_never_runs_from_one_text_into_the_next():
    texts = ["Bees hum", "", "hum bees", "Hum, hum hum"]
    assert find_in_each(texts, "hum") == [[(5, 8)], [], [(0, 3)], [(0, 3), (5, 8), (9, 12)]]
    assert find_in_each(texts, "bees hum") == [[(0, 8)], [], [], []]
    assert find_in_each(texts, "bees\uffffhum") == [[], [], [], []]
