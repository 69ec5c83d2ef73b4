"""All that one visit remembers between runs. Besides this, the session holds only widgets."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import uuid4

import streamlit as st

from segviz.core import cache
from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.storage.corpus import Files, NoteEdit, Role, SavedNotes, Spelt
from segviz.topics import Settings

if TYPE_CHECKING:  # Slow to import, and Explore does without them.
    from segviz.evaluation import Evaluation
    from segviz.evaluation.boundaries import Boundary
    from segviz.evaluation.scoring import Memo
    from segviz.evaluation.selection import Selection
    from segviz.evaluation.slices import Side
    from segviz.ui.paragraphs.job import Job

Value = TypeVar("Value")


@dataclass
class Address:
    """The visitor's way through the pages; see `address`.

    Attributes:
        is_drawn: A run of this page has been completed since the visitor came to it.
        given: The parameters of the last arrival, of which some are `taken`.
        is_arrival: The URL has yet to be written since then.
        is_return: That arrival was by Back or Forward.
        told: The id of the last arrival that the browser told of.
        text: The id of the text that this entry of the history shows. A sample's URL has none.
        wanted: The parameters that this run asks for.
        sent: The parameters for the page that `go` is opening.
        is_by_name: The visitor came to Explore as /explore, and not as /.
    """

    page: str = ""
    is_drawn: bool = False
    given: dict[str, str] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)
    is_arrival: bool = False
    is_return: bool = False
    told: str = ""
    text: str = ""
    wanted: dict[str, str] = field(default_factory=dict)
    sent: dict[str, str] | None = None
    is_by_name: bool | None = None


@dataclass
class Texts:
    """Which text this tab shows. The text itself, with its settings, is its controller's.

    Attributes:
        chosen: Its id. Until there is one, each page shows its own `default_sample`.
        label: What the list of texts last called it.
        samples: By a sample's name, the id of the copy that this tab last showed.
        awaited: Fields that a link gave for a text that it could not carry.
        passed_over: Fields of a link that the text's saved ones won over.
        rereaders: By id, how to read a text's file again in another language.
        namesakes: By the id of an upload, that of the text whose name it came under.
        request: Reading that a control asked for, and the run has yet to do.
        errors: Why the last files could not be read.
        notice: What happened to a text, shown until another is opened.
        problem: Why the workspace could not be used.
        uploads: How many times something was added. Each time gets an empty uploader.
    """

    chosen: str | None = None
    default_sample: str = "article"
    label: str = ""
    samples: dict[str, str] = field(default_factory=dict)
    awaited: dict[str, Any] = field(default_factory=dict)
    passed_over: dict[str, Any] = field(default_factory=dict)
    rereaders: dict[str, Callable[[str | None], Document]] = field(default_factory=dict)
    namesakes: dict[str, str] = field(default_factory=dict)
    request: Callable[[], None] | None = None
    errors: list[str] = field(default_factory=list)
    notice: str = ""
    problem: str = ""
    uploads: int = 0


@dataclass
class Titling:
    """The visitor's language model. `asked` names the one that was last sent a text."""

    address: str = ""
    model: str = ""
    asked: str = ""


@dataclass(frozen=True)
class Pin:
    """A result on Compare that later ones are set against."""

    digest: str
    settings: Settings
    levels: Levels
    given: str


@dataclass
class Compare:
    """The first eight fields are the page's URL parameters. None is "not chosen yet".

    Attributes:
        was_sent: A click, perhaps far down the page, has just opened another view.
        rows: By a text's id, or "" for the corpus, the methods' own settings; see `row_settings`.
        row: The method whose settings the sidebar shows.
        job: Names the evaluation on screen.
        selection: The filters of one text's errors, which give `listed`. The corpus has its own.
        sought: The boundary that the table is to go to.
        corrected: The id of the text that was last corrected from the corpus's table.
    """

    view: str = "scores"
    part: str = "results"
    methods: tuple[str, ...] | None = None
    lengths: Any = None
    unit: Any = "sentences"
    tolerance: int = 1
    tolerance_seconds: int | None = None
    levels: int = 2
    corrections: str = "yes"
    was_sent: bool = False
    focus: str | None = None
    depth: int | None = None
    rows: dict[str, dict[str, Settings]] = field(default_factory=dict)
    row: str = ""
    job: Any = None
    selection: "Selection | None" = None
    listed: "ErrorList | None" = None
    sought: "Boundary | None" = None
    corrected: str = ""
    pin: Pin | None = None
    allowed_map: Hashable = None


@dataclass
class ErrorList:
    """The errors that pass the filters, and the place of the chosen one. `id` is new with each.

    Attributes:
        gap: Another gap of the chosen error's text that the visitor asks about, or 0.
    """

    job: Any
    selection: "Selection"
    id: str
    errors: "list[Boundary]"
    place: int = 0
    gap: int = 0


@dataclass
class Corpus:
    """Compare's many texts and other systems.

    Attributes:
        unsaved_files: Those of `files` that are not in the workspace.
        version: Changes with `files`, and then also empties the uploaders.
        refusals: Why the last files were not taken.
        settings: The corpus's own, like its `language`. No text shares them.
        kept: Its settings as they were last saved. None until they have been loaded.
        memo: Each text's scores, so that a correction has only its own text scored again.
        uncorrected: The evaluation against the references as they came.
        opened: By id, the corpus's name for each text that was opened from it.
        copies: The ids of those that were added for the purpose.
        resumed: The visit, before a restart, whose table of errors this one has taken over.
    """

    files: dict[Role, Files] = field(default_factory=dict)
    unsaved_files: dict[Role, Files] = field(default_factory=dict)
    version: str = ""
    refusals: dict[Role, list[str]] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    language: str | None = None
    kept: Spelt | None = None
    evaluation: "tuple[Hashable, Evaluation] | None" = None
    memo: "tuple[Hashable, Memo] | None" = None
    uncorrected: "Evaluation | None" = None
    opened: dict[str, str] = field(default_factory=dict)
    copies: set[str] = field(default_factory=set)
    side: "Side" = "miss"
    selection: "Selection | None" = None
    listed: ErrorList | None = None
    resumed: str = ""
    saved_notes: SavedNotes = field(default_factory=lambda: SavedNotes({}, {}))
    unsaved_edits: list[NoteEdit] = field(default_factory=list)


@dataclass
class Paragraphs:
    """The Paragraphs page.

    Attributes:
        gap: The gap picked, or 0. It belongs to the text whose digest is `gap_in`.
        moved: A break, and where the visitor has tried it instead.
        unread: Files added for training, by name. Each goes to `training_files` or `left_out`.
        uploads: How many times files were added. Each time gets an empty uploader.
        job: The training under way. Once it has ended, well or not, it is `trained`.
        unsaved: The trainings whose models the workspace could not take.
    """

    view: str = "text"
    gap: int = 0
    gap_in: str = ""
    moved: tuple[int, int] | None = None
    marked: bool = True
    model_error: str = ""
    unread: list[tuple[str, bytes]] = field(default_factory=list)
    training_files: dict[str, Document] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    uploads: int = 0
    features: str = "rich"
    kernel: str = "linear"
    job: "Job | None" = None
    trained: "Job | None" = None
    unsaved: "list[Job]" = field(default_factory=list)


@dataclass
class Learn:
    """The Learn page.

    Attributes:
        unsaved: Lesson texts that the workspace has yet to take. None deletes one.
    """

    lesson: str | None = None
    unsaved: dict[str, str | None] = field(default_factory=dict)


@dataclass(eq=False)
class State:
    """One visit.

    Attributes:
        runs: How many runs have been completed.
        cancelled: Names the job that the visitor cancelled.
        chapter_level: The level that Explore's chapters are made from.
    """

    id: str = field(default_factory=lambda: uuid4().hex)
    address: Address = field(default_factory=Address)
    texts: Texts = field(default_factory=Texts)
    titling: Titling = field(default_factory=Titling)
    compare: Compare = field(default_factory=Compare)
    corpus: Corpus = field(default_factory=Corpus)
    paragraphs: Paragraphs = field(default_factory=Paragraphs)
    learn: Learn = field(default_factory=Learn)
    runs: int = 0
    cancelled: str | None = None
    chapter_level: int = 0


_pinned: ContextVar[State | None] = ContextVar("pinned", default=None)


def state() -> State:
    """Return this visit's state. Streamlit ends a superseded run here, so never hold on to it."""
    if pinned := _pinned.get():
        return pinned
    if "state" not in st.session_state:
        st.session_state["state"] = State()
    return st.session_state["state"]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Keep `state` from ending the run inside the block, for a change that must be made whole."""
    token = _pinned.set(state())
    try:
        yield
    finally:
        _pinned.reset(token)


def remember(key: tuple[Hashable, ...], compute: Callable[[], Value]) -> Value:
    """Use the cache for this visit alone."""
    return cache.cached((state().id, *key), compute)
