import numpy as np
import pytest

import segviz
from segviz.topics.finding.profiles import profile_of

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


BEES = ["Bees fill the hive with honey.", "The queen bee stays in her hive."]
SHIPS = ["Ships dock at the harbour.", "Cranes unload each ship."]
BREAD = ["Knead the dough with flour.", "Bake the dough in an oven."]
HONEY = ["Honey comes from hives.", "Smoke calms the bees in those hives."]
FIRST = segviz.from_levels(BEES + SHIPS + BREAD + HONEY, [[2, 4, 6, 8], [4, 6, 8]])
SECOND = segviz.from_levels(BREAD + HONEY + SHIPS, [[2, 4, 6]])


def test_the_section_on_the_same_subject_comes_first_with_the_shared_words():
    best, *rest = segviz.related(FIRST, "1.1", among=[SECOND])
    assert (best.result, best.segment) == (SECOND, segviz.outline(SECOND)[1])
    assert (best.words[0], set(best.words)) == ("hives", {"hives", "Honey", "bees"})
    assert [each.words for each in rest] == [(), ()]
    assert 1 > best.score > 0 > rest[0].score >= rest[1].score


@pytest.mark.parametrize(
    ("number", "expected"), [("1.1", {"1.2", "2.1", "3.1"}), ("1", {"2", "3"})]
)
def test_its_own_text_gives_no_ancestor_or_descendant_and_nothing_twice(number, expected):
    found = [each.segment.number for each in segviz.related(FIRST, number, count=9)]
    assert (set(found), len(found), found[0][0]) == (expected, len(expected), "3")


def test_a_related_section_follows_edits():
    segviz.related(FIRST, "1.1", [SECOND])
    (renamed,) = segviz.related(FIRST, "1.1", [SECOND.rename("2", "Smoke")], 1)
    (joined,) = segviz.related(FIRST, "1.1", [SECOND.join(4)], 1)
    assert (renamed.segment.title, joined.segment.end) == ("Smoke", 6)


def test_the_score_is_a_cosine_of_sections_less_their_texts_means():
    ours, theirs = (profile_of(each).views["stems"] for each in (FIRST, SECOND))
    stems = sorted({*ours.columns, *theirs.columns})

    def centred(view):
        rows = view.rows.toarray()
        rows = np.array(
            [[r[view.columns[s]] if s in view.columns else 0 for s in stems] for r in rows]
        )
        rows -= rows.sum(axis=0) / (len(rows) + 1)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    assert ours.cosines(0, theirs) == pytest.approx(centred(theirs) @ centred(ours)[0], abs=1e-9)


@pytest.mark.parametrize("sentences", [["It is.", "So it is."], ["?", "!"], ["蜜蜂。", "轮船。"]])
def test_a_text_may_have_one_section_no_words_or_another_language(sentences):
    odd, whole = segviz.from_levels(sentences, [[1, 2]]), segviz.from_levels(BEES, [[2]])
    assert segviz.related(whole, "1") == segviz.related(whole, "1", []) == []
    assert segviz.related(FIRST, "3", [odd, whole])[0].result is whole
    assert [(abs(each.score) < 1, each.words) for each in segviz.related(odd, "1", [whole])] == [
        (True, ())
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["9"], "no section '9'"),
        (["1", SECOND], "Give a list of results"),
        (["1", ["Bees hum."]], "not a result"),
        (["1", None, -1], "whole number"),
        (["1", None, 2.5], "whole number"),
    ],
)
def test_mistakes_in_asking_for_related_sections_are_named(arguments, message):
    with pytest.raises(segviz.InputError, match=message):
        segviz.related(FIRST, *arguments)
