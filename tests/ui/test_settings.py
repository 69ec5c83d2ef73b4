from dataclasses import fields, replace

import pytest

from segviz.topics import Settings
from segviz.ui.workspace.settings import from_parameters, to_parameters


def test_every_setting_survives_the_url():
    settings = Settings(
        "hierbayes", (2.5, 1000.0), 1e-4, 7, "random", ("um", "äh"), False, True, False, True, "a/b"
    )
    settings = replace(settings, min_length=2, max_length=9, min_seconds=7.5, keep_headings=True)
    counted = replace(settings, durations=None, counts=(12, 4))
    assert from_parameters(to_parameters(counted)) == counted
    parameters = to_parameters(settings)
    assert set(parameters) == {field.name for field in fields(Settings)}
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
