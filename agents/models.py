from django.core.validators import MaxValueValidator
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from cards.design import PLACE_CARD
from cards.models import CardTemplate, CardVersion


class AgentDesign(models.Model):
    """What a draft and a release both hold."""

    name = models.CharField(_("name"), max_length=100)
    prompt = models.TextField(
        _("prompt"),
        blank=True,
        help_text=_("Who the assistant is and how it speaks. The rules for cards are added to it."),
    )
    first_message = models.TextField(
        _("first message"),
        blank=True,
        help_text=_("Leave empty for a greeting in the visitor's language."),
    )
    starter_questions = models.TextField(
        _("starter questions"),
        blank=True,
        help_text=_("One on each line. Leave empty to have them made from the catalog."),
    )

    class Meta:
        abstract = True


class Agent(AgentDesign):
    """An assistant's identity, its draft, and the settings that apply to all its releases."""

    slug = models.SlugField(_("slug"), unique=True, max_length=60)
    cards = models.ManyToManyField(
        CardTemplate, verbose_name=_("cards"), related_name="agents", blank=True
    )
    live_release = models.OneToOneField(
        "Release",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="+",
        verbose_name=_("live release"),
    )
    streaming_share = models.PositiveSmallIntegerField(
        _("share of conversations that stream (%)"),
        default=100,
        validators=[MaxValueValidator(100)],
        help_text=_("The others get each reply whole. 0 turns streaming off."),
    )
    daily_token_budget = models.PositiveBigIntegerField(
        _("daily token budget"),
        default=5_000_000,
        help_text=_("Once the model has used this many tokens in a day, new messages are refused."),
    )

    class Meta:
        ordering = ["slug"]
        verbose_name = _("agent")
        verbose_name_plural = _("agents")

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def publish(self) -> "Release":
        """Freeze the draft with the latest version of each card. New conversations use it."""
        cards = self.cards.filter(is_archived=False) | self.cards.filter(key=PLACE_CARD)
        latest = (card.versions.first() for card in cards.distinct())
        return self._release(self, [version for version in latest if version])

    @transaction.atomic
    def use_card(self, version: CardVersion) -> None:
        """Release what is live again with this version of a card, leaving the draft unpublished."""
        self.cards.add(version.template)
        live = Agent.objects.select_for_update().get(pk=self.pk).live_release
        if live:
            others = live.card_versions.exclude(template=version.template)
            self._release(live, [*others, version])

    @transaction.atomic
    def drop_card(self, template: CardTemplate) -> None:
        """Release what is live again without this card, leaving the draft unpublished."""
        self.cards.remove(template)
        live = Agent.objects.select_for_update().get(pk=self.pk).live_release
        if live and live.card_versions.filter(template=template).exists():
            self._release(live, list(live.card_versions.exclude(template=template)))

    def _release(self, design: AgentDesign, cards: list[CardVersion]) -> "Release":
        Agent.objects.select_for_update().get(pk=self.pk)
        latest = self.releases.aggregate(number=models.Max("number", default=0))["number"]
        fields = {field.name: getattr(design, field.name) for field in AgentDesign._meta.fields}
        release = self.releases.create(number=latest + 1, **fields)
        release.card_versions.set(cards)
        self.live_release = release
        self.save(update_fields=["live_release"])
        return release


class Release(AgentDesign):
    """A published draft. It never changes, and a conversation stays on the one it began with."""

    agent = models.ForeignKey(
        Agent, models.CASCADE, related_name="releases", verbose_name=_("agent")
    )
    number = models.PositiveIntegerField(_("number"))
    card_versions = models.ManyToManyField(
        CardVersion, through="ReleaseCard", related_name="releases"
    )
    created_at = models.DateTimeField(_("published"), auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("agent", "number", name="one_release_per_number")]
        verbose_name = _("release")
        verbose_name_plural = _("releases")

    def __str__(self) -> str:
        return f"{self.name} #{self.number}"


class ReleaseCard(models.Model):
    release = models.ForeignKey(Release, models.CASCADE)
    version = models.ForeignKey(CardVersion, models.PROTECT)

    def __str__(self) -> str:
        return f"{self.release}: {self.version}"
