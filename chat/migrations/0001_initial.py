import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import chat.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("agents", "0001_initial"),
        ("places", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=chat.models.new_conversation_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("token_hash", models.CharField(max_length=64)),
                ("language", models.CharField(max_length=8, verbose_name="language")),
                ("streams", models.BooleanField(default=True, verbose_name="streams")),
                ("last_position", models.PositiveIntegerField(default=0)),
                ("shown_places", models.JSONField(default=list)),
                ("location", models.JSONField(editable=False, null=True)),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="started"
                    ),
                ),
                ("grounded_places", models.ManyToManyField(related_name="+", to="places.place")),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="conversations",
                        to="agents.release",
                        verbose_name="release",
                    ),
                ),
            ],
            options={
                "verbose_name": "conversation",
                "verbose_name_plural": "conversations",
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("name", models.CharField(max_length=40)),
                ("label", models.CharField(blank=True, max_length=100)),
                ("value", models.BigIntegerField(default=0)),
            ],
            options={
                "verbose_name": "dashboard",
                "verbose_name_plural": "dashboard",
                "default_permissions": ["view"],
                "constraints": [
                    models.UniqueConstraint(fields=("day", "name", "label"), name="one_tally_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=chat.models.new_message_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("user", "Visitor"),
                            ("assistant", "Assistant"),
                            ("staff", "Staff"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("accepted", "accepted"),
                            ("running", "running"),
                            ("completed", "completed"),
                            ("cancelled", "cancelled"),
                            ("failed", "failed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("source", models.TextField(blank=True)),
                ("seq", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "updated_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("request_id", models.CharField(max_length=64, null=True)),
                ("is_replaced", models.BooleanField(default=False)),
                ("place_ids", models.JSONField(default=list)),
                ("rejected_tags", models.JSONField(default=list)),
                ("steps", models.JSONField(default=list)),
                ("asks_for_location", models.BooleanField(default=False)),
                ("error_kind", models.CharField(blank=True, max_length=20)),
                ("error_detail", models.TextField(blank=True)),
                ("owner", models.CharField(blank=True, max_length=16)),
                ("lease_until", models.DateTimeField(null=True)),
                ("stop_requested", models.BooleanField(default=False)),
                ("live_html", models.TextField(blank=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="chat.conversation",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chat.message",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chat.message",
                    ),
                ),
            ],
            options={
                "verbose_name": "message",
                "verbose_name_plural": "messages",
                "indexes": [
                    models.Index(fields=["status", "conversation"], name="messages_by_status")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("conversation", "position"), name="one_message_per_position"
                    ),
                    models.UniqueConstraint(
                        fields=("conversation", "request_id"), name="one_reply_per_request"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "running")),
                        fields=("conversation",),
                        name="one_run_per_conversation",
                    ),
                ],
            },
        ),
    ]
