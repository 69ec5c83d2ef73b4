"""The kinds of note that code tells apart, by class. To a user, each is a plain string."""


class SetAsideNote(str):
    """A reader left out something around the text, such as a list of references."""


class CollapseNote(str):
    """The paper's model made one segment of a level that had room for more."""


class RevisionNote(str):
    """Something could not be carried over to a corrected text, or from a list of chapters.

    It outlasts later edits.
    """
