"""A site replaces only what an earlier one wrote, and leaves none of its pages behind."""

import shutil

import pytest

from segviz.errors import InputError
from segviz.site.folder import signed, write


def publish(folder, *names, inputs=(), overwrite=False, words=b"first"):
    return write(str(folder), {name: signed(name, words) for name in names}, inputs, overwrite)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.fixture
def folder(tmp_path):
    publish(tmp_path / "course", "index.html", "text-exam.html")
    return tmp_path / "course"


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_second_run_drops_a_stale_page_and_spares_all_else(folder, overwrite):
    shutil.copy(folder / "text-exam.html", folder / "text-copy.html")
    (folder / "text-mine.html").write_text("<p>Mine")
    (folder / "CNAME").write_text("mine")
    (folder / "old.html").mkdir()
    expected = contents(folder) | {"index.html": signed("index.html", b"second")}
    del expected["text-exam.html"]
    assert publish(folder, "index.html", words=b"second", overwrite=overwrite) == ["text-exam.html"]
    assert contents(folder) == expected


@pytest.mark.parametrize("name", ["index.html", "text-exam.html", "text-new.html"])
def test_a_changed_or_foreign_file_needs_overwrite(folder, name):
    with (folder / name).open("a") as file:
        file.write("<p>Mine")
    before = contents(folder)
    with pytest.raises(InputError, match=f"{name}.*--overwrite"):
        publish(folder, "index.html", "text-new.html")
    assert contents(folder) == before
    publish(folder, "index.html", "text-new.html", overwrite=True)
    assert contents(folder) == {n: signed(n, b"first") for n in ("index.html", "text-new.html")}


def test_a_link_is_replaced_and_never_written_through(folder, tmp_path):
    (outside := tmp_path / "outside.html").write_text("Mine")
    (folder / "text-new.html").symlink_to(outside)
    with pytest.raises(InputError, match="--overwrite"):
        publish(folder, "text-new.html")
    publish(folder, "text-new.html", overwrite=True)
    assert outside.read_text() == "Mine"
    assert not (folder / "text-new.html").is_symlink()


@pytest.mark.parametrize("name", ["index.html", "text-exam.html"])
def test_an_input_is_never_replaced_or_deleted(folder, name):
    before = contents(folder)
    with pytest.raises(InputError, match="is one of the texts"):
        publish(folder, "index.html", inputs=[str(folder / name)], overwrite=True)
    assert contents(folder) == before


def test_an_obstacle_is_found_before_anything_changes(folder):
    (folder / "text-new.html").mkdir()
    before = contents(folder)
    with pytest.raises(InputError, match="it is a directory"):
        publish(folder, "index.html", "text-new.html", overwrite=True, words=b"second")
    assert contents(folder) == before


@pytest.mark.parametrize("place", ["index.html", "no/such", "x" * 300, "a\0b"], ids=range(4))
def test_a_place_that_cannot_be_a_folder_is_refused(folder, place):
    with pytest.raises(InputError, match=r"folder|Cannot write"):
        publish(folder / place, "index.html")
