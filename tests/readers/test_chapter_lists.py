"""Podlove's XML, FFmpeg's metadata, and lists with sub-chapters."""

import pytest

from segviz.errors import InputError
from segviz.readers.chapters import Chapter, chapter_list, parse_chapters

CHAPTERS = [Chapter(0, "Intro"), Chapter(245.5, "Q&A = fun")]
MARKS = '<psc:chapter start="4:05.5" title="Q&amp;A = fun"/><psc:chapter title="Intro" start="0"/>'
PODLOVE = f"<psc:chapters>{MARKS}</psc:chapters>"


@pytest.mark.parametrize(
    "text",
    [
        PODLOVE,
        f'\n<?xml version="1.0" encoding="UTF-16"?><rss><item>{PODLOVE}</item></rss>',
        PODLOVE.replace("psc:", ""),
        ";FFMETADATA1\r\ntitle=Show\r\n[CHAPTER]\r\nTIMEBASE=1/10\r\nSTART=0\r\nEND=2455\r\n"
        "TITLE=Intro\r\n#title=No\r\n[CHAPTER]\r\nSTART=245500000000\r\nEND=300000000000\r\n"
        "title=Q&A \\=\\\r\nfun\r\n[STREAM]\r\ntitle=Audio\r\n",
    ],
)
def test_a_file_is_read_as_people_save_it(text):
    assert parse_chapters(text) == CHAPTERS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"<rss><item>{PODLOVE}</item><item>{PODLOVE}</item></rss>", "chapters of 2 episodes"),
        (PODLOVE[:-5], "not valid XML"),
        (f'<!DOCTYPE a [<!ENTITY b "c">]>{PODLOVE}', "entities of its own"),
        (";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/0\nSTART=4\n", "Chapter 1 has no start that"),
        (";FFMETADATA1\ntitle=Show\n", "It has no chapters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_chapters(text)


@pytest.mark.parametrize(
    ("text", "depths"),
    [
        ("- 0:00 A\n  - 1:00 B\n    - 2:00 C\n  - 3:00 D\n- 4:00 E", [0, 1, 2, 1, 0]),
        ("0:00 A\n\t0:00 B\n\t1:00 C\n2:00 D", [0, 1, 1, 0]),
        ("0:00 A\n    1:00 B\n    2:00 C", [0, 0, 0]),
        ("0:00 A\n 1:00 B\n2:00 C", [0, 0, 0]),
        ("   0:00 A\n  12:00 B\n1:02:00 C", [0, 0, 0]),
    ],
)
def test_an_indent_makes_a_sub_chapter_unless_it_is_a_slip(text, depths):
    assert [each.depth for each in chapter_list(text).chapters] == depths
    assert {each.depth for each in parse_chapters(text)} == {0}
