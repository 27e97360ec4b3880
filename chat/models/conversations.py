import hashlib
import secrets
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import Agent, Release
from agents.prepared import Prepared
from chat.errors import Refusal, RefusedError
from chat.states import UNFINISHED, Status, has_ended, may_move
from places.ids import random_id
from places.models import Place

WEB = "web"


def new_conversation_id() -> str:
    return random_id(16)


def new_message_id() -> str:
    return random_id(12)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def start(self, agent: Agent, language: str, **fields: Any) -> tuple["Conversation", str]:
        """A conversation on the agent's live release, and the token that alone opens it."""
        token = secrets.token_urlsafe(24)
        defaults = {
            "release_id": agent.live_release_id,
            "streams": secrets.randbelow(100) < agent.streaming_share,
        }
        return self.create(language=language, token_hash=hashed(token), **defaults | fields), token

    def real(self) -> "ConversationQuerySet":
        return self.exclude(release__in=Release.objects.filter(number=None))

    def trials(self) -> "ConversationQuerySet":
        """Those of the playground and of tests."""
        return self.filter(release__in=Release.objects.filter(number=None))

    def locked(self) -> "ConversationQuerySet":
        """Writers lock conversations before what is in them, oldest first, and so never deadlock.

        Rows that only refer to a conversation can be written meanwhile.
        """
        return self.select_for_update(of=["self"], no_key=True).order_by("created_at")


class _ConversationManager(models.Manager["Conversation"]):
    def opened_by(self, conversation_id: str, token: object) -> "Conversation":
        return _or_refuse(_with_token.first(conversation_id, hashed(str(token))))

    def lock(self, conversation_id: str) -> "Conversation":
        return _or_refuse(_locked.first(conversation_id))


ConversationManager = _ConversationManager.from_queryset(ConversationQuerySet)


@Prepared
def _with_token(conversation_id: str, token_hash: str) -> ConversationQuerySet:
    return Conversation.objects.filter(pk=conversation_id, token_hash=token_hash)


@Prepared
def _locked(conversation_id: str) -> ConversationQuerySet:
    return Conversation.objects.locked().filter(pk=conversation_id)


def _or_refuse(conversation: "Conversation | None") -> "Conversation":
    if conversation is None:
        raise RefusedError(Refusal.UNAUTHORIZED)
    return conversation


class Conversation(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_conversation_id)
    token_hash = models.CharField(max_length=64)
    release = models.ForeignKey(
        Release, models.PROTECT, related_name="conversations", verbose_name=_("release")
    )
    channel = models.CharField(_("channel"), max_length=20, default=WEB)
    # Who it is with, across conversations: "web:…", "api:…" or a channel's. Empty if unknown.
    visitor = models.CharField(_("visitor"), max_length=200, blank=True)
    language = models.CharField(_("language"), max_length=8)
    state = models.JSONField(default=dict, editable=False)  # an `agents.variables.State`
    streams = models.BooleanField(_("streams"), default=True)
    with_staff = models.BooleanField(default=False, editable=False)  # its `Handoff` is open
    last_position = models.PositiveIntegerField(default=0)
    # The places that a tool gave this conversation. Only their tags become cards.
    grounded_places = models.ManyToManyField(Place, related_name="+")
    # [id, name, position of the question] of the latest cards, for when their turns are trimmed.
    shown_places = models.JSONField(default=list)
    # [latitude, longitude], if the visitor has shared it. Only tools read it.
    location = models.JSONField(null=True, editable=False)
    # When the active scene is to hear that no answer came.
    answer_due_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)

    objects = ConversationManager()

    class Meta:
        indexes = [
            models.Index(fields=["visitor", "created_at"], name="conversations_by_visitor"),
            models.Index(
                fields=["answer_due_at"],
                condition=models.Q(answer_due_at__isnull=False),
                name="conversations_that_wait",
            ),
        ]
        default_permissions = ["view"]
        permissions = [
            ("export_person", _("Can export a person's data")),
            ("erase_person", _("Can erase a person's data")),
        ]
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")

    def __str__(self) -> str:
        return self.id

    @property
    def visitor_key(self) -> str:
        """A stranger is known only for as long as the conversation."""
        return self.visitor or self.id

    @property
    def is_over(self) -> bool:
        """A scene has ended it. The visitor's next message should begin another."""
        return self.state.get("scenes", {}).get("is_over", False) and not self.with_staff

    @property
    def scene_visit(self) -> dict[str, Any]:
        """An `agents.scenes.memory.Visit`, which is empty in free chat."""
        return self.state.get("scenes", {}).get("visit", {})

    def latest_with_visitor(self) -> "Conversation":
        """Where this visitor now talks to this agent, and so would see a notice."""
        if not self.visitor:
            return self
        same = {"visitor": self.visitor, "channel": self.channel}
        with_agent = Conversation.objects.filter(release__agent=self.release.agent_id, **same)
        return with_agent.latest("created_at")

    def next_message(self, role: "Role", status: Status, **fields: Any) -> "Message":
        """For the caller to save with `last_position`, while it holds the conversation's lock."""
        self.last_position += 1
        place = {"conversation": self, "position": self.last_position, "language": self.language}
        return Message(role=role, status=status, **place, **fields)


class Role(models.TextChoices):
    USER = "user", _("Visitor")
    ASSISTANT = "assistant", _("Assistant")
    STAFF = "staff", _("Staff")


class MessageQuerySet(models.QuerySet["Message"]):
    def replies(self) -> "MessageQuerySet":
        """The assistant's and staff's."""
        return self.exclude(role=Role.USER).select_related("question")

    def unfinished(self) -> "MessageQuerySet":
        return self.filter(status__in=UNFINISHED)

    def current(self) -> "MessageQuerySet":
        """Without the replies that were regenerated."""
        return self.filter(is_replaced=False)


class Message(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_message_id)
    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="messages", db_index=False
    )
    position = models.PositiveIntegerField()
    role = models.CharField(max_length=10, choices=Role)
    status = models.CharField(max_length=10, choices=[(s.value, s.value) for s in Status])
    language = models.CharField(max_length=8)
    # What the visitor typed, or what the model wrote, tags and all. HTML is derived from it.
    source = models.TextField(blank=True)
    seq = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    # The request that a reply answers
    request_id = models.CharField(max_length=64, null=True)  # noqa: DJ001 (unique when present)
    question = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    replaces = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    is_replaced = models.BooleanField(default=False)
    # What it answers, if not the question's words: {"kind": "decision" or "notice" or …, …}.
    cue = models.JSONField(default=dict)

    # What a reply came to
    place_ids = models.JSONField(default=list)  # the ids in its tags that it was allowed to use
    rejected_tags = models.JSONField(default=list)
    steps = models.JSONField(default=list)  # its assistant and tool messages, for later turns
    asks_for_location = models.BooleanField(default=False)
    suggestions = models.JSONField(default=list)
    ends_conversation = models.BooleanField(default=False)
    # Who has the conversation after it, if it is part of a handoff. See `Handoff.as_json`.
    handoff = models.JSONField(null=True)
    error_kind = models.CharField(max_length=20, blank=True)
    error_detail = models.TextField(blank=True)
    vouched_urls = models.JSONField(null=True)  # if its links were limited, those that are live
    action_ids = models.JSONField(default=list)  # the actions that it proposed or tells of
    has_acted = models.BooleanField(default=False)
    state_before = models.JSONField(null=True)  # the conversation's, if this reply changed it
    trace = models.JSONField(default=list)  # see `Turn.trace`
    rating = models.SmallIntegerField(_("rating"), default=0)  # the visitor's: 1, -1 or none

    # While it runs
    owner = models.CharField(max_length=16, blank=True)  # the process that holds the lease
    lease_until = models.DateTimeField(null=True)
    stop_requested = models.BooleanField(default=False)
    live_html = models.TextField(blank=True)  # exactly what the deltas up to `seq` add up to

    objects = MessageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["conversation", "position"], name="one_message_per_position"
            ),
            models.UniqueConstraint(
                fields=["conversation", "request_id"], name="one_reply_per_request"
            ),
            models.UniqueConstraint(
                fields=["conversation"],
                condition=models.Q(status=Status.RUNNING.value),
                name="one_run_per_conversation",
            ),
        ]
        indexes = [
            models.Index(fields=["status", "conversation"], name="messages_by_status"),
            models.Index(
                fields=["rating", "conversation"],
                condition=models.Q(rating=1) | models.Q(rating=-1),
                name="rated_messages",
            ),
        ]
        verbose_name = _("message")
        verbose_name_plural = _("messages")

    def __str__(self) -> str:
        return self.id

    @property
    def has_ended(self) -> bool:
        return has_ended(self.status)

    @property
    def asked_at(self) -> int:
        """The position at which its turn begins."""
        return self.question.position if self.question else self.position

    @property
    def is_held(self) -> bool:
        """It says nothing, since the question was left to staff."""
        return self.role == Role.ASSISTANT and bool(self.handoff) and not self.source

    @property
    def is_about_handoff(self) -> bool:
        """It only says who has come or gone."""
        is_alone = not (self.question_id or self.steps)
        return self.role == Role.ASSISTANT and bool(self.handoff) and is_alone

    @property
    def can_regenerate(self) -> bool:
        is_settled = (
            self.has_acted or self.handoff or (self.cue and self.status == Status.COMPLETED)
        )
        return bool(self.question_id) and not is_settled

    def move_to(self, status: Status) -> None:
        if not may_move(self.status, status):
            raise ValueError(f"A {self.status} message cannot become {status}.")
        self.status = status
