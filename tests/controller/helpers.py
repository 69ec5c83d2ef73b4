"""Stand-ins for a viewer and for a disk."""

import json
import threading
from itertools import count

import msgspec

import segviz
from segviz.controller import protocol
from segviz.controller.connection import Connection
from segviz.controller.open_texts import OpenTexts
from segviz.storage.workspace import Workspace, WorkspaceError

HUNG = 120
"""Seconds after which a wait is taken for a deadlock."""

_numbers = count(1)


class Disk(Workspace):
    is_full = False
    saves = 0

    def save(self, *arguments):
        if self.is_full:
            raise WorkspaceError("The disk is full.")
        self.saves += 1
        return super().save(*arguments)


def numbered(*commands, **options):
    return [protocol.Numbered("tab", next(_numbers), each, **options) for each in commands]


def send(controller, *commands, **options):
    controller.receive("outline", numbered(*commands, **options))


def drag(controller, *moves):
    """Fit after every move, as on a short text, and let go on the last."""
    gesture = f"drag {next(_numbers)}"
    for index, move in enumerate(moves, 1):
        send(controller, move, gesture=gesture, is_held=index < len(moves))
        result = controller.result()
    return result


def restarted(controller, disk):
    return OpenTexts(Workspace(disk.path.parent)).get(controller.work.id)


def titles(result):
    return [(s.level, s.start, s.title) for s in segviz.outline(result) if s.titled_by == "person"]


class Viewer:
    """`updates` has the last of each kind."""

    def __init__(self, controller, name):
        self.updates, self._arrival, self._is_open = {}, threading.Condition(), True
        before = set(threading.enumerate())
        self.connection = Connection(controller, name, self._take)
        (self.thread,) = (t for t in set(threading.enumerate()) - before if t.name == "viewer")

    def _take(self, kind, encoded):
        with self._arrival:
            self.updates[kind] = json.loads(encoded)
            self._arrival.notify_all()

    def ask(self, request):
        self.connection.receive(msgspec.json.encode(request))
        return self

    def send(self, *commands, **options):
        return self.ask(protocol.Commands(numbered(*commands, **options)))

    def until(self, holds):
        with self._arrival:
            assert self._arrival.wait_for(lambda: holds(self.updates), HUNG), self.updates["Status"]
        return self

    def settled(self):
        return self.until(lambda updates: updates["Progress"]["label"] == "")

    @property
    def levels(self):
        return [[each["end"] for each in row] for row in self.updates["Sections"]["rows"]]

    @property
    def remarks(self):
        return " ".join(remark["text"] for remark in self.updates["Status"]["remarks"])

    def close(self):
        if self._is_open:
            self._is_open = False
            self.connection.close()
        self.thread.join(HUNG)
        assert not self.thread.is_alive()
