"""Papers, books and reports in PDF come out as their body, under their headings."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from segviz.errors import InputError
from segviz.readers import read_bytes
from segviz.readers.pdf.korean import Spacing
from segviz.readers.prose.hyphens import Hyphens
from segviz.text import limits
from tests.readers.printing import At, pdf

INPUTS = Path(__file__).parents[1] / "inputs" / "pdf"
FULL = [
    "The harbour wall was built of granite blocks, and",
    "it has stood up to a hundred winters of storms.",
]
WALL = " ".join(FULL)


def read(name):
    (path,) = INPUTS.glob(f"{name}*.pdf")
    return read_bytes(path.read_bytes())


def headings(document):
    return [(each.sentence, each.depth, each.title) for each in document.headings]


def test_ligatures_that_only_the_font_names():
    document = read("01")
    assert document.sentence_texts()[0] == "The first field floods in the spring."
    assert len(document.text.split()) == 80
    assert document.text.replace("\n", "").isprintable()


@pytest.mark.parametrize(("name", "note"), [("02", "labels and marks"), ("03", "footnotes")])
def test_marks_and_footnotes_are_set_aside(name, note):
    document = read(name)
    assert (len(document.text.split()), len(document.sentences)) == (113, 15)
    assert document.sentence_texts()[9] == "Walkers wait in a recess above each pier."
    assert document.notes[0].startswith(note)


def test_bookmarks_worded_otherwise_or_absent_from_the_page():
    document = read("04")
    assert headings(document) == [(0, 1, "The mill"), (5, 1, "The bridge"), (10, 1, "Pears")]
    assert document.reference == [[5, 10, 15]]


def test_a_paper_in_two_columns():
    document = read("paper")
    known = {
        "m": "The mill stands where the stream leaves the wood, and its wheel turns two pairs of "
        "stones whenever the flow is sufficient.",
        "b": "Masons from Orléans rebuilt the bridge in one summer, after a flood had carried off "
        "the middle arch.",
        "w": "Walkers wait in a recess above each pier.",
        "p": "The power is given by … where the sum is over buckets.",
    }
    assert document.sentence_texts() == [known[key] for key in "mmbmwbmbmpmbmbmbmbmbb"]
    assert headings(document) == [
        (0, 1, "Works of a Village"),
        (0, 2, "Abstract"),
        (1, 2, "1 Introduction"),
        (9, 2, "2 A Model of the Wheel and of Its Stones"),
        (9, 3, "2.1 Power"),
        (16, 3, "2.2 Wear"),
        (20, 2, "Acknowledgments"),
    ]
    for aside in ("figures and tables", "footnotes", "References", "authors", "formulas"):
        assert any(aside in note for note in document.notes)


def test_headings_without_numbers_rank_by_size_and_weight():
    big, small = (lambda t: At(t, 0, 14, 16, "B")), (lambda t: At(t, 0, 10, 12, "B"))
    lines = [big("Walls"), *FULL, small("North"), *FULL, small("South"), *FULL, big("Fees"), *FULL]
    wanted = [(0, 1, "Walls"), (1, 2, "North"), (2, 2, "South"), (3, 1, "Fees")]
    assert headings(read_bytes(pdf([lines]))) == wanted


def test_roman_numbers_and_letters_give_depths_at_one_size():
    titles = [("I. WALLS", "R"), ("A. North side", "I"), ("II. FEES", "R")]
    lines = [line for text, font in titles for line in (At(text, 0, 10, font=font), *FULL)]
    assert [depth for _, depth, _ in headings(read_bytes(pdf([lines])))] == [1, 2, 1]


def test_a_bookmark_finds_its_height_and_cuts_no_sentence():
    pages = [[*FULL, At(FULL[0], 0, 10), FULL[1], FULL[0]], [FULL[1], *FULL]]
    document = read_bytes(pdf(pages, [("Walls", 0, 0, 725), ("Fees", 1, 0)]))
    assert document.sentence_texts() == [WALL] * 4
    assert headings(document) == [(1, 1, "Walls"), (3, 1, "Fees")]


def test_a_small_quotation_at_the_foot_of_a_page_is_no_footnote():
    quoted = [At(line, 20, size=10) for line in FULL]
    document = read_bytes(pdf([["Walls last."], [*FULL * 3, *quoted]]))
    assert document.sentence_texts() == ["Walls last.", *[WALL] * 4]


def test_a_sentence_that_ends_with_a_figures_number_is_no_caption():
    pages = [
        [*FULL, "The harbour wall, with its steps, is drawn to scale in"],
        ["Figure 2. " + FULL[0], FULL[1]],
    ]
    assert "drawn to scale in Figure 2. The harbour" in read_bytes(pdf(pages)).text


def test_a_large_label_in_a_drawn_figure_is_no_heading():
    figure = [At("Input", 150, 20), At("Output", 90, 20, 16, "B"), At("Figure 1: A wall.", 60, 20)]
    document = read_bytes(pdf([[*FULL, FULL[0], *figure, At(FULL[1], 0, 20), *FULL]]))
    assert (document.sentence_texts(), document.headings) == ([WALL] * 3, ())


def test_a_chapters_number_and_name_are_one_heading():
    lines = ["CHAPTER I", At("WALLS", 0, 10), *FULL, At("CHAPTER II", 0, 20), At("FEES", 0, 10)]
    wanted = [(0, 1, "CHAPTER I WALLS"), (1, 1, "CHAPTER II FEES")]
    assert headings(read_bytes(pdf([[*lines, *FULL]]))) == wanted


def test_a_speaker_at_the_top_of_each_page_is_no_running_header():
    turns = [(f"{name} {i}:04", f"Point {i} is made.") for i, name in enumerate(["Ana", "Bo"] * 3)]
    lines = [line for turn in turns for line in turn]
    assert read_bytes(pdf([lines[:4], lines[4:8], lines[8:]])).speakers == ["Ana", "Bo"] * 3


def test_the_numbers_of_a_manuscripts_lines_are_dropped():
    lines = [f"{number} {line}" for number, line in enumerate(FULL * 8, 1)]
    assert read_bytes(pdf([lines])).sentence_texts() == [WALL] * 8


def test_a_file_that_is_all_table_keeps_it():
    assert "Upper" in read_bytes(pdf([["Table 1: Stones", "Upper 1.2 40", "Lower 1.3 55"]])).text


def test_a_transcript_knows_its_pages():
    turns = [f"0:0{i} {name}: Point {i} is made." for i, name in enumerate(["Ana", "Bo"] * 3)]
    document = read_bytes(pdf([turns[:4], turns[4:]]))
    assert document.speakers == ["Ana", "Bo"] * 3
    assert document.pages == [(1, 1)] * 4 + [(2, 2)] * 2


KOREAN = [
    "마을의 방앗간",
    "은 숲 옆에 있습",
    "니다. 오래된 방앗간 주인은",
    "맷돌을 고치고 방앗",
    "간 문을 엽니다.",
]


@pytest.mark.parametrize("stored", [[False] * 5, [False, False, True, False, False]])
def test_korean_words_are_whole_across_line_ends(stored):
    spacing = Spacing(KOREAN, stored)
    found = [spacing.splits_word(*KOREAN[i : i + 2], stored[i]) for i in range(4)]
    assert found == [True, True, False, True]


@pytest.mark.parametrize(
    ("limit", "value", "unit"),
    [
        ("MAX_PDF_PAGES", 1, "pages"),
        ("MAX_FILE_BYTES", 5000, "bytes of page content"),
        ("MAX_PDF_OBJECTS", 100, "pieces of text"),
        ("MAX_CHARACTERS", 1000, "characters"),
        ("MAX_FILLED_LINES", 100, "lines of text"),
    ],
)
def test_limits(monkeypatch, limit, value, unit):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=f"more than {value:,} {unit}"):
        read_bytes(pdf([FULL * 20] * 3))


def test_many_threads_read_and_refuse_at_once():
    def attempt(data):
        try:
            return read_bytes(data)
        except InputError as error:
            return str(error)

    files = [path.read_bytes() for path in sorted(INPUTS.glob("*.pdf"))] + [b"%PDF-1.4 no more"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(attempt, files * 4)) == list(map(attempt, files)) * 4


def test_pdfium_is_not_imported_with_the_readers():
    code = "import sys, segviz.readers.formats; sys.exit('pypdfium2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def slide(title, *points):
    footer = At("Pier Co", 0, 200 - 14 * len(points), 7)
    return [At(title, 0, 0, 24, "B"), At(points[0], 0, 30), *points[1:], footer]


def test_slides_keep_their_titles_and_small_points():
    pages = [
        slide("Walls", "Granite lasts", At("mortar does not", 20, size=9)),
        slide("Results", "Storms did no harm", "Repairs were few"),
        slide("Results", "Storms did no harm", "Fees fell", At("2 boats left", 20, size=8)),
        slide("Results", "More boats came"),
        slide("Results", "More boats came", *FULL),
    ]
    document = read_bytes(pdf(pages, width=1000))
    assert document.sentence_texts() == [
        *("Granite lasts", "mortar does not"),
        *("Storms did no harm", "Repairs were few"),
        *("Storms did no harm", "Fees fell", "2 boats left"),
        *("More boats came", WALL),
    ]
    assert headings(document) == [(0, 1, "Walls"), (2, 1, "Results")]
    assert [first for first, _ in document.pages] == [1, 1, 2, 2, 3, 3, 3, 5, 5]


def test_what_a_slide_hides_above_the_page_is_not_read():
    pages = [slide("Walls", "Granite lasts"), slide("Fees", "Fees fell")]
    pages[0].append(At("Not yet", 0, -2000))
    assert read_bytes(pdf(pages, width=1000)).sentence_texts() == ["Granite lasts", "Fees fell"]


@pytest.mark.parametrize(
    "after",
    [
        [At("Income doubled.")],
        [At("\\267 Fees rose", 15, 10), At("\\267 Boats left", 15, 6)],
        [At("1. Fees rose", 15), At("2. Boats left", 15)],
    ],
)
def test_text_after_a_table_stays(after):
    table = [At("Table 1: Income", 0, 10), At("2020 100", 2, 10), At("2021 200", 2)]
    document = read_bytes(pdf([[*FULL * 2, *table, *after, At(FULL[0], 0, 10), FULL[1]]]))
    kept = [line.text.replace("\\267", "•") for line in after]
    assert document.sentence_texts() == [WALL, WALL, *kept, WALL]


@pytest.mark.parametrize("name", ["2 Sources", "2 Citations", "2 References"])
def test_prose_about_sources_is_no_reference_list(name):
    prose = ["We use the tide tables of 1991, 2001 and 2011, and", "those of Hale (2001, pp. 4-9)."]
    lines = [At("1 Walls", font="B"), *FULL, At(name, 0, 10, font="B"), *prose]
    assert read_bytes(pdf([lines])).sentence_texts() == [WALL, " ".join(prose)]


def test_an_abstract_under_large_names_holds_no_sections():
    names = [line for name in ("Ann Hale", "Bo Lind") for line in (At(name, 0, 20, 14), "Dover")]
    body = [line for title in ("I. WALLS", "II. FEES") for line in (At(title, 0, 10), *FULL)]
    abstract = [At("Abstract: " + FULL[0], 0, 10), FULL[1]]
    document = read_bytes(pdf([[At("Harbours", 0, 0, 24), *names, *abstract, *body]]))
    assert [each[1:] for each in headings(document)] == [
        (1, "Harbours"),
        *((2, title) for title in ("Abstract", "I. WALLS", "II. FEES")),
    ]


def test_an_abstracts_bookmark_may_point_above_the_title():
    front = [At("Harbours", 0, 40, 24), At("Ann Hale", 0, 10), At(FULL[0], 0, 10), FULL[1]]
    lines = [At("Draft", size=10), *front, At("1 Walls", 0, 10, font="B"), *FULL]
    document = read_bytes(pdf([lines], [("Abstract", 0, 0), ("1 Walls", 0, 0)]))
    assert headings(document) == [(0, 1, "Harbours"), (0, 2, "Abstract"), (1, 2, "1 Walls")]


def test_a_heading_in_capitals_may_have_a_longer_second_line():
    title = [At("I. WALLS:", font="B"), At("HOW THEY WERE BUILT in 1850", font="B")]
    document = read_bytes(pdf([[*title, *FULL, At("II. FEES", 0, 10, font="B"), *FULL]]))
    assert headings(document) == [
        (0, 1, "I. WALLS: HOW THEY WERE BUILT in 1850"),
        (1, 1, "II. FEES"),
    ]


@pytest.mark.parametrize(
    ("left", "right", "mended"),
    [
        ("lit-", "tle", "little"),
        ("time-", "consuming", "time-consuming"),
        ("land-", "based", "land-based"),
        ("out-", "of-date", "out-of-date"),
        ("under-", "stated", "understated"),
    ],
)
def test_hyphens_in_a_long_typeset_text(left, right, mended):
    broken = ["In time, under a sea-based plan, volun-", "teers mend it.", left, right] * 6
    assert Hyphens(FULL * 60 + broken).mend(left, right) + right == mended


@pytest.mark.parametrize("offset", [0, 7])
def test_columns_stored_across_the_page_are_read_one_by_one(offset):
    fees = [
        "The fees for a berth are set by the council in",
        "the spring, and they are paid at the office by",
    ]
    left, right = [*FULL * 2, FULL[0], *FULL[:1] * 3, FULL[1]], [*fees * 4, "the owners."]
    lines = [
        line
        for one, other in zip(left, right, strict=True)
        for line in (At(one, 0, -offset), At(other, 280, offset - 14))
    ]
    assert read_bytes(pdf([lines])).text.split() == " ".join(left + right).split()


def test_a_table_of_two_columns_is_read_row_by_row():
    lines = [line for n in range(9) for line in (f"Berth {n}", At("is let by the year", 110, -14))]
    assert read_bytes(pdf([lines])).text.startswith("Berth 0 is let by the year")


def test_one_broken_ending_shows_that_a_text_breaks_words():
    hyphens = Hyphens([*FULL * 60, "an improve-", "ment by volun-", "teers."])
    assert hyphens.mend("ment by volun-", "teers.") == "ment by volun"


def test_a_footer_may_be_larger_than_the_body():
    pages = [[f"Wall {n} stands.", *FULL, At(f"Report, page {n}", 0, 650, 14)] for n in (1, 2)]
    wanted = ["Wall 1 stands.", WALL, "Wall 2 stands.", WALL]
    assert read_bytes(pdf(pages)).sentence_texts() == wanted
