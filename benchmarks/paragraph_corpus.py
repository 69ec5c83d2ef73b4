"""The paragraph corpora: which file is of which genre, and how the training texts are divided."""

from dataclasses import replace
from pathlib import Path

from segviz.core.document import Document
from segviz.paragraphs.examples import Labelled, label, thirds
from segviz.paragraphs.model import TRAINED_LANGUAGES
from segviz.readers import read

GENRES = {
    "fiction": "austen bonsels buchan burnett doyle fitzgerald fontane hauptmann kafka london "
    "mann_heinrich mann_thomas stevenson storm wharton wilde",
    "non-fiction": "bebel bennett chesterton conn dewey freud keynes schopenhauer serviss strachey "
    "washington",
    "modern": "openstax wikipedia",
}
"""By the first part of a file's name."""

# No author is in two folds. Wikipedia's articles are shared among all three.
_FOLDS = (
    ("doyle", "london", "chesterton", "keynes", "kafka", "bonsels"),
    ("austen", "stevenson", "dewey", "strachey", "openstax-sociology", "fontane", "bebel"),
    ("burnett", "wilde", "serviss", "openstax-political", "mann_heinrich", "schopenhauer"),
)


def genre(document: Document) -> str:
    author = document.name.split("-")[0]
    return next(name for name, authors in GENRES.items() if author in authors.split())


def documents(corpora: Path, language: str, part: str) -> list[Document]:
    folder = corpora / "paragraphs" / f"paragraphs-{language}" / part
    if not folder.is_dir():
        raise SystemExit(f"There is no folder {folder}. Give the folder that holds paragraphs/.")
    return [read(path, language) for path in sorted(folder.glob("*.txt"))]


def training_folds(
    corpora: Path, language: str, features: str = "rich", kernel: str = "linear"
) -> list[list[Labelled]]:
    """Return the texts of `train/` in three folds. The language "" takes those of both.

    German has few authors, so the English texts help it with the features that are not words.
    """
    helped = language == "de" and features == "rich"
    folds: list[list[Labelled]] = [[], [], []]
    for source in TRAINED_LANGUAGES if helped or not language else (language,):
        for document in documents(corpora, source, "train"):
            kind = f"{source} {genre(document)}" if language in (source, "") else ""
            text = replace(label(document, features, kernel), kind=kind)
            if document.name.startswith("wikipedia"):
                for fold, third in zip(folds, thirds(text), strict=True):
                    fold.append(third)
            else:
                folds[[document.name.startswith(names) for names in _FOLDS].index(True)].append(
                    text
                )
    return folds
