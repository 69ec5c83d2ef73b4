"""The workspace's table of lesson texts.

The row `GIVEN` holds the text that serves every lesson. Earlier versions kept a text for each
lesson, under the lesson's name. The first write makes the table, so a workspace without it needs
no migration.
"""

from collections.abc import Mapping

from segviz.storage.workspace import Workspace

GIVEN = "every lesson"


def given(store: Workspace) -> str | None:
    """Return the lecturer's text, if there is one."""
    return load(store).get(GIVEN) or None


def load(store: Workspace) -> dict[str, str]:
    with store.transaction() as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'lesson_texts'").fetchone():
            return {}
        return dict(db.execute("SELECT lesson, text FROM lesson_texts"))


def save(store: Workspace, texts: Mapping[str, str | None]) -> None:
    """Write these lessons' texts, and leave the others. None deletes one."""
    with store.transaction(writes=True) as db:
        db.execute(
            "CREATE TABLE IF NOT EXISTS lesson_texts (lesson TEXT PRIMARY KEY, text TEXT NOT NULL)"
        )
        for lesson, text in texts.items():
            if text is None:
                db.execute("DELETE FROM lesson_texts WHERE lesson = ?", (lesson,))
            else:
                db.execute("REPLACE INTO lesson_texts VALUES (?, ?)", (lesson, text))
