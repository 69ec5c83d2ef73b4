"""Judge two versions' titles blind: python -m benchmarks.title_judging draw|tally ...

`draw` writes a sheet of sections from the three shows, each with an older checkout's title and
this one's in random order, and a separate key. `tally` counts the labels that a judge gave.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

import segviz
from benchmarks.section_corpora import SHOWS, load
from benchmarks.titles import chapters

_SECTIONS = 100
_VERSIONS = ("old", "new")
# The characters shown of a long section's start, middle and end.
_START, _MIDDLE, _END = 1100, 650, 350
_INSTRUCTIONS = """# Chapter titles to judge

Each numbered section is one chapter of a podcast, in English or German. Of a long one you see the
start, the middle and the end. Two titles follow it, in random order; they may be the same.

Judge each title on its own. It is **publishable** if the show's host could put it in the chapter
list as it stands: it says what the chapter is about, reads as a title, and is neither vague nor
misleading. Both may be publishable, or neither.

Answer with a line for each section: its number, then yes or no for A, then for B. For example:
`7 yes no`.
"""


def titles_of(corpora: Path) -> dict[str, list[str]]:
    """Return the titles of each show's chapters, as the segviz that was imported makes them."""
    found: dict[str, list[str]] = {show: [] for show in SHOWS}
    for show in SHOWS:
        for titled in load(corpora, "measure-only", show):
            ends, published = chapters(titled)
            segments = segviz.outline(segviz.from_levels(titled.document(), [ends]))
            found[show] += [s.title for s, own in zip(segments, published, strict=True) if own]
    return found


def texts_of(corpora: Path, show: str) -> list[str]:
    texts = []
    for titled in load(corpora, "measure-only", show):
        (ends, published), units = chapters(titled), titled.stored["units"]
        for start, end, own in zip([0, *ends[:-1]], ends, published, strict=True):
            texts += [" ".join(unit["text"] for unit in units[start:end])] if own else []
    return texts


def excerpt(text: str) -> str:
    if len(text) <= _START + _MIDDLE + _END:
        return text
    middle = (_START + len(text) - _END - _MIDDLE) // 2
    return " […] ".join([text[:_START], text[middle : middle + _MIDDLE], text[-_END:]])


def draw(corpora: Path, old: Path, seed: int, sheet: Path, key: Path) -> None:
    command = [sys.executable, "-P", __file__, "titles", str(corpora.resolve())]
    environment = os.environ | {"PYTHONPATH": str(old.resolve())}
    titles = {
        "old": json.loads(subprocess.check_output(command, env=environment)),
        "new": titles_of(corpora),
    }
    _print_forms(titles)
    chance, drawn = random.Random(seed), []
    for place, show in enumerate(SHOWS):
        texts, count = texts_of(corpora, show), len(range(place, _SECTIONS, len(SHOWS)))
        drawn += [(show, index, texts[index]) for index in chance.sample(range(len(texts)), count)]
    chance.shuffle(drawn)
    parts, entries = [_INSTRUCTIONS], []
    for number, (show, index, text) in enumerate(drawn, 1):
        order = chance.sample(_VERSIONS, 2)
        a, b = (titles[version][show][index] for version in order)
        parts.append(f"## {number}\n\n{excerpt(text)}\n\n- A: {a}\n- B: {b}\n")
        entries.append({"show": show, "chapter": index, "order": order})
    sheet.write_text("\n".join(parts), encoding="utf-8")
    key.write_text(json.dumps({"seed": seed, "sections": entries}), encoding="utf-8")


def _print_forms(titles: dict[str, dict[str, list[str]]]) -> None:
    forms = {'With "and"': " (and|und) ", "With a colon": ": ", "One word": r"^\S+$"}
    print(f"| Mean of the shows | {' | '.join(forms)} |\n|---|--:|--:|--:|")
    for version, shows in titles.items():
        shares = (
            np.mean([np.mean([bool(re.search(form, t)) for t in each]) for each in shows.values()])
            for form in forms.values()
        )
        print(f"| {version} | {' | '.join(f'{share:.0%}' for share in shares)} |")


def verdicts(sections: list[dict[str, Any]], labels: str) -> list[list[bool]]:
    """Return for each section whether its old title, and its new one, was judged publishable."""
    lines = re.findall(r"(?im)^\W*(\d+)\W+(yes|no)\W+(yes|no)\b", labels)
    if sorted(int(line[0]) for line in lines) != list(range(1, len(sections) + 1)):
        raise SystemExit(f'Give one line such as "7 yes no" for each of 1 to {len(sections)}.')
    said = {int(number): [word.lower() == "yes" for word in words] for number, *words in lines}
    return [
        [said[number][section["order"].index(version)] for version in _VERSIONS]
        for number, section in enumerate(sections, 1)
    ]


def tally(key: Path, labels: Path) -> None:
    sections = json.loads(key.read_text(encoding="utf-8"))["sections"]
    judged = np.array(verdicts(sections, labels.read_text(encoding="utf-8")))
    shows = np.array([section["show"] for section in sections])
    print("| Publishable | Sections | Old | New |\n|---|--:|--:|--:|")
    for name, rows in [*((show, judged[shows == show]) for show in SHOWS), ("All", judged)]:
        print(f"| {name} | {len(rows)} | {rows[:, 0].sum()} | {rows[:, 1].sum()} |")
    old, new = judged.T
    print(f"\nNew over old: {new.sum() / old.sum():.2f}.", end=" ")
    print(f"Only the new in {(new & ~old).sum()} sections, only the old in {(old & ~new).sum()}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    drawing, tallying = commands.add_parser("draw"), commands.add_parser("tally")
    drawing.add_argument("corpora", type=Path, help="the folder that holds sections/")
    drawing.add_argument("old", type=Path, help="a checkout of the version to compare with")
    drawing.add_argument("sheet", type=Path)
    drawing.add_argument("key", type=Path)
    drawing.add_argument("--seed", type=int, required=True)
    tallying.add_argument("key", type=Path)
    tallying.add_argument("labels", type=Path)
    commands.add_parser("titles").add_argument("corpora", type=Path)  # `draw` runs it on the old.
    args = parser.parse_args()
    if args.command == "draw":
        draw(args.corpora, args.old, args.seed, args.sheet, args.key)
    elif args.command == "tally":
        tally(args.key, args.labels)
    else:
        print(json.dumps(titles_of(args.corpora)))


if __name__ == "__main__":
    main()
