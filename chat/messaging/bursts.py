"""Which of a person's waiting messages make one question. Blocking."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from chat.messaging.models import Arrival, Contact, Delivery
from chat.messaging.payloads import Attachment, Choice, Event

_LONGEST_IN_PAUSES = 4  # someone who never stops typing is still answered


@dataclass(frozen=True, slots=True)
class Burst:
    arrivals: Sequence[Arrival]
    choice: Choice | None = None  # if it is one tap, or the number of a suggestion
    # False if it was written before the last reply went out, and so cannot agree to that.
    follows_reply: bool = True

    @property
    def events(self) -> list[Event]:
        return [arrival.as_event for arrival in self.arrivals]

    @property
    def has_text(self) -> bool:
        return any(event.text for event in self.events)

    @property
    def words(self) -> str:
        return "\n".join(filter(None, (event.words for event in self.events)))

    @property
    def attachments(self) -> list[Attachment]:
        return [attachment for event in self.events for attachment in event.attachments]

    @property
    def location(self) -> tuple[float, float] | None:
        return next((event.location for event in reversed(self.events) if event.location), None)

    def seconds_to_wait(self, pause: float) -> float:
        times, gap = [arrival.received_at for arrival in self.arrivals], timedelta(seconds=pause)
        due = min(max(times) + gap, min(times) + _LONGEST_IN_PAUSES * gap)
        return 0 if self.choice else (due - timezone.now()).total_seconds()


def first_burst(contact: Contact, waiting: Sequence[Arrival]) -> Burst:
    first, *later = sorted(waiting, key=lambda arrival: (arrival.as_event.at, arrival.pk))
    last_part = contact.deliveries.order_by("pk").last()
    is_seen = last_part is None or last_part.had_gone_out(first.received_at)
    if choice := _choice(first.as_event, last_part if is_seen else None):
        return Burst([first], choice, is_seen)
    arrivals, room = [first], settings.LIMITS["message_length"] - len(first.as_event.words)
    for arrival in later:
        room -= len(arrival.as_event.words) + 1
        texts = (first.as_event.text, arrival.as_event.text)
        if room < 0 or arrival.as_event.tapped or any(map(contact.channel.is_tester_code, texts)):
            break
        arrivals.append(arrival)
    return Burst(arrivals, None, is_seen)


def _choice(event: Event, last_part: Delivery | None) -> Choice | None:
    if event.tapped:
        tap = Choice(label=event.text, payload=event.tapped)
        # Buttons stay for good, but only those of the last reply answer its question.
        if tap.request.get("button") == {} and last_part and _offers(last_part, event.tapped):
            return Choice.of(event.text, text=tap.request.get("text"))
        return tap
    numbered = enumerate(last_part.part.numbered if last_part else [], 1)
    return next((choice for n, choice in numbered if event.text.rstrip(".)") == str(n)), None)


def _offers(last_part: Delivery, payload: str) -> bool:
    parts = Delivery.objects.filter(message=last_part.message_id)
    return any(delivery.part.has_button(payload) for delivery in parts)
