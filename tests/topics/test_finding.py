import pytest

import segviz

RESULT = segviz.from_levels(["🐝 Bees hum.", "Zoë’s bees\nsting.", "Ships sail."], [[3]])


def test_a_match_has_its_sentence_and_its_offsets():
    found = segviz.find(RESULT, "BEES")
    assert [match.sentence for match in found] == [0, 1]
    assert [RESULT.document.text[slice(*match.span)] for match in found] == ["Bees", "bees"]


def test_a_phrase_belongs_to_the_sentence_in_which_it_starts():
    assert [match.sentence for match in segviz.find(RESULT, "zoe's bees sting. ships")] == [1]


def test_mistakes_are_named():
    with pytest.raises(segviz.InputError, match="as one string"):
        segviz.find(RESULT, ["bees"])
    with pytest.raises(segviz.InputError, match="not a result"):
        segviz.find("Bees hum.", "bees")
