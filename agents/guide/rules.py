"""The guide's next step: some tool calls, or its reply."""

import re
from typing import Any, NamedTuple

from agents.guide.memory import Lookup, Memory
from agents.guide.message import Message, read_message
from agents.guide.voice import Voice
from agents.understanding import wants_to_cancel
from agents.understanding.person import asks_for_person
from places.search.words import words_of

# "Is there parking?" asks about the place in view, and "is there a museum?" for another.
_IS_THERE = re.compile(r"\W*is there (?!an? |any|some|another)", re.IGNORECASE)
_SMALL_TALK = ("identity", "farewell", "thanks", "greeting", "refusal", "assent")


class Call(NamedTuple):
    tool: str
    arguments: dict[str, Any]


Step = list[Call] | str


def next_step(memory: Memory, voice: Voice) -> Step:
    message = read_message(memory.question)
    return _continue(message, memory, voice) if memory.lookups else _begin(message, memory, voice)


def _begin(message: Message, memory: Memory, voice: Voice) -> Step:
    is_bare = not message.content
    if asks_for_person(memory.question):  # and the turn has found that none can come
        return voice.say("no_staff")
    if not is_bare and wants_to_cancel(memory.question):  # a bare "thôi" is only a refusal
        return voice.say("nothing_to_cancel")
    if "distance" in message.cues and (is_bare or message.positions or "pronoun" in message.cues):
        return voice.say("no_routes")
    if "booking" in message.cues and not any(word.key.isalpha() for word in message.content):
        return voice.say("no_booking")
    if "map" in message.cues and is_bare:
        return voice.say("no_map")
    is_about_shown = bool(message.positions) and (is_bare or bool(message.details))
    if message.positions and max(0, *message.positions) >= len(memory.listed):
        if not (is_bare or (memory.listed and message.asks_near_shown)):
            return _search(message.text)  # the number is part of a name or an address
        key = "no_such_position" if memory.listed else "nothing_shown"
        return voice.say(key, count=len(memory.listed))
    is_near_shown = message.asks_near_shown or ("nearby" in message.cues and len(memory.focus) == 1)
    if is_near_shown and (meant := _meant(message, memory)):
        rest = message.without("near", "nearby", "near_there", "position", "last", "pronoun")
        # After a whole list, "around there" is wherever that list was.
        return _search_in_context(rest, memory) if meant[1:] else _search(rest, near_id=meant[0])
    if is_about_shown or _asks_of_shown(message, memory):
        return [Call("get_place", {"id": place_id}) for place_id in _meant(message, memory)]
    if _asks_what_it_has(message, memory):
        asked = message.without("position", "last")
        return [Call("get_place", {"id": pk, "has": asked}) for pk in _meant(message, memory)]

    last = memory.last_search
    if is_bare and "cheaper" in message.cues and last:
        return _cheaper(last, memory, voice)
    if is_bare and "more" in message.cues and not message.details:
        if last is None:
            return voice.say("nothing_shown")
        if not last.places or last.awaits_location:
            return voice.results(last)
        if "next_offset" not in last.result:
            return voice.no_more(last.result)
        return [Call("search_places", last.arguments | {"offset": last.result["next_offset"]})]
    is_recall = message.recalls and message.cues <= {"assent", "filler", "pronoun", "refusal"}
    if is_bare and is_recall and (memory.last_list or "again" in message.recalls):
        return _once_more(message, memory) or voice.say("nothing_shown")
    if is_bare and message.cues <= {*_SMALL_TALK, "filler", "pronoun", "has", "any"}:
        talk = next((cue for cue in _SMALL_TALK if cue in message.cues), None)
        if talk or message.cues <= {"has"}:
            return voice.small_talk(talk or "assent")
    if is_bare and message.is_plainly_about_one and "about" not in message.details:
        return voice.say("nothing_shown")
    if message.details and not is_bare:
        return _search(message.subject)  # to learn whether the question names one place
    return _search_in_context(message.text, memory)


def _continue(message: Message, memory: Memory, voice: Voice) -> Step:
    last = memory.lookups[-1]
    if "has" in last.arguments and "error" not in last.result:
        if last.result.get("has"):
            return "\n\n".join(voice.features(lookup.result) for lookup in memory.lookups)
        return _search_in_context(message.text, memory)  # it asked for something else
    if last.tool == "get_place":
        details = message.details or read_message(memory.previous_question).details or ["about"]
        asked = [lookup.result for lookup in memory.lookups if lookup.tool == "get_place"]
        return "\n\n".join(voice.details(place, details) for place in asked)
    if "error" in last.result:
        return voice.say("failed")
    if memory.is_repeating:
        return voice.same_again(last)

    understood = last.result.get("understood", {})
    is_by_name = "name" in understood or "words" in understood
    is_probe = len(memory.lookups) == 1 and last.arguments == {"query": message.subject}
    # When the probe finds nothing, the whole question, which is narrower, would not either.
    if message.details and message.content and is_probe and last.places:
        is_one = last.result.get("exact_names", len(last.places)) == 1
        if is_by_name and is_one and "spelling" not in last.result.get("not_honoured", {}):
            return [Call("get_place", {"id": last.places[0]["id"]})]
        if is_by_name and message.is_plainly_about_one:
            return voice.results(last, ask_which=message.details != ["about"])
        return _search_in_context(message.text, memory)
    return voice.results(last)


def _asks_of_shown(message: Message, memory: Memory) -> bool:
    if not (message.details and memory.focus):
        return False
    if _named(message, memory):
        return True
    if any(word.key.isalpha() for word in message.content):  # "at 9pm" names no other place
        return False
    # After a list, a bare "open now?" asks for the open ones.
    return message.is_plainly_about_one or len(memory.focus) == 1 or "where" in message.cues


def _asks_what_it_has(message: Message, memory: Memory) -> bool:
    """As in "does the second one have wifi?", or "có wifi không?" of a single place."""
    cues = message.cues
    if len(memory.focus) == 1 and message.content and _IS_THERE.match(message.text):
        return cues <= {"any", "filler"}
    if "has" not in cues or not message.content or cues & {"more", "cheaper", "open"}:
        return False
    is_of_focus = "pronoun" in cues or ("refusal" in cues and not cues & {"any", "where"})
    return bool(message.positions) or (len(memory.focus) == 1 and is_of_focus)


def _meant(message: Message, memory: Memory) -> list[str]:
    if message.positions:
        return list(dict.fromkeys(memory.listed[at] for at in message.positions))
    return _named(message, memory) or memory.focus


def _named(message: Message, memory: Memory) -> list[str]:
    """The one place just listed whose name holds all that the question says."""
    said = {word.key for word in message.content}
    if not said or not message.is_plainly_about_one:
        return []
    names = {pk: memory.known.get(pk, {}).get("name", "") for pk in memory.listed}
    fitting = [pk for pk, name in names.items() if said <= {word.key for word in words_of(name)}]
    return fitting if len(fitting) == 1 else []


def _once_more(message: Message, memory: Memory) -> list[Call]:
    lookups = [lookup for lookup in memory.previous_lookups if lookup.tool == "get_place"]
    if "list" in message.recalls or not lookups:
        lookups = [memory.last_list] if memory.last_list else []
    return [Call(lookup.tool, lookup.arguments) for lookup in lookups]


def _cheaper(last: Lookup, memory: Memory, voice: Voice) -> Step:
    if not last.places:
        return voice.no_cheaper(last.result)
    shown = (memory.known.get(place_id, {}) for place_id in memory.focus)
    levels = [len(place["price"]) for place in shown if "price" in place]
    if not levels:
        return voice.say("no_prices")
    if max(levels) == 1:
        return voice.no_cheaper(last.result)
    arguments = {key: value for key, value in last.arguments.items() if key != "offset"}
    return [Call("search_places", arguments | {"max_price": max(levels) - 1})]


def _search_in_context(text: str, memory: Memory) -> Step:
    last = memory.last_search
    if last is None:
        return _search(text)
    # A landmark that was not found would spoil every later question.
    is_lost = "landmark" in last.result.get("not_honoured", {})
    is_name = "name" in last.result.get("understood", {}) and len(last.places) == 1
    previous = None if is_name else last.result.get("query")
    if is_lost and previous:
        previous = previous.replace(last.result["understood"]["near"], "")
    return _search(text, previous_query=previous, near_id=last.arguments.get("near_id"))


def _search(query: str, **more: Any) -> Step:
    given = {name: value for name, value in more.items() if value}
    return [Call("search_places", {"query": query, **given})]
