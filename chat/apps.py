from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChatConfig(AppConfig):
    name = "chat"
    verbose_name = _("Chat")

    def ready(self) -> None:
        from agents.publishing import testing
        from chat.trials.testing import faults_in_tests

        testing.connect(faults_in_tests)
