"""The updates that cost nothing to make, and so go out with every change."""

from collections.abc import Iterator

from segviz.controller import links, sliders
from segviz.controller.controller import SUBJECTS, Controller
from segviz.controller.interrupting import Cancelled
from segviz.controller.protocol import Remark, Resume, SetAlpha, Status, SubjectName, Update
from segviz.core.notes import CollapseNote
from segviz.figures.viewer import facts_of, sections_part
from segviz.topics import Result
from segviz.topics.explanation.runaway import alpha_ran_away
from segviz.topics.inference.alpha import PAPER_START
from segviz.topics.methods.method import NeedsDownload


def updates(
    controller: Controller, name: SubjectName, scored_levels: int, problem: str
) -> Iterator[Update]:
    """Yield the sections, the sliders and the status. `problem` is the viewer's own."""
    work, subject, history = controller.work, SUBJECTS[name], controller.histories[name]
    shown, fit = controller.segmentation(name), controller.fits.get(name)
    topics = fit.result if fit and subject.abilities.has_model else None
    remarks = [*_obstacles(controller, name, has_previous=bool(fit))]
    remarks += [Remark(text, True) for text in (controller.refusal, problem) if text]
    remarks += [Remark(text) for text in controller.unplaced]
    if shown:
        facts = facts_of(topics, shown) if topics else []
        yield sections_part(shown, subject.levels(shown.level_count, scored_levels), facts)
        if topics and controller.is_current(name) and topics.levels == shown.levels:
            remarks += _notes(topics)
    if subject.abilities.has_model:
        alpha = topics.alpha if topics else None
        durations = controller.durations()
        yield sliders.controls(work, durations, alpha)
    yield Status(
        controller.applied,
        controller.saver.applied,
        len(history.past),
        len(history.future),
        controller.is_current(name),
        remarks,
        links.parameters_of(work, "explore") if name == "outline" else links.text_parameters(work),
    )


def _obstacles(controller: Controller, name: SubjectName, has_previous: bool) -> Iterator[Remark]:
    if problem := controller.saver.problem:
        yield Remark(f"Your work is not being saved. {problem}", True)
    if notice := controller.saver.notice:
        yield Remark(notice)
    obstacle = controller.obstacle(name)
    is_behind = has_previous and not controller.is_current(name)
    text = f"{obstacle} The previous result is still shown." if is_behind else str(obstacle)
    if isinstance(obstacle, Cancelled):
        yield Remark(text, button="Start again", action=Resume())
    elif isinstance(obstacle, NeedsDownload):
        yield Remark(text, button="Download the model", action=Resume())
    elif obstacle:
        yield Remark(text, True)


def _notes(result: Result) -> Iterator[Remark]:
    """Yield what may surprise in a fit, with the cure where there is one."""
    ran_away = bool(result.notes) and alpha_ran_away(result)
    for note in result.notes:
        if not (ran_away and isinstance(note, CollapseNote)):
            yield Remark(note)
    if ran_away:
        yield Remark(
            f"α ran away, from {result.steps[0].alpha:.3g} to {result.steps[-1].alpha:.3g}: a "
            "larger α joins segments, and longer segments raise α, until no cut is worth its cost.",
            button=f"Hold α at {PAPER_START}",
            action=SetAlpha(PAPER_START),
        )
