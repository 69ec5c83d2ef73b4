import pytest

import segviz
from segviz import InputError, samples


@pytest.mark.parametrize(
    ("key", "language", "fewest_sentences", "segments"),
    [
        ("article", "en", 190, [18, 6]),
        ("lecture", "en", 120, [9, 4]),
        ("german", "de", 90, [10, 4]),
        ("story", "en", 90, [5]),
        ("textbook", "en", 350, [15, 5]),
    ],
)
def test_sample_reads_with_its_reference(key, language, fewest_sentences, segments):
    document = samples.load(key)
    assert document.language == language
    assert len(document.sentences) >= fewest_sentences
    assert [len(ends) for ends in document.reference] == segments
    assert all(ends[-1] == len(document.sentences) for ends in document.reference)
    assert "#" not in document.text
    assert "Model-written" in samples.SAMPLES[key].description


def test_lecture_outline_stands_where_the_lecturer_changes_subject():
    lecture = samples.load("lecture")
    sentences = lecture.sentence_texts()
    openings = [sentences[start][:22] for start in [0, *lecture.reference[1][:-1]]]
    assert openings == [
        "Good morning, everyone",
        "All right, so we have ",
        "Okay, next problem.",
        "So, you've had your sh",
    ]
    assert set(lecture.speakers) == {"Lecturer", "Student"}


def test_story_keeps_its_own_paragraphs():
    assert len(samples.load("story").paragraphs) == 38


def test_unknown_sample_names_the_known_ones():
    with pytest.raises(InputError, match="article, lecture"):
        samples.load("poem")


def test_the_papers_own_settings_find_both_levels_of_the_textbook_over_several_rounds():
    textbook = samples.load("textbook")
    result = segviz.segment(textbook, method="hierbayes")
    assert result.steps[-1].round >= 3
    assert len(result.levels[1]) < len(result.levels[0]) == 15
    for found, true in zip(result.levels, textbook.reference, strict=True):
        assert all(min(abs(gap - end) for gap in found) <= 1 for end in true)
