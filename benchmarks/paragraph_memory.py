"""Peak memory on 100,000 sentences: python -m benchmarks.paragraph_memory CORPORA

Each task runs in a process of its own, on Linux or macOS. The texts are walls of books and of
podcasts, repeated as needed. The digest tells whether two versions give the same result.
"""

import argparse
import hashlib
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import segviz
from benchmarks.paragraph_corpus import documents
from benchmarks.section_corpora import load
from segviz.export import EXPORTS

SENTENCES = 100_000


def _markdown(text: str) -> str | bytes:
    return EXPORTS["markdown"].render(segviz.segment(text))


TASKS: dict[str, Callable[[str], str | bytes]] = {
    "Paragraphs": lambda text: segviz.find_paragraphs(text).to_text(),
    "Topics, then the Markdown export": _markdown,
}


def wall(sentences: list[str]) -> str:
    """Return a text without line breaks that splits into about `SENTENCES` sentences."""
    return " ".join(" ".join(text.split()) for text in islice(cycle(sentences), SENTENCES))


def measure(task: str, path: Path) -> None:
    started = time.process_time()
    result = TASKS[task](path.read_text(encoding="utf-8"))
    seconds = time.process_time() - started
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    digest = hashlib.sha256(repr(result).encode()).hexdigest()[:8]
    print(f"| {path.stem} | {task} | {megabytes:,.0f} MB | {seconds:.0f} s | {digest} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the folder that holds paragraphs/ and sections/")
    parser.add_argument("--task", choices=TASKS, help="run only this, on the text file at PATH")
    args = parser.parse_args()
    if args.task:
        measure(args.task, args.path)
        return
    books = documents(args.path, "en", "train")
    shows = load(args.path, "open", "changelog_paragraphs")
    texts = {
        "Books": wall([text for book in books for text in book.sentence_texts()]),
        "Podcasts": wall([unit["text"] for show in shows for unit in show.stored["units"]]),
    }
    print("| Text | Task | Peak | Processor | Digest |\n|---|---|--:|--:|---|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            path = Path(folder, f"{name}.txt")
            path.write_text(text, encoding="utf-8")
            for task in TASKS:
                command = ["-m", "benchmarks.paragraph_memory", str(path), "--task", task]
                subprocess.run([sys.executable, *command], check=True)


if __name__ == "__main__":
    main()
