"""The hub's real client, against a hub on 127.0.0.1."""

import errno
import re
import threading

import pytest

from segviz import InputError
from segviz.core.stopping import Watcher, watched
from segviz.topics.scoring.embeddings.models import MODELS, is_downloaded, model_files
from tests.topics.hub_mock import FILES, serving

client = pytest.importorskip("huggingface_hub")
constants = pytest.importorskip("huggingface_hub.constants")
hub_api = pytest.importorskip("huggingface_hub.hf_api")
MODEL = "nobody/tiny"


class Cancelled(Exception):
    pass


def ignore(what, share):
    pass


def join_transfers():
    for thread in threading.enumerate():
        if thread.name.startswith("model-download"):
            thread.join()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with serving() as hub:
        for name, value in {
            "ENDPOINT": hub.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_XET": False,
            "DOWNLOAD_CHUNK_SIZE": 1024,
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setattr(hub_api.api, "endpoint", hub.url)
        yield hub
        hub.resume.set()
        join_transfers()


@pytest.mark.parametrize("model", MODELS)
def test_an_offered_model_comes_from_one_fixed_commit_and_only_once(hub, model):
    files = model_files(model, ignore)
    assert {file.name: file.read_bytes() for file in files} == FILES
    (revision,) = {re.search(r"/(?:tree|resolve)/(\w+)", path)[1] for path in hub.paths}
    assert re.fullmatch("[0-9a-f]{40}", revision)
    hub.paths.clear()
    assert model_files(model, ignore) == files
    assert not hub.paths


@pytest.mark.parametrize(
    ("model", "key"), [*((m, None) for m in MODELS), (MODEL, "Bearer made-up")]
)
def test_a_token_goes_only_with_a_model_of_ones_own(hub, monkeypatch, model, key):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    model_files(model, ignore)
    assert hub.keys == {key}


def test_progress_rises_and_arrives_in_the_callers_thread(hub):
    hub.fault, shares, threads = "stalls", [], set()

    def report(what, share):
        shares.append(share)
        threads.add(threading.current_thread())
        if share == 0.5:
            hub.resume.set()

    model_files(MODEL, report)
    assert 0.5 in shares
    assert shares == sorted(shares)
    assert threads == {threading.current_thread()}


def test_cancelling_needs_no_further_byte_and_ends_the_transfer(hub, tmp_path):
    def cancel_halfway(what, share):
        if share == 0.5:
            raise Cancelled

    hub.fault = "stalls"
    with pytest.raises(Cancelled):
        model_files(MODEL, cancel_halfway)
    hub.resume.set()
    join_transfers()
    assert not is_downloaded(MODEL)
    assert model_files(MODEL, ignore)[-1].read_bytes() == FILES["model.onnx"]


def test_a_download_has_checkpoints(hub):
    def cancel():
        raise Cancelled

    hub.fault = "stalls"
    with pytest.raises(Cancelled), watched(Watcher(cancel)):
        model_files(MODEL, ignore)


@pytest.mark.parametrize("fault", ["unknown", "refused", "cut off"])
def test_a_failed_download_is_explained_and_can_be_tried_again(hub, fault):
    hub.fault = fault
    with pytest.raises(InputError, match=f"Could not download the model {MODEL}"):
        model_files(MODEL, ignore)
    assert not is_downloaded(MODEL)
    hub.fault = ""
    assert model_files(MODEL, ignore)[-1].read_bytes() == FILES["model.onnx"]


def test_a_model_of_another_kind_is_named(hub, monkeypatch):
    monkeypatch.delitem(FILES, "tokenizer.json")
    with pytest.raises(InputError, match=r"has no tokenizer\.json"):
        model_files(MODEL, ignore)


def test_a_full_disk_is_not_blamed_on_the_network(hub, monkeypatch):
    def fill(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(client, "hf_hub_download", fill)
    with pytest.raises(InputError, match=r"No space left on device.*HF_HOME"):
        model_files(MODEL, ignore)
