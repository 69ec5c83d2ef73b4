"""Compare on timed transcripts, with lists of chapters."""

from tests.evaluation.test_times import UPLOAD
from tests.ui.test_compare import address_of, press
from tests.ui.test_corpus import evaluation_of, start, store, upload  # noqa: F401

PUBLISHED = "talk.txt", b"0:00 Intro\n2:20 Frames\n7:05 End"
MINE = "mine.jsonl", b'{"name": "talk", "times": [150, 445]}'


def control(app, label):
    return next((each for each in [*app.toggle, *app.number_input] if label in each.label), None)


def shown(app):
    assert not app.exception
    return " ".join(each.value for each in [*app.markdown, *app.caption, *app.warning, *app.error])


def test_a_list_of_times_turns_on_the_clock(store):  # noqa: F811
    app = start(store, {"texts": [UPLOAD], "predictions": [MINE]})
    upload(app, "references", PUBLISHED, ("talk.md", b"2:00 Frames\n8:00 End"))
    assert evaluation_of(app).mean("mine", "f1").mean == 0.5
    assert "within 15 s" in shown(app)
    assert "π = 0.737" in shown(app)

    control(app, "(seconds)").set_value(20).run()
    assert evaluation_of(app).mean("mine", "f1").mean == 1
    assert address_of(app)["tolerance_seconds"] == "20"
    control(app, "on the clock").set_value(False).run()
    assert "Give a tolerance in seconds" in shown(app)


def test_an_opened_text_keeps_the_published_times(store):  # noqa: F811
    files = {
        "texts": [UPLOAD, ("other.vtt", UPLOAD[1].replace(b"bees", b"ants"))],
        "predictions": [MINE],
        "references": [("other.txt", b"0:00 Intro\n5:00 End"), PUBLISHED],
    }
    app = start(store, files, tolerance_seconds="10")
    next(box for box in app.selectbox if box.label == "Text to open").set_value("talk.vtt").run()
    press(app, "Open its errors")
    assert "within 10 s" in shown(app)
    next(box for box in app.button_group if box.label == "View").set_value("scores").run()
    assert "Highest F1 ±10 s: **mine** (0.500)" in shown(app)
    assert "ceiling" not in shown(app)


def test_a_text_with_no_times_is_scored_in_sentences(store):  # noqa: F811
    app = start(store, {}, view="scores", sample="article", tolerance_seconds="10")
    assert control(app, "on the clock") is None
    assert "within 1 sentence" in shown(app)
