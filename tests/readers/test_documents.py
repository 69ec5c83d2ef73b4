"""PDF, docx and HTML files made for the occasion, sound and unsound."""

import io
import re
import zipfile
from pathlib import Path

import pytest

from segviz.errors import InputError
from segviz.readers import describe, read_bytes, read_text
from segviz.readers.archive import unzip
from segviz.text import limits
from tests.readers.printing import pdf

PDFS = Path(__file__).parents[1] / "inputs" / "pdf"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PAGES = [
    ["Harbour survey", "The wall is sound, but the con-", "crete by the steps needs work in", "1"],
    ["Harbour survey", "June. The channel was dredged at", "low tide.", "2"],
]


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def docx(body, prologue="", **parts):
    """Every tag and attribute is put into Word's namespace, but those that name their own."""

    def xml(root, inner):
        inner = re.sub(r"(</?| )(\w+)(?=[ />]|=\")", in_namespace, inner)
        return f'<w:{root} xmlns:w="{WORD}" xmlns:m="urn:math">{inner}</w:{root}>'

    def in_namespace(name):
        is_markup = name[1] != " " or name.string[name.end()] == "="
        return f"{name[1]}w:{name[2]}" if is_markup else name[0]

    files = {f"word/{name}.xml": xml(name, inner) for name, inner in parts.items()}
    return zipped(files | {"word/document.xml": prologue + xml("document", f"<body>{body}</body>")})


FULL = [
    "The harbour wall was built of granite blocks, and",
    "it has stood up to a hundred winters of storms.",
]


def body(page):
    return [FULL[0], f"it has stood up to {page + 90} winters of storms."]


@pytest.mark.parametrize("set_apart", [(20, 0), (0, 8)], ids=["indent", "space"])
def test_a_pdf_paragraph_that_ends_on_a_full_line_is_told_by_the_next(set_apart):
    lines = [*FULL, *FULL, (FULL[0], *set_apart), FULL[1], *FULL]
    assert read_bytes(pdf([lines])).paragraphs == [2, 4]
    assert read_bytes(pdf([FULL * 4])).paragraphs is None


def test_a_pdfs_bookmarks_make_headings_of_the_lines_that_spell_them():
    pages = [
        ["Chapter 1: Walls", *FULL, "1.1 Repairs to the", "north wall", *FULL],
        [*FULL, "FEES", *FULL],
    ]
    marks = [("Walls", 0, 0), ("Repairs to the north wall", 0, 1), ("Absent", 1, 1), ("Fees", 1, 0)]
    document = read_bytes(pdf(pages, bookmarks=marks))
    assert document.sentence_texts() == [" ".join(FULL)] * 4
    assert document.reference == [[1, 2, 3, 4], [3, 4]]
    titles = [heading.title for heading in document.headings]
    assert titles == ["Chapter 1: Walls", "1.1 Repairs to the north wall", "Absent", "FEES"]


def test_a_running_header_that_changes_is_told_by_its_page_number():
    pages = [[header, *body(i)] for i, header in enumerate(["Walls 11", "12 Survey", "Fees 13"])]
    assert read_bytes(pdf(pages)).sentence_texts() == [" ".join(body(i)) for i in range(3)]


@pytest.mark.parametrize(
    ("headers", "margin"), [(["Harbour Ltd."] * 3, 0), (["Walls", "Walls", *[None] * 4], 20)]
)
def test_a_header_that_ends_a_sentence_or_names_a_short_chapter_is_dropped(headers, margin):
    pages = [
        [header, (body(i)[0], 0, margin), body(i)[1]] if header else body(i)
        for i, header in enumerate(headers)
    ]
    wanted = [" ".join(body(i)) for i in range(len(headers))]
    assert read_bytes(pdf(pages)).sentence_texts() == wanted


def test_a_transcript_is_read_as_one_inside_any_document():
    turns = [(f"0:0{i}", name, f"Point {i} is made.") for i, name in enumerate(["Ana", "Bo"] * 3)]
    markdown = "# Talk\n\n" + "\n\n".join("[{}] **{}:** {}".format(*turn) for turn in turns)
    html = "".join("<p>{} <b>{}:</b> {}</p>".format(*turn) for turn in turns)
    printed = pdf([["{} {}: {}".format(*turn) for turn in turns]])
    for data in (markdown.encode(), html.encode(), printed):
        document = read_bytes(data)
        starts = [f"0:0{start:.0f}" for start, _ in document.times]
        assert list(zip(starts, document.speakers, document.sentence_texts(), strict=True)) == turns


def test_headings_in_a_derived_style_a_box_or_a_button():
    def paragraph(text, style="Normal"):
        return f'<p><pPr><pStyle val="{style}"/></pPr><r><t>{text}</t></r></p>'

    boxed = f"<tbl><tr><tc>{paragraph('Fees', 'H')}</tc></tr></tbl>"
    body = paragraph("Walls", "Ours") + paragraph("They stand.") + boxed + paragraph("They rise.")
    styles = (
        '<style type="paragraph" styleId="H"><name val="heading 1"/></style>'
        '<style type="paragraph" styleId="Ours"><name val="Ours"/><basedOn val="H"/></style>'
    )
    word = docx(body, styles=styles)
    page = b"<h2><button>Walls</button></h2><p>They stand.</p>"
    page += b"<h2>Fees<button>Copy link</button></h2><p>They rise.</p>"
    for document in map(read_bytes, (word, page)):
        assert [heading.title for heading in document.headings] == ["Walls", "Fees"]
        assert document.reference == [[1, 2]]


def test_a_picture_embedded_in_markdown_leaves_only_its_label():
    text = f"# Walls\n\nSee ![the plan](data:image/png;base64,{'AAAA' * 9000}) first."
    assert read_text(text).text == "See the plan first."


@pytest.mark.parametrize("is_encrypted", [False, True])
def test_a_pdf_reads_across_pages_without_its_headers(is_encrypted):
    encrypted = (PDFS / "rc4_empty_password.pdf").read_bytes()
    document = read_bytes(encrypted if is_encrypted else pdf([*PAGES, []]))
    assert document.sentence_texts() == [
        "The wall is sound, but the concrete by the steps needs work in June.",
        "The channel was dredged at low tide.",
    ]
    assert "4 running headers dropped · 1 page without text skipped" in describe(document)


def test_docx_takes_tracked_changes_and_content_controls():
    body = (
        "<p><r><t>Kept </t></r><ins><r><t>and added.</t></r></ins>"
        "<del><r><t>Gone.</t></r></del></p>"
        '<p><pPr><pStyle val="TOC1"/></pPr><r><t>Contents</t></r></p>'
        '<p><pPr><outlineLvl val="0"/></pPr><r><t>Part two</t></r></p>'
        "<sdt><sdtContent><p><r><t>In a</t><tab/><t>control.</t></r></p></sdtContent></sdt>"
    )
    document = read_bytes(docx(body))
    assert document.text == "Kept and added.\n\nIn a control."
    assert document.reference == [[1, 2]]


def test_docx_keeps_a_list_with_its_lead_in_and_says_what_it_drops():
    item = '<p><pPr><numPr><numId val="1"/></numPr></pPr><r><t>{}</t></r></p>'
    numbering = (
        '<abstractNum abstractNumId="1"><lvl ilvl="0"><numFmt val="bullet"/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="1"/></num>'
    )
    body = (
        "<p><r><t>We go.</t><footnoteReference/><t> Bring:</t></r></p>"
        f"{item.format('A tent.')}{item.format('A map.')}"
        "<p><txbxContent><p><t>Aside.</t></p></txbxContent></p>"
    )
    document = read_bytes(docx(body, numbering=numbering))
    assert document.sentence_texts() == ["We go.", "Bring:\n\nA tent.\nA map."]
    assert document.notes == ("1 footnote dropped", "text boxes dropped")


def test_html_without_an_article_loses_only_its_furniture():
    document = read_text(
        "<html><nav>Menu</nav><div class='cookies'>Accept</div><p hidden>No.</p><h2>One<p>First."
        "<h2>Two</h2>Second<br>line.<br><br>Third.<table><tr><td>a<td>b</table></body>Last."
    )
    assert document.text == "First.\n\nSecond line.\n\nThird.\n\na | b\n\nLast."
    assert [heading.title for heading in document.headings] == ["One", "Two"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p>Wet.<sup><a href="#n">1</a></sup> Ten m<sup>2</sup>.', "Wet. Ten m²."),
        ('<p>Wet.<a href="#n"><sup>1</sup></a> Dry.', "Wet. Dry."),
        ("<p>Take <math><mi>x</mi><annotation>\\chi</annotation></math>.", "Take x."),
        ("<header><ul><li>Home<li>About</ul></header><p>Text.", "Text."),
        ('<div class="with sidebar"><p>A.<p>B.<p>C.</div><div id="sidebar">D</div>', "A. B. C."),
        ('<p>Open.<div hidden="until-found">Folded.</div>', "Open. Folded."),
    ],
)
def test_html_of_other_sites(body, text):
    assert read_text(f"<html><body>{body}").text.split() == text.split()


def test_blocks_inside_a_heading_keep_their_words_apart():
    document = read_text("<html><h2><div>Part</div><div>two</div></h2><p>Text.")
    assert document.headings[0].title == "Part two"


@pytest.mark.parametrize(
    "layout",
    [
        "<p><br/><t>{name}   0:0{i}</t><br/><t>{words}</t></p>",
        "<p><t>{name}</t><tab/><t>0:0{i}</t></p><p><t>{words}</t></p>",
        "<p><t>0:0:{i}.0 --> 0:0:{i}.9</t><br/><t>{name}</t><br/><t>{words}</t></p>",
    ],
)
def test_a_transcript_saved_as_docx_keeps_times_and_names_out_of_its_text(layout):
    names, words = ["Ana", "Bo Li"] * 3, [f"Point {number} is made." for number in range(6)]
    body = "".join(layout.format(i=i, name=names[i], words=words[i]) for i in range(6))
    document = read_bytes(docx(body))
    assert (document.sentence_texts(), document.speakers) == (words, names)
    assert [start for start, _ in document.times] == [0, 1, 2, 3, 4, 5]


def test_html_is_decoded_as_it_declares():
    page = '<html><meta charset="koi8-r"><p>Да</p>'
    assert read_bytes(page.encode("koi8-r")).text == "Да"


UNSOUND = {
    "scanned": lambda: pdf([[], []]),
    "PDF is encrypted": (PDFS / "rc4_password.pdf").read_bytes,
    "PDF is damaged": lambda: pdf(PAGES)[:200],
    "damaged or cut short": lambda: docx("<p/>")[:-30],
    "docx file is damaged": lambda: docx("<p>"),
    "is damaged. Open it": lambda: docx("<t>&a;</t>", '<!DOCTYPE d [<!ENTITY a "aa">]>'),
    "no Word document": lambda: zipped({"a.txt": "Text."}),
    "nested more than 200": lambda: docx("<p>" * 300 + "</p>" * 300),
    "nested more than": lambda: b"<html>" + b"<div>" * 100_000 + b"Deep.",
}


@pytest.mark.parametrize("cause", UNSOUND)
def test_an_unsound_document_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(UNSOUND[cause]())


@pytest.mark.parametrize("kind", ["zip", "docx", "ODT", "EPUB"])
def test_a_damaged_archive_is_called_what_it_is(kind):
    whole = {
        "zip": zipped({"a.txt": "Text."}),
        "docx": docx("<p/>"),
        "ODT": odt("<p/>"),
        "EPUB": epub([]),
    }[kind]
    with pytest.raises(InputError, match=f"^The {kind} file is damaged or cut short"):
        read_bytes(whole[:-30])
    # In each entry of the list of files, the checksum follows twelve other bytes.
    altered = re.sub(rb"(?s)(PK\x01\x02.{12})....", rb"\1oops", whole)
    with pytest.raises(InputError, match=rf"^\S+ is damaged inside the {kind} file"):
        unzip(altered) if kind == "zip" else read_bytes(altered)


def test_unzip_leaves_out_folders_and_hidden_files():
    data = zipped({"d/": "", "d/a.txt": "A", "__MACOSX/d/a.txt": "", "d/.DS_Store": "", "./b": "B"})
    assert unzip(data) == [("d/a.txt", b"A"), ("./b", b"B")]


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_EXPANDED_BYTES", "expands"), ("MAX_ARCHIVE_FILES", "files")]
)
def test_unzip_keeps_to_its_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=cause):
        unzip(zipped({"a": "A", "b": "B"}))


def test_a_zip_that_understates_its_size_is_refused():
    data = zipped({"a": "A" * 100_000}).replace((100_000).to_bytes(4, "little"), b"\5\0\0\0")
    with pytest.raises(InputError, match="damaged"):
        unzip(data)


def terms(*names):
    return lambda *texts: "".join(
        f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"
        for name, text in zip(names, texts, strict=True)
    )


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ('<r><rPr><rStyle val="Aside"/></rPr><t>no</t></r><r><t>yes</t></r>', "yes"),
        ('<r><rPr><rStyle val="Aside"/><vanish val="0"/></rPr><t>yes</t></r>', "yes"),
        ('<r><rPr><rFonts ascii="Symbol"/></rPr><t>m\uf061</t></r>', "μα"),
        ('<r><t>1</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>st</t></r>', "1st"),
        ('<r><t>m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>-2</t></r>', "m⁻²"),
        (
            '<fldSimple instr="REF"><r><t>Table</t><noBreakHyphen/><t>2</t></r></fldSimple>',
            "Table-2",
        ),
        (
            '<hyperlink anchor="a"><r><t>one</t><br type="page"/><t>two</t></r></hyperlink>',
            "one two",
        ),
        (f"<r><t>1</t></r><m:oMath><m:f>{terms('num', 'den')(1, 2)}</m:f></m:oMath>", "1 1/2"),
        (f"<m:oMath><m:f><m:fPr/>{terms('num', 'den')('a+b', 2)}</m:f></m:oMath>", "(a+b)/2"),
        (f"<m:oMath><m:sSup>{terms('e', 'sup')(10, 3)}</m:sSup></m:oMath>", "10^3"),
        (f"<m:oMath><m:rad>{terms('deg', 'e')('', 2)}</m:rad></m:oMath>", "√2"),
        (f"<m:oMath><m:d>{terms('e', 'e')('x', 'y')}</m:d></m:oMath>", "(x, y)"),
    ],
)
def test_docx_reads_what_word_shows(runs, text):
    styles = '<style type="character" styleId="Aside"><rPr><vanish/></rPr></style>'
    assert read_bytes(docx(f"<p>{runs}</p>", styles=styles)).text == text


def odt(body, kind="text", **files):
    styles = (
        '<style name="Hidden"><text-properties display="none"/></style>'
        '<style name="Up"><text-properties text-position="super 58%"/></style>'
        '<style name="Bold"><text-properties font-weight="bold"/></style>'
        '<style name="P1" parent-style-name="Bold"/><style name="Preformatted_20_Text"/>'
    )
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        archive.writestr("content.xml", f"<d>{styles}<body><{kind}>{body}</{kind}></body></d>")
        for name, xml in files.items():
            archive.writestr(f"{name}/content.xml", xml)
    return output.getvalue()


def test_odt_reads_what_the_page_shows():
    code = '<p style-name="Preformatted_20_Text">{}</p>'
    body = (
        "<table-of-content><p>Doses 1</p></table-of-content><p style-name='P1'>Doses</p>"
        "<p>Put<s/><frame><object href='./Half'/></frame> in 10<span style-name='Up'>3</span> l."
        "<note><note-body><p>Roughly.</p></note-body></note><span style-name='Hidden'>No.</span>"
        "<annotation><p>Check.</p></annotation></p><list><list-item><p>Stir.</p></list-item></list>"
    ) + "".join(map(code.format, ["if wet:", "<s c='4'/>wait()"]))
    document = read_bytes(odt(body, Half="<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"))
    assert document.sentence_texts() == ["Put 1/2 in 10³ l.", "Stir.", "if wet:\n    wait()"]
    assert [heading.title for heading in document.headings] == ["Doses"]
    assert document.notes == ("1 footnote dropped", "hidden text dropped")


def test_odt_leaves_out_what_a_condition_hides():
    body = (
        '<p>Stir<hidden-text is-hidden="true"> in secret</hidden-text> well.</p>'
        '<p><span><hidden-paragraph is-hidden="true"/></span>The answer is four.</p>'
        '<section display="condition" is-hidden="true"><p>For teachers.</p></section>'
        '<p><hidden-paragraph condition="ooow:0"/>Serve <hidden-text>it </hidden-text>hot.</p>'
    )
    document = read_bytes(odt(body))
    assert document.sentence_texts() == ["Stir well.", "Serve it hot."]
    assert document.notes == ("hidden text dropped",)


def test_odt_reads_fields_but_not_a_pictures_title():
    svg = "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
    body = (
        '<p xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">See '
        "<text:title>Soups</text:title> on <text:subject>leeks</text:subject> by "
        "<text:author-name>Ana</text:author-name>."
        f'<frame><title xmlns="{svg}">Pot</title></frame></p>'
    )
    assert read_bytes(odt(body)).text == "See Soups on leeks by Ana."


def epub(chapters, extra=None):
    items = "".join(f'<item id="{i}" href="../t/c%20{i}.html"/>' for i in range(3))
    order = "".join(f'<itemref idref="{i}"/>' for i in range(3))
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    return zipped(
        {f"t/c {i}.html": page.format(body) for i, body in enumerate(chapters)}
        | {"META-INF/container.xml": '<c><rootfile full-path="o/p.opf"/></c>'}
        | {"o/p.opf": f"<package>{items}{order}</package>", **(extra or {})}
    )


def test_an_epub_as_converters_write_it():
    chapters = [
        '<p class="big">Walls</p><article><p>They stand<a id="p2"/> in the cold sea.</p></article>',
        '<script src="a.js"/><p class="big">Fees</p><p>They rise.<a epub:type="noteref">1</a></p>',
    ]
    document = read_bytes(epub(chapters, {"s.css": ".big { font-weight: bold }"}))
    assert document.sentence_texts() == ["They stand in the cold sea.", "They rise."]
    assert [heading.title for heading in document.headings] == ["Walls", "Fees"]
    assert document.notes == ("1 chapter missing from the file",)


@pytest.mark.parametrize(
    "opening",
    ['div id="Social-Life"', 'p class="dialog"', 'div class="comments sr-only"', "footer", "aside"],
)
def test_no_name_takes_a_part_out_of_a_book(opening):
    long = "The wall stands in the cold sea, as it has for a hundred years."
    chapters = [f"<p>{long}</p>", f"<{opening}>We dance.</{opening.split()[0]}>", "<p>It ends.</p>"]
    document = read_bytes(epub(chapters))
    assert (document.sentence_texts(), document.notes) == ([long, "We dance.", "It ends."], ())


def test_a_book_says_itself_what_is_not_its_text():
    links = "".join(f'<li><a href="c{i}.html">Part {i}</a></li>' for i in range(3))
    chapters = [
        f'<ul>{links}</ul><section epub:type="frontmatter copyright-page">Printed here.</section>',
        '<p>It <span epub:type="pagebreak">7</span>stands.</p><p role="doc-footnote">Just.</p>',
        f'<section epub:type="endnotes"><h1>More</h1><p>{"A long remark. " * 40}</p></section>',
    ]
    document = read_bytes(epub(chapters))
    assert document.text == "It stands."
    assert document.notes == ("contents, imprint, notes and references set aside",)


def test_a_part_outside_the_reading_order_is_set_aside():
    items = "".join(f'<item id="{i}" href="../t/c%20{i}.html"/>' for i in range(3))
    spine = '<itemref idref="2"/><itemref idref="1" linear="no"/><itemref idref="0"/>'
    chapters = ["<p>It ends.</p>", "<p>The answers.</p>", "<p>It begins.</p>"]
    document = read_bytes(epub(chapters, {"o/p.opf": f"<package>{items}{spine}</package>"}))
    assert document.sentence_texts() == ["It begins.", "It ends."]
    assert document.notes == ("1 part outside the reading order set aside",)


@pytest.mark.parametrize(
    ("cause", "data"),
    [
        ("DRM", epub(["x"], {"META-INF/encryption.xml": '<Reference URI="t/c%200.html"/>'})),
        ("EPUB file is damaged", epub([])),
        ("ODT file is damaged", odt("<p>")),
        ("no text document", odt("", "spreadsheet")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsound_book_is_refused_with_its_cause(cause, data):
    with pytest.raises(InputError, match=cause):
        read_bytes(data)
