"""What a reply came to, in the terms that tests speak of. Blocking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agents.releases import LoadedRelease, load_release
from agents.variables import State
from cards.design import PLACE_CARD
from cards.reply import Block, Card, PlaceCard
from chat.models import Conversation, Message
from chat.presentation import present, render_visible, showable_places
from chat.transcripts.standing import Standing


@dataclass(frozen=True, slots=True)
class Seen:
    text: str
    places: dict[str, str]  # names by id
    cards: list[str]
    card_problems: Mapping[str, str]  # by key
    tools: list[str]
    tool_errors: Mapping[str, str]  # by name
    actions: list[dict[str, Any]]
    after: Standing


def observe(conversation: Conversation, replies: Sequence[Message], state: State) -> Seen:
    """These replies as one answer. `state` is the conversation's after them."""
    release = load_release(conversation.release_id)
    presented = present(conversation, replies)
    shown = [_cards_of(release, reply) for reply in replies]
    problems = {key: why for cards in shown for key, why in cards.problems.items()}
    calls = [entry for reply in replies for entry in reply.trace if entry.get("kind") == "tool"]
    errors = {call["name"]: call["result"]["error"] for call in calls if "error" in call["result"]}
    return Seen(
        "\n\n".join(fields["text"] for fields in presented),
        {place.id: place.name for cards in shown for place in cards.places},
        list(dict.fromkeys(key for cards in shown for key in cards.keys if key not in problems)),
        problems,
        list(dict.fromkeys(call["name"] for call in calls if "error" not in call["result"])),
        errors,
        [action for fields in presented for action in fields["actions"]],
        Standing.of(release, state),
    )


class _Cards(NamedTuple):
    places: list[PlaceCard]
    keys: list[str]
    problems: dict[str, str]


def _cards_of(release: LoadedRelease, reply: Message) -> _Cards:
    deck = release.deck(reply.language)
    deck.add(showable_places(reply.place_ids))
    card_for, keys = deck.context.card_for, []
    assert card_for

    def noted(block: Block, card_id: str) -> Card:
        if block.is_readable and block.template_id != PLACE_CARD:
            keys.append(block.template_id)
        return card_for(block, card_id)

    deck.context.card_for = noted
    rendered = render_visible(reply, deck.context)
    rendered.html()  # a card finds its problems as it is drawn
    # One place's unusable address does not make the place card any less shown.
    problems = {key: str(reason) for key, reason in deck.problems if key != PLACE_CARD}
    return _Cards(rendered.places, [*keys, PLACE_CARD] if rendered.places else keys, problems)
