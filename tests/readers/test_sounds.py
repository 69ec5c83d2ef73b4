"""Sound labels go, and all other words in brackets stay."""

import json

import pytest

from segviz.readers import read_bytes

SOUNDS = """[Music] | [MUSIC PLAYING] | (upbeat music) | [music fades out] | [door slams 0:09]
| [laughs nervously] | [Laughter.] | (audience applauding) | [clears her throat] | (pause 3 sec)
| [inaudible 00:01:02] | [cross-talk] | *coughs* | <inaudible> | (...) | [ __ ] | [♪♪♪]
| [BLANK_AUDIO] | [_BEG_] | [_TT_150] | [SPEAKER_TURN] | <|endoftext|> | [NON-ENGLISH SPEECH]
| (speaking in foreign language) | [speaking Spanish] | (birds chirping) | [Musik] | (lacht)
| (unv., Handy klingelt) | [Applaudissements] | [musique douce] | [Música] | [risas] | [Applausi]
| [Muziek] | [музыка] | [音楽] | （笑） | 【掌声】 | [음악] | [संगीत] | [موسيقى]"""
WORDS = """[City] | [my sister] | [NAME] | [Participant 2] | [PERSON_1] | [name removed] | [2019]
| [music teacher] | [Music School] | [School of Music] | [my music] | [a musician] | [Musikschule]
| [Barking] | [typing school] | [Whispering Pines]
| [noise consultancy] | [Laughlin] | [cough syrup] | [Stadt] | [ma sœur] | [北京] | [xxx] | [sic]
| (my sister) | (I think he laughs) | *never* | <city>"""
TIMES = [(f"00:00:{9 * i:02}", f"00:00:{9 * i + 8:02}") for i in range(1, 5)]
ROWS = {
    "a.srt": ("", "{0},000 --> {1},000\n{2}\n\n", ""),
    "a.vtt": ("WEBVTT\n\n", "{0}.000 --> {1}.000\n<v Ana>{2}\n\n", ""),
    "a.txt": ("", "[{0}] Ana: {2}\n", ""),
    "a.md": ("# Interview\n\n", "[{0}] **Ana:** {2}\n\n", ""),
    "a.tsv": ("start\tend\ttext\n", "{0}\t{1}\t{2}\n", ""),
    "a.jsonl": ("", '{{"start": "{0}", "end": "{1}", "text": "{2}"}}\n', ""),
    "a.ass": (
        "[Script Info]\nScriptType: v4.00+\n\n[Events]\n",
        "Dialogue: 0,{0}.00,{1}.00,,,0,0,0,,{2}\n",
        "",
    ),
    "a.ttml": (
        '<tt xmlns="http://www.w3.org/ns/ttml"><body>',
        '<p begin="{0}" end="{1}">{2}</p>',
        "</body></tt>",
    ),
}


def labels(listed):
    return [label.strip() for label in listed.split("| ")]


def heard(*lines):
    segments = [{"start": 9 * i, "end": 9 * i + 8, "text": line} for i, line in enumerate(lines)]
    return " ".join(read_bytes(json.dumps({"segments": segments}).encode()).text.split())


@pytest.mark.parametrize("label", labels(SOUNDS))
def test_a_sound_goes_wherever_it_stands(label):
    lines = [f"{label} We moved.", label, f"It was {label} far {label}."]
    assert heard(*lines) == "We moved. It was far."


@pytest.mark.parametrize("label", labels(WORDS))
def test_other_words_stay_wherever_they_stand(label):
    lines = ["We went to", label, f"and {label} came too, with {label}.", f"{label} was far."]
    assert heard(*lines) == " ".join(lines)


@pytest.mark.parametrize("name", ROWS)
def test_an_anonymised_interview_keeps_its_words_in_every_format(name):
    said = ["I moved from [City] with [my sister].", "[Name] helped.", "It was far.", "We stayed."]
    written = [*said[:2], "It was [laughs] far.", said[3]]
    head, row, tail = ROWS[name]
    rows = [row.format(*times, line) for times, line in zip(TIMES, written, strict=True)]
    document = read_bytes("".join([head, *rows, tail]).encode(), name)
    assert document.text.split() == " ".join(said).split()
    assert "1 sound label dropped" in document.notes
