"""Rebuild the titles' list of Chinese words that are no nouns: python -m benchmarks.chinese_classes

It needs `pip install jieba opencc`. The classes are those of jieba's dictionary, and OpenCC adds
each word's traditional spelling.
"""

from importlib import import_module
from importlib.resources import files

import numpy as np
from icu4py.breakers import WordBreaker

from benchmarks.title_networks import save

_CLASSES = {"vn": "N", "an": "N", "l": "N", "j": "N", "v": "G", "a": "A"}
_FEWEST_USES = 20


def main() -> None:
    converters = [import_module("opencc").OpenCC(name) for name in ("s2t", "s2tw")]
    classes: dict[str, str] = {}
    for line in (files("jieba") / "dict.txt").read_text("utf-8").splitlines():
        word, uses, tag = line.split()
        kind = _CLASSES.get(tag, "N" if tag[0] in "nx" else "-")
        if kind != "N" and len(word) > 1 and int(uses) >= _FEWEST_USES:
            for spelling in (word, *(converter.convert(word) for converter in converters)):
                if len(list(WordBreaker(spelling, ""))) == 1:
                    classes.setdefault(spelling, kind)
    words = sorted(classes)
    codes = np.frombuffer("".join(map(classes.__getitem__, words)).encode(), np.uint8)
    save("classes-zh", words, classes=codes)
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
