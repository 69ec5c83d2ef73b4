"""The formats of speech, for the table in `readers/formats.py`."""

from segviz.readers.reader import Reader
from segviz.readers.transcripts import captions, styled, tables, transcript, whisper

# Known by their syntax, so they are tried before any document.
SPEECH_DATA: tuple[Reader[str], ...] = (
    Reader(
        "whisper",
        "JSON transcript",
        ("json", "json3", "jsonl"),
        whisper.is_json,
        whisper.read_whisper,
    ),
    Reader("vtt", "WebVTT", ("vtt",), captions.is_webvtt, captions.read),
    Reader(
        "ass", "SubStation subtitles", ("ass", "ssa"), styled.is_substation, styled.read_substation
    ),
    Reader("ttml", "TTML", ("ttml", "dfxp"), styled.is_ttml, styled.read_ttml),
    Reader("transcript", "Transcript", ("csv", "tsv"), tables.recognises, tables.read),
    Reader("srt", "SRT subtitles", ("srt", "sbv"), captions.is_srt, captions.read),
)
TRANSCRIPT = Reader("transcript", "Transcript", ("log",), transcript.recognises, transcript.read)
