"""Which text each prediction is for. Names may differ in their folders and their extension."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from segviz.errors import InputError
from segviz.evaluation.prediction_files import Entry

# Compare downloads a.txt's reference as a.reference.json, and a browser may add a number.
_EXTENSION = re.compile(r"(\.reference( ?\(\d+\))?)?\.[^\W\d]\w{0,7}$")


def assign(
    entries: list[Entry], names: Sequence[str], takes_nameless: bool = True
) -> tuple[dict[str, list[Entry]], list[Entry]]:
    """Return each text's entries, and the entries that belong to none, each with its error.

    The longest shared end of the two paths wins, and of two as long, the one with its extension.
    With `takes_nameless`, a lone text takes a lone prediction that names no text.
    """
    if takes_nameless and len(entries) == len(names) == 1 and not entries[0].is_named:
        return {names[0]: entries}, []
    known = defaultdict(list)
    for name in names:
        for closeness, ending in _endings(name):
            known[ending].append((closeness, name))

    claims: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
    strays = []
    for entry in entries:
        closeness, found = _closest(entry.name, known)
        if len(found) == 1:
            claims[found[0]].append((closeness, entry))
        else:
            strays.append(_stray(entry, found))
    assigned = {}
    for name, rivals in claims.items():
        best = max(closeness for closeness, _ in rivals)
        assigned[name] = [entry for closeness, entry in rivals if closeness == best]
        strays += [_stray(entry, []) for closeness, entry in rivals if closeness < best]
    return assigned, strays


def _closest(name: str, known: dict[str, list[tuple[int, str]]]) -> tuple[int, list[str]]:
    for own, ending in _endings(name):
        if texts := known.get(ending):
            best = max(closeness for closeness, _ in texts)
            return own + best, [text for closeness, text in texts if closeness == best]
    return 0, []


def _endings(name: str) -> Iterator[tuple[int, str]]:
    """Yield the ends of a path from the longest down, each with how much of the name it holds."""
    # macOS spells the accents in files' names apart from their letters.
    parts = unicodedata.normalize("NFC", name).strip().replace("\\", "/").split("/")
    for first in range(len(parts)):
        ending, closeness = "/".join(parts[first:]), 4 * (len(parts) - first) + (first == 0)
        yield closeness + 2, ending
        if (bare := _EXTENSION.sub("", ending)) != ending:
            yield closeness, bare


def _stray(entry: Entry, found: list[str]) -> Entry:
    if isinstance(entry.prediction, InputError):
        return entry
    problem = (
        f"That name fits both {found[0]} and {found[1]}. Give its folder and extension too."
        if found
        else "No text has that name. Name each prediction after its text's file."
    )
    return Entry(entry.name, InputError(problem))
