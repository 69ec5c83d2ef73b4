"""The speed of finding, in a novel and over many texts: python -m benchmarks.finding CORPORA_PATH

The texts are runs of 1,000 sentences from lectures, meetings and books, with times and headings.
Every fifth has an outline with titles, notes and tags. "After a restart" is a new process, though
the file is still in the system's cache.
"""

import argparse
import random
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path

import segviz
from benchmarks import section_corpora
from benchmarks.speed import seconds
from segviz.controller import collection
from segviz.controller.open_texts import OpenTexts
from segviz.core.document import Heading
from segviz.evaluation.report import markdown_table
from segviz.readers import as_document
from segviz.storage.work import Outline, Work
from segviz.storage.workspace import Workspace

SOURCES = ("bitcoin_talks", "optech", "openstax", "ami_train", "qmsum_train", "papers")
SENTENCES = 1000
QUERIES = {"a word in every text": "the", "a phrase": "terminal velocity"}

Row = tuple[str, float]


def works(corpora: Path) -> Iterator[Work]:
    documents = (each for name in SOURCES for each in section_corpora.load(corpora, "open", name))
    sentences = (unit["text"] for each in documents for unit in each.stored["units"])
    for number in count():
        document = replace(
            as_document(list(islice(sentences, SENTENCES)), "en"),
            name=f"Text {number}",
            times=[(4.0 * index, 4.0 * index + 3) for index in range(SENTENCES)],
            headings=tuple(Heading(at, 1, f"The part at {at}") for at in range(0, SENTENCES, 100)),
        )
        yield Work.of(document) if number % 5 else _annotated(Work.of(document))


def _annotated(work: Work) -> Work:
    result = segviz.from_levels(work.document, [list(range(50, SENTENCES + 1, 50))])
    for number in result.segmentation.numbers[0]:
        result = result.rename(number, f"The title of {number}")
        result = result.annotate(number, "Look at the figures again.", [f"week {number}"])
    outline = Outline(result.segmentation, result.settings)
    return replace(work, settings=result.settings, outline=outline)


def warm(work: Callable[[], object], repeats: int = 1) -> float:
    return seconds(work, repeats, afresh=False)


def in_a_novel(corpora: Path) -> Iterator[Row]:
    books = (corpora / "paragraphs").glob("paragraphs-*/train/mann_heinrich-untertan.txt")
    result = segviz.segment(segviz.read(next(books)))
    search = partial(segviz.find, result, "der")
    yield f"`find` in a novel of {len(result.document.text):,} characters, first", warm(search)
    yield "`find` again", warm(search, 5)
    numbers = iter(result.segmentation.numbers[0])
    yield "`related` in the novel, first", warm(lambda: segviz.related(result, next(numbers)))
    yield "`related`, each next section", warm(lambda: segviz.related(result, next(numbers)), 9)


def first_search(folder: Path) -> float:
    texts = OpenTexts(Workspace(folder))
    texts.names()  # As the page does before it shows anything.
    return warm(lambda: collection.search(texts, "the"))


def over_texts(folder: Path) -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        yield (
            "Search for a word in every text, after a restart",
            fresh.submit(first_search, folder).result(),
        )
    texts = OpenTexts(Workspace(folder))
    for label, query in QUERIES.items():
        yield f"Search for {label}", warm(partial(collection.search, texts, query), 5)
    yield "All tags", warm(partial(collection.tags, texts), 5)
    text_id = next(iter(texts.names()))
    controller = texts.get(text_id)
    assert controller
    result = controller.result()
    numbers = iter(result.segmentation.numbers[0])

    def similar() -> object:
        return collection.similar(texts, text_id, result, next(numbers))

    yield "Similar sections in the other texts, first", warm(similar)
    yield "Similar sections, each next section", warm(similar, 9)
    yield "The table of tags", warm(partial(collection.tag_table, texts))


def shortlist_recall(folder: Path, sections: int = 20) -> float:
    """Return the share of the three nearest sections in all texts that `similar` finds too."""
    texts, chance = OpenTexts(Workspace(folder)), random.Random(0)
    results = {key: controller.result() for key in texts.names() if (controller := texts.get(key))}
    found = 0
    for text_id in chance.choices(list(results), k=sections):
        result = results[text_id]
        number = chance.choice(result.segmentation.numbers[0])
        others = [other for other in results.values() if other is not result]
        best = {(r.result, r.segment.number) for r in segviz.related(result, number, others)}
        shown = collection.similar(texts, text_id, result, number)
        found += sum((results[each.text], each.number) in best for each in shown)
    return found / (3 * sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    parser.add_argument("--texts", type=int, default=500)
    parser.add_argument("--recall", action="store_true", help="check the shortlist too; slow")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        texts = OpenTexts(Workspace(Path(folder)))
        for work in islice(works(args.corpora), args.texts):
            texts.add(work)
        if args.recall:
            print(
                f"The shortlist keeps {shortlist_recall(Path(folder)):.0%} of the nearest sections"
            )
        rows = [*in_a_novel(args.corpora), *over_texts(Path(folder))]
        print(
            f"{args.texts} texts, in a file of {texts.workspace.path.stat().st_size / 1e6:.0f} MB"
        )
    print(markdown_table(["", "Time"], [[label, f"{1000 * time:,.0f} ms"] for label, time in rows]))


if __name__ == "__main__":
    main()
