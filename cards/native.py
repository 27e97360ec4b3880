"""The carousel tab: a card in Messenger's own shape, of a picture, two lines and buttons.

It is written in HTML, so that values are escaped and addresses checked just as on the web tab.
"""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from cards.allowlist import Allowlist, host_of, is_own_path
from cards.lengths import length, shortened

MAX_LINE = 80
MAX_BUTTONS = 3
MAX_LABEL = 20
MAX_REPLY = 700  # a payload of 1,000 also holds the button's intent and place

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


@dataclass(frozen=True, slots=True)
class NativeButton:
    label: str
    url: str = ""  # a page or tel:
    says: str = ""  # or else what a tap sends as the visitor's message
    intent: str = ""


@dataclass(frozen=True, slots=True)
class NativeCard:
    title: str
    subtitle: str = ""
    image: str = ""
    link: str = ""
    buttons: tuple[NativeButton, ...] = ()
    place_id: str = ""  # only the server marks a place's card


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    in_heading: bool
    text: str = ""

    @property
    def line(self) -> str:
        return " ".join(self.text.split())


class _Elements(HTMLParser):
    """Of sanitised HTML, so every tag is closed."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.all: list[_Element] = []
        self._open: list[_Element] = []
        self.feed(html)

    def named(self, *tags: str) -> list[_Element]:
        return [element for element in self.all if element.tag in tags]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        in_heading = any(element.tag in _HEADINGS for element in self._open)
        self.all.append(_Element(tag, {name: value or "" for name, value in attrs}, in_heading))
        if tag in ("br", "hr", "img"):
            self.handle_data(" ")
        else:
            self._open.append(self.all[-1])

    def handle_endtag(self, tag: str) -> None:
        del self._open[-1:]

    def handle_data(self, data: str) -> None:
        for element in self._open:
            element.text += data


@dataclass(slots=True)
class NativeReader:
    allowlist: Allowlist
    notes: list[str] = field(default_factory=list)  # what was cut or left out, for the designer
    calling_code: str = ""  # stands for a phone number's leading 0

    def read(self, html: str) -> NativeCard | None:
        """None if Messenger would refuse it, so that the card goes as text."""
        found = _Elements(html)
        title = next((heading.line for heading in found.named(*_HEADINGS)), "")
        links = (a.attributes.get("href", "") for a in found.named("a") if a.in_heading)
        images = (image.attributes.get("src", "") for image in found.named("img"))
        buttons = [
            b for e in found.named("a", "button") if not e.in_heading and (b := self._button(e))
        ]
        if len(buttons) > MAX_BUTTONS:
            self.notes.append(_("Messenger shows only the first three buttons."))
        card = NativeCard(
            self._cut(title, MAX_LINE),
            self._subtitle(found),
            self._image(next(images, "")),
            self._web_url(next(links, "")),
            tuple(buttons[:MAX_BUTTONS]),
        )
        return card if title and card != NativeCard(card.title) else None

    def _subtitle(self, found: _Elements) -> str:
        """A credit in <small> may be required by a licence, so the rest gives way to it."""
        credit = self._cut(" ".join(small.line for small in found.named("small")), MAX_LINE // 2)
        lines = "\n".join(paragraph.line for paragraph in found.named("p") if paragraph.line)
        room = MAX_LINE - (length(credit) + 1 if credit else 0)
        return f"{self._cut(lines, room)}\n{credit}".strip()

    def _button(self, element: _Element) -> NativeButton | None:
        if not (label := self._cut(element.line, MAX_LABEL)):
            return None
        if element.tag == "button":
            says = element.attributes.get("data-reply", "").strip() or element.line
            intent = element.attributes.get("data-intent", "")
            return NativeButton(label, says=self._cut(says, MAX_REPLY), intent=intent)
        url = element.attributes.get("href", "")
        url = self._phone_url(url) if url.startswith("tel:") else self._web_url(url)
        return NativeButton(label, url) if url else None

    def _phone_url(self, url: str) -> str:
        """Messenger dials only numbers in the international form."""
        digits = "".join(filter(str.isdecimal, url))
        if "+" in url or digits.startswith("00"):
            return f"tel:+{digits.lstrip('0')}"
        if digits.startswith("0") and self.calling_code:
            return f"tel:+{self.calling_code}{digits[1:]}"
        self.notes.append(
            _("A call button needs a country code: in the number, or in the channel's settings.")
        )
        return ""

    def _image(self, url: str) -> str:
        if urlsplit(url).path.lower().endswith(".svg"):
            self.notes.append(_("Messenger cannot show an SVG image."))
            return ""
        return self._web_url(url)

    def _web_url(self, url: str) -> str:
        return self.allowlist.absolute(url) if host_of(url) or is_own_path(url) else ""

    def _cut(self, text: str, limit: int) -> str:
        if length(text) > limit:
            too_long = _("“%(text)s” is cut to %(limit)d characters.")
            self.notes.append(too_long % {"text": shortened(text, 30), "limit": limit})
        return shortened(text, limit)
