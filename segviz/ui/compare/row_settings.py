"""Each of our methods on Compare has its own settings. They share only the lengths.

Those of the text, or of the corpus, belong to the method that they name. Another method's are kept
in the visit, and in the URL as `hierbayes.alpha=0.1`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from segviz import ui
from segviz.controller import links
from segviz.topics import METHODS, Settings
from segviz.topics.settings import changed
from segviz.ui.shell.state import state
from segviz.ui.workspace.controls import Target
from segviz.ui.workspace.texts import current_work

# The headings are the answer, so no method keeps them.
_SHARED = ("method", "durations", "counts", "keep_headings")
_OWN = [name for name in links.to_parameters(Settings()) if name not in _SHARED]


def settings_of(shared: Settings, method: str) -> Settings:
    """Return a row's settings. It has no durations, which `evaluate` gives to all rows."""
    own = shared if method == shared.method else _others().get(method, Settings())
    return replace(own, method=method, durations=None, counts=shared.counts, keep_headings=False)


def target_of(target: Target, method: str) -> Target:
    """Return what the controls of one row show and change."""
    if method == target.settings.method:
        return target
    own = _others().get(method, Settings())
    return replace(target, settings=own, change=partial(_change, method))


def read_address(shared: Settings, methods: Sequence[str]) -> None:
    """A link that lists methods, but not the one that its settings belong to, means them all."""
    given = state().address.given
    is_arrival = "rows" not in state().address.taken
    ui.address.take("rows")
    is_for_all = is_arrival and shared.method not in methods and "method" not in given
    for method in METHODS:
        own = ui.address.take(*(f"{method}.{name}" for name in _OWN))
        spelt = {name.partition(".")[2]: text for name, text in own.items()}
        if is_for_all and method in methods:
            spelt |= {name: given[name] for name in _OWN if name in given and not spelt.get(name)}
        if spelt:
            _others()[method] = links.from_parameters(spelt)


def write_address(shared: Settings, methods: Sequence[str]) -> None:
    for method in methods:
        if method != shared.method:
            spelt = links.to_parameters(settings_of(shared, method))
            ui.address.show({f"{method}.{name}": spelt[name] for name in _OWN})
    if shared.method not in methods and any(map(links.to_parameters(shared).get, _OWN)):
        ui.address.show({"method": shared.method})


def _others() -> dict[str, Settings]:
    page = state().compare
    return page.rows.setdefault("" if page.view == "corpus" else current_work().id, {})


def _change(of: str, /, **changes: Any) -> None:
    _others()[of] = changed(_others().get(of, Settings()), changes)
