"""Titles from a language model, against a mock."""

import socket

import pytest

import segviz
from segviz.cli import main
from segviz.export import EXPORTS
from segviz.topics.titles import retitle
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import title_in
from tests.topics.titles.chat_mock import chat, serving

SENTENCES = ["The hive hums.", "Bees swarm.", "Honey is sweet.", "Wax melts.", "A market opens."]


@pytest.fixture
def result():
    return segviz.from_levels(SENTENCES, [[2, 4, 5]])


def titles(result):
    return [segment.title for segment in segviz.outline(result)]


def numbered(number):
    return chat(f"Part <b>{number}</b>")


def test_the_model_titles_what_nobody_has(result):
    with serving(numbered) as (address, requests):
        titled, notes = retitle(result.rename("2", "Mine"), address)
    assert titles(titled) == ["Part <b>1</b>", "Mine", "Part <b>2</b>"]
    assert notes == [f"The language model at {address[7:]} titled 2 of 2 segments."]
    assert {(each["path"], each["model"]) for each in requests} == {
        ("/v1/chat/completions", "tiny")
    }
    assert "The hive hums." in str(requests[0]) and "Honey" not in str(requests)
    assert r"Part \<b\>1" in EXPORTS["markdown"].render(titled)


def test_its_titles_are_no_edit_and_go_when_their_sentences_change(result):
    with serving(numbered) as (address, _):
        titled, _ = retitle(result, address, "other")
    assert titled.segmentation == result.segmentation
    assert {segment.titled_by for segment in segviz.outline(titled)} == {"method"}
    assert titles(titled.join(2)) == [titles(result.join(2))[0], "Part <b>3</b>"]


@pytest.mark.parametrize(
    ("reply", "cause", "asked"),
    [
        (None, "took over 1 s", 2),
        ((404, {"error": {"message": "no such model"}}), "no such model", 2),
        ((307, {}), "status 307", 2),
        ((200, ["choices"]), "as a chat server", 2),
        (chat("Bees " * 40), "not short titles", 3),
        (chat("Bees and", "length"), "not short titles", 3),
        (chat(None), "not short titles", 3),
        (chat("part <b>1</b>"), "repeats", 3),
    ],
)
def test_a_failing_model_leaves_the_built_in_titles(result, reply, cause, asked):
    with serving(lambda n: numbered(n) if n == 1 else reply) as (address, requests):
        titled, notes = retitle(result, address, timeout=30 if reply else 1)
    assert titles(titled) == ["Part <b>1</b>", *titles(result)[1:]]
    assert cause in notes[1]
    assert len(requests) == asked


def test_an_absent_model_leaves_them_all(result):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        titled, notes = retitle(result, f"127.0.0.1:{deaf.getsockname()[1]}")
    assert titles(titled) == titles(result)
    assert "could not be reached" in notes[1]


@pytest.mark.parametrize(
    ("reply", "title"),
    [
        ('**Title:** "Keeping bees."\n', "Keeping bees"),
        ("<think>Hm.\nBees.</think>\n# Mr. Darcy's bees", "Mr. Darcy's bees"),
        ("Finding a Leak: A Guide to the Hidden Pipes", "Finding a Leak"),
        ("《养蜂》", "养蜂"),
        ("Sure! Here is a title:\nBees", ""),
        ("I cannot help with that", ""),
        ("Bees swarm. They also sting", ""),
        ("Bees \x1b[2J", ""),
        ("...", ""),
    ],
)
def test_a_reply_is_unwrapped_or_dropped(reply, title):
    assert title_in(reply) == title


def test_an_address_may_be_written_in_the_usual_ways():
    for address in ("localhost:1", "http://localhost:1/v1/", "localhost:1/v1/chat/completions"):
        assert Server.at(address) == Server(False, "localhost:1", "/v1")
    for address in ("", None, "file:///a", "http://a:b@localhost", "localhost:x", "local host"):
        with pytest.raises(segviz.InputError, match="not the address"):
            Server.at(address)


def test_the_command_says_where_the_text_went(tmp_path, capsys):
    file = tmp_path / "bees.txt"
    file.write_text(" ".join(SENTENCES))
    command = ["segment", str(file), "--method", "uniform", "--durations", "3"]
    with serving(numbered) as (address, requests):
        assert main([*command, "--title-server", address, "--format", "json"]) == 2
        assert main([*command, "--title-server", address, "--title-timeout", "0"]) == 2
        assert main([*command, "--title-model", "big"]) == 2
        assert not requests
        assert main([*command, "--title-server", address, "--title-model", "big"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("1 Part <b>1</b>") and f"at {address[7:]} titled" in err
    assert requests[0]["model"] == "big"
