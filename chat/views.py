from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.builtin import DEFAULT_AGENT
from agents.models import Agent
from agents.turn import uses_builtin_guide
from places.search import starter_questions


@require_safe
def chat_page(request: HttpRequest, slug: str = DEFAULT_AGENT) -> HttpResponse:
    published = Agent.objects.exclude(live_release=None).select_related("live_release")
    release = get_object_or_404(published, slug=slug).live_release
    assert release
    design = release.design
    context = {
        "agent_slug": slug,
        "agent_name": design.name,
        "greeting": design.first_message or gettext("Hello! Where would you like to go?"),
        "starters": design.starter_questions or starter_questions(request.LANGUAGE_CODE),
        "rule_based": uses_builtin_guide(),
        "max_message_length": settings.LIMITS["message_length"],
    }
    return render(request, "chat/page.html", context)


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", "text/plain")
