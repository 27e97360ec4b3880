"""What releases name but never hold, so that a change applies to all of them at once."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.design.agent import DEFAULT_MODEL, GUIDE
from agents.encryption import UnreadableSecretError, decrypt, encrypt
from agents.llm.fallback import Unusable
from agents.llm.interface import Model
from agents.llm.openai import OpenAICompatibleModel
from agents.outbound import check_url
from agents.placeholders import SECRET


def hosts_in(typed: str) -> list[str]:
    return typed.lower().replace(",", " ").split()


class Encrypted(models.Model):
    ciphertext = models.TextField(editable=False, blank=True)
    updated_at = models.DateTimeField(_("changed"), auto_now=True)

    class Meta:
        abstract = True

    def store(self, secret: str) -> None:
        self.ciphertext = encrypt(secret) if secret else ""

    def reveal(self) -> str:
        return decrypt(self.ciphertext) if self.ciphertext else ""


class Secret(Encrypted):
    name = models.CharField(
        _("name"),
        max_length=64,
        unique=True,
        validators=[RegexValidator(rf"^{SECRET}\w+\Z", _("Write a name such as secret__shop."))],
        help_text=_("A tool's header holds it as {{secret__name}}."),
    )
    # Or anyone who may edit a tool could read a secret by sending it to a server of their own.
    hosts = models.CharField(
        _("hosts"),
        max_length=500,
        help_text=_("It is sent only to these, such as api.example.com. Put commas between them."),
    )

    class Meta:
        ordering = ["name"]
        verbose_name = _("secret")
        verbose_name_plural = _("secrets")

    def __str__(self) -> str:
        return self.name

    @property
    def host_list(self) -> list[str]:
        return hosts_in(self.hosts)


def _is_not_reserved(slug: str) -> None:
    if slug in (DEFAULT_MODEL, GUIDE):
        raise ValidationError(_("This name is reserved."))


class Connection(Encrypted):
    """A model on an OpenAI-compatible server. Its secret is the API key."""

    slug = models.SlugField(_("name"), unique=True, max_length=60, validators=[_is_not_reserved])
    base_url = models.CharField(
        _("base URL"),
        max_length=500,
        validators=[check_url],
        help_text=_("Such as https://api.example.com/v1."),
    )
    model = models.CharField(_("model"), max_length=200, help_text=_("As the provider names it."))
    max_output_tokens = models.PositiveIntegerField(
        _("longest answer, in tokens"), default=4096, validators=[MinValueValidator(16)]
    )

    class Meta:
        ordering = ["slug"]
        verbose_name = _("model connection")
        verbose_name_plural = _("model connections")

    def __str__(self) -> str:
        return self.slug

    def as_model(self) -> Model:
        try:
            key = self.reveal()
        except UnreadableSecretError as error:
            return Unusable(str(error))
        return OpenAICompatibleModel(
            self.base_url,
            key,
            self.model,
            self.max_output_tokens,
            is_guarded=True,
            idle_timeout=settings.LLM_IDLE_SECONDS,
        )
