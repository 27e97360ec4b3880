"""The full-text index over messages, which each database builds in its own way, and two groups."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from places.groups import DEPENDENCIES, create_groups

GROUPS = {
    "Conversation readers": ["view_conversation"],
    "Privacy officers": ["view_conversation", "export_person", "erase_person"],
}

# The index over MessageWords.words: statements that create it, and statements that drop it.
INDEX = {
    "sqlite": (
        [
            """CREATE VIRTUAL TABLE chat_messageindex USING fts5(
                words, content=chat_messagewords, content_rowid=id,
                tokenize=ascii, detail=none, columnsize=0
            )""",
            """CREATE TRIGGER chat_messagewords_insert AFTER INSERT ON chat_messagewords BEGIN
                INSERT INTO chat_messageindex(rowid, words) VALUES (new.id, new.words);
            END""",
            """CREATE TRIGGER chat_messagewords_delete AFTER DELETE ON chat_messagewords BEGIN
                INSERT INTO chat_messageindex(chat_messageindex, rowid, words)
                VALUES ('delete', old.id, old.words);
            END""",
        ],
        [
            "DROP TRIGGER chat_messagewords_insert",
            "DROP TRIGGER chat_messagewords_delete",
            "DROP TABLE chat_messageindex",
        ],
    ),
    "postgresql": (
        [
            """ALTER TABLE chat_messagewords ADD COLUMN lexemes tsvector
            GENERATED ALWAYS AS (array_to_tsvector(string_to_array(words, ' '))) STORED""",
            "CREATE INDEX chat_messageindex ON chat_messagewords USING gin (lexemes)",
        ],
        ["ALTER TABLE chat_messagewords DROP COLUMN lexemes"],
    ),
}


def create_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in INDEX[editor.connection.vendor][0]:
        editor.execute(statement)


def drop_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in INDEX[editor.connection.vendor][1]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("chat", "0005_transcripts"), *DEPENDENCIES]
    operations = [migrations.RunPython(create_index, drop_index), create_groups("chat", GROUPS)]
