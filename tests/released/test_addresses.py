"""Every page and URL parameter that a release documented, judged by what the visitor sees."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from segviz.controller.protocol import Controls
from segviz.controller.status import updates
from segviz.topics import METHODS
from tests.ui.test_explore import about, controller_of

APP = Path(__file__).parents[2] / "app.py"
MINILM = "Xenova/all-MiniLM-L6-v2"
KINDS = (
    "selectbox select_slider slider toggle text_input number_input radio multiselect button_group"
)


def visit(page, query):
    app = AppTest.from_file(APP, default_timeout=120).switch_page(f"pages/{page}.py")
    app.query_params.update(dict(pair.split("=") for pair in query.split("&")))
    app.session_state["explore.settings"] = True
    app.run()
    assert not app.exception
    return app


def control(app, label):
    widgets = (widget for kind in KINDS.split() for widget in getattr(app, kind))
    return next(widget.value for widget in widgets if label in widget.label)


@pytest.mark.parametrize(
    ("page", "query", "shown"),
    [
        ("explore", "language=de&method=hierbayes", {"Language": "de", "Method": "hierbayes"}),
        ("explore", "seed=5", {"seed": 5}),
        ("explore", "start=random&exact=no", {"First": "Random", "Search": "Approximate (pruned)"}),
        ("explore", "stop_words=um,so&cues=no", {"stop words": "um, so", "cues": False}),
        ("explore", "at_paragraphs=yes", {"breaks": "Always"}),
        ("explore", "method=greedy-lcseg&own_count=yes", {"own count": True}),
        ("paragraphs", "length=4&offset=0.5", {"Paragraph length": 4, "offset": 0.5}),
        ("paragraphs", "model=slides&view=compare", {"Model": "slides", "View": "compare"}),
        ("paragraphs", "view=path", {"View": "path"}),
        ("paragraphs", "view=train", {"View": "train"}),
        ("compare", "methods=uniform,texttiling", {"Methods": ["uniform", "texttiling"]}),
        ("compare", "lengths=auto&unit=words", {"lengths": "auto", "WindowDiff count": "words"}),
        ("compare", "tolerance=3&levels=1", {"near miss": 3, "levels to score": 1}),
        ("compare", "lengths=auto&durations=12,50", {"lengths": "given", "(d₂)": 50}),
        *(
            ("compare", f"view={view}&methods=uniform,greedy-bayes", {"View": view})
            for view in ("scores", "errors", "reference", "map", "corpus")
        ),
        *(
            ("learn", f"lesson={name}", {"Lesson": name})
            for name in (
                "cohesion",
                "score",
                "prior",
                "search",
                "gamma",
                "loop",
                "paragraphs",
                "story",
                "features",
                "decoding",
                "training",
            )
        ),
    ],
)
def test_a_link_sets_the_controls(page, query, shown):
    app = visit(page, query)
    assert not app.error
    assert {label: control(app, label) for label in shown} == shown


def viewers_controls(query):
    """Return what Explore's viewer is told to show on its sliders."""
    controller = controller_of(visit("explore", query))
    controller.result()
    return next(each for each in updates(controller, "outline", 2, "") if type(each) is Controls)


def test_a_link_sets_the_viewers_controls():
    controls = viewers_controls("durations=8,30&alpha=0.05")
    assert [slider.value for slider in controls.lengths["sentences"]] == [8, 30]
    assert (controls.alpha.value, controls.shows_paragraphs) == (0.05, False)
    controls = viewers_controls("alpha=learn&paragraphs=true")
    assert (controls.alpha_mode, controls.shows_paragraphs) == ("learn", True)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("article", ("Markdown", "English", "reference on 2 levels")),
        ("lecture", ("WebVTT", "speakers")),
        ("german", ("German",)),
        ("story", ("Markdown", "English", "reference on 1 level")),
    ],
)
def test_a_link_chooses_the_sample(name, facts):
    caption = about(visit("explore", f"sample={name}"))
    assert [fact for fact in facts if fact not in caption] == []


def test_a_link_chooses_the_paragraph_gap():
    def excerpt(gap):
        captions = visit("paragraphs", f"sample=story&gap={gap}").caption
        return next(caption.value for caption in captions if "▍" in caption.value)

    assert excerpt(12) != excerpt(13)


@pytest.mark.skipif(not METHODS["semantic"].available, reason="needs the semantic extra")
def test_a_link_chooses_the_embedding_model():
    app = visit("explore", f"method=semantic&embedding_model={MINILM}")
    assert control(app, "Embedding model").startswith("English")
