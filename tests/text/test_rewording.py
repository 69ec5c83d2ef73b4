"""One sentence is corrected, and the rest of the document stays right."""

import random

import msgspec
import pytest

from segviz import InputError, samples
from segviz.readers import as_document, read_text
from segviz.storage.document import SavedText, document_of, plain, saved_text
from segviz.text.rewording import reworded, with_speaker

NOTES = """# Ships

Ships sail far. Ships dock here.

Take these:

- a rope
- a map

# Bees

Bees hum. Bees sting.

- Honey is sweet. Wax is not.
- Hives are warm.

```
x = 1
y = 2
```

Owls hoot.
"""
TALK = """WEBVTT

00:00.000 --> 00:10.000
<v Ann>Ships sail far. Ships dock here.

00:10.000 --> 00:20.000
<v Bob>Bees hum and bees sting.

00:20.000 --> 00:30.000
<v Ann>Owls hoot.
"""


def corrected(document, before, after):
    return reworded(document, document.sentence_texts().index(before), after).new


@pytest.mark.parametrize(
    ("before", "after", "source"),
    [
        ("Ships sail far.", "Boats 🚢 sail.", NOTES.replace("Ships sail far", "Boats 🚢 sail")),
        ("Bees hum.", "Bees fly.\n They hum.", NOTES.replace("Bees hum", "Bees fly. They hum")),
        ("Bees hum.", "", NOTES.replace("Bees hum. ", "")),
        ("Bees sting.", " ", NOTES.replace(" Bees sting.", "")),
        ("Ships sail far.", "", NOTES.replace("Ships sail far. ", "")),
        ("Owls hoot.", "", NOTES.replace("\nOwls hoot.\n", "")),
        ("Wax is not.", "", NOTES.replace(" Wax is not.", "")),
        ("- Hives are warm.", "", NOTES.replace("- Hives are warm.\n", "")),
        ("- Hives are warm.", "- Our hives hum", NOTES.replace("Hives are warm.", "Our hives hum")),
        ("x = 1\ny = 2", "x = 1. Then\ny = 3", NOTES.replace("1\ny = 2", "1. Then\ny = 3")),
    ],
)
def test_a_correction_gives_what_the_corrected_file_would(before, after, source):
    assert corrected(read_text(NOTES), before, after) == read_text(source)


def test_a_list_typed_on_one_line_keeps_its_items():
    document = read_text(NOTES)
    before = document.sentence_texts()[2]
    after = " ".join(before.replace("rope", "cord").split())
    assert corrected(document, before, after) == read_text(NOTES.replace("rope", "cord"))


def test_the_parts_of_a_split_sentence_share_its_time_and_speaker():
    talk = corrected(read_text(TALK), "Bees hum and bees sting.", "Bees hum. Bees nap.")
    assert talk.times[2:] == [(10, 15.263), (15.263, 20), (20, 30)]
    assert talk.speakers == ["Ann", "Ann", "Bob", "Bob", "Ann"]


def test_a_sentence_that_was_given_whole_is_not_split_by_a_typo():
    document = as_document(["It is late. Go hmoe now.", "Yes."])
    assert len(reworded(document, 0, "It is late. Go home now.").new.sentences) == 2


def test_the_only_sentence_cannot_be_deleted():
    with pytest.raises(InputError, match="only sentence"):
        reworded(read_text("Hello."), 0, "")


def test_a_speaker_is_named_in_one_turn_or_in_all():
    talk = read_text(TALK)
    assert with_speaker(talk, 1, " Cy ", False).new.speakers == ["Cy", "Cy", "Bob", "Ann"]
    assert with_speaker(talk, 1, "Cy", True).new.speakers == ["Cy", "Cy", "Bob", "Cy"]


@pytest.mark.parametrize("seed", range(12))
def test_any_corrections_leave_a_document_that_can_be_saved(seed):
    rng = random.Random(seed)
    document = [read_text(NOTES), read_text(TALK), samples.load("lecture")][seed % 3]
    for _ in range(25):
        before = document.sentence_texts()
        index = rng.randrange(len(before))
        words = [*before[index].split(" "), "Yes.", "No\nway.", "é"]
        typed = " ".join(rng.choices(words, k=rng.choice([0, 1, 4, 9]) or len(before) == 1))
        document = reworded(document, index, typed).new
        expected = [*before[:index], typed, *before[index + 1 :]]
        assert " ".join(document.sentence_texts()).split() == " ".join(expected).split()
        saved = msgspec.json.encode(saved_text(document), enc_hook=plain)
        assert document_of(msgspec.json.decode(saved, type=SavedText)) == document
