"""Google's, IBM's and Speechmatics' responses, restated as passages with timed words.

All three send a list of "results", each with its "alternatives", of which the first is the best.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from segviz.readers.transcripts.records import cue_of
from segviz.text.languages import space_between

Record = dict[str, Any]

_HESITATION = re.compile(r"%HESITATION|\bD_[\u30a0-\u30ff]+")


def is_interim(record: Record) -> bool:
    """A live recogniser sends guesses, and then the same words as final."""
    return (
        any(record.get(key) is False for key in ("is_final", "isFinal", "isfinal", "final"))
        or record.get("ispartial") is True
        or record.get("message") == "AddPartialTranscript"
    )


def restated(values: list[Any]) -> list[Any]:
    """Return the passages of one of these services, or any other JSON as it is."""
    responses = list(_responses({"results": values}))
    labels = [label for _, each in responses for label in _records(each.get("speaker_labels"))]
    streams = defaultdict(list)
    for recording, response in responses:
        for result in _records(response.get("results")):
            if (best := _records(result.get("alternatives"))) and not is_interim(result):
                channel = result.get("channelTag") or result.get("channel_tag") or 1
                stream = recording, str(result.get("channel", channel))
                streams[stream].append(result | {"alternatives": None} | best[0])
        if "job" in response and (words := _older_speechmatics(response)):
            return [{"words": words}]
    # IBM names the speakers apart from the words, each label with the start of its word.
    speakers = {cue.start: cue.speaker for cue in map(cue_of, labels)}
    passages = []
    for results in streams.values():
        if "content" in results[0]:
            passages.append(_speechmatics(results, len(streams) > 1))
        else:
            passages += _google([_ibm(result, speakers) for result in results])
    return passages or values


def _responses(value: Record, recording: str = "") -> Iterator[tuple[str, Record]]:
    """Yield a record and those that it wraps. Google's batches file each under its address."""
    if is_interim(value) or "alternatives" in value:
        return
    yield recording, value
    for key, child in value.items():
        if key == "transcript" and value.keys() & {"inlineResult", "inline_result"}:
            continue  # The same again, under its older name.
        if isinstance(child, dict):
            yield from _responses(child, key if "://" in key else recording)
        elif key == "results" and isinstance(child, list):
            for entry in child:
                inner = {"results": entry} if isinstance(entry, list) else entry
                yield from _responses(inner, recording) if isinstance(inner, dict) else ()


def _records(value: Any) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _ibm(result: Record, speakers: dict[float | None, str]) -> Record:
    """IBM gives each word as [word, start, end], and writes a marker for "um"."""
    if isinstance(result.get("transcript"), str):
        result["transcript"] = _HESITATION.sub("", result["transcript"])
    if isinstance(stamps := result.get("timestamps"), list):
        triples = [each for each in stamps if isinstance(each, list) and len(each) == 3]
        words = [dict(zip(("word", "start", "end"), each, strict=True)) for each in triples]
        result["words"] = [
            word | {"speaker": speakers.get(cue_of(word).start)}
            for word in words
            if not _HESITATION.match(str(word["word"]))
        ]
    return result


def _google(results: list[Record]) -> list[Record]:
    """Join the results if the last one repeats every word, as it does to name the speakers."""
    clock = 0.0
    for result in results:
        result["words"] = [_google_word(word) for word in _records(result.get("words"))]
        ends = (each for key, each in result.items() if re.match("result_?[eE]nd", key))
        if (end := cue_of({"end": next(ends, None)}).end) and not result["words"]:
            result |= {"start": clock, "end": end}
        clock = end or clock
    *earlier, last = results
    texts = [text for result in results if (text := cue_of(result).text.strip())]
    if not (earlier and texts and last["words"] and cue_of(last["words"][0]).speaker):
        return results
    first = next((result["words"][0] for result in earlier if result["words"]), None)
    said = _letters("".join(cue_of(word).text for word in last["words"]))
    is_as_early = not first or cue_of(first).start == cue_of(last["words"][0]).start
    has_text = bool(cue_of(last).text.strip())
    if has_text and not (is_as_early and said.startswith(_letters(texts[0]))):
        return results
    if has_text and _letters(texts[-1]) == said:
        return [last]
    pairs = zip(["", *texts], texts, strict=False)
    return [last | {"transcript": "".join(space_between(a, b) + b for a, b in pairs)}]


def _google_word(word: Record) -> Record:
    """Google leaves a time of 0 out, or writes 0 for no speaker. "|" comes before a reading."""
    word = {key: each for key, each in word.items() if each != 0 or not key.lower().endswith("tag")}
    if isinstance(word.get("word"), str):
        word["word"] = word["word"].partition("|")[0].lstrip("▁")
    cue = cue_of(word)
    return word | {"start": 0} if cue.start is None and cue.end and not cue.is_damaged else word


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _speechmatics(items: list[Record], has_channels: bool) -> Record:
    """Each result is a word, an entity as it is written, or a mark that says where it attaches."""
    pieces, words, is_attached = [""], [], True
    for item in items:
        is_mark, text = item.get("type") == "punctuation", cue_of(item).text
        side = item.get("attaches_to", "previous" if is_mark else "none")
        is_attached |= side in ("previous", "both")
        if text:
            pieces.append(text if is_attached else space_between(pieces[-1], text) + text)
            is_attached = side in ("next", "both")
        speaker = None if item.get("speaker") == "UU" else item.get("speaker")
        if speaker and has_channels:
            speaker = f"Channel {item.get('channel')} {speaker}"
        if not is_mark:
            words.append(item | {"speaker": speaker})
    return {"text": "".join(pieces), "words": words}


def _older_speechmatics(response: Record) -> list[Record]:
    """Its first format lists words and speakers apart, and calls each a "name"."""
    turns = [cue_of(turn) for turn in _records(response.get("speakers"))]
    starts, names = [turn.start or 0.0 for turn in turns], ["", *(turn.speaker for turn in turns)]
    return [
        word | {"word": word["name"], "name": None, "speaker": name.replace("UU", "")}
        for word in _records(response.get("words"))
        if "name" in word and "time" in word
        for name in [names[bisect_right(starts, cue_of(word).start or 0.0)]]
    ]
