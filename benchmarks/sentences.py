"""The sentence splitter: true breaks recovered, false cuts, and reading speed.

    python -m benchmarks.sentences CORPORA_PATH

Its rules were written while looking at the `train/` folders, so only the `test` folders count.

sentence_cuts.csv holds 150 cuts a language, drawn at random from `test/` and model-labelled.
A cut is false if it falls inside a sentence, even at the colon before a quotation.
"""

import argparse
import csv
import time
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

from benchmarks.paragraph_corpus import genre
from segviz.readers import read, read_text
from segviz.text import tokenize
from segviz.text.sentences import find_cuts, spans_between

# The corpora whose lines are punctuated sentences.
LINED_CORPORA = ("choi", "wiki", "wiki_long", "wiki_de", "lectures_ai", "lectures_physics")


def sections(path: Path) -> list[list[str]]:
    """Return the paragraphs under each heading, without any help from the code under test."""
    found: list[list[str]] = [[]]
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith("# "):
            found.append([])
        elif line.strip():
            found[-1].append(line)
    return [section for section in found if section]


def cuts_and_joins(pieces: list[str], language: str) -> tuple[set[int], set[int]]:
    """Join pieces with single spaces. Return where the splitter cuts, and where they met."""
    text = " ".join(pieces)
    cuts = {start for start, _ in spans_between(text, list(find_cuts(text, language)))[1:]}
    return cuts, set(accumulate(len(piece) + 1 for piece in pieces[:-1]))


def print_recovered_breaks(folder: Path) -> None:
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.glob("paragraphs-*/*/*.txt")):
        language = path.parts[-3][-2:]
        key = (path.parent.name, language, genre(read(path, language)))
        for section in sections(path):
            cuts, breaks = cuts_and_joins(section, language)
            counts[key].update(breaks=len(breaks), found=len(breaks & cuts))
    print("| Folder | Language | Genre | Paragraph breaks | Recovered |\n|---|---|---|--:|--:|")
    for key, count in sorted(counts.items()):
        share = count["found"] / count["breaks"]
        print(f"| {' | '.join(key)} | {count['breaks']:,} | {share:.1%} |")


def print_line_agreement(folder: Path) -> None:
    print("\n| Corpus | Line ends | Recovered | Cuts inside a line |\n|---|--:|--:|--:|")
    for corpus in LINED_CORPORA:
        count: Counter[str] = Counter()
        for path in sorted((folder / corpus).glob("*.txt")):
            document = read(path)
            cuts, ends = cuts_and_joins(document.sentence_texts(), document.language)
            count.update(ends=len(ends), cuts=len(cuts), agreed=len(cuts & ends))
        recovered, false = count["agreed"] / count["ends"], 1 - count["agreed"] / count["cuts"]
        print(f"| {corpus} | {count['ends']:,} | {recovered:.1%} | {false:.1%} |")


def print_labelled_cuts(folder: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with open(Path(__file__).with_name("sentence_cuts.csv"), encoding="utf-8") as file:
        for row in csv.DictReader(file):
            path = folder / row["file"]
            language = path.parts[-3][-2:]
            cuts, _ = cuts_and_joins(sections(path)[int(row["section"])], language)
            if int(row["offset"]) in cuts:
                counts[language][row["verdict"]] += 1
    print("\n| Language | Model-labelled cuts still made | False |\n|---|--:|--:|")
    for language, count in counts.items():
        print(f"| {language} | {count.total()} | {count['false']} |")


def print_speed(folder: Path) -> None:
    paths = sorted(folder.glob("paragraphs-en/*/*.txt"))
    document = read_text("\n\n".join(read(path).text for path in paths * 2))
    print("\n| Sentences | Characters | To sentences | To tokens |\n|--:|--:|--:|--:|")
    for count in (1_000, 10_000, 100_000):
        text = document.passage(0, count)
        runs = [seconds_to_read(text) for _ in range(3)]
        reading, tokenizing = (1000 * min(column) for column in zip(*runs, strict=True))
        print(f"| {count:,} | {len(text):,} | {reading:,.0f} ms | {tokenizing:,.0f} ms |")


def seconds_to_read(text: str) -> tuple[float, float]:
    start = time.process_time()
    document = read_text(text)
    middle = time.process_time()
    tokenize(document)
    return middle - start, time.process_time() - middle


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the sentence splitter.")
    parser.add_argument("corpora", type=Path, help="the folder that holds topics/ and paragraphs/")
    corpora = parser.parse_args().corpora
    print_recovered_breaks(corpora / "paragraphs")
    print_line_agreement(corpora / "topics")
    print_labelled_cuts(corpora / "paragraphs")
    print_speed(corpora / "paragraphs")


if __name__ == "__main__":
    main()
