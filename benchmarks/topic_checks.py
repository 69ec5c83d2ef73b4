"""Further tables of the accuracy benchmark, for `guided` with its shipped weights.

None of them scores accuracy on a text that those weights were trained on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

import segviz
from benchmarks.topic_corpora import Case, held_out, load
from segviz.evaluation.report import markdown_table
from segviz.readers import as_document
from segviz.topics import supported

_DURATIONS = (1, 1.5, 2, 3, 5, 8, 13, 20, 35, 60, 100, 200)
_SECTIONS_PER_EXCERPT = 12


def counts(corpora: Path) -> str:
    """Levels whose count is within 15% (or one segment) of sentences / d, on `wiki_long`"""
    rng = np.random.default_rng(0)
    documents = [case.document for case in load(corpora, ["wiki_long"])]
    rows = []
    for alpha in ("auto", "learn", 0.001, 10.0):
        cells = []
        for level_count in (1, 2, 3, 4):
            choices = np.array(list(combinations_with_replacement(_DURATIONS, level_count)))
            within = []
            for document in documents:
                for durations in rng.choice(choices, 12 if alpha == "auto" else 2, replace=False):
                    levels = segviz.segment(document, durations, alpha=alpha).levels
                    wanted = len(document.sentences) / durations
                    errors = np.abs([len(ends) for ends in levels] - wanted)
                    within += list(errors <= np.maximum(1, 0.15 * wanted))
            cells.append(f"{np.mean(within):.1%}")
        rows.append([str(alpha), *cells])
    return markdown_table(["Alpha", "1 level", "2 levels", "3 levels", "4 levels"], rows)


def choi(corpora: Path) -> str:
    """On `choi`"""
    cases = load(corpora, ["choi"])
    rows = []
    for label, cues in (("guided", True), ("guided, no cues", False)):
        found = [segviz.segment(case.document, case.durations, cues=cues) for case in cases]
        scores = np.mean([c.score(f.levels) for c, f in zip(cases, found, strict=True)], axis=0)
        rows.append([label, *(f"{scores[column]:.3f}" for column in (3, 0, 1))])
    return markdown_table(["", "Pk", "WindowDiff", "F1"], rows)


def support(corpora: Path) -> str:
    """Boundaries marked as supported by the words, in the first 40 sentences of `wiki_long`"""
    rng = np.random.default_rng(0)
    openings = [case.document.sentence_texts()[:40] for case in load(corpora, ["wiki_long"])]
    shuffles = [rng.permutation(sentences).tolist() for sentences in openings * 10]
    rows = []
    for label, texts in (("as written", openings), ("shuffled", shuffles)):
        marks = [supported(segviz.segment(text, [10], language="en"))[0] for text in texts]
        rows.append([label, f"{np.concatenate(marks).mean():.1%}"])
    return markdown_table(["Sentences", "supported"], rows)


def paragraph_breaks(corpora: Path) -> str:
    """Cutting only at the text's own paragraph breaks (WindowDiff / F1)"""
    rows = []
    for name, pattern in (
        ("English Wikipedia", "*-en/test/wikipedia*"),
        ("OpenStax", "*-en/test/openstax*"),
        ("German Wikipedia", "*-de/test/wikipedia*"),
    ):
        files = sorted((corpora / "paragraphs").glob(pattern))
        cases = [case for file in files for case in _excerpts(file)]
        cells = []
        for choice in (False, True, None):
            scores = [
                case.score(
                    segviz.segment(case.document, case.durations, at_paragraphs=choice).levels
                )
                for case in cases
            ]
            cells.append("{:.3f} / {:.2f}".format(*np.mean(scores, axis=0)))
        rows.append([name, str(len(cases)), *cells])
    return markdown_table(["", "excerpts", "any sentence", "breaks only", "default"], rows)


def _excerpts(file: Path) -> Iterator[Case]:
    """Cut a long file into runs of sections, each with its paragraphs."""
    whole = segviz.read(file)
    assert whole.reference and whole.paragraphs
    sentences, cuts = whole.sentence_texts(), [0, *whole.reference[0]]
    for first in range(0, len(cuts) - _SECTIONS_PER_EXCERPT, _SECTIONS_PER_EXCERPT):
        start, *ends = cuts[first : first + _SECTIONS_PER_EXCERPT + 1]
        paragraphs = [end - start for end in whole.paragraphs if start < end <= ends[-1]]
        document = as_document(sentences[start : ends[-1]], whole.language)
        reference = [[end - start for end in ends]]
        yield Case(file.stem, replace(document, paragraphs=paragraphs), reference, 0)


def languages(corpora: Path) -> str:
    """Other languages, at any sentence and with true durations (WindowDiff / F1)"""
    rows = []
    for corpus in ("wikipedia_de", "openstax_es", "guides_es", "guides_fr", "guides_zh"):
        cases, cells = held_out(corpora, [corpus]), []
        for method, cues in (("guided", False), ("guided", True), ("semantic", True)):
            run = partial(segviz.segment, method=method, cues=cues, at_paragraphs=False)
            scores = [case.score(run(case.document, case.durations).levels) for case in cases]
            cells.append("{:.3f} / {:.2f}".format(*np.mean(scores, axis=0)))
        rows.append([corpus, str(len(cases)), *cells])
    return markdown_table(["", "documents", "guided, no cues", "guided", "semantic"], rows)


def shape(corpora: Path) -> str:
    """Segments of whole books with no settings, as multiples of their level's mean"""
    extremes = []
    for file in sorted((corpora / "paragraphs").glob("**/*.txt")):
        lengths = [np.diff([0, *ends]) for ends in segviz.segment(segviz.read(file)).levels]
        ratios = np.concatenate([each / each.mean() for each in lengths])
        extremes.append((ratios.max(), ratios.min()))
    longest, shortest = np.array(extremes).T
    misshapen = ((longest > 4) | (shortest < 0.1)).sum()
    row = [str(len(longest)), f"{longest.max():.1f}", f"{shortest.min():.2f}", str(misshapen)]
    return markdown_table(["Books", "longest", "shortest", "books beyond 4 or 0.1"], [row])


def odd_segments(corpora: Path) -> str:
    """Lone sentences and only subtopics with no settings, in texts of over thirty sentences"""
    cases = [case for case in load(corpora) if len(case.document.sentences) > 30]
    found = [segviz.segment(case.document).levels for case in cases]
    rows = []
    for label, outlines in (("guided", found), ("the references", [c.reference for c in cases])):
        lone = [np.diff([0, *levels[0]]).min() == 1 for levels in outlines]
        pairs = [levels[:2] for levels in outlines if len(levels) > 1]
        only = [np.diff(np.searchsorted(a, [0, *b], "right")) == 1 for a, b in pairs]
        # With the topics' cuts drawn from the subtopics' at random, this is a first child's chance.
        chance = [(len(b) - 1) / max(1, len(a) - 1) for a, b in pairs]
        shares = (lone, [each.any() for each in only], [each.mean() for each in only], chance)
        rows.append([label, *(f"{np.mean(share):.0%}" for share in shares)])
    header = ["", "texts with a lone sentence", "with an only subtopic", "such topics", "by chance"]
    return markdown_table(header, rows)


ALL = (counts, choi, support, paragraph_breaks, languages, shape, odd_segments)
