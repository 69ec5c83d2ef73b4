"""Commands, repeats, kills and failures in a random order, against a model made of dictionaries."""

import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count

import pytest

import segviz
from segviz.controller import outline
from segviz.controller.interrupting import Overtaken
from segviz.controller.open_texts import OpenTexts
from segviz.controller.protocol import (
    Cut,
    Join,
    KeepHeadings,
    NameSpeaker,
    Numbered,
    Reword,
    SetLength,
    Undo,
    Write,
)
from segviz.storage.work import Outline, Work
from segviz.storage.workspace import Workspace
from tests.controller.helpers import Disk

NOTED, CUT = (4, 11, 19), (7, 15, 22)
REWORDED = (0, 11, 24)
SENDERS = ("first", "second", "third")
STEPS = 150


@cache
def first_result():
    words = ("ships", "bees", "bread", "rain", "cats")
    result = segviz.segment([f"We like {word} a lot." for word in words for _ in range(5)], [4, 20])
    return replace(result, document=replace(result.document, speakers=["Ann"] * 25))


def facts_of(work):
    """Return what the person made of a text, in the model's form."""
    segmentation, facts = work.outline.segmentation, {"length": work.settings.durations[0]}
    facts |= {("wording", each): work.original.passage(each, each + 1) for each in REWORDED}
    facts["speaker"] = work.original.speakers[-1]
    for section in segmentation.rows[0]:
        if section.note:
            facts[section.start] = section.note
        if section.start in CUT and section.placed_by == "person":
            facts[section.start] = "cut"
    return facts | {gap: "joined" for gap, level in segmentation.joined if level == 0}


@dataclass
class Version:
    facts: dict
    applied: dict = field(default_factory=dict)


class Model:
    """What the controller, the file and the copies should hold."""

    def __init__(self, facts):
        self.saved, self.copies, self.safe, self.is_full = Version(facts), [], {}, False
        self.restart()

    def restart(self):
        self.live, self.past = deepcopy(self.saved), []
        self.is_unsaved = self.is_held = self.is_behind = False

    def receive(self, commands):
        if self.is_behind and not self.is_unsaved:
            self._take_over()
        for each in commands:
            if each.number > self.live.applied.get(each.sender, 0):
                self.live.applied[each.sender] = each.number
                self.is_unsaved, self.is_held = True, each.is_held
                self._make(each.command)
        if self.is_unsaved and not (self.is_held or self.is_full):
            self._save()

    def _make(self, command):
        facts = self.live.facts
        match command:
            case Undo():
                self.live.facts = self.past.pop() if self.past else facts
                return
            case Write():
                change = {command.start: command.text}
            case SetLength():
                change = {"length": command.value}
            case Reword(sentence, before, text):
                change = (
                    {("wording", sentence): text} if facts["wording", sentence] == before else {}
                )
            case NameSpeaker():
                change = {"speaker": command.name}
            case KeepHeadings():  # The text has none.
                change = {}
            case _:
                change = {command.gap: "cut" if isinstance(command, Cut) else "joined"}
        if facts | change != facts:
            self.past.append(facts)
            self.live.facts = facts | change

    def _save(self):
        self.safe = {s: max(self.safe.get(s, 0), self.live.applied.get(s, 0)) for s in SENDERS}
        self.is_unsaved = False
        if self.is_behind:
            self.copies.append(self.live.facts)
            self._take_over()
        else:
            self.saved = deepcopy(self.live)

    def _take_over(self):
        self.live.facts, self.past, self.is_behind = dict(self.saved.facts), [], False


class World:
    """Three viewers, which keep what is unacknowledged, and a server that may die."""

    def __init__(self, folder, seed):
        self.random, self.numbers, self.disk = random.Random(seed), count(1), Disk(folder)
        result = first_result()
        own = Outline(result.segmentation, result.settings)
        work = Work("Mine", result.document, settings=result.settings, outline=own)
        self.id, self.model = OpenTexts(self.disk).add(work).work.id, Model(facts_of(work))
        self.pending = {sender: [] for sender in SENDERS}
        self.kill()

    def kill(self):
        self.texts = OpenTexts(self.disk)
        self.controller, self.batches = self.texts.get(self.id), []
        self.model.restart()

    def command(self):
        sender, number, choose = self.random.choice(SENDERS), next(self.numbers), self.random.choice
        write = Write(choose(NOTED), 0, "note", f"Note {number}")
        length = SetLength(0, "sentences", 3 + number / 1000 + choose((0, 3, 6)))
        sentence = choose(REWORDED)
        seen = self.controller.work.original.passage(sentence, sentence + 1)
        reword = Reword(sentence, seen, f"We like {'very ' * choose((0, 1, 2))}many {number}s.")
        text = [reword, reword, NameSpeaker(sentence, f"Name {number}", True), KeepHeadings(True)]
        edits = [write, write, Cut(choose(CUT), 0), Join(choose(CUT))]
        command = choose([*text, *edits, length, length, Undo(), Undo()])
        is_held = command is length and choose((True, False))
        self.pending[sender].append(Numbered(sender, number, command, is_held=is_held))
        if self.random.random() < 0.7:
            self.resend(sender)

    def resend(self, sender=None):
        self.batches.append(list(self.pending[sender or self.random.choice(SENDERS)]))
        self._deliver(self.batches[-1])

    def repeat_late(self):
        if self.batches:
            self._deliver(self.random.choice(self.batches))

    def _deliver(self, batch):
        self.controller.receive("outline", batch)
        self.model.receive(batch)

    def acknowledge(self):
        for sender, number in self.controller.saver.applied.items():
            if sender in SENDERS:
                assert number <= self.model.safe.get(sender, 0), "acknowledged, but not saved"
                self.pending[sender] = [e for e in self.pending[sender] if e.number > number]

    def disconnect(self):
        self.controller.save()
        self.model.is_held = False
        self.model.receive([])

    def fill_or_free_the_disk(self):
        self.disk.is_full = self.model.is_full = self.random.random() < 0.4

    def fit_slowly(self):
        fitted = outline.fitted

        def slowly(*arguments):
            for _ in range(self.random.randrange(3)):
                self.command()
            return fitted(*arguments)

        with pytest.MonkeyPatch.context() as patch, suppress(Overtaken):
            patch.setattr(outline, "fitted", slowly)
            self.controller.fit("outline")
        self.disconnect()
        self.model.is_unsaved |= self.disk.is_full and bool(self.texts.unsaved())

    def edit_in_another_process(self):
        number = next(self.numbers)
        write = Write(self.random.choice(NOTED), 0, "note", f"Theirs {number}")
        other = OpenTexts(Workspace(self.disk.path.parent)).get(self.id)
        other.receive("outline", [Numbered("other", number, write)])
        self.model.saved.facts = self.model.saved.facts | {write.start: write.text}
        self.model.is_behind = True

    def check(self):
        assert facts_of(self.controller.work) == self.model.live.facts
        assert facts_of(self.disk.load(self.id).work) == self.model.saved.facts


WEIGHTS = {
    World.command: 10,
    World.resend: 3,
    World.repeat_late: 3,
    World.acknowledge: 3,
    World.disconnect: 1,
    World.fill_or_free_the_disk: 2,
    World.fit_slowly: 2,
    World.kill: 1,
    World.edit_in_another_process: 1,
}


@pytest.mark.parametrize("seed", range(8))
def test_no_acknowledged_edit_is_lost_or_made_twice(tmp_path, seed):
    world = World(tmp_path, seed)
    for step in world.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        step(world)
        world.check()
    world.disk.is_full = world.model.is_full = False
    for sender in SENDERS:
        world.resend(sender)
    world.disconnect()
    world.acknowledge()
    assert not any(world.pending.values())
    world.kill()
    world.check()
    others = (each for each in reversed(world.disk.names()) if each != world.id)
    assert [facts_of(world.disk.load(each).work) for each in others] == world.model.copies
