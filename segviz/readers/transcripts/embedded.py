"""A transcript inside another format: Teams, Otter and others save theirs as documents."""

from dataclasses import replace

from segviz.readers.decoding import tidy
from segviz.readers.draft import Draft, Title
from segviz.readers.prose.layout import Part
from segviz.readers.transcripts import captions, transcript


def or_transcript(draft: Draft, parts: list[Part]) -> Draft:
    """Return `parts` read as a transcript if they are one, and otherwise the document's `draft`."""
    parts = [
        each if isinstance(each, Title) else replace(each, text=tidy(each.text)) for each in parts
    ]
    lines = [part for part in parts if not isinstance(part, Title)]
    text = "\n".join(line.text for line in lines)
    has_code = any(line.is_code for line in lines)
    if len(draft.titles) <= 1 and not has_code and captions.is_srt(text, hinted=False):
        speech = captions.read(text)
        speech.titles = [(0, title) for _, title in draft.titles]
        return speech
    return transcript.read_parts(parts) if transcript.is_speech(parts, len(text)) else draft
