"""All that a viewer and a controller say to each other. docs/architecture.md has the order.

web/channel/protocol.d.ts is written from these by `make types`, and a test keeps the two alike.
"""

from typing import Literal

from segviz.figures.browser import Message, Record
from segviz.figures.evidence import Explanation
from segviz.figures.finding import Alike, AlikeElsewhere, Found, Tags
from segviz.figures.runs import Ascent, Endings, Run, Start
from segviz.figures.viewer import (
    Paragraphs,
    Sections,
    Support,
    Text,
    Titles,
    Tokens,
    Words,
)

SubjectName = Literal["outline", "reference", "breaks"]
Unit = Literal["sentences", "sections", "minutes"]


# Commands change a text.


class Cut(Message):
    gap: int
    level: int


class Join(Message):
    gap: int


class Move(Message):
    gap: int
    to: int


class Promote(Message):
    """Make `level` the coarsest that cuts at `gap`, be that a step up or down."""

    gap: int
    level: int


class Write(Message):
    """Replace one field of the section that opens at `start`. Tags are separated by commas."""

    start: int
    level: int
    field: Literal["title", "note", "tags"]
    text: str


class Release(Message):
    """Hand the person's boundaries back to the model."""


class Undo(Message):
    pass


class Redo(Message):
    pass


class SetLength(Message):
    level: int
    unit: Unit
    value: float


class SetAlpha(Message):
    value: float | Literal["auto", "learn"]


class SetLevelCount(Message):
    count: int
    unit: Unit


class ShowParagraphs(Message):
    is_on: bool


class KeepHeadings(Message):
    is_on: bool


class Reword(Message):
    """Correct one sentence. `before` is how the viewer saw it, in case the text has changed."""

    sentence: int
    before: str
    text: str


class NameSpeaker(Message):
    """Say who speaks the turn that holds `sentence`, or rename its speaker in every turn."""

    sentence: int
    name: str
    is_everywhere: bool


Edit = Cut | Join | Move | Promote | Write
Adjustment = SetLength | SetAlpha | SetLevelCount | KeepHeadings
Correction = Reword | NameSpeaker
Command = Edit | Adjustment | Correction | Release | Undo | Redo | ShowParagraphs


class Numbered(Record):
    """A command with what makes it safe to send twice.

    Attributes:
        sender: Drawn at random by each viewer.
        number: Rises with each of that viewer's commands.
        gesture: Commands in a row with the same one, such as a drag's, are one step of undo.
        is_held: The slider is still being dragged, so saving can wait.
    """

    sender: str
    number: int
    command: Command
    gesture: str = ""
    is_held: bool = False


class Commands(Message):
    commands: list[Numbered]


# Questions change nothing. Each stands until the next of its kind, and is answered anew if need be.


class Explain(Message):
    """A gap of None takes the question back."""

    gap: int | None
    level: int


class Suggest(Message):
    level: int
    start: int


class Rerun(Message):
    """Run the ascent again, or with None show where several random starts end."""

    start: Start | None
    seed: int


class Search(Message):
    """Look in all the person's texts. The viewer searches the open one itself. "" takes it back."""

    query: str


class Relate(Message):
    """Ask for sections like the one that holds sentence `start`. None takes the question back."""

    level: int
    start: int | None


class Cancel(Message):
    pass


class Resume(Message):
    """Go on after Cancel, or agree to the download that the status offers."""


Question = Explain | Suggest | Rerun | Search | Relate
Request = Commands | Question | Cancel | Resume


# Updates tell a viewer what to show. figures/ has those that are parts of the picture.


class Abilities(Message):
    """What is being edited, and what can be done with it."""

    label: str
    can_write: bool
    can_release: bool
    has_help: bool
    has_model: bool


class Slider(Record):
    """`value` need not be among the `stops`."""

    stops: list[float]
    value: float


class Controls(Message):
    """A slider for each level in each unit on offer.

    `alpha` is None if the method has none, and `keeps_headings` if the text has none to keep.
    """

    lengths: dict[Unit, list[Slider]]
    durations: tuple[float, ...]
    has_counts: bool
    alpha: Slider | None
    alpha_mode: Literal["auto", "learn", "set"]
    shows_paragraphs: bool
    keeps_headings: bool | None = None


class Remark(Record):
    """A sentence for the person, and the button that goes with it, if any."""

    text: str
    is_problem: bool = False
    button: str = ""
    action: SetAlpha | Resume | None = None


class Status(Message):
    """Where the controller stands.

    Attributes:
        applied: By sender, the number of the last command that the sections reflect.
        saved: The same for the workspace. Only this acknowledges a command.
        is_current: The sections are those of the present settings.
        address: The URL's parameters. None leaves one out.
    """

    applied: dict[str, int]
    saved: dict[str, int]
    undos: int
    redos: int
    is_current: bool
    remarks: list[Remark]
    address: dict[str, str | None]


class Progress(Message):
    """What is being computed; "" once everything is sent. `share` is None if nobody knows."""

    label: str
    share: float | None = None


class Suggestions(Message):
    """The model's help with one section: where to split it, where to move it, and other titles."""

    level: int
    start: int
    end: int
    split: int | None
    nearby: list[tuple[int, float]]
    titles: list[str]


class Gone(Message):
    """The text was deleted, or was never this visitor's."""


Update = (
    Abilities
    | Text
    | Sections
    | Controls
    | Status
    | Progress
    | Titles
    | Tokens
    | Words
    | Support
    | Paragraphs
    | Ascent
    | Explanation
    | Suggestions
    | Run
    | Endings
    | Found
    | Alike
    | AlikeElsewhere
    | Tags
    | Gone
)
