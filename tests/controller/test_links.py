from dataclasses import fields, replace

import pytest

from segviz.controller.links import fields_of, from_parameters, parameters_of, to_parameters
from segviz.readers import read_text
from segviz.storage.work import ParagraphSettings, Work
from segviz.topics import Settings


def test_every_setting_survives_the_url():
    settings = Settings(
        "hierbayes", (2.5, 1000.0), 1e-4, 7, "random", ("um", "äh"), False, True, False, True, "a/b"
    )
    settings = replace(settings, min_length=2, max_length=9, min_seconds=7.5, keep_headings=True)
    settings = replace(settings, max_words=350)
    counted = replace(settings, durations=None, counts=(12, 4))
    assert from_parameters(to_parameters(counted)) == counted
    parameters = to_parameters(settings)
    assert set(parameters) == {field.name for field in fields(Settings)} - {"terms"}  # Code.
    assert parameters["durations"] == "2.5,1000"
    assert from_parameters(parameters) == settings


def test_defaults_stay_out_of_the_url():
    assert not any(to_parameters(Settings()).values())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("method", "magic"),
        ("durations", "nan"),
        ("durations", "0,5"),
        ("durations", ""),
        ("alpha", "inf"),
        ("seed", "-1"),
        ("cues", "perhaps"),
    ],
)
def test_nonsense_keeps_its_default_and_spoils_nothing_else(name, text):
    assert from_parameters({name: text, "start": "equal"}) == Settings(start="equal")


@pytest.mark.parametrize(
    ("page", "chosen"),
    [
        ("explore", {"settings": Settings(counts=(3,)), "shows_paragraphs": True}),
        ("compare", {"settings": Settings(alpha="learn")}),
        ("paragraphs", {"paragraph_settings": ParagraphSettings("slides", 4.5, -0.25)}),
        ("paragraphs", {"paragraph_settings": ParagraphSettings("own", model_key="0a" * 8)}),
    ],
)
def test_a_pages_link_gives_back_what_the_page_shows(page, chosen):
    work = Work("Mine", read_text("Bees hum."), **chosen)
    link = {name: value for name, value in parameters_of(work, page).items() if value}
    assert (link["text"], fields_of(link, page)) == (work.id, chosen)


def test_a_samples_link_names_the_copy_only_once_it_is_edited():
    sample = Work("Story", read_text("Bees hum."), origin="story")
    edited = replace(sample, suggested={(0, 1): "Bees"})
    links = [parameters_of(work, "explore") for work in (sample, edited)]
    assert [(link["sample"], link["text"]) for link in links] == [
        ("story", None),
        ("story", sample.id),
    ]
