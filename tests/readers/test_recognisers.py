"""Google's, IBM's and Speechmatics' JSON, written here after their published descriptions."""

import json
import re
from pathlib import Path

import pytest

from segviz.errors import InputError
from segviz.readers import read, read_bytes

TEXTS = ["Is it hot, Bo?", "It is very hot."]
TIMES = [(0, 2), (61.5, 63.5)]
TURNS = [
    [(word, start + i / 2, start + i / 2 + 0.5) for i, word in enumerate(text.split())]
    for text, (start, _) in zip(TEXTS, TIMES, strict=True)
]


def opened(*values):
    return read_bytes("\n".join(map(json.dumps, values)).encode(), "a.json")


def understood(*values):
    document = opened(*values)
    return document.sentence_texts(), document.times, document.speakers


def test_googles_seconds_and_nanos():
    document = read(Path(__file__).parents[1] / "inputs/third/12_google_seconds_nanos.json")
    assert len(document.text.split()) == 50
    assert {4, 19, 41, 62} <= {start for start, _ in document.times}


def as_string(time):
    return f"{time:g}s"


def as_parts(time):
    parts = {"seconds": str(int(time)), "nanos": int(time % 1 * 1e9)}
    return {key: part for key, part in parts.items() if int(part)}


def google(keys="startTime endTime", time=as_string, speaker=None):
    start_key, end_key = keys.split()
    results = []
    for number, (text, turn) in enumerate(zip(TEXTS, TURNS, strict=True), 1):
        words = [{start_key: time(s), end_key: time(e), "word": w} for w, s, e in turn]
        words = [word | ({speaker: number} if speaker else {}) for word in words]
        best = {"transcript": " " * (number - 1) + text, "confidence": 0.9, "words": words}
        results.append({"alternatives": [best, {"transcript": "Is it not."}], "channelTag": 1})
    return results


def words_of(results):
    return [word for result in results for word in result["alternatives"][0]["words"]]


def batch(**files):
    results = {f"gs://talks/{name}.wav": each for name, each in files.items()}
    return {"name": "operations/1", "done": True, "response": {"results": results}}


def inline(results):
    transcript = {"transcript": {"results": results}}
    return transcript | {"inlineResult": transcript}


@pytest.mark.parametrize("time", [as_string, as_parts])
@pytest.mark.parametrize(
    "keys", ["startTime endTime", "start_time end_time", "startOffset endOffset"]
)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda results: results,
        lambda results: {"results": results, "totalBilledTime": "75s"},
        lambda results: [{"results": results}, {"progressPercent": 100}, None],
        lambda results: {"metadata": {"startTime": "2025-03-03"}, "response": {"results": results}},
        lambda results: batch(a=inline(results)),
    ],
)
def test_google(keys, time, wrap):
    assert understood(wrap(google(keys, time))) == (TEXTS, TIMES, None)


@pytest.mark.parametrize("key", ["speakerTag", "speaker_tag", "speakerLabel"])
@pytest.mark.parametrize("transcript", [None, "", " ".join(TEXTS)])
@pytest.mark.parametrize("has_words", [True, False])
def test_googles_last_result_repeats_the_words_with_their_speakers(key, transcript, has_words):
    results = google()
    for word in words_of(results):
        word["speakerTag"] = 0
    for result in () if has_words else results:
        del result["alternatives"][0]["words"]
    last = {"alternatives": [{"transcript": transcript, "words": words_of(google(speaker=key))}]}
    assert understood({"results": [*results, last]}) == (TEXTS, TIMES, ["1", "2"])


def test_googles_speakers_on_each_result_or_on_all_words_so_far():
    results = google(speaker="speakerLabel")
    assert understood({"results": results}) == (TEXTS, TIMES, ["1", "2"])
    results[1]["alternatives"][0]["words"] = words_of(results)
    assert understood({"results": results}) == (TEXTS, TIMES, ["1", "2"])


def test_google_without_words():
    results = [{"alternatives": [{"transcript": text}]} for text in TEXTS]
    assert understood({"results": [*results, {"alternatives": [{}]}]}) == (TEXTS, None, None)
    ended = [
        each | {"resultEndOffset": end} for each, end in zip(results, ("2s", "9s"), strict=True)
    ]
    assert understood({"results": ended}) == (TEXTS, [(0, 2), (2, 9)], None)


def test_googles_channels_and_a_batch_of_two_files():
    first, second = google()
    channels = {"results": [second | {"channelTag": 2}, first]}
    assert understood(channels) == (TEXTS, TIMES, ["Channel 1", "Channel 2"])
    assert opened(batch(a=inline(google()), b=inline(google()))).sentence_texts() == TEXTS * 2


def ibm(is_timed=True):
    results, labels = [], []
    for speaker, turn in enumerate(TURNS):
        stamps = [turn[0], ("%HESITATION", turn[0][2], turn[0][2]), *turn[1:]]
        best = {"transcript": "".join(f"{word} " for word, _, _ in stamps)}
        best |= {"timestamps": stamps} if is_timed else {}
        results.append({"final": True, "alternatives": [best, {"transcript": "is it not "}]})
        labels += [{"from": s, "to": e, "speaker": speaker, "final": False} for _, s, e in turn]
    return {"result_index": 0, "results": results}, {"speaker_labels": labels}


def test_ibm():
    results, labels = ibm()
    guess = {"results": [{"final": False, "alternatives": [{"transcript": "is it "}]}]}
    job = {"id": "1", "status": "completed", "results": [results | labels]}
    assert understood(results) == (TEXTS, TIMES, None)
    assert understood(ibm(is_timed=False)[0]) == (TEXTS, None, None)
    for values in ([results | labels], [job], [{"state": "listening"}, guess, results, labels]):
        assert understood(*values) == (TEXTS, TIMES, ["0", "1"])


def item(content, start, end, speaker="UU", **more):
    kind = "word" if content[-1].isalnum() else "punctuation"
    best = {"content": content, "confidence": 1, "language": "en", "speaker": speaker}
    return {"type": kind, "start_time": start, "end_time": end, "alternatives": [best]} | more


def speechmatics(names):
    return [
        item(piece, start if piece.isalpha() else end, end, name)
        for name, turn in zip(names, TURNS, strict=True)
        for word, start, end in turn
        for piece in re.findall(r"\w+|\W", word)
    ]


@pytest.mark.parametrize(("names", "speakers"), [(["S1", "S2"],) * 2, (["UU", "UU"], None)])
def test_speechmatics(names, speakers):
    items = speechmatics(names)
    response = {"format": "2.9", "job": {"duration": 64}, "results": items}
    assert understood(response) == (TEXTS, TIMES, speakers)
    live = [
        {"message": message, "results": [each]}
        for each in items
        for message in ("AddPartialTranscript", "AddTranscript")
    ]
    assert understood(*live) == (TEXTS, TIMES, speakers)


def test_speechmatics_channels_are_put_in_order_of_time():
    sides = {"S1": "left", "S2": "right"}
    items = [e | {"channel": sides[e["alternatives"][0]["speaker"]]} for e in speechmatics(sides)]
    names = ["Channel left S1", "Channel right S2"]
    assert understood({"results": items[6:] + items[:6]}) == (TEXTS, TIMES, names)


def test_speechmatics_marks_and_entities():
    spoken = [item("dos", 3, 4), item("euros", 4, 5)]
    items = [
        item("¿", 0, 0, attaches_to="next"),
        item("Té", 0, 1),
        item("/", 1, 1, attaches_to="both"),
        item("café", 1, 2),
        item("?", 2, 2, attaches_to="previous", is_eos=True),
        {"type": "speaker_change", "start_time": 2, "end_time": 2},
        item("2 €", 3, 5, type="entity", spoken_form=spoken, written_form=[item("2 €", 3, 5)]),
        item("–", 5, 5, attaches_to="none"),
        item("sí", 5, 6),
    ]
    assert opened({"results": items}).text == "¿Té/café? 2 € – sí"


def test_speechmatics_first_format():
    words = [{"name": w, "time": str(s), "duration": "0.5"} for turn in TURNS for w, s, _ in turn]
    speakers = [{"name": "F1", "time": "0"}, {"name": "M1", "time": "61.5"}]
    response = {"job": {"name": "a.wav"}, "speakers": speakers, "words": words}
    assert understood(response) == (TEXTS, TIMES, ["F1", "M1"])


@pytest.mark.parametrize(
    ("cause", "value"),
    [
        ("reports an error", {"error": {"code": 3, "message": "Bad encoding"}}),
        ("reports an error", {"error": "No speech detected for 30s.", "code": 400}),
        ("not finished", {"job": {"id": "1", "status": "running"}}),
        ("not finished", {"name": "1", "metadata": {"progressPercent": 40}}),
        ("where the transcript is stored", batch(a={"cloudStorageResult": {"uri": "gs://a/b"}})),
        ("is empty", {"results": [], "result_index": 0}),
        ("is empty", {"text": "", "segments": []}),
        ("no final speech", {"results": [{"final": False, "alternatives": [{"transcript": "a"}]}]}),
        ('entry 1 of "segments" is not a record', {"segments": ["Is it hot?"]}),
    ],
)
def test_a_refusal_gives_the_true_cause(cause, value):
    with pytest.raises(InputError, match=cause):
        opened(value)


@pytest.mark.parametrize(
    ("cause", "text"),
    [("as Python prints it", "{'text': 'Hot.'}"), ("a comma before", '{"text": "Hot.",\n}')],
)
def test_what_is_nearly_json_is_not_called_damaged(cause, text):
    with pytest.raises(InputError, match=cause):
        read_bytes(text.encode(), "a.json")
