import io
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from segviz.core.error_notes import ErrorKey, Note
from segviz.errors import InputError
from segviz.storage import bundle
from segviz.storage.corpus import ROLES
from segviz.text import limits
from tests.storage.test_workspace import WORK

MB = 2**20
NOTES = {ErrorKey("digest", "mine", 1, 5): Note(("list",), "Why?")}


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def contents(zips):
    assert all(map(bundle.is_bundle, zips))
    return (
        [vars(work) for data in zips for work in bundle.works_in(data)],
        [model for data in zips for model in bundle.models_in(data)],
        {role: [f for data in zips for f in bundle.uploads_in(data, role)] for role in ROLES},
        {key: note for data in zips for key, note in bundle.notes_in(data).items()},
    )


def round_trip(works=(), models=(), uploads=None, notes=None, most_bytes=200 * MB):
    """Check that all comes back, and return the number of zips."""
    uploads = {role: [] for role in ROLES} | (uploads or {})
    zips = bundle.pack(works, models, uploads, notes or {}, lambda w: {"a.txt": "A"}, most_bytes)
    assert max(map(len, zips)) <= most_bytes
    assert contents(zips) == ([*map(vars, works)], [*models], uploads, notes or {})
    return len(zips)


def test_a_zip_of_version_1_opens_whole():
    data = Path(__file__).with_name("bundle_v1.zip").read_bytes()
    models = [("Letters", b'{"format": "segviz-paragraph-model"}')]
    assert contents([data]) == ([vars(WORK)], models, {role: [] for role in ROLES}, NOTES)


def test_any_name_comes_back_as_it_was():
    names = [".hidden", "__MACOSX", "../a\\b", "50%25 (2).txt", "Ärger" * 30, "segviz-work.json"]
    files = [(name, name.encode()) for name in names]
    uploads = {role: files[number:] for number, role in enumerate(ROLES)}
    assert round_trip([WORK], [*files, ("segviz-work", b"{}")], uploads, NOTES) == 1


def test_an_upload_of_the_largest_size_comes_back():
    assert round_trip(uploads={"texts": [("big.zip", noise(limits.MAX_FILE_BYTES))]}) == 1


def test_a_zip_may_list_more_files_than_a_document():
    files = [(f"{number}.txt", b"A") for number in range(limits.MAX_ARCHIVE_FILES + 1)]
    assert round_trip(uploads={"texts": files}) == 1


@pytest.mark.parametrize("limit", ["upload", "expansion", "files"])
def test_work_beyond_a_limit_is_split_into_zips_within_it(monkeypatch, limit):
    works = [replace(WORK, id=str(number)) for number in range(40)]
    files = [(f"{n}.txt", noise(3000, n) if limit == "upload" else b"A" * 3000) for n in range(20)]
    if limit == "expansion":
        monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", 10_000)
    if limit == "files":
        monkeypatch.setattr(bundle, "_MAX_FILES", 25)
    most_bytes = 10_000 if limit == "upload" else MB
    assert round_trip(works, files[:3], {"texts": files}, NOTES, most_bytes) > 1


def test_a_zip_bomb_is_refused():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("1 a/segviz-work.json", bytes(limits.MAX_EXPANDED_BYTES + 1))
    with pytest.raises(InputError, match="expands to more than 200 MB"):
        list(bundle.works_in(buffer.getvalue()))


def test_a_zip_of_countless_files_is_refused():
    (data,) = bundle.pack([WORK], [], {}, {}, lambda work: {}, MB)
    with pytest.raises(InputError, match="more than 200,000 files"):
        list(bundle.works_in(data + b"PK\x01\x02" * 200_000))


def test_the_lessons_edited_texts_come_back():
    (packed,) = bundle.pack([], [], {}, {}, dict, 2**20, {"loop": "Kühe geben Milch."})
    assert bundle.is_bundle(packed)
    assert bundle.lesson_texts_in(packed) == {"loop": "Kühe geben Milch."}
