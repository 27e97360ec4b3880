import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CardTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="Tells the model when to use this card.",
                        verbose_name="description",
                    ),
                ),
                ("fields", models.JSONField(blank=True, default=list, verbose_name="fields")),
                ("tabs", models.JSONField(blank=True, default=dict, verbose_name="tabs")),
                ("sample", models.JSONField(blank=True, default=dict, verbose_name="sample data")),
                (
                    "key",
                    models.SlugField(
                        help_text="The model names the card by this.",
                        max_length=60,
                        unique=True,
                        verbose_name="key",
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "is_archived",
                    models.BooleanField(
                        default=False,
                        help_text="Left out of new releases. Old conversations keep their cards.",
                        verbose_name="archived",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                ("updated_at", models.DateTimeField(auto_now=True, verbose_name="changed")),
            ],
            options={
                "verbose_name": "card template",
                "verbose_name_plural": "card templates",
                "ordering": ["key"],
                "permissions": [("publish_cardtemplate", "Can publish card template")],
            },
        ),
        migrations.CreateModel(
            name="CardProblem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card_key", models.CharField(blank=True, max_length=60, verbose_name="card")),
                ("reason", models.CharField(max_length=300, verbose_name="reason")),
                ("count", models.PositiveIntegerField(default=0, verbose_name="times")),
                (
                    "last_seen",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last seen"
                    ),
                ),
            ],
            options={
                "verbose_name": "card problem",
                "verbose_name_plural": "card problems",
                "ordering": ["-last_seen"],
                "default_permissions": ["view", "delete"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("card_key"), models.F("reason"), name="one_row_per_problem"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CardVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="Tells the model when to use this card.",
                        verbose_name="description",
                    ),
                ),
                ("fields", models.JSONField(blank=True, default=list, verbose_name="fields")),
                ("tabs", models.JSONField(blank=True, default=dict, verbose_name="tabs")),
                ("sample", models.JSONField(blank=True, default=dict, verbose_name="sample data")),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="published")),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "template",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="cards.cardtemplate",
                        verbose_name="card template",
                    ),
                ),
            ],
            options={
                "verbose_name": "card version",
                "verbose_name_plural": "card versions",
                "ordering": ["-number"],
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("template"), models.F("number"), name="one_card_per_number"
                    )
                ],
            },
        ),
    ]
