"""Who may give the address of a language model."""

import sys

import pytest

from segviz.ui import access
from tests.ui.test_explore import start


@pytest.mark.parametrize(("by_command", "is_owner"), [(True, True), (True, False), (False, True)])
def test_only_the_owner_of_a_private_server_may(monkeypatch, by_command, is_owner):
    import segviz.ui.server  # noqa: F401

    if not by_command:
        monkeypatch.delitem(sys.modules, "segviz.ui.server")
    monkeypatch.setattr(access, "is_owner", lambda: is_owner)
    labels = [field.label for field in start(method="uniform").text_input]
    assert ("Address" in labels) == (by_command and is_owner)
