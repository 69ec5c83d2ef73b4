"""Corrections to a reference. They are kept with its text, and count wherever that is scored."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import streamlit as st

from segviz import samples, ui
from segviz.controller.controller import Controller
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.error_notes import text_key
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.evaluation import Evaluation
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.records import Text
from segviz.storage import corpus
from segviz.storage.work import Work
from segviz.ui.compare.options import counts_corrections
from segviz.ui.server import visitors
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import saving
from segviz.ui.workspace.texts import current

_Identity = tuple[str, str]
"""A text's words and the reference that it came with, whatever its file is called."""


def corrections_switch() -> None:
    """Draw the way back to the references as they came."""

    def change(is_on: bool) -> None:
        state().compare.corrections = "yes" if is_on else "no"

    if _corrected_texts() or not counts_corrections():
        st.sidebar.toggle(
            "Count my corrections",
            help="Off, every reference is scored as it came. The corrections are kept.",
            **ui.synced("compare.corrections.box", counts_corrections(), change),
        )


def of_corpus(uncorrected: Evaluation) -> dict[str, Segmentation]:
    """Return the corrected references of a corpus's texts, by name."""
    corrected = _corrected_texts()
    return {
        name: found[1]
        for name, text in (uncorrected.texts.items() if corrected else ())
        if (found := corrected.get((text.key, str(text.document.reference))))
    }


def controller_of(name: str) -> Controller:
    """Return a text of the corpus as one of the visitor's. It is added if they lack it."""
    visit, own = state().corpus, visitors.texts()
    assert visit.uncorrected
    document = visit.uncorrected.texts[name].document
    if (found := _corrected_texts().get(_identity(document))) and (twin := own.get(found[0])):
        return twin
    sample = next((key for key, each in samples.SAMPLES.items() if each.file == document.name), "")
    origin = sample if sample and samples.load(sample) == document else ""
    title = samples.SAMPLES[origin].title if origin else Work.of(document).name
    work = Work(title, document, origin=origin, language=visit.language)
    twins = (each for each in own.like(work) if each.work.origin == origin)
    # Nobody owns a sample's unedited copy, but another tab may be showing it.
    if twin := next((t for t in twins if t.work.is_own or t.work.id in visit.copies), None):
        return twin
    added = own.add(replace(work, settings=visit.settings))
    visit.copies.add(added.work.id)
    return added


def _identity(document: Document) -> _Identity:
    return text_key(document), str(document.reference)


def _corrected_texts() -> dict[_Identity, tuple[str, Segmentation]]:
    """Return the id and reference of each corrected text. Of twins, the one last used counts."""
    own = visitors.texts()

    def entry(work: Work) -> dict[_Identity, tuple[str, Segmentation]]:
        return {_identity(work.original): (work.id, work.reference)} if work.reference else {}

    def saved(text_id: str) -> dict[_Identity, tuple[str, Segmentation]]:
        try:
            stored = own.workspace.load(text_id)
        except InputError:  # Damaged, which opening it would say.
            return {}
        return entry(stored.work) if stored else {}

    found: dict[_Identity, tuple[str, Segmentation]] = {}
    for text_id, revision in (saving.attempt(corpus.corrected_texts) or {}).items():
        found |= ui.remember(("corrected", text_id, revision), partial(saved, text_id))
    for work in reversed(own.unsaved()):
        found |= entry(work)
    return found


def buttons(evaluation: Evaluation, error: Boundary | None) -> None:
    """Offer to make the reference agree with the system, for when that is right, and to undo it."""
    is_corpus = state().compare.view == "corpus"
    last = visitors.texts().get(state().compare.corrected) if is_corpus else current()
    if not counts_corrections():
        st.caption("Your corrections are switched off.", width="content")
        return
    if error and error.kind != "hit":
        _correction_button(evaluation.texts[error.document], error, evaluation.tolerance)
    if last and last.histories["reference"].past:
        st.button("Undo", on_click=partial(last.undo, "reference"), help="The last correction.")


def _correction_button(text: Text, error: Boundary, tolerance: int) -> None:
    reference = reference_of(text.document)
    label, edited = agreeing(reference, text, error, tolerance)
    # Keyed by its error, so that a click cannot fall on the error that takes its place.
    key = f"correct-{hash((error.document, error.method, error.depth, error.gap))}"
    correct = partial(_correct, text, error, tolerance)
    if _one_sentence_sections(edited) <= _one_sentence_sections(reference):
        st.button(label, key, on_click=correct, help="If the system is right.")
        return
    with st.popover(label):
        st.write("That leaves a section of one sentence.")
        st.button("Do it all the same", key, on_click=correct)


@uninterrupted()
def _correct(text: Text, error: Boundary, tolerance: int) -> None:
    page = state().compare
    controller = controller_of(error.document) if page.view == "corpus" else current()
    with controller.lock:
        work = controller.work
        # A text with no reference of its own is scored on an uploaded one.
        as_it_came = work.original if work.original.reference else text.document
        reference = work.reference or reference_of(as_it_came)
        if reference.levels == text.document.reference:  # Or another tab has just changed it.
            controller.update(reference=agreeing(reference, text, error, tolerance)[1])
    page.corrected = work.id


def agreeing(
    reference: Segmentation, text: Text, error: Boundary, tolerance: int
) -> tuple[str, Segmentation]:
    """Return the name of the correction that removes an error, and the corrected reference."""
    levels, gap = reference.levels, error.gap
    # The scored levels are the coarsest distinct ones, so their numbers may differ.
    level = levels.index(text.reference[-error.depth])
    if error.expected and error.found:
        return "Move in reference", with_moved(reference, error.expected, gap)
    if error.found:
        coarsest = max(i for i, ends in enumerate(levels) if ends == levels[level])
        # The finer boundary that it stands for may be a sentence or so away.
        finer = [end for end in levels[0][:-1] if reference.height(end) <= level]
        near = min(finer, key=lambda end: abs(end - gap), default=None)
        if near is None or abs(near - gap) > tolerance:
            return "Add to reference", with_boundary(reference, gap, coarsest)
        moved = reference if near == gap else with_moved(reference, near, gap)
        return "Promote in reference", with_boundary(moved, gap, coarsest)
    if error.at_finer_level and level > 0:
        return "Demote in reference", with_boundary(reference, gap, level - 1)
    return "Remove from reference", with_boundary(reference, gap, None)


def _one_sentence_sections(reference: Segmentation) -> int:
    return sum(end - start == 1 for start, end in pairwise([0, *reference.levels[0]]))


def with_boundary(reference: Segmentation, gap: int, level: int | None) -> Segmentation:
    """Make `level` the coarsest that cuts at `gap`. None leaves no boundary there."""
    if not reference.height(gap):
        return reference if level is None else edits.cut(reference, gap, level)
    return edits.join(reference, gap) if level is None else edits.set_level(reference, gap, level)


def with_moved(reference: Segmentation, gap: int, to: int) -> Segmentation:
    """Move a boundary anywhere. If it lands on another, the coarser level stays."""
    before, after = reference.neighbours(0, gap)
    if before < to < after:
        return edits.move(reference, gap, to)
    return edits.cut(edits.join(reference, gap), to, reference.height(gap) - 1)
