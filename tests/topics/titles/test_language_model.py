"""Titles from a language model, against a mock."""

import socket
import threading

import pytest

import segviz
from segviz.cli import main
from segviz.core.stopping import Watcher, watched
from segviz.export import EXPORTS
from segviz.topics.titles import retitle
from segviz.topics.titles.chat import Server
from segviz.topics.titles.language_model import title_in
from tests.topics.titles.chat_mock import chat, listing, serving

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
    assert notes == [f"The model tiny at {address[7:]} titled 2 of 2 segments."]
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


RENAMED = {"/api/tags": (200, {"models": [{"name": "mine", "remote_host": "elsewhere"}]})}


@pytest.mark.parametrize(
    "pages", [listing("big:120b-cloud", "huge:cloud", "tiny"), listing("mine", "tiny") | RENAMED]
)
def test_the_only_local_model_is_chosen_and_named(result, pages):
    with serving(numbered, pages) as (address, requests):
        _, notes = retitle(result, address)
    assert {each["model"] for each in requests} == {"tiny"}
    assert notes[0].startswith("The model tiny at")


@pytest.mark.parametrize(
    ("pages", "words"),
    [
        (listing("tiny", "big:cloud", "small"), "to use: tiny, big:cloud (cloud), small."),
        (listing("big:120b-cloud"), "no local model"),
        (listing("mine") | RENAMED, "mine (cloud)"),
        (listing(*map(str, range(25))), "18, 19, and 5 more."),
        ({"/v1/models": (200, {"data": None})}, "lists no models"),
    ],
)
def test_with_no_sole_local_model_no_text_is_sent(result, pages, words):
    with serving(numbered, pages) as (address, requests):
        titled, notes = retitle(result, address)
    assert not requests and titles(titled) == titles(result)
    assert words in notes[1]


@pytest.mark.parametrize("model", [None, "tiny"])
@pytest.mark.parametrize(
    ("status", "body", "cause", "cure"),
    [
        (401, {"error": {"message": "Invalid API Key"}}, "wants a key", "without one"),
        (401, None, "wants a key", "without one"),
        (503, {"error": {"message": "Loading model"}}, "503: Loading model", "Wait"),
        (400, {"error": "No models loaded."}, "no model loaded", "Load one"),
        (400, {"error": "The context is too short."}, "context is too short", "in the server"),
        (200, {"error": "Unexpected endpoint or method."}, "Unexpected endpoint", "the address"),
        (404, {"error": {"message": "model 'x' not found"}}, "'x' not found", "model's name"),
        (404, {"message": "The model x does not exist."}, "does not exist", "model's name"),
        (500, {"error": "Out of \x1b memory"}, "Out of  memory", "in the server"),
    ],
)
def test_a_refusal_gets_its_own_cause_and_cure(result, model, status, body, cause, cure):
    with serving(lambda n: (status, body), {"/v1/models": (status, body)}) as (address, _):
        _, (_, note) = retitle(result, address, model)
    assert cause in note and cure in note
    assert ("Check the" in note) == (cure in ("the address", "model's name"))


def obeys(request):
    return request.get("reasoning_effort") == "none"


def has_room(request):
    return request["max_tokens"] > 1000


@pytest.mark.parametrize(
    ("answers", "otherwise", "asked"),
    [
        (obeys, chat("", "length", reasoning="Hm"), 3),
        (has_room, chat("", "length", reasoning="Hm"), 6),
        (has_room, chat(None, "length", reasoning_content="Hm"), 6),
        (has_room, chat("<think>Hm", "length"), 6),
        (lambda request: not obeys(request), (400, {"error": "Unrecognized argument"}), 6),
        (lambda request: not obeys(request), (422, {"detail": []}), 6),
    ],
)
def test_a_model_gives_titles_whatever_it_does_about_reasoning(result, answers, otherwise, asked):
    with serving(lambda n: numbered(n) if answers(requests[-1]) else otherwise) as (
        address,
        requests,
    ):
        titled, _ = retitle(result, address)
    assert [title[:4] for title in titles(titled)] == ["Part"] * 3
    assert len(requests) == asked


def test_a_model_that_never_stops_reasoning_is_given_up(result):
    with serving(lambda n: chat("", "length", reasoning="Hm")) as (address, requests):
        _, notes = retitle(result, address)
    assert "does not reason" in notes[1] and len(requests) == 2


def test_no_proxy_is_used(result, monkeypatch):
    with serving(numbered) as (proxy, proxied), serving(numbered) as (address, requests):
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        retitle(result, address, "tiny")
    assert (len(proxied), len(requests)) == (0, 3)


def test_cancelling_hangs_up_on_a_silent_server(result):
    has_asked, has_hung_up = threading.Event(), threading.Event()

    def listen():
        with server.accept()[0] as connection:
            while connection.recv(4096):
                has_asked.set()
        has_hung_up.set()

    def check():
        if has_asked.is_set():
            raise InterruptedError

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=listen, daemon=True).start()
        with pytest.raises(InterruptedError), watched(Watcher(check)):
            retitle(result, f"127.0.0.1:{server.getsockname()[1]}", "tiny")
        assert has_hung_up.wait(10)


def test_a_segment_that_was_moved_may_get_its_title_again(result):
    with serving(lambda n: chat(f"Part {(n - 1) % 3}")) as (address, _):
        titled, _ = retitle(retitle(result, address)[0].move(2, 1), address)
    assert titles(titled) == ["Part 0", "Part 1", "Part 2"]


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
        assert main([*command, "--title-server", address, "--format", "gamma"]) == 2
        assert main([*command, "--title-server", address, "--title-timeout", "0"]) == 2
        assert main([*command, "--title-model", "big"]) == 2
        assert not requests
        assert main([*command, "--title-server", address, "--title-model", "big"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("1 Part <b>1</b>") and f"model big at {address[7:]} titled" in err
    assert requests[0]["model"] == "big"
