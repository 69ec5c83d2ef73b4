import io
import sys

import pytest

from segviz import samples
from segviz.cli import main
from segviz.errors import InputError
from segviz.paragraphs import find_paragraphs, load_model, train_model, training
from segviz.paragraphs.candidates import score
from segviz.paragraphs.examples import balanced, label, pieces, thirds
from segviz.readers import read_text


@pytest.mark.parametrize("options", [{}, {"features": "slides", "kernel": "polynomial", "c": 1}])
def test_a_model_learns_a_style_and_applies_it_to_new_text(cued_text, options):
    history = []
    model = train_model([cued_text(0)], on_progress=history.append, **options)
    assert find_paragraphs(cued_text(1), model=model).texts() == cued_text(1).split("\n\n")
    assert history[-1].run == history[-1].runs
    assert history[-1].held_out_f1 is None
    assert [step for step in history if step.run < step.runs][-1].held_out_f1 > 0.9


def test_a_model_has_the_offset_that_training_chose_built_in(cued_text, monkeypatch):
    def trained_with(offset):
        monkeypatch.setattr(training, "OFFSETS", (offset,))
        model = train_model(cued_text(0, 25), c=0.03)
        assert model.training["offset"] == offset
        return score(read_text(cued_text(1)), model)

    assert trained_with(0.7).margins(0) == pytest.approx(trained_with(0.0).margins(0.7), abs=1e-6)


def test_training_repeats_exactly(cued_text):
    first, second = (train_model(cued_text(0, 25), c=0.03).to_bytes() for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        ([], {}, "Too little"),
        (["It rained. We left.\n\nIt cleared."], {}, "1 usable"),
        (["It rained. We left. " * 100], {}, "0 usable"),
        (["It rained.\n\n" * 100], {}, "one sentence"),
        (["A text."], {"features": "all"}, "feature set"),
        (["A text."], {"kernel": "cubic"}, "kernel"),
        (["A text."], {"c": 0}, "C cannot"),
    ],
)
def test_what_cannot_be_learned_is_refused(texts, options, cause):
    with pytest.raises(InputError, match=cause):
        train_model(texts, **options)


def test_thirds_share_out_every_sentence_once(cued_text):
    text = label(read_text(cued_text(0)))
    parts = [part.sections[0] for part in thirds(text)]
    assert [len(part.ends) for part in parts] == [15, 15, 15]
    assert sum(len(part.table) for part in parts) == len(text.sections[0].table)


def test_a_paragraph_too_long_for_the_decoder_is_left_out():
    text = "It rained. We left.\n\n" + "We ran. " * 80 + "\n\nIt cleared. We sat.\n\nIt ended."
    assert [piece.ends for piece in pieces(label(read_text(text)))] == [[2], [2, 3]]


def test_balancing_bars_only_false_breaks():
    examples = balanced(pieces(label(read_text(("We ran far. " * 10 + "\n\n") * 40))))
    assert not any(set(example.barred) & set(example.ends) for example in examples)
    rivals = sum(len(each.table) - len(each.ends) - len(each.barred) for each in examples)
    assert rivals / sum(len(each.ends) - 1 for each in examples) == pytest.approx(1.5, abs=0.4)


def test_the_commands_train_a_model_and_use_it(cued_text, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(cued_text(0))
    (tmp_path / "b.txt").write_text(" ".join(cued_text(1).split()))
    model = tmp_path / "model.json"
    assert main(["train", str(tmp_path), "-o", str(model), "--c", "0.1"]) == 0
    assert "Left out b.txt" in capsys.readouterr().err
    assert load_model(model).training["c"] == 0.1
    assert main(["paragraphs", str(tmp_path / "b.txt"), "--model", str(model)]) == 0
    assert capsys.readouterr().out == cued_text(1) + "\n"


def test_each_unusable_file_is_named_and_the_rest_go_on(cued_text, tmp_path, capsys):
    unusable = {
        "long.txt": (("We ran. " * 70 + "\n\n") * 2, "over 60 sentences"),
        "talk.srt": ("1\n00:00:01,000 --> 00:00:02,000\nIt rained. We left.\n", "transcript"),
        "wall.txt": ("It rained. We left.", "no paragraph breaks"),
    }
    for name, (text, _) in unusable.items():
        (tmp_path / name).write_text(text)
    command = ["train", str(tmp_path), "-o", str(tmp_path / "own.model"), "--c", "0.1"]
    for text, status in [("It rained. We left.\n\nIt cleared.", 2), (cued_text(0), 0)]:
        (tmp_path / "good.txt").write_text(text)
        assert main(command) == status
        remarks = capsys.readouterr().err.split("Left out ")[1:]
        for remark, (name, (_, cause)) in zip(remarks, unusable.items(), strict=True):
            assert remark.startswith(name)
            assert cause in remark
    assert (tmp_path / "own.model").read_bytes() == train_model(cued_text(0), c=0.1).to_bytes()
    (tmp_path / "empty.txt").touch()
    assert main(command) == 2
    assert "empty.txt: " in capsys.readouterr().err


def test_standard_input_comes_back_word_for_word(monkeypatch, capsys):
    text = f"# Title\n\n{samples.load('story').text}\n\n## More\n\nIt ended. We left."
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["paragraphs", "-", "--mean-length", "4"]) == 0
    printed = capsys.readouterr().out
    assert printed.split() == text.split()
    assert printed.count("\n\n") > 20


@pytest.mark.parametrize(
    "arguments",
    [
        "paragraphs a.txt --model a.txt",
        "paragraphs a.txt --model none.json",
        "paragraphs a.txt --mean-length 0",
        "paragraphs a.txt -o a.txt",
        "train a.txt -o model.json",
        "train a.txt -o a.txt",
        "train a.txt -o none/model.json",
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("It rained. We left.")
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["It rained. We left."]
