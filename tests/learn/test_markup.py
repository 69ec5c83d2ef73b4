from segviz.learn.markup import scripted, tag


def test_scripts_become_tags_and_the_rest_stays_text():
    assert scripted("T_{i} < x^{a&b}") == "T<sub>i</sub> &lt; x<sup>a&amp;b</sup>"


def test_markup_is_a_child_as_it_is_and_an_attribute_as_text():
    bold = tag("b", "<")
    assert tag("p", bold, title=bold) == '<p title="&lt;b&gt;&amp;lt;&lt;/b&gt;"><b>&lt;</b></p>'
