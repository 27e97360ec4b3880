import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from places.groups import create_groups


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0006_message_index"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="conversation",
            name="with_staff",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="message",
            name="handoff",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Handoff",
            fields=[
                (
                    "conversation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="chat.conversation",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("taken", "With staff"),
                            ("missed", "Nobody came"),
                            ("returned", "Handed back"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("visitor", "The visitor asked for a person"),
                            ("model", "The assistant called for a person"),
                            ("variable", "The assistant flagged it"),
                            ("scene", "A scene handed it over"),
                            ("staff", "Staff stepped in"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "asked_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("deadline", models.DateTimeField(db_index=True, null=True)),
                ("webhook_due_at", models.DateTimeField(db_index=True, null=True)),
                ("webhook_attempts", models.PositiveSmallIntegerField(default=0)),
                ("webhook_problem", models.TextField(blank=True)),
                (
                    "taken_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "inbox",
                "verbose_name_plural": "inbox",
                "permissions": [("use_inbox", "Can use the inbox")],
                "default_permissions": [],
            },
        ),
        create_groups("chat", {"Front desk": ["use_inbox"]}),
    ]
