import django.core.validators
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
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

    operations = [
        migrations.CreateModel(
            name="Area",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_vi", models.CharField(max_length=100, verbose_name="name in Vietnamese")),
                ("name_en", models.CharField(max_length=100, verbose_name="name in English")),
                (
                    "synonyms",
                    models.TextField(
                        blank=True,
                        help_text="Short, old and everyday names, one on each line, such as Q1 or Sài Gòn.",
                        verbose_name="other names",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("city", "City or town"),
                            ("district", "District"),
                            ("neighbourhood", "Neighbourhood"),
                            ("landmark", "Landmark"),
                        ],
                        default="landmark",
                        help_text="Search looks around a landmark, closest first, and inside the other kinds.",
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "latitude",
                    models.FloatField(
                        help_text="Of its centre. The first number a map gives, such as 21.0288.",
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(90),
                        ],
                        verbose_name="latitude",
                    ),
                ),
                (
                    "longitude",
                    models.FloatField(
                        help_text="The second number, such as 105.8525.",
                        validators=[
                            django.core.validators.MinValueValidator(-180),
                            django.core.validators.MaxValueValidator(180),
                        ],
                        verbose_name="longitude",
                    ),
                ),
                (
                    "radius",
                    models.PositiveIntegerField(
                        default=200,
                        help_text="From the centre to the edge: about 200 for a market, 2000 for a district.",
                        validators=[django.core.validators.MaxValueValidator(200000)],
                        verbose_name="radius in metres",
                    ),
                ),
            ],
            options={
                "verbose_name": "area",
                "verbose_name_plural": "areas",
                "ordering": ["kind", "name_en"],
            },
        ),
        migrations.CreateModel(
            name="SearchState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.CharField(max_length=16)),
                ("entry_format", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("terms", models.TextField()),
                ("wording", models.TextField()),
                (
                    "place",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="places.place",
                    ),
                ),
            ],
        ),
        migrations.RunPython(create_index, drop_index),
    ]
