"""Where platforms call. Nothing comes before the answer but checking and storing the events."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods

from agents import database
from chat.messaging.delivering import wake_courier
from chat.messaging.errors import PlatformError
from chat.messaging.health import report_problem
from chat.messaging.inbound import REMEMBERED
from chat.messaging.interface import read_json
from chat.messaging.models import Arrival, Channel, Contact
from chat.messaging.payloads import Event


@csrf_exempt
@require_http_methods(["GET", "POST"])
async def webhook(request: HttpRequest, channel_id: str) -> HttpResponse:
    # On the shared threads: a request's own would hold a pooled connection while it waited,
    # and SQLite can keep a writer outside the queue waiting for seconds.
    channel = await database.read(get_object_or_404, Channel, pk=channel_id)
    try:
        adapter = channel.adapter
    except PlatformError as error:
        await database.write(report_problem, channel, error)
        return HttpResponse(status=503)
    if request.method == "GET":
        answer = adapter.handshake(request.GET.dict())
        return HttpResponse(answer or "", "text/plain", 403 if answer is None else 200)
    if not adapter.verify(request.headers, request.body):
        await database.write(channel.stamp, "forged_at")
        return HttpResponse(status=adapter.forgery_status)
    try:
        events = list(adapter.parse(read_json(request.body)))
    except PlatformError as error:
        return HttpResponse(str(error.detail), "text/plain", 400)
    if events:
        await database.write(store, channel, events)
    return HttpResponse()


def store(channel: Channel, events: Iterable[Event]) -> None:
    """Keep each event once."""
    # A request that is older than our memory of ids could be a recording, played again.
    oldest = timezone.now() - REMEMBERED
    events = [e for e in events if e.id and e.person and e.at > oldest and not e.is_blank]
    if not events:
        return
    channel.stamp("heard_at")
    with transaction.atomic():
        contacts = _served(channel, events)
        Arrival.objects.bulk_create(
            [
                Arrival(contact=contact, external_id=event.id, event=event.model_dump(mode="json"))
                for event in events
                if (contact := contacts.get(event.person))
            ],
            ignore_conflicts=True,
        )
        for contact in contacts.values():
            wake_courier(contact)


def _served(channel: Channel, events: list[Event]) -> dict[str, Contact]:
    """Of anyone whom the channel does not serve, nothing is kept."""
    if channel.mode == Channel.Mode.OFF:
        return {}
    said = [event for event in events if not event.is_echo]
    testers = {event.person for event in said if channel.is_tester_code(event.text)}
    welcome = {event.person for event in said} if channel.mode == Channel.Mode.ON else testers
    Contact.objects.bulk_create(
        [Contact(pk=channel.visitor_for(p), channel=channel, person=p) for p in sorted(welcome)],
        ignore_conflicts=True,
    )
    contacts = Contact.objects.filter(pk__in={channel.visitor_for(e.person) for e in events})
    if testers:
        contacts.filter(person__in=testers).update(is_tester=True)
    return {contact.person: contact for contact in contacts if channel.serves(contact)}


@require_GET
def zalo_verifier(request: HttpRequest, code: str) -> HttpResponse:
    """The page by which Zalo checks that this site is ours."""
    for channel in Channel.objects.filter(kind="zalo"):
        with suppress(PlatformError):
            if channel.adapter.settings["site_code"] == code:
                return render(request, "chat/zalo_verifier.html", {"code": code})
    raise Http404
