import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from segviz import InputError, samples
from segviz.export import EXPORTS, load, markdown, save
from segviz.readers import read_bytes
from segviz.topics import segment

ACTIVE = [
    "=1+1 is a formula.",
    "<img src=x> and <script>alert(1)</script> &amp; more.",
    "![a](http://127.0.0.1:9/x) and [b](x) and www.example.org.",
    "It costs $5 and $2 🐝 :smile: `code` *stars* _bars_ ~~gone~~ back\\slash.",
    "# Not a heading",
    "1. Not a list\n    not code\n===\n| a | b |\n|---|---|\n> not a quote",
]
RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def render(name, result):
    return EXPORTS[name].render(result)


def rows(name, result):
    return list(csv.DictReader(io.StringIO(render(name, result))))


def rendered(text):
    return BeautifulSoup(RENDERER.render(text), "html.parser")


def test_outline_gives_numbers_times_and_speakers(interview):
    assert render("outline", interview).splitlines() == [
        "1 Hive and honey  (59:30; sentences 1-4; Host / Guest)",
        "  1.1 Hive  (59:30; sentences 1-2; Host / Guest)",
        "  1.2 Honey  (1:00:05; sentences 3-4; Guest)",
        "2 The market.  (1:02:05; sentence 5)",
    ]


def test_an_only_child_has_a_line_only_for_a_title_of_its_own(interview):
    def last_topic(result):
        return render("outline", result).replace("  (1:02:05; sentence 5)", "").splitlines()[3:]

    named = interview.rename("2", "Selling")
    assert last_topic(named) == last_topic(named.rename("2.1", "Selling")) == ["2 Selling"]
    assert last_topic(named.rename("2.1", "Stalls")) == ["2 Selling", "  2.1 Stalls"]
    noted = named.annotate("2", "Cut this?", ["a"]).annotate("2.1", "Too quiet", ["a", "b"])
    assert last_topic(noted) == ["2 Selling", "  > Cut this?", "  > Too quiet", "  > Tags: a, b"]


def test_markdown_has_the_text_once_whichever_levels_are_left_out(result_of):
    result = result_of(["Hive.", "Honey.", "Market."], [[1, 2, 3], [2, 3], [2, 3]])
    page = rendered(render("markdown", result.rename("2.1", "Stalls")))
    assert [tag.text.split()[0] for tag in page()] == (
        ["1", "1.1.1", "Hive.", "1.1.2", "Honey.", "2", "2.1", "Market."]
    )


def test_the_summary_quotes_a_key_sentence_under_each_line(result_of):
    result = result_of(["Well.", "The hive was\nfull of honey by the end of June."], [[2], [2]])
    assert render("summary", result.rename("1", "June").annotate("1", "Check")).splitlines() == [
        "1 June  (sentences 1-2)",
        "  “The hive was full of honey by the end of June.”",
        "  > Check",
    ]


def test_segment_without_keywords_is_named_by_its_opening(result_of):
    assert render("outline", result_of(["It is\nso."], [[1]])) == "1 It is so.  (sentence 1)\n"


def test_markdown_breaks_at_segments_turns_and_the_texts_own_paragraphs(interview):
    assert render("markdown", interview).split("\n\n") == [
        "# 1 Hive and honey (59:30)",
        "## 1.1 Hive (59:30)",
        "**Host:** The hive.",
        "**Guest:** A hive?",
        "## 1.2 Honey (1:00:05)",
        "**Guest:** The honey.",
        "The honey!",
        "# 2 The market. (1:02:05)",
        "The market.\n",
    ]


def test_markdown_finds_paragraphs_for_a_text_that_has_none(result_of):
    sentences = samples.load("article").sentence_texts()[:60]
    page = rendered(render("markdown", result_of(sentences, [[31, 60]])))
    paragraphs = [tag.text for tag in page("p")]
    assert len(paragraphs) > 4
    assert " ".join(paragraphs).split() == " ".join(sentences).split()
    assert page("h1")[1].find_next("p").text.startswith(sentences[31])


def test_markdown_keeps_text_and_speakers_inert(result_of):
    ends = list(range(1, len(ACTIVE) + 1))
    result = result_of(ACTIVE, [ends], paragraphs=ends, speakers=["<b>*A*"] + [""] * 5)
    text = render("markdown", result)
    page = rendered(text)
    assert {tag.name for tag in page()} == {"h1", "p", "br", "strong"}
    assert " ".join(tag.text for tag in page("p")).split() == " ".join(["<b>*A*:", *ACTIVE]).split()
    # Maths, bare links and emoji codes are extensions that this renderer lacks.
    assert r"\$5 and \$2 🐝 \:smile:" in text
    assert r"http\://" in text and r"www\.example" in text


@settings(max_examples=300)
@given(st.lists(st.text("a1 \t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", max_size=8), max_size=3))
def test_escaped_lines_render_as_themselves(lines):
    page = rendered("\n".join(filter(None, map(markdown.escape, lines))))
    assert {tag.name for tag in page()} <= {"p"}
    assert page.text.split() == " ".join(lines).split()


def test_segments_csv(interview):
    table = rows("csv", interview)
    assert [row["number"] for row in table] == ["1", "1.1", "1.2", "2", "2.1"]
    assert table[2] == {
        "number": "1.2",
        "level": "1",
        "first_sentence": "3",
        "last_sentence": "4",
        "start_seconds": "3605.25",
        "end_seconds": "3620",
        "speakers": "Guest",
        "keywords": "honey",
        "text": "The honey. The honey!",
        "title": "Honey",
        "note": "",
        "tags": "",
        "placed_by": "method",
        "key_sentence": "The honey.",
    }


def test_csv_guards_formulas_and_changes_nothing_else(result_of):
    result = result_of(ACTIVE, [[1, 2, 3, 4, 5, 6]], speakers=["@SUM(A1)"] * 6)
    table = rows("csv", result)
    assert [row["text"] for row in table] == ["'" + ACTIVE[0], *ACTIVE[1:]]
    assert table[0]["speakers"] == "'@SUM(A1)"


def test_gamma_csv_has_a_row_for_each_token(interview):
    gamma = np.random.default_rng(0).dirichlet([1, 1, 1], size=5)
    table = rows("gamma", replace(interview, trace=replace(interview.trace, gamma=gamma)))
    assert [(row["word"], row["sentence"], row["segment"]) for row in table] == [
        ("hive", "1", "1.1"),
        ("hive", "2", "1.1"),
        ("honey", "3", "1.2"),
        ("honey", "4", "1.2"),
        ("market", "5", "2.1"),
    ]
    columns = ["gamma_subtopic", "gamma_topic", "gamma_document"]
    assert [[float(row[name]) for name in columns] for row in table] == gamma.tolist()
    assert interview.document.text[int(table[4]["start"]) : int(table[4]["end"])] == "market"


def test_chapters_pass_one_hour(interview):
    # The last lasts under ten seconds, which only the list minds.
    assert render("chapters", interview) == "00:00 - Hive\n01:00:05 - Honey\n"
    assert render("vtt", interview).split("\n\n") == [
        "WEBVTT",
        "00:59:30.000 --> 01:00:05.250\nHive",
        "01:00:05.250 --> 01:02:05.500\nHoney",
        "01:02:05.500 --> 01:02:10.000\nThe market.\n",
    ]


def test_chapter_list_starts_at_zero_after_a_short_lead_in(result_of):
    result = result_of(["Hive.", "Honey."], [[1, 2]], times=[(4.0, 9.0), (70.0, 80.0)])
    assert render("chapters", result) == "00:00 - Hive\n01:10 - Honey\n"


def test_webvtt_chapters_are_inert_and_never_overlap(result_of):
    result = result_of(["<i> --> &", "Honey."], [[1, 2]], times=[(5.0, 9.0), (4.0, 5.0)])
    assert render("vtt", result).split("\n\n")[1:] == [
        "00:00:05.000 --> 00:00:05.001\n&lt;i&gt; --&gt; &amp;",
        "00:00:05.001 --> 00:00:09.000\nHoney\n",
    ]


def test_webvtt_chapters_read_back_as_a_transcript(interview):
    assert read_bytes(render("vtt", interview).encode(), "chapters.vtt").times[0][0] == 3570


@pytest.mark.parametrize(
    ("name", "cause"), [("chapters", "need times"), ("vtt", "need times"), ("gamma", "no gamma")]
)
def test_export_that_does_not_apply_says_why(result_of, name, cause):
    result = result_of(["Hive."], [[1]])
    assert not EXPORTS[name].applies(result)
    with pytest.raises(InputError, match=cause):
        render(name, result)


def test_report_keeps_text_inert():
    page = render("html", segment(ACTIVE, [2]))
    assert "<img src=x>" not in page
    assert "<script>alert(1)" not in page
    assert "alert(1)" in page


def test_save_goes_by_format_then_extension(tmp_path, interview):
    save(interview, tmp_path / "a.segviz")
    save(interview, tmp_path / "a.VTT")
    save(interview, tmp_path / "a.txt", format="chapters")
    assert load(tmp_path / "a.segviz").document == interview.document
    assert (tmp_path / "a.VTT").read_text().startswith("WEBVTT")
    assert (tmp_path / "a.txt").read_text().startswith("00:00 - Hive")
    with pytest.raises(InputError, match="no format 'pdf'"):
        save(interview, tmp_path / "a.pdf", format="pdf")


def test_save_spares_the_file_that_was_read(tmp_path, interview):
    source = tmp_path / "talk.vtt"
    source.write_text("the transcript")
    with pytest.raises(InputError, match="input"):
        save(replace(interview, document=replace(interview.document, name="talk.vtt")), source)
    assert source.read_text() == "the transcript"
