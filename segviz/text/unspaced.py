"""Words without spaces, found by ICU: Chinese, Japanese, Thai, Lao, Khmer and Burmese."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from segviz.core.stopping import checkpoint

_HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_WIDE = _HAN + _HIRAGANA + _KATAKANA
_WIDE_MARKS = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"
_THAI_AND_NEIGHBOURS = "\u0e01-\u0eff\u1000-\u1049\u1050-\u109f\u1780-\u17d3"

# These are compiled on first use: their wide ranges would slow every launch.
# A run is bounded, since ICU's time can grow with the square of its length.
_RUN = f"[{_WIDE}{_THAI_AND_NEIGHBOURS}]{{1,10000}}"
_WIDE_RUN = f"[{_WIDE}]+"
_INNER_SPACE = f"(?<=[{_WIDE}]) (?=[{_WIDE}])"
_ANY_SPACE = (
    f"(?<=[{_WIDE}{_WIDE_MARKS}]) (?=[{_WIDE}{_WIDE_MARKS}]|[,.?!](?!\\w))"
    f"|(?<=[{_WIDE}][,.?!]) (?=[{_WIDE}])"
)
_FEWEST_SPACES = 4
_LONGEST_MEAN_WORD = 2.5

# ICU parts these from their noun, as in 图书|馆.
_CHINESE_SUFFIXES = frozenset("馆店站厂院器率性库者员館廠庫員")

_KANJI = f"[{_HAN}]+"
_KANA = f"[{_HIRAGANA}]+"
_LOANWORD = f"[{_KATAKANA}]+"
_STEM = f"[{_HAN}]|.*[{_HAN}].*[{_HIRAGANA}]"
# Before these kana, が is part of a verb such as 上がる, and no particle.
_PARTICLE = (
    "[をはのにでともへだなねよ]|[がや](?![っらりるれ])|から|まで|って[^いるたまみおくもしか]"
    "|じゃ|くらい|ぐらい|ばかり|みたい"
)
_JAPANESE_NOUN = f".*[^{_HIRAGANA}]|.*[{_HAN}].?[きぎちびみりえけげせめれも]"


def has_unspaced(text: str) -> bool:
    return not text.isascii() and bool(re.search(_RUN, text))


def word_count(text: str) -> float:
    """Estimate the number of words without cutting them."""
    spaced = text.count(" ") + 1
    if text.isascii():
        return spaced
    wide, unspaced = (sum(map(len, re.findall(run, text))) for run in (_WIDE_RUN, _RUN))
    return spaced + wide / 1.7 + (unspaced - wide) / 4


def without_word_spaces(texts: Sequence[str]) -> list[str]:
    """Remove the spaces that a recogniser put after each Chinese or Japanese character or word.

    Subtitles also part phrases with spaces, in place of commas. Those are far fewer, and stay.
    """
    if not has_unspaced(whole := "\n".join(texts)):
        return list(texts)
    are_all_spaced = _has_word_spaces(whole)
    return [
        re.sub(_ANY_SPACE, "", text) if are_all_spaced or _has_word_spaces(text) else text
        for text in texts
    ]


def _has_word_spaces(text: str) -> bool:
    if len(re.findall(_INNER_SPACE, text)) < _FEWEST_SPACES:
        return False
    runs = re.findall(_WIDE_RUN, text)
    return sum(map(len, runs)) <= _LONGEST_MEAN_WORD * len(runs)


def word_starts(text: str, language: str) -> Iterator[int]:
    """Yield the offsets at which a word follows another with nothing between them."""
    from icu4py.breakers import WordBreaker

    for run in re.finditer(_RUN, text):
        checkpoint()
        # ICU's own offsets count UTF-16 units. A breaker has state, so none is shared.
        words, offset = list(WordBreaker(run[0], "")), run.start()
        for word, following in pairwise(_japanese_words(words) if language == "ja" else words):
            offset += len(word)
            if len(word) == 1 or following not in _CHINESE_SUFFIXES or language == "ja":
                yield offset


def is_japanese_noun(word: str) -> bool:
    """Tell 畑, 食べ物 and 祭り from 思います and 固い, by their endings."""
    return bool(re.fullmatch(_JAPANESE_NOUN, word))


def _japanese_words(pieces: list[str]) -> list[str]:
    """Join what ICU leaves in pieces: 言|って|いま|した, 可能|性 and unknown loanwords."""
    inflected = [[pieces[0]]]
    for index, piece in enumerate(pieces[1:], 1):
        last = inflected[-1]
        is_ending = re.fullmatch(_KANA, piece) and re.fullmatch(_STEM, last[0])
        if is_ending and not re.match(_PARTICLE, "".join(pieces[index : index + 2])):
            last.append(piece)
        else:
            inflected.append([piece])
    words = [inflected[0]]
    for parts in inflected[1:]:
        before, word = words[-1][-1], "".join(parts)
        is_affix = min(len(before), len(word)) == 1 and re.fullmatch(_KANJI, before + word)
        if is_affix or re.fullmatch(_LOANWORD, before + word):
            words[-1].append(word)
        else:
            words.append([word])
    return ["".join(parts) for parts in words]
