"""The full-text index, which each database builds in its own way."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# The index over SearchEntry.terms: statements that create it, and statements that drop it.
INDEX = {
    "sqlite": (
        [
            """CREATE VIRTUAL TABLE places_searchterms USING fts5(
                terms, content=places_searchentry, content_rowid=id,
                tokenize=ascii, detail=none, columnsize=0
            )""",
            # Entries are replaced whole, never updated.
            """CREATE TRIGGER places_searchentry_insert AFTER INSERT ON places_searchentry BEGIN
                INSERT INTO places_searchterms(rowid, terms) VALUES (new.id, new.terms);
            END""",
            """CREATE TRIGGER places_searchentry_delete AFTER DELETE ON places_searchentry BEGIN
                INSERT INTO places_searchterms(places_searchterms, rowid, terms)
                VALUES ('delete', old.id, old.terms);
            END""",
        ],
        [
            "DROP TRIGGER places_searchentry_insert",
            "DROP TRIGGER places_searchentry_delete",
            "DROP TABLE places_searchterms",
        ],
    ),
    "postgresql": (
        [
            """ALTER TABLE places_searchentry ADD COLUMN lexemes tsvector
            GENERATED ALWAYS AS (array_to_tsvector(string_to_array(terms, ' '))) STORED""",
            # Every search reads the whole list of pending insertions, so it is kept short.
            """CREATE INDEX places_searchterms ON places_searchentry USING gin (lexemes)
            WITH (gin_pending_list_limit = 256)""",
        ],
        ["ALTER TABLE places_searchentry DROP COLUMN lexemes"],
    ),
}


def create_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in INDEX[editor.connection.vendor][0]:
        editor.execute(statement)


def drop_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in INDEX[editor.connection.vendor][1]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("places", "0001_initial"),
    ]

    operations = [migrations.RunPython(create_index, drop_index)]
