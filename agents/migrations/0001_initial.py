import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cards", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Agent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "prompt",
                    models.TextField(
                        blank=True,
                        help_text="Who the assistant is and how it speaks. The rules for cards are added to it.",
                        verbose_name="prompt",
                    ),
                ),
                (
                    "first_message",
                    models.TextField(
                        blank=True,
                        help_text="Leave empty for a greeting in the visitor's language.",
                        verbose_name="first message",
                    ),
                ),
                (
                    "starter_questions",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. Leave empty to have them made from the catalog.",
                        verbose_name="starter questions",
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True, verbose_name="slug")),
                (
                    "streaming_share",
                    models.PositiveSmallIntegerField(
                        default=100,
                        help_text="The others get each reply whole. 0 turns streaming off.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="share of conversations that stream (%)",
                    ),
                ),
                (
                    "daily_token_budget",
                    models.PositiveBigIntegerField(
                        default=5000000,
                        help_text="Once the model has used this many tokens in a day, new messages are refused.",
                        verbose_name="daily token budget",
                    ),
                ),
                (
                    "cards",
                    models.ManyToManyField(
                        blank=True,
                        related_name="agents",
                        to="cards.cardtemplate",
                        verbose_name="cards",
                    ),
                ),
            ],
            options={
                "verbose_name": "agent",
                "verbose_name_plural": "agents",
                "ordering": ["slug"],
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "prompt",
                    models.TextField(
                        blank=True,
                        help_text="Who the assistant is and how it speaks. The rules for cards are added to it.",
                        verbose_name="prompt",
                    ),
                ),
                (
                    "first_message",
                    models.TextField(
                        blank=True,
                        help_text="Leave empty for a greeting in the visitor's language.",
                        verbose_name="first message",
                    ),
                ),
                (
                    "starter_questions",
                    models.TextField(
                        blank=True,
                        help_text="One on each line. Leave empty to have them made from the catalog.",
                        verbose_name="starter questions",
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="published")),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="agents.agent",
                        verbose_name="agent",
                    ),
                ),
            ],
            options={
                "verbose_name": "release",
                "verbose_name_plural": "releases",
            },
        ),
        migrations.AddField(
            model_name="agent",
            name="live_release",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="agents.release",
                verbose_name="live release",
            ),
        ),
        migrations.CreateModel(
            name="ReleaseCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="agents.release"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="cards.cardversion"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="release",
            name="card_versions",
            field=models.ManyToManyField(
                related_name="releases", through="agents.ReleaseCard", to="cards.cardversion"
            ),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(
                models.F("agent"), models.F("number"), name="one_release_per_number"
            ),
        ),
    ]
