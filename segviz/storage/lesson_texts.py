"""The workspace's table of lesson texts.

The row `GIVEN` holds the text that serves every lesson. An edited original is under its lesson's
name, and any other row is a text that was set aside. The first write makes the table, so a
workspace without it needs no migration.
"""

from collections.abc import Mapping
from uuid import uuid4

from segviz.storage.workspace import Workspace

GIVEN = "every lesson"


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


def merge(store: Workspace, texts: Mapping[str, str]) -> None:
    """Add a zip's texts. One whose place is taken is kept under a new key, and serves no lesson."""
    here = load(store)
    placed = {key: text for key, text in texts.items() if not here.get(key)}
    others = set(texts.values()) - {"", *here.values(), *placed.values()}
    save(store, placed | {uuid4().hex: text for text in others})
