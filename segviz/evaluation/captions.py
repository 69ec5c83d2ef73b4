"""What every table and figure says of its run, so that other numbers get another caption."""

from dataclasses import replace
from hashlib import sha256

from segviz.core.wording import counted, depth_label, listed
from segviz.evaluation.records import ANNOTATORS, Evaluation
from segviz.text.languages import LANGUAGES


def texts_phrase(evaluation: Evaluation, depth: int | None) -> str:
    """Return "14 texts", or "texts" if the systems have none in common."""
    count = len(_documents(evaluation.common_levels(depth)))
    return counted(count, "text") if count else "texts"


def texts_note(evaluation: Evaluation, depth: int | None) -> str:
    """Say which texts the rows are compared on, if those are not all that were scored."""
    covered, common = evaluation.covered(depth), evaluation.common_levels(depth)
    if not common:
        return (
            "No text was scored by every system, so each row is over texts of its own, and only "
            "paired differences can be compared."
        )
    kept, everything = _documents(common), _documents(set().union(*covered.values()))
    own = {name: _documents(covered[name]) for name in evaluation.systems if name in covered}
    notes = []
    if kept != everything:
        short = [f"{name} has {len(each):,}" for name, each in own.items() if each != everything]
        notes.append(
            f"Compared on the {counted(len(kept), 'text')} that all systems have, of "
            f"{len(everything):,} ({listed(short)})."
        )
    if any(level[0] in kept for name in own for level in covered[name] - common):
        notes.append("Only the levels that all systems have are counted.")
    if (annotated := covered.get(ANNOTATORS, set()) & common) and annotated != common:
        count = len(_documents(annotated))
        part = f"{count:,} of those texts" if count < len(kept) else "some of those levels"
        notes.append(f"The row annotators has only {part}.")
    return " ".join(notes)


def agreement_note(evaluation: Evaluation, depth: int | None) -> str:
    """State how far the annotators agree at `depth`, or at each. It is "" if there is only one."""
    parts = [
        (f"{depth_label(own).lower()}, " if len(evaluation.depths) > 1 else "")
        + f"π = {each.pi:.3f} and κ = {each.kappa:.3f} (B = {each.observed:.3f}, "
        f"{each.annotators} annotators, {counted(each.documents, 'text')})"
        for own, each in evaluation.agreement.items()
        if depth in (None, own)
    ]
    opening = "Agreement on boundary similarity B, in sentences and corrected for chance"
    return f"{opening}: {'; '.join(parts)}." if parts else ""


def run_note(evaluation: Evaluation, also: object = None) -> str:
    """State the settings, the language and the corrections, and identify what was scored.

    Args:
        also: Whatever else the numbers depend on.
    """
    notes = [evaluation.fitting]
    if evaluation.levels and any(text.unscored_levels for text in evaluation.texts.values()):
        coarsest = "level is" if evaluation.levels == 1 else f"{evaluation.levels} levels are"
        notes.append(f"Only the references' coarsest {coarsest} scored.")
    if evaluation.language:
        notes.append(f"Read as {LANGUAGES.get(evaluation.language, evaluation.language)}.")
    if evaluation.corrections:
        is_part = len(evaluation.common().texts) < len(evaluation.texts)
        among = f" of all {len(evaluation.texts):,} texts" * is_part
        made = counted(evaluation.corrections, "correction")
        notes.append(f"With {made} to the references{among}.")
    more = "" if also is None else f"; of what is counted here: {checksum(evaluation, also)}"
    notes.append(f"Checksum of the data: {checksum(evaluation)}{more}.")
    return " ".join(filter(None, notes))


def checksum(evaluation: Evaluation, also: object = None) -> str:
    """Identify the texts, references, predictions and scores, wherever the files were kept.

    No setting tells apart two corpora of one size, or two versions of somebody's predictions.
    """
    digest = sha256(repr(also).encode())
    for text in evaluation.texts.values():
        answers = [vars(prediction) for prediction in text.predictions.values()]
        digest.update(repr((text.key, text.reference, answers)).encode())
    for score in evaluation.scores:
        digest.update(repr(replace(score, document="")).encode())
    return digest.hexdigest()[:8]


def _documents(levels: set[tuple[str, int]]) -> set[str]:
    return {document for document, _ in levels}
