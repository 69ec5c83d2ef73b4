"""Where windows end in texts stripped of punctuation: python -m benchmarks.windows CORPORA_PATH

Each text is read as one line, and as captions of seven words with no pauses. The rival is a window
every 15 words. Topics are found with the true durations, and scored on words.
"""

import argparse
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

import segviz
from benchmarks.section_corpora import Titled, load
from benchmarks.window_training import SENTENCE_END, stripped
from segviz.readers import as_document, read_text

_TUNING = ("changelog_paragraphs", "bitcoin_talks", "optech", "wikipedia_de", "openstax_es")
_TESTS = ("axrp", "hope", "talks_paragraphs", "kiosk_de")
_MOST_TEXTS, _CUE_WORDS, _EVEN_WORDS, _TOLERANCE = 40, 7, 15, 30


def windows(words: list[str], language: str) -> dict[str, list[str]]:
    def runs(size: int) -> list[str]:
        return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]

    stamps = (f"{n // 1200}:{n // 20 % 60:02}:{n % 20 * 3:02}.000" for n in range(len(words)))
    cues = zip(pairwise(stamps), runs(_CUE_WORDS), strict=False)
    captions = "WEBVTT\n\n" + "".join(f"{a} --> {b}\n{cue}\n\n" for (a, b), cue in cues)
    return {
        "every 15 words": runs(_EVEN_WORDS),
        "one line": read_text(" ".join(words), language).sentence_texts(),
        "captions": read_text(captions, language).sentence_texts(),
    }


def scores(titled: Titled) -> dict[str, list[float]]:
    """Return the shares at a sentence's end and at any mark, the length, WindowDiff and F1."""
    units, language = [unit["text"] for unit in titled.stored["units"]], titled.stored["language"]
    words, kinds = stripped(units)
    offsets = np.cumsum([0, *(len(stripped([unit])[0]) for unit in units)])
    starts = {int(offsets[section["unit"]]) for section in titled.stored["sections"]}
    true = sorted(starts - {0} | {len(words)})
    rows = {}
    for name, texts in windows(words, language).items():
        ends = np.cumsum([len(text.split()) for text in texts])
        if ends[-1] != len(words):  # The reader dropped a repetition, so no offset holds.
            return {}
        found = np.array(kinds)[ends[:-1] - 1]
        rows[name] = [(found == SENTENCE_END).mean(), (found > 0).mean(), len(words) / len(texts)]
        if len(true) > 1:
            levels = segviz.segment(as_document(texts, language), [len(texts) / len(true)]).levels
            rows[name] += _topic_scores(true, ends[np.array(levels[0]) - 1].tolist())
    return rows


def _topic_scores(true: list[int], found: list[int]) -> list[float]:
    distances = np.abs(np.subtract.outer(true[:-1], found[:-1]))
    hits = min((distances <= _TOLERANCE).any(axis=axis).sum() for axis in (0, 1))
    return [segviz.window_diff(true, found), 2 * hits / (len(true) + len(found) - 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    parser.add_argument("--tuning", action="store_true", help="score the held-out open corpora")
    args = parser.parse_args()
    print("| Corpus | Texts | Windows | Sentence end | Any mark | Words | WindowDiff | F1 |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    for corpus in _TUNING if args.tuning else _TESTS:
        every = load(args.corpora, "open" if args.tuning else "measure-only", corpus)
        held_out = (each for each in every if each.is_held_out or not args.tuning)
        texts = [*filter(None, map(scores, islice(held_out, _MOST_TEXTS)))]
        for name in texts[0]:
            at_end, at_mark, length = np.mean([text[name][:3] for text in texts], axis=0)
            topics = [text[name][3:] for text in texts if text[name][3:]]
            cells = [f"{mean:.3f}" for mean in np.mean(topics, axis=0)] if topics else ["", ""]
            cells = [name, f"{at_end:.0%}", f"{at_mark:.0%}", f"{length:.1f}", *cells]
            print(f"| {corpus} | {len(texts)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
