import json

import pytest

from segviz.readers import read_bytes, read_text


def webvtt(*payloads):
    cues = [f"00:{i:02}.000 --> 00:{i + 1:02}.000\n{text}" for i, text in enumerate(payloads)]
    return "\n\n".join(["WEBVTT", *cues])


def test_a_sentence_inside_a_cue_gets_its_share_of_the_time():
    assert read_text(webvtt("Good. Fine")).times == [(0.0, 0.5), (0.6, 1.0)]


def test_a_repeat_in_ordinary_captions_is_kept():
    assert read_text(webvtt("Stop!", "Stop!", "Why?")).text == "Stop! Stop! Why?"


def test_comments_are_dropped_and_other_angle_brackets_stay():
    document = read_text(webvtt("So x < 3, <img src=x>.\n\nNOTE not spoken", "&lt;i&gt; too."))
    assert document.text == "So x < 3, <img src=x>. <i> too."


def test_two_voices_in_one_cue():
    document = read_text(webvtt("<v Ana>Ready</v> <v.loud Bo>Go</v>"))
    assert (document.sentence_texts(), document.speakers) == (["Ready", "Go"], ["Ana", "Bo"])


def test_a_name_is_one_speaker_in_any_letter_case():
    assert read_text(webvtt("Ana: One.", "Bo: Two.", "ANA: Three.")).speakers == [
        "Ana",
        "Bo",
        "Ana",
    ]


def test_a_speaker_can_change_in_the_middle_of_a_line():
    cues = ["Ana: Far?", "Dr. Bo: No.", "Ana: Why? Dr. Bo: It is. Note: near.", "Dr. Bo: so >> yes"]
    document = read_text(webvtt(*cues))
    assert document.sentence_texts() == [
        "Far?",
        "No.",
        "Why?",
        "It is.",
        "Note: near.",
        "so",
        "yes",
    ]
    assert document.speakers == ["Ana", "Dr. Bo", "Ana", *["Dr. Bo"] * 4]
    assert 2 == document.times[2][0] < document.times[3][0] < document.times[4][1] == 3


def test_srt_without_blank_lines_and_out_of_order():
    text = "1\n0:00:05,0 --> 0:00:06,0\nLater.\n2\n00:00:01.000-->00:00:02.000\nSooner."
    document = read_text(text)
    assert (document.text, document.times) == ("Sooner. Later.", [(1, 2), (5, 6)])


def test_chinese_cues_join_without_a_space():
    assert read_text(webvtt("图书馆搬进", "了新楼。")).text == "图书馆搬进了新楼。"


@pytest.mark.parametrize(
    "layout",
    [
        "[{time}] {name}: {words}",
        "{name}  {time}\n{words}\n",
        "{name} {time}\n{words}\n",
        "[{name}] {time}\n{words}\n",
        "{time}\n{name}: {words}",
    ],
)
def test_a_pasted_transcript_keeps_times_and_names_out_of_its_text(layout):
    names, words = ["Ana", "Bo Li"] * 3, [f"Point {number} is made." for number in range(6)]
    lines = [layout.format(time=f"1:0{i}", name=names[i], words=words[i]) for i in range(6)]
    document = read_text("\n".join(lines))
    assert (document.sentence_texts(), document.speakers) == (words, names)
    assert [start for start, _ in document.times] == [60, 61, 62, 63, 64, 65]


def test_a_dialogue_without_times():
    document = read_text("Ana: Is it far?\nBo: Not very.\n" * 3)
    assert (document.speakers, document.times) == (["Ana", "Bo"] * 3, None)


def test_whisper_with_speakers_in_a_code_fence():
    segments = [{"start": "1.5", "end": 2, "text": " Hello.", "speaker": "SPEAKER_00"}]
    document = read_bytes(f"```json\n{json.dumps(segments)}\n```".encode(), "a.json")
    assert (document.text, document.times) == ("Hello.", [(1.5, 2)])
    assert document.speakers == ["SPEAKER_00"]


@pytest.mark.parametrize(
    "text",
    [
        "0:00:01.500,0:00:02.000\nHello\n\n0:00:02.000,0:00:04.000\nthere.\n",
        '{"transcription": [{"offsets": {"from": 1500, "to": 4000}, "text": " Hello there."}]}',
        '[{"text": "Hello there.", "start": 1.5, "duration": 2.5}]',
    ],
)
def test_other_layouts_of_times(text):
    document = read_text(text)
    assert (document.text, document.times) == ("Hello there.", [(1.5, 4)])


def test_a_lone_word_before_a_colon_is_no_speaker():
    document = read_text(webvtt("Note: one.", "Two.", "Three.", "Note: four.", "Five."))
    assert (document.text.count("Note:"), document.speakers) == (2, None)


def test_rare_labels_that_begin_late_are_no_speakers():
    cues = [
        "One.",
        "Definition: two.",
        "Example: three.",
        "Four.",
        "Example: five.",
        "Six.",
        "End.",
    ]
    document = read_text(webvtt(*cues))
    assert (document.sentence_texts(), document.speakers) == (cues, None)


@pytest.mark.parametrize(
    "name",
    ["14155550123", "Dr. Maria del Carmen Lopez Garcia", "Tom Ray (he/him), Planning Office"],
)
def test_speakers_with_numbers_or_long_names(name):
    document = read_text(webvtt("Ana: One.", f"{name}: Two.", "Ana: Three."))
    assert (document.text.split(), document.speakers[1]) == (["One.", "Two.", "Three."], name)


def test_a_name_in_brackets_that_opens_a_sentence_is_no_speaker():
    said = ["[City] was big.", "[Name] left.", "We stayed.", "[City] grew.", "[Name] came back."]
    document = read_text(webvtt(*said))
    assert (document.text.split(), document.speakers) == (" ".join(said).split(), None)
    bare = read_text(webvtt("[Ana] one two", "[Bo] three", "[Ana] four", "[Bo] five"))
    assert bare.speakers == ["Ana", "Bo", "Ana", "Bo"]


def test_brackets_hold_sounds_speech_or_speakers():
    said = ["Take a[i] and b[i][j].", "He said [the minister] would go."]
    document = read_text(webvtt(*said, "[door slams] So [laughs] we [Music] left."))
    assert document.sentence_texts() == [*said, "So we left."]
    assert read_text(webvtt("- [Ana] One.", "- [Bo Li] Two.")).speakers == ["Ana", "Bo Li"]


def test_turns_of_several_lines():
    names = ["Ana", "Bo"] * 5
    timed = "".join(f"{name}   0:0{i}\nOne.\nTwo.\nThree.\n\n" for i, name in enumerate(names))
    assert read_text(timed).speakers[::3] == names
    assert read_text("".join(f"{name}: One.\n\nTwo.\n\n" for name in names)).speakers[::2] == names


def test_lines_between_sparse_times_share_the_interval():
    text = "".join(f"00:0{minute}:00\nAna: One.\nBob: Two.\nAna: Six.\n" for minute in range(4))
    document = read_text(text)
    assert [start for start, _ in document.times[:7]] == [0, 20, 40, 60, 80, 100, 120]
    assert "times between the given ones estimated" in document.notes


@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("", "1:0{i}\n1 minute, {i} seconds\n{words}"),
        ("", "1:0{i}1 minute, {i} seconds{words}"),
        ("", "[6{i}.00s -> 6{i}.90s]  {words}"),
        ("start\tend\ttext\n", "6{i}000\t6{i}900\t{words}"),
    ],
)
def test_other_layouts_of_timed_lines(header, layout):
    words = {i: f"Point {i} is made." for i in range(2, 8)}
    document = read_text(header + "\n".join(layout.format(i=i, words=words[i]) for i in words))
    assert document.sentence_texts() == list(words.values())
    assert [start for start, _ in document.times] == list(range(62, 68))


def test_a_spoken_time_stays_in_the_text():
    said = ["We met."] * 5 + ["10:30 suits me."] + ["We left."] * 6
    document = read_text("\n".join(f"0:{i:02}\n{words}" for i, words in enumerate(said)))
    assert (document.sentence_texts(), document.times[-1][0]) == (said, 11)


def chunks(*entries):
    return json.dumps({"chunks": [{"timestamp": times, "text": text} for *times, text in entries]})


def test_whisper_times_that_start_again_run_on():
    document = read_text(chunks((0, 9, " I go."), (9, 28, " I am."), (0, 5, " I do.")))
    assert document.times == [(0, 9), (9, 28), (28, 33)]


def test_whisper_with_one_chunk_a_word():
    pieces = [" Call", " 5", " 5", " 5", " for", " 3", ".5", " well", "-known", " tips", "."]
    document = read_text(chunks(*((i, i + 1, piece) for i, piece in enumerate(pieces))))
    assert (document.text, document.times) == ("Call 5 5 5 for 3.5 well-known tips.", [(0, 11)])
