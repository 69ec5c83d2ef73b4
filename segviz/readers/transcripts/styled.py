"""Captions that come with styles: SubStation (ASS and SSA), and TTML."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from segviz.errors import InputError
from segviz.readers.draft import Draft
from segviz.readers.transcripts.captions import add_captions, timed
from segviz.readers.transcripts.clock import seconds
from segviz.readers.transcripts.cue import Caption, Cue
from segviz.text import limits

_BAD_TIMES = re.compile(
    r"^(Dialogue:[^,\n]*+,)(?!(?: ?-?\d\d?:\d\d:\d\d(?:\.\d+)?,){2})(?:[^,\n]*+,){2}", re.MULTILINE
)
# A drawing runs from {\p1} to {\p0}. pysubs2's own test for one takes quadratic time.
_OVERRIDE = re.compile(r"\{(?=[^{}]*\\p[1-9])[^{}]*+\}[^{]*+|\{[^{}]*+\}")
_TTML = re.compile(r"\s*+(?:<[?!](?:--(?s:.*?)--|[^<>]*+)>\s*+)*+<(?:\w+:)?tt\s[^<>]*xmlns")
_OFFSET = re.compile(r"(\d{1,15}(?:\.\d+)?)(ms|[hmsft])")


def is_substation(text: str, hinted: bool) -> bool:
    return bool(re.match(r"(?i)\s*+(?:;.*+\s*+)*+\[(?:Script Info\]|Events\]\s*+Format:)", text))


def read_substation(text: str) -> Draft:
    import pysubs2

    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    limits.check(text.count("\nDialogue:"), limits.MAX_CUES, "cues")
    events = _BAD_TIMES.sub(r"\g<1>0:00:00.00,0:00:00.00,", text)
    events = "\n".join(re.findall(r"(?m)^Dialogue:.*", events))
    with warnings.catch_warnings(action="ignore"):  # They concern margins and layers.
        try:
            parsed = pysubs2.SSAFile.from_string(events, "ass")
        except ValueError as error:
            raise InputError(
                "The SubStation file is damaged. Export it again, or as SRT."
            ) from error
    captions = []
    for event in parsed:
        start, end = (event.start / 1000, event.end / 1000) if event.end else (None, None)
        words = re.sub(r"\\[Nn]", "\n", _OVERRIDE.sub("", event.text)).replace(r"\h", " ")
        cue = timed(event.text, start, end, event.name.strip())
        cue.style = f"{event.style} {event.layer}"
        captions.append(_caption(cue, words))
    return add_captions(captions, Draft())


def is_ttml(text: str, hinted: bool) -> bool:
    return bool(_TTML.match(text, 0, 5000))


def read_ttml(text: str) -> Draft:
    from lxml import etree

    limits.check(text.count("<"), limits.MAX_TAGS, "tags")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(text.replace("\xa0", " ").strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = f"The TTML file is truncated or damaged at line {error.lineno}."
        raise InputError(f"{cause} Export it again, or as SRT.") from error
    return add_captions(list(_TimedText(root).captions(root, Cue(""), 1)), Draft())


def _caption(cue: Cue, words: str) -> Caption:
    return cue, [Cue(" ".join(line.split())) for line in words.split("\n") if line.strip()]


def _attributes(element: Any) -> dict[str, str]:
    """Leave out the namespaces, which differ among TTML's versions."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class _TimedText:
    """The rates, speakers and ruby styles that a TTML document declares."""

    def __init__(self, root: Any) -> None:
        top = _attributes(root)
        self.frame_rate = max(1.0, seconds(top.get("frameRate", "")) or 30)
        ticks = seconds(top.get("tickRate", "")) or (self.frame_rate if "frameRate" in top else 1)
        self.units = {
            "h": 3600,
            "m": 60,
            "s": 1,
            "ms": 0.001,
            "f": 1 / self.frame_rate,
            "t": 1 / ticks,
        }
        self.agents = {
            _attributes(a).get("id"): a.findtext("{*}name") for a in root.iter("{*}agent")
        }
        styles = map(_attributes, root.iter("{*}style"))
        self.readings = {style.get("id") for style in styles if self._is_reading(style)}

    def captions(self, element: Any, outer: Cue, nesting: int) -> Iterator[Caption]:
        """Walk down to the paragraphs, which take from the `outer` elements what they lack."""
        limits.check_nesting(nesting)
        own, origin = _attributes(element), outer.start or 0.0
        is_paragraph = element.tag.endswith("}p")
        spans = element.findall("{*}span[@begin]") if is_paragraph and "begin" not in own else []
        first, last = (spans[0], spans[-1]) if spans else (own, own)
        start = self._time(first.get("begin", "0s"), origin)
        end = self._time(last.get("end", ""), origin) or self._time(last.get("dur", ""), start or 0)
        speaker = self.agents.get(own.get("agent", "")) or own.get("agent", outer.speaker)
        cue = Cue("", start, end or outer.end, speaker.strip(), is_damaged=start is None)
        if is_paragraph:
            yield _caption(cue, self._words(element))
        for child in element.iterchildren("{*}body", "{*}div", "{*}p"):
            yield from self.captions(child, cue, nesting + 1)

    def _time(self, time: str, origin: float) -> float | None:
        if offset := _OFFSET.fullmatch(time):
            return origin + float(offset[1]) * self.units[offset[2]]
        clock = seconds(time, self.frame_rate)
        return None if clock is None else origin + clock

    def _words(self, element: Any) -> str:
        parts = [(element.text or "").replace("\n", " ")]
        for child in element:
            own = _attributes(child)
            is_reading = self._is_reading(own) or self.readings & {*own.get("style", "").split()}
            if str(child.tag).endswith("}span") and not is_reading:
                parts.append(self._words(child))
            parts += ["\n" * str(child.tag).endswith("}br"), (child.tail or "").replace("\n", " ")]
        return "".join(parts)

    @staticmethod
    def _is_reading(attributes: dict[str, str]) -> bool:
        return attributes.get("ruby") in ("text", "textContainer", "delimiter")
