import json
from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from segviz import samples, segment
from segviz.core import cache
from segviz.core.reference import reference_of as reference_of_document
from segviz.core.segmentation import Segmentation
from segviz.evaluation import evaluate
from segviz.readers import read_text
from segviz.storage.analysis import reference_json
from segviz.topics import METHODS, Settings, fitting
from segviz.topics.scoring import embeddings
from segviz.ui.compare import VIEWS
from segviz.ui.server import visitors

APP = Path(__file__).parents[2] / "app.py"
MARKED = "========,1,\nShips sail.\nShips dock.\n========,1,\nBees hum.\nBees sting.\n"
AWKWARD_TEXTS = {
    "one sentence": "Alone.",
    "no words": "========,1,\n1.\n2.\n========,1,\n3.\n",
    "no boundary": "========,1,\nShips sail.\nShips dock.\nBees hum.\n",
    "six levels": "".join(f"========,{n},\nShips sail.\nBees hum.\n" for n in [*range(1, 7)] * 2),
}


def start(text=None, **parameters):
    app = AppTest.from_file(APP, default_timeout=120).switch_page("pages/compare.py")
    # The settings of a link that names no text go to the one that is pasted.
    app.query_params.update(parameters if text else {"sample": "article"} | parameters)
    app.run()
    if text:
        app.text_area("source.paste").set_value(text).run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def texts_of(app):
    return visitors.texts_for({}, app.session_state["state"].id)


def work_of(app):
    return texts_of(app).get(app.session_state["state"].texts.chosen).work


def reference_of(app):
    return work_of(app).document.reference


def go_to(app, name):
    assert not app.segmented_control("compare.view.box").set_value(name).run().exception


def listed(app):
    return app.session_state["state"].compare.listed


def choose(app, kind, gap):
    errors = [(error.kind, error.gap) for error in listed(app).errors]
    listed(app).place = errors.index((kind, gap))
    assert not app.run().exception


def address_of(app):
    return app.session_state["state"].address.wanted


@pytest.mark.parametrize("text", AWKWARD_TEXTS.values(), ids=AWKWARD_TEXTS)
def test_every_view_takes_awkward_texts(text):
    app = start(text, levels="4")
    for view in [name for name in VIEWS if name != "corpus"]:
        app.segmented_control("compare.view.box").set_value(view).run()
        assert not app.exception
        assert not app.error


@pytest.mark.parametrize("lengths", ["reference", "auto"])
def test_the_page_scores_as_the_library_does(lengths):
    methods = ["guided", "texttiling"]
    app = start(methods=",".join(methods), unit="words", tolerance="3", lengths=lengths)
    document = samples.load("article")
    expected = evaluate(document, methods, durations=lengths, unit="words", tolerance=3)
    scores = sorted(expected.scores, key=lambda score: score.depth)
    table = app.dataframe[0].value
    means, table = table[table["Level"] == "Mean"], table[table["Level"] != "Mean"]
    assert list(means["F1"]) == [expected.mean(name, "f1").mean for name in expected.methods]
    assert any(f"({max(means['F1']):.3f})" in headline.value for headline in app.markdown)
    assert list(table["WindowDiff"]) == [score.window_diff for score in scores]
    assert list(table["F1"]) == [score.f1 for score in scores]


@pytest.mark.parametrize("view", ["scores", "corpus"])
def test_beside_another_system_ours_get_the_true_lengths_only_if_asked(view):
    document = samples.load("article")
    line = json.dumps({"name": document.name, "levels": segment(document).levels})
    app = start()
    assert app.segmented_control("compare.lengths.box").value == "reference"
    app.session_state["state"].corpus.files |= {
        "texts": [(document.name, reference_json(document).encode())],
        "predictions": [("mine.jsonl", line.encode())],
    }

    def scores():
        table = app.dataframe[0].value
        if view == "corpus":
            return dict(table.iloc[0])
        means = table[table["Level"] == "Mean"]
        return dict(zip(means["Method"], means["WindowDiff"], strict=True))

    def is_marked_in_a_chart():
        return any("Guided (true lengths)" in each.proto.spec for each in app.get("plotly_chart"))

    app.segmented_control("compare.view.box").set_value(view).run()
    assert app.segmented_control("compare.lengths.box").value == "auto"
    assert scores()["Guided"] == scores()["mine"]
    assert not is_marked_in_a_chart()
    app.segmented_control("compare.lengths.box").set_value("reference").run()
    assert scores()["Guided (true lengths)"] != scores()["mine"]
    assert is_marked_in_a_chart()


def test_a_pinned_result_keeps_the_mark_of_what_it_was_given():
    app = start(methods="uniform")
    press(app, "Pin this result")
    app.segmented_control("compare.lengths.box").set_value("auto").run()
    methods = set(app.dataframe[0].value["Method"])
    assert methods == {"Uniform", "Pinned (true lengths)", "No boundaries"}


def test_without_a_reference_methods_are_compared_with_the_first():
    text = samples.load("article").text
    app = start(text, methods="uniform,texttiling")
    assert any("compared with **Uniform**" in text.value for text in app.markdown)
    assert set(app.dataframe[0].value["Method"]) == {"TextTiling", "No boundaries"}


def test_corrections_end_with_the_reference_equal_to_the_method_and_can_be_undone():
    app = start(view="errors", methods="texttiling", durations="25,50")
    original = samples.load("article").reference
    corrections = 0
    while labels := [b.label for b in app.button if b.label.endswith(" reference")]:
        press(app, labels[0])
        corrections += 1
        assert corrections < 40
    assert [len(ends) for ends in reference_of(app)] == [8, 4]
    for _ in range(corrections):
        press(app, "Undo")
    assert reference_of(app) == original


def test_a_correction_makes_no_section_of_one_sentence_unasked():
    marked = [("1", 4), ("2", 7), ("2", 4), ("2", 5)]
    text = "".join(f"========,{depth},\n" + "Ships sail.\n" * count for depth, count in marked)
    app = start(text, view="errors", methods="uniform", durations="10,10")
    press(app, "Promote in reference")
    assert reference_of(app) == [[4, 10, 15, 20], [10, 20]]

    text = "".join("========,1,\n" + "Bees hum.\n" * count for count in (11, 9))
    app = start(text, view="errors", methods="uniform", tolerance="0")
    assert "Add to reference" not in [button.label for button in app.button]
    press(app, "Do it all the same")
    assert reference_of(app) == [[10, 11, 20]]


def test_a_level_that_is_left_out_is_named_and_one_press_scores_it():
    app = start(AWKWARD_TEXTS["six levels"].replace(",4,", ",3,").split("========,5")[0] * 2)
    assert any("has 3 levels" in caption.value for caption in app.caption)
    press(app, "Score 3")
    assert "Part" in set(app.dataframe[0].value["Level"])
    assert not any("has 3 levels" in caption.value for caption in app.caption)


def test_the_chosen_level_stays_across_views():
    app = start(view="errors", methods="uniform")
    app.selectbox("compare.depth.box").set_value(2).run()
    app.segmented_control("compare.view.box").set_value("corpus").run()
    assert app.selectbox("compare.depth.box").value == 2
    app.segmented_control("compare.view.box").set_value("errors").run()
    assert {error.depth for error in listed(app).errors} == {2}


def test_a_downloaded_reference_keeps_all_that_a_method_sees():
    document = replace(samples.load("lecture"), paragraphs=[7, 124])
    app = start(reference_json(document))
    again = work_of(app)
    assert again.document == replace(document, format="analysis", notes=())
    assert all((document.times, document.speakers, document.paragraphs))
    assert again.settings.durations is None


def test_hits_are_listed_on_request():
    app = start(MARKED, view="errors", methods="uniform")
    assert listed(app).errors == []
    app.pills("errors.kinds").set_value(["hit"]).run()
    assert [(each.kind, each.gap) for each in listed(app).errors] == [("hit", 2)]


def test_an_error_says_when_the_true_segment_is_far_from_the_length_asked_for():
    text = "".join("========,1,\n" + "Ships sail.\n" * count for count in (2, 2, 26))
    app = start(text, view="errors", methods="uniform")
    for error, note in [
        (("miss", 2), "beside it has 2 sentences; the setting asks for 10."),
        (("false cut", 10), "around it has 26 sentences; the setting asks for 10."),
    ]:
        choose(app, *error)
        assert any(note in caption.value for caption in app.caption)


@pytest.mark.parametrize(("method", "warned"), [("uniform", True), ("guided", False)])
def test_a_corpus_says_when_making_no_cuts_scores_as_well(method, warned):
    ships, bees = "Ships sail to the harbour.\n", "Bees hum in the hive.\n"
    parts = (ships * 2, bees * 28) if warned else (ships * 15, bees * 15)
    text = "".join(f"========,1,\n{part}" for part in parts).encode()
    app = start(methods=method)
    app.session_state["state"].corpus.files["texts"] = [(f"{n}.txt", text) for n in range(3)]
    app.segmented_control("compare.view.box").set_value("corpus").run()
    assert not app.exception
    assert any("look at F1" in caption.value for caption in app.caption) == warned


def test_undo_does_not_reach_back_to_another_text():
    app = start(view="reference")
    press(app, "Remove all boundaries")
    app.text_area("source.paste").set_value(MARKED).run()
    app.segmented_control("compare.view.box").set_value("errors").run()
    assert "Undo" not in [button.label for button in app.button]
    assert reference_of(app) == [[2, 4]]


def test_corrections_and_their_undo_come_back_when_a_text_is_opened_again():
    app = start(MARKED, view="reference")
    press(app, "Remove all boundaries")
    for text in ("Another text. It is short.", MARKED):
        app.text_area("source.paste").set_value(text).run()
    assert reference_of(app) != [[2, 4]]
    assert any("With your corrections" in caption.value for caption in app.caption)
    app.segmented_control("compare.view.box").set_value("errors").run()
    press(app, "Undo")
    assert reference_of(app) == [[2, 4]]


def test_one_text_has_the_errors_of_the_library():
    app = start(view="errors", methods="uniform,texttiling", durations="4,9,30")
    methods = ["uniform", "texttiling"]
    expected = evaluate(samples.load("article"), methods, durations=(4, 9, 30), levels=2)
    assert listed(app).errors == expected.errors != []


def test_a_setting_reaches_only_its_own_row_and_the_address_keeps_it():
    def alphas(app):
        return {row.method: row.alpha for row in app.session_state["state"].compare.job[0][1].rows}

    app = start(MARKED, methods="guided,greedy-bayes,hierbayes", alpha="0.5")
    assert alphas(app) == {"guided": 0.5, "greedy-bayes": None, "hierbayes": None}
    app.selectbox("compare.row.box").set_value("greedy-bayes").run()
    app.segmented_control("settings.alpha").set_value("auto").run()
    assert alphas(app) == {"guided": 0.5, "greedy-bayes": "auto", "hierbayes": None}
    app.multiselect[0].set_value(["greedy-bayes", "hierbayes"]).run()
    link = {name: text for name, text in address_of(app).items() if name != "text"}
    assert alphas(start(**link)) == alphas(app) == {"greedy-bayes": "auto", "hierbayes": None}
    assert alphas(start(methods="greedy-bayes", alpha="0.5")) == {"greedy-bayes": 0.5}


@pytest.mark.parametrize("view", ["scores", "corpus"])
def test_the_page_says_why_the_papers_model_made_no_cuts(view):
    app = start(view=view, methods="hierbayes", alpha="50")
    assert any("no cut worth its cost" in info.value for info in app.info)


def test_there_is_a_way_back_to_the_files_reference_without_undo():
    app = start(MARKED, view="reference")
    press(app, "Remove all boundaries")
    press(app, "Back to the file's own reference")
    assert (work_of(app).reference, reference_of(app)) == (None, [[2, 4]])


def test_a_downloaded_reference_keeps_its_notes_and_tags():
    document = read_text(MARKED)
    first, second = reference_of_document(document).rows[0]
    noted = Segmentation(4, ((first, replace(second, note="Too early?", tags=("doubt",))),))
    assert work_of(start(reference_json(document, noted))).reference == noted


def test_the_map_keeps_the_number_of_levels_chosen_by_hand():
    app = start(view="map", methods="guided", durations="20")
    app.selectbox("compare.cell.box").set_value(0).run()
    assert len(work_of(app).settings.durations) == 1


def test_the_corpus_and_the_open_text_have_their_own_settings():
    app = start(methods="guided", durations="9", alpha="0.5")
    before = work_of(app)
    go_to(app, "corpus")
    assert app.segmented_control("compare.lengths.box").value == "reference"
    app.segmented_control("settings.alpha").set_value("auto").run()
    app.segmented_control("compare.lengths.box").set_value("given").run()
    app.segmented_control("settings.levels").set_value(3).run()
    app.selectbox("corpus.language").set_value("de").run()
    assert work_of(app) is before
    shown = address_of(app)
    assert (shown["alpha"], shown["language"], shown["durations"].count(",")) == ("auto", "de", 2)
    go_to(app, "scores")
    shown = address_of(app)
    assert (shown["alpha"], shown.get("language"), shown["durations"]) == ("0.5", None, "9")


def test_the_settings_of_a_link_to_the_corpus_reach_no_text():
    app = start(view="corpus", methods="uniform", durations="7", language="de")
    visit = app.session_state["state"].corpus
    assert (visit.settings.durations, visit.language) == ((7,), "de")
    assert (work_of(app).origin, work_of(app).language) == ("article", None)
    assert work_of(app).settings == Settings()
    app.text_area("source.paste").set_value(MARKED).run()
    assert work_of(app).settings == Settings()


def test_a_text_opens_with_the_errors_that_the_corpus_found():
    text = "".join("========,1,\n" + "Bees hum.\n" * count for count in (6, 14)).encode()
    app = start(view="corpus", methods="uniform", durations="10")
    visit = app.session_state["state"].corpus
    visit.files["texts"], visit.version = [("bees.txt", text)], "bees"

    def opened_with(*durations):
        visit.settings = Settings(durations=durations)
        go_to(app, "corpus")
        press(app, "Open its errors")
        assert listed(app).errors == visit.evaluation[1].errors
        return work_of(app)

    first = opened_with(10)
    assert opened_with(3).id == first.id  # Copies do not pile up.
    press(app, "Add to reference")
    assert opened_with(10).id == first.id
    assert visit.evaluation[1].corrections == 1


def test_nonsense_in_the_address_is_ignored():
    app = start(view="x", methods="y,uniform", tolerance="-1", levels="0")
    assert set(app.dataframe[0].value["Method"]) == {"Uniform (true lengths)", "No boundaries"}


def test_no_method_is_a_message():
    app = start()
    app.multiselect[0].set_value([]).run()
    assert "Choose a method" in app.error[0].value


@pytest.mark.parametrize("view", ["scores", "map", "corpus"])
def test_no_view_downloads_a_model_without_asking(view, monkeypatch):
    if not METHODS["semantic"].available:
        pytest.skip("Needs the semantic extra.")
    monkeypatch.setattr(embeddings, "is_downloaded", lambda model: False)
    app = start(view=view, methods="semantic")
    assert "Download the model" in [button.label for button in app.button]
    assert not app.dataframe


@pytest.mark.parametrize("view", ["scores", "errors", "map", "corpus"])
def test_compare_never_hands_a_method_the_headings(view, monkeypatch):
    cache.forget()
    asked, check = [], fitting.checked
    monkeypatch.setattr(fitting, "checked", lambda each: asked.append(each) or check(each))
    app = start(view=view, methods="guided", keep_headings="yes", counts="7,3")
    assert asked
    assert not any(settings.keep_headings for settings in asked)
    assert not app.error
    # A link to the corpus sets the corpus, and no text.
    assert work_of(app).settings.keep_headings == (view != "corpus")


def test_the_corpus_keeps_its_settings_for_the_next_visit_unless_a_link_has_some(monkeypatch):
    texts = texts_of(start(view="corpus", methods="guided,hierbayes", alpha="0.7"))
    monkeypatch.setattr(visitors, "texts", lambda: texts)
    app = start(methods="guided")
    go_to(app, "corpus")
    assert address_of(app)["alpha"] == "0.7"
    assert "alpha" not in address_of(start(view="corpus", methods="guided", cues="no"))


def test_a_corpus_without_times_is_scored_with_the_clock_on_and_a_twin_is_named():
    app = start(view="corpus", methods="uniform")
    visit = app.session_state["state"]
    visit.corpus.files["texts"] = [("a.txt", MARKED.encode()), ("b.txt", MARKED.encode())]
    visit.corpus.version, visit.compare.tolerance_seconds = "twins", 15
    assert not app.run().exception and not app.error
    assert len(visit.corpus.evaluation[1].texts) == 2
    assert any("counts twice" in each.value for each in app.warning)
