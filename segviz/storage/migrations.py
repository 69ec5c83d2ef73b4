"""From version 1 of the workspace to version 2, in which a text's identity is an id.

A key of version 1 becomes the text's id as it is, so that links to it keep working.
"""

import sqlite3

from segviz.storage.work import LESSON, key_of

_SAMPLES_OF_VERSION_1 = ("article", "lecture", "german", "story", "textbook")
_TO_VERSION_2 = (
    "ALTER TABLE texts RENAME COLUMN key TO id",
    "ALTER TABLE documents RENAME COLUMN key TO id",
    "ALTER TABLE texts ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE texts ADD COLUMN is_own INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE texts ADD COLUMN digest TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE texts ADD COLUMN applied TEXT NOT NULL DEFAULT '{}'",
    "UPDATE texts SET origin = origin_of(id)",
    """UPDATE texts SET digest =
           coalesce((SELECT key_of(document) FROM documents WHERE documents.id = texts.id), '')""",
    # "Your own" meant the model last used. From now on a text names its model.
    """UPDATE texts SET edits = CAST(json_set(
           CAST(edits AS TEXT), '$.paragraph_settings.model_key',
           coalesce((SELECT key FROM models ORDER BY used DESC), '')) AS BLOB)
       WHERE CASE WHEN json_valid(CAST(edits AS TEXT))
             THEN json_extract(CAST(edits AS TEXT), '$.paragraph_settings.model') = 'own' END""",
    "PRAGMA user_version = 2",
)


def origin_of(key: str) -> str:
    """Return the origin that a key of version 1 spelt out."""
    if key.startswith("lesson-"):
        return LESSON
    return key if key in _SAMPLES_OF_VERSION_1 else ""


def to_version_2(db: sqlite3.Connection) -> None:
    db.create_function("origin_of", 1, origin_of)
    db.create_function("key_of", 1, key_of)
    for statement in _TO_VERSION_2:
        db.execute(statement)
