from markdown_it import MarkdownIt

from segviz.ui import escape_markdown


def test_markdown_in_a_message_stays_text():
    text = "![a](b) **c** <i>d</i> `e` [f](g) # h"
    (inline,) = MarkdownIt().parseInline(escape_markdown(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == text


def test_links_and_shortcodes_are_broken_but_times_are_not():
    shown = escape_markdown("http://a.b www.a.b a@b.c :smile: at 1:05").replace("\\", "")
    assert not any(part in shown for part in ("://", "www.", "@b", ":smile"))
    assert shown.endswith("at 1:05")
