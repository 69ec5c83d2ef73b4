"""Tags inside Markdown, publishers' heading styles, and text that only looks like other things."""

import io
import zipfile
from pathlib import Path

import pytest

from segviz import find_paragraphs
from segviz.errors import InputError
from segviz.readers import read, read_bytes

INPUTS = Path(__file__).parents[1] / "inputs"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
VILLAGE = read(INPUTS / "hard" / "village.expected.md")


def markdown(text):
    return read_bytes(f"# Mill\n\n{text}\n".encode(), "a.md")


def test_a_sites_own_tags():
    document = read(INPUTS / "third" / "13_tags_in_markdown.md")
    table = "Place Picture The mill The bridge The orchard"
    assert document.text.replace("|", "").split() == f"{VILLAGE.text} {table}".split()


@pytest.mark.parametrize(
    "text",
    [
        '<Aside kind="tip">\nThe wheel **turns** slowly.\n</Aside>',
        "<Tabs items={[{a: 1}, {a: 2}]}\n  wide>\n\n    <Tabs.Tab>\n\n"
        "        The wheel *turns* slowly.\n\n    </Tabs.Tab>\n</Tabs>",
        '<TabItem value="a">\n\n    The wheel *turns* slowly.\n\n</TabItem>',
        "import Chart from './chart';\n\n<Chart onPick={() => a > b} />\n\nThe wheel turns slowly.",
        'The <abbr title="a > b">wheel</abbr> <my-icon name="x"/> turns <ins>slowly</ins>.',
        "<figure>\n    <img src=mill.png>\n"
        "    <figcaption>The wheel turns slowly.</figcaption>\n</figure>",
        "<style>\np { top: 0 }\n\n</style>\n<script>\nrun()\n</script>\nThe wheel turns slowly.",
        "<details open><summary>The wheel</summary>turns<br>slowly.</details>",
        "<table><tr><td>The</td><td>wheel</td></tr><tr><td>turns slowly.</td></tr></table>",
        '{{< figure src="a.png" >}}\n\n{{% note %}}\nThe wheel turns slowly.\n{{% /note %}}',
        "{% include a.html b='c' %}\nThe [wheel]({{ site.url }}/a) turns slowly.\n{: .wide}",
        "{% comment %}Check.{% endcomment %}{/* Check. */}\n\n:::tip\nThe wheel turns slowly.\n:::",
        "The wheel <!-- which? --> turns slo<b>w</b>ly.",
    ],
)
def test_tags_are_not_text(text):
    document = markdown(text)
    assert (document.text.split(), document.blocks) == (["The", "wheel", "turns", "slowly."], ())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('Write `<img src="a.png"/>` and `{% raw %}`.', '<img src="a.png"/> and {% raw %}'),
        ("```\n<b>é</b>\n```", "<b>é</b>"),
        (
            'Für:\n\n    <div id="a">\n      <b>b</b>\n    </div>',
            '<div id="a">\n  <b>b</b>\n</div>',
        ),
        ("<div>\n```\n<b>a</b>\n```\n</div>", "<b>a</b>"),
        ("<pre><code>&lt;b&gt;a&lt;/b&gt;</code></pre>", "<b>a</b>"),
        ("{% highlight html %}\n<b>a</b>\n{% endhighlight %}", "<b>a</b>"),
        ("Write \\<br> or &lt;br&gt;.", "<br> or <br>"),
        ("If a < b and c > d, or a <b and c> d, <b>stop</b>.", "a < b and c > d, or a <b and c> d"),
        ("<ann> gave a List<int> to <your name>.", "<ann> gave a List<int> to <your name>."),
        ("See <https://example.org/?a=b>.", "https://example.org/?a=b"),
    ],
)
def test_what_only_looks_like_a_tag_stays(text, kept):
    assert kept in markdown(text).text


def test_tags_keep_the_structure_that_they_wrap():
    document = markdown(
        '<section>\n## Wheel\nIt turns.\n<h2 id="a">Stones</h2>\nThey grind.\n</section>'
    )
    assert [heading.title for heading in document.headings] == ["Mill", "Wheel", "Stones"]
    assert document.sentence_texts() == ["It turns.", "They grind."]


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def word_levels(names, settings=("", "")):
    """Return the depths of three paragraphs, in the first style, the second and the first."""
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="s{i}"><w:name w:val="{name}"/>{more}</w:style>'
        for i, (name, more) in enumerate(zip(names, settings, strict=True))
    )
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="s{i}"/></w:pPr><w:r><w:t>{title}</w:t></w:r></w:p>'
        "<w:p><w:r><w:t>It stands.</w:t></w:r></w:p>"
        for i, title in zip((0, 1, 0), ("Mill", "Wheel", "Bridge"), strict=True)
    )
    files = {
        "word/styles.xml": f'<w:styles xmlns:w="{WORD}">{styles}</w:styles>',
        "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
    }
    return [heading.depth for heading in read_bytes(zipped(files)).headings]


@pytest.mark.parametrize(
    "names",
    [
        "Head1,Head2",
        "H1,H2",
        "Els-1storder-head,Els-2ndorder-head",
        "1st level heading,2nd level heading",
        "heading1,heading2",
        "Titre 1,Titre 2",
        "Überschrift 1,Überschrift 2",
        "PUB_2.1_heading1,PUB_2.2_heading2",
        "JournalH1,JournalH2 unnumbered",
        "A-Head,B-Head",
        "Level 1 Heading,Heading Level 2",
        "Section Title,SubsectionTitle",
    ],
)
@pytest.mark.parametrize("based_on", ["", '<w:basedOn w:val="s0"/>'])
def test_a_publishers_headings_keep_their_levels(names, based_on):
    assert word_levels(names.split(","), ("", based_on)) == [2, 3, 2]


def test_an_outline_level_needs_no_name():
    level = '<w:pPr><w:outlineLvl w:val="{}"/></w:pPr>'.format
    assert word_levels(["Big", "Small"], (level(0), f'<w:basedOn w:val="s0"/>{level(1)}')) == [
        2,
        3,
        2,
    ]


@pytest.mark.parametrize("names", ["Table Head 1,Header 2", "Text after H1,Graph2", "List 1,TOA 2"])
def test_other_styles_are_no_headings(names):
    assert word_levels(names.split(",")) == []


@pytest.mark.parametrize("name", ["", "a.txt", "a.md"])
@pytest.mark.parametrize("copies", [1, 2])
def test_text_that_opens_with_a_number_is_broken(name, copies):
    text = "\n\n".join(f"{i + 1}. {' '.join(VILLAGE.sentence_texts())}" for i in range(copies))
    found = find_paragraphs(read_bytes(text.encode(), name) if name else text, 5).texts()
    assert len(found) >= 3 * copies - 1
    assert " ".join(found).split() == text.split()


@pytest.mark.parametrize(
    ("cause", "files"),
    [
        ("an Excel workbook", {"xl/workbook.xml": ""}),
        ("a PowerPoint presentation", {"ppt/presentation.xml": ""}),
        (
            "has a password",
            {
                "mimetype": "application/vnd.oasis.opendocument.text",
                "META-INF/manifest.xml": "<encryption-data/>",
                "content.xml": "\x07",
            },
        ),
    ],
)
def test_another_office_file_is_called_what_it_is(cause, files):
    with pytest.raises(InputError, match=cause):
        read_bytes(zipped(files))


@pytest.mark.parametrize(
    "text", ["GIF89a is an old format.", r"Type \begin{figure} first, and \end{figure} last."]
)
def test_prose_about_a_format_is_not_refused_as_one(text):
    assert read_bytes(text.encode()).text == text
