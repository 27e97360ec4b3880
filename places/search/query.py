"""What a sentence asks for: what, where, when and at which price."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import zip_longest

from places.models import Area, Category
from places.search.areas import Region
from places.search.distances import Distance
from places.search.moments import Moment, read_moment, tells_time
from places.search.needs import Need, Role
from places.search.sentence import Sentence, Span
from places.search.vocabulary import Vocabulary
from places.search.words import fold

PRICE_LEVELS = {"cheap": (1,), "moderate": (2,), "expensive": (3, 4)}
_MOST_WISHES = 5
_SYLLABLE = 5  # letters, at most
_SPEAKERS = {"i", "i'd", "i'm", "we", "we'd", "we're", "tôi", "mình"}
_ENGLISH_PROSE = {"a", "i", "i'm", "some", "any", "for", "you", "please"}
_SUBJECTS = (Role.CATEGORY, Role.BROAD, Role.DISH)
_SERVING = {Category.Group.FOOD, Category.Group.CAFE, Category.Group.NIGHTLIFE, Category.Group.STAY}


class Slot(Enum):
    WHAT = auto()
    WISH = auto()
    WHERE = auto()
    HERE = auto()  # near the visitor
    HOW_FAR = auto()
    PRICE = auto()
    WHEN = auto()


@dataclass(slots=True)
class Query:
    needs: list[Need] = field(default_factory=list)
    wishes: list[Need] = field(default_factory=list)  # given up if nothing meets them
    unwanted: list[Need] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)  # any of them
    outside: list[Region] = field(default_factory=list)  # all of them
    near: Region | Span | None = None  # a span is to be looked up in the catalog
    near_visitor: bool = False
    metres: int | None = None  # the furthest from either
    nearest: bool = False
    best: bool = False
    price: str = ""  # a key of PRICE_LEVELS
    moment: Moment | None = None
    said: dict[Slot, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def typed_words(self) -> list[Need]:
        return [need for need in self.needs if need.role is Role.WORDS]


def read(sentence: Sentence, vocabulary: Vocabulary) -> Query:
    query = Query()
    rest = _read_where(_read_outside(_with_own_centre(sentence, vocabulary), query), query)
    _read_what(rest, query, vocabulary)
    if _hangs_on_a_syllable(query, sentence):
        query.needs = [replace(query.needs[0], opens_name=True)]
    meanings = [span.meaning for span in sentence.spans]
    query.nearest, query.best = "nearest" in meanings, "best" in meanings
    query.near_visitor |= "here" in meanings or (query.nearest and not query.said[Slot.WHERE])
    query.said[Slot.HERE] = [s.text for s in sentence.spans if s.meaning in ("here", "nearest")]
    _read_distance(sentence, query)
    _read_price(list(sentence.spans), query)
    when = [span for span in sentence.spans if tells_time(span)]
    query.moment = read_moment(when)
    if query.moment:
        query.said[Slot.WHEN] = [" ".join(span.text for span in when)]
    return query


def continued(previous: Query, text: str, query: Query) -> str:
    """The whole question that `text` stands for when it follows `previous`.

    "In Đà Nẵng?" keeps all but the place. "And museums?" keeps only the place.
    """
    kept = [Slot.WHERE] if query.said[Slot.WHAT] else [s for s in Slot if s is not Slot.HERE]
    if query.said[Slot.HERE] and not query.nearest:
        kept.remove(Slot.WHERE)
    carried = [
        words
        for slot in kept
        if slot is Slot.WISH or not query.said[slot]
        for words in previous.said[slot]
    ]
    if previous.near_visitor and not (query.near_visitor or query.said[Slot.WHERE]):
        carried += previous.said[Slot.HERE]
    return ", ".join([*dict.fromkeys(carried), text])


def _read_distance(sentence: Sentence, query: Query) -> None:
    """With nowhere else to measure it from, a distance is from the visitor."""
    for span in sentence.spans:
        if isinstance(span.meaning, Distance):
            query.metres = span.meaning.metres
            query.said[Slot.HOW_FAR] = [f"within {query.metres} m"]
            query.near_visitor |= not query.said[Slot.WHERE]


def _read_price(spans: list[Span], query: Query) -> None:
    """Asking for "nothing too fancy" is asking for cheap, but "not cheap" names no price."""
    for span, stance in zip(spans, _stances(spans), strict=True):
        if span.meaning == "expensive" and stance:
            if stance == "without":
                query.price, query.said[Slot.PRICE] = "cheap", ["cheap"]
        elif span.meaning in tuple(PRICE_LEVELS) and stance != "without":
            query.price, query.said[Slot.PRICE] = str(span.meaning), [span.text]


def _hangs_on_a_syllable(query: Query, sentence: Sentence) -> bool:
    """As "giá vàng" does, once its filler is gone. Some name is bound to hold that syllable."""
    if len(query.needs) != 1 or not query.typed_words:
        return False
    (word, *others), text = query.needs[0].phrases[0], query.needs[0].labels["en"]
    is_short = not others and len(fold(word)) <= _SYLLABLE
    return is_short and text.islower() and _is_amid_talk(sentence)


def _is_amid_talk(sentence: Sentence) -> bool:
    meanings = [span.meaning for span in sentence.spans]
    return "filler" in meanings and "called" not in meanings


def _with_own_centre(sentence: Sentence, vocabulary: Vocabulary) -> Sentence:
    """The centre is what the catalog calls so, unless a city is named as well."""
    if vocabulary.centre is None or any(
        isinstance(span.meaning, Region) and span.meaning.circle for span in sentence.spans
    ):
        return sentence
    spans = (
        replace(span, meaning=vocabulary.centre) if span.meaning == "centre" else span
        for span in sentence.spans
    )
    return replace(sentence, spans=tuple(spans))


def _read_outside(sentence: Sentence, query: Query) -> Sentence:
    """Take out the areas that are ruled out. Of "in X" and "not in X", the later holds."""
    spans = list(sentence.spans)
    last_denied: dict[Region, Span | None] = {}
    for at, span in enumerate(sentence.spans):
        if isinstance(span.meaning, Region):
            start = _denial_before(sentence.spans, at)
            last_denied[span.meaning] = span if start < at else None
            spans[start:at] = [replace(word, meaning="filler") for word in spans[start:at]]
    for region, denied in last_denied.items():
        if denied:
            query.outside.append(region)
            query.said[Slot.WISH].append(f"not in {denied.text}")
    kept = (replace(s, meaning="filler") if s.meaning in query.outside else s for s in spans)
    return replace(sentence, spans=tuple(kept))


def _denial_before(spans: tuple[Span, ...], at: int) -> int:
    """Where the "not in the" before an area begins, or else `at`."""
    for start in reversed(range(at)):
        span, said = spans[start], spans[start].text.lower()
        if spans[start + 1].after_pause:
            break
        if said in ("outside", "ngoài") or (span.meaning == "without" and said != "no"):
            return start
        if span.meaning != "within" and said not in ("the", "of"):
            break
    return at


def _read_where(sentence: Sentence, query: Query) -> list[Span]:
    """Take the locations out of the sentence, and return what is left."""
    spans, rest = sentence.spans, []
    mentioned: list[Span] = []
    at = 0
    while at < len(spans):
        span = spans[at]
        start, end = _location_after(spans, at)
        if end > start:
            _locate(span, sentence.joined(spans[start:end]), spans[start:end], query)
            said = sentence.joined(spans[at:end]).text
            if span.meaning == "near" and any(isinstance(s.meaning, Distance) for s in spans):
                said = "near" + said.removeprefix(span.text)  # "of" is nothing without its distance
            query.said[Slot.WHERE].append(said)
            span = replace(span, meaning="filler")
        elif isinstance(span.meaning, Region):
            mentioned.append(span)
        rest.append(span)
        at = end if end > start else at + 1

    is_choice = any(span.meaning == "either" for span in spans)
    located = bool(query.regions)
    for span in mentioned:
        assert isinstance(span.meaning, Region)
        if located and not is_choice and span.meaning.kind == Area.Kind.CITY:
            continue  # "phở Hà Nội ở Sài Gòn", "in District 1, Saigon"
        _add_region(span.meaning, query)
        query.said[Slot.WHERE].append(span.text)
    if query.regions and not is_choice:
        query.regions = [min(query.regions, key=lambda region: region.size)]
    for span in (span for span in spans if span.meaning == "centre"):
        query.said[Slot.WHERE].append(span.text)
        if query.regions and query.regions[0].circle:
            query.near = query.near or query.regions[0]
        else:
            words = (("centre",), ("center",), ("central",), span.phrase)
            query.wishes.append(replace(Need.typed(Role.ADDRESS, span.text, ()), phrases=words))
    if isinstance(query.near, Region):
        query.regions = []
    return rest


def _location_after(spans: tuple[Span, ...], at: int) -> tuple[int, int]:
    """The spans that "in", "near" or "street" at this position points to; often none."""
    marker = spans[at].meaning
    if marker not in ("within", "near", "street"):
        return at, at
    start = at + 1
    if marker == "within" and spans[start:] and spans[start].text in ("a", "an"):
        return at, at  # "on a rainy day"
    while start < len(spans) - 1 and _leads_in(spans[start]) and not spans[start].after_pause:
        start += 1
    end = start
    while end < len(spans) and not spans[end].after_pause and spans[end].names_something:
        if isinstance(spans[end].meaning, Region) and (end == start or marker != "near"):
            is_cut_short = marker == "near" and spans[end + 1 :] and spans[end + 1].meaning is None
            if not is_cut_short or spans[end + 1].after_pause:
                return start, end + (end == start)
        end += 1
    is_known = all(span.meaning is not None for span in spans[start:end])
    if is_known and marker != "near":
        return at, at  # "interested in museums"
    is_street = end > start and end < len(spans) and spans[end].meaning == "street"
    return start, end + is_street


def _leads_in(span: Span) -> bool:
    """The "the" of "near the market", the "phố" of "ở phố Huế", which may be typed like phở."""
    key = " ".join(word.key for word in span.words)
    titles = ("the", "a", "khu", "quan", "huyen", "phuong", "tp", "thanh pho", "district")
    return key in titles or (key in ("pho", "duong", "ngo", "hem") and span.text.lower() != "phở")


def _locate(marker: Span, whole: Span, spans: tuple[Span, ...], query: Query) -> None:
    region = spans[0].meaning
    if len(spans) == 1 and isinstance(region, Region):
        if marker.meaning == "near" and region.circle and region.kind != Area.Kind.CITY:
            query.near = region
        else:
            _add_region(region, query)
    elif marker.meaning == "near":
        query.near = whole
    else:
        phrase = tuple(word for span in spans if span.meaning != "street" for word in span.phrase)
        query.needs.append(Need.typed(Role.ADDRESS, whole.text, phrase))


def _add_region(region: Region, query: Query) -> None:
    if region.kind == Area.Kind.LANDMARK:
        query.near = query.near or region
    else:
        query.regions.append(region)


def _read_what(spans: list[Span], query: Query, vocabulary: Vocabulary) -> None:
    has_subject = any(span.has_role(*_SUBJECTS) for span in spans)
    is_english = any(span.text.lower() in _ENGLISH_PROSE for span in spans)
    kinds: list[Need] = []
    amenities: list[Need] = []
    for at, (span, stance) in enumerate(zip(spans, _stances(spans), strict=True)):
        before = spans[at - 1] if at and not span.after_pause else None
        after = next((other for other in spans[at + 1 : at + 2] if not other.after_pause), None)
        if stance == "indifferent":
            continue
        if span.meaning is None:
            # Vietnamese and bare keywords describe a thing after naming it; English, before.
            moves_on = is_english and before and before.has_role(*_SUBJECTS)
            role = _role_of_unknown(span, None if moves_on else before, after, has_subject)
            if role is None:
                continue
            need = Need.typed(role, span.text, span.phrase)
        elif isinstance(span.meaning, Need):
            need = span.meaning
            if need.role is Role.FEATURE and not _is_demanded(before, after, has_subject):
                need = replace(need, role=Role.WISH, denials=need.rivals)
            elif need.role is Role.CATEGORY and not stance and _follows_with(spans[:at]):
                amenities.append(need)
                query.said[Slot.WISH].append(f"with {span.text}")
                continue
        else:
            continue
        if stance == "without":
            query.unwanted.append(need)
            query.said[Slot.WISH].append(f"without {span.text}")
            continue
        is_wish = need.role in (Role.WISH, Role.ASIDE)
        is_alternative = bool(before and before.meaning == "either")
        said = query.said[Slot.WISH if is_wish else Slot.WHAT]
        if before and not is_wish and said and said[-1].endswith(before.text):
            said[-1] += f" {span.text}"  # apart, the words of "Ethiopian food" would read otherwise
        else:
            said.append(f"{before.text} {span.text}" if before and is_alternative else span.text)
        if is_wish:
            if all(need.labels != wish.labels for wish in query.wishes):
                query.wishes.append(need)
        elif need.role in (Role.CATEGORY, Role.BROAD):
            if is_alternative and kinds:
                kinds.append(kinds.pop().or_else(need))
            else:
                kinds.append(need)
        elif is_alternative and query.needs and query.needs[-1].role is need.role:
            query.needs.append(query.needs.pop().or_else(need))
        elif need not in query.needs:
            query.needs.append(need)
    # A hotel may have a pool, but "somewhere with a pool" is one.
    if query.needs or any(k.role is Role.CATEGORY or _is_hospitality(k, vocabulary) for k in kinds):
        query.wishes += map(_as_wish, amenities)
    else:
        kinds += amenities
    _choose_kind(kinds, query, vocabulary)
    del query.wishes[_MOST_WISHES:]


def _stances(spans: list[Span]) -> Iterator[str]:
    """For each span "without" or "indifferent", if such words govern it, or else nothing.

    They reach over filler to the next thing named, and on through a list: "no pork or beef".
    """
    stance, is_spent = "", False
    for span, following in zip_longest(spans, spans[1:]):
        if span.after_pause or (is_spent and span.meaning != "either"):
            stance = ""
        is_spent = span.names_something or span.meaning in tuple(PRICE_LEVELS)
        if span.meaning in ("without", "indifferent"):
            stance = str(span.meaning)
        elif span.text.lower() == "không" and following and following.has_role(Role.WISH):
            stance = "without"  # elsewhere it only marks a question
        elif not (is_spent or span.meaning in ("filler", "either", "with", "serving")):
            stance = ""
        elif stance == "without" and span.text.lower() in ("and", "và", *_SPEAKERS):
            stance = ""  # "no parking and free wifi", "no i want seafood"
        yield stance


def _as_wish(category: Need) -> Need:
    labels = {language: label.lower() for language, label in category.labels.items()}
    return replace(category, role=Role.WISH, labels=labels, unlikely=frozenset())


def _is_hospitality(kind: Need, vocabulary: Vocabulary) -> bool:
    return any(vocabulary.groups[term] in _SERVING for term in kind.categories)


def _follows_with(earlier: list[Span]) -> bool:
    """The pool of "which has a pool?" is no new kind of place to look for."""
    leads = (span for span in reversed(earlier) if span.phrase not in (("a",), ("an",)))
    return next((span.meaning == "with" for span in leads), False)


def _is_demanded(before: Span | None, after: Span | None, has_subject: bool) -> bool:
    return not has_subject or any(span and span.has_role(*_SUBJECTS) for span in (before, after))


def _role_of_unknown(
    span: Span, before: Span | None, after: Span | None, has_subject: bool
) -> Role | None:
    """Unknown words are demanded where they say what is wanted: "an Ethiopian restaurant".

    Elsewhere, as in "a restaurant for my birthday", they must not cost the visitor an answer.
    """
    if before and before.meaning in ("called", "serving"):
        return Role.WORDS
    if after and after.meaning == "street":
        return Role.ADDRESS
    follows_subject = bool(before and before.has_role(*_SUBJECTS))
    if span.text.isdigit() and not follows_subject and (before or after):
        return None  # "top 5", "for 2"
    if _is_demanded(before, after, has_subject):
        return Role.WORDS
    if span.text[0].isupper() and not span.after_pause:
        return Role.WORDS
    return Role.WISH if before and before.meaning == "with" else Role.ASIDE


def _choose_kind(kinds: list[Need], query: Query, vocabulary: Vocabulary) -> None:
    """Of several categories one is meant, and the rest describe it: "a garden café"."""

    def groups(need: Need) -> set[str]:
        return {vocabulary.groups[term] for term in need.categories}

    exact = [need for need in kinds if need.role is Role.CATEGORY]
    if any(need.role is Role.DISH for need in query.needs):
        # Whatever serves the dish will do for "a pizza restaurant".
        kinds = [need for need in exact if groups(need) != {Category.Group.FOOD}]
    else:
        kinds = exact or kinds
    if not kinds:
        return
    main = next((need for need in kinds if _is_hospitality(need, vocabulary)), kinds[0])
    for need in kinds:
        if need.role is Role.CATEGORY and not need.categories & main.categories:
            query.wishes.append(_as_wish(need))
    query.needs.insert(0, main)
