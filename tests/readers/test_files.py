import os

import pytest

from segviz.errors import InputError
from segviz.readers import read
from segviz.readers.files import find_files, skipped_files
from segviz.storage.files import write_whole


@pytest.mark.parametrize("name", ["missing.txt", "", "a whole\ntext " * 99, "nul\0"])
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(InputError, match=r"^Cannot read .{1,300}$"):
        read(tmp_path / name)


def test_folders_give_their_readable_files_once(tmp_path):
    for name in ("b.TXT", "a/c.vtt", "photo.png", ".git/d.txt", "~$lock.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "b.TXT", tmp_path / "photo.png"])
    assert [path.name for path in found] == ["c.vtt", "b.TXT", "photo.png"]


def test_a_missing_or_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        find_files([tmp_path / "missing"])
    with pytest.raises(InputError, match="holds no text"):
        find_files([tmp_path])


def test_an_input_is_never_overwritten_under_any_name(tmp_path):
    source, link = tmp_path / "in.txt", tmp_path / "link.txt"
    write_whole(source, b"kept")
    link.hardlink_to(source)
    for output in (source, link):
        with pytest.raises(InputError, match="is the input"):
            write_whole(output, b"new", inputs=[source])
    assert source.read_bytes() == b"kept"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    output = tmp_path / "out.txt"
    write_whole(output, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="no space left"):
        write_whole(output, b"new")
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == b"old"


def test_a_folders_tables_are_read_only_when_named(tmp_path):
    for name in ("a.txt", "scores.csv", "mine.jsonl"):
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "scores.csv"])
    assert [path.name for path in found] == ["a.txt", "scores.csv"]


def test_what_a_folder_passes_over_is_named(tmp_path):
    for name in ("a.txt", "b.rtf", "c.csv", "named.csv", ".hidden"):
        (tmp_path / name).touch()
    skipped = skipped_files([tmp_path, tmp_path / "named.csv"])
    assert [path.name for path in skipped] == ["b.rtf", "c.csv"]
    assert "extension" in skipped[tmp_path / "b.rtf"] and "table" in skipped[tmp_path / "c.csv"]


def test_a_folder_without_text_names_what_it_holds(tmp_path):
    for number in range(7):
        (tmp_path / f"{number}.doc").touch()
    with pytest.raises(InputError, match=r'no text, only "0.doc", .*"4.doc" and 2 more\. Add'):
        find_files([tmp_path])
