"""The chat page as a visitor uses it, and scripts for the model behind it."""

import time

from playwright.sync_api import expect

from chat.runs.clock import FRAME_SECONDS
from tests.standins.model import Pause


def tag(place_id):
    return f'<place id="{place_id}" />'


def slowly(*chunks, frames_apart=1.1):
    """By default, each chunk reaches the page in a frame of its own."""
    return [step for chunk in chunks for step in (chunk, Pause(frames_apart * FRAME_SECONDS))]


def words(start, stop):
    return [f"w{number} " for number in range(start, stop)]


def paragraphs(start, stop):
    return "".join(f"Paragraph {number}.\n\n" for number in range(start, stop))


class ChatPage:
    def __init__(self, page):
        self.page = page
        self.input = page.get_by_role("textbox")
        self.questions = page.locator(".from-visitor:not(.unsent) .bubble")
        self.unsent = page.locator(".unsent")
        self.replies = page.locator(".reply")
        self.reply = self.replies.last
        self.body = self.reply.locator(".prose")
        self.cards = self.reply.locator("[data-place-id]")
        self.outage = page.locator("#outage")
        self.stop = self.button("Stop the reply")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def send(self, text="Hello"):
        expect(self.page.locator("[type=submit].round")).not_to_have_attribute("disabled", "")
        self.input.fill(text)
        self.input.press("Enter")

    def ask(self, text="Hello", status="completed"):
        """Send a message and wait for its reply to end."""
        count = self.replies.count()
        self.send(text)
        expect(self.replies).to_have_count(count + 1)
        self.wait_for(status)

    def wait_for(self, status):
        expect(self.reply).to_have_attribute("data-status", status)

    def until(self, condition, timeout=15):
        deadline = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never came true"
            self.page.wait_for_timeout(20)
        return result

    def pass_time_until(self, condition):
        """Needs Playwright's clock. Steps are short, so the network keeps up with the timers."""
        return self.until(lambda: condition() or self.page.clock.run_for(500))

    def drawn(self):
        """Wait until scroll events have fired and pending changes are on screen."""
        self.page.evaluate(
            "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def states(self):
        """Every state that any reply's DOM has been in."""
        return self.page.evaluate("watched.states")

    def announcements(self):
        return self.page.evaluate("watched.announcements")

    def heard(self):
        return [line for change in self.announcements() for line in change["lines"]]

    def card_ids(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.placeId)")

    def scroll_top(self):
        return self.page.locator("#scroller").evaluate("box => box.scrollTop")

    def scroll_to(self, top):
        self.page.locator("#scroller").evaluate("(box, top) => { box.scrollTop = top }", top)
        self.drawn()

    def select(self, text):
        self.body.evaluate(
            """(body, text) => {
                const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
                while (!walker.nextNode().data.includes(text));
                const node = walker.currentNode, start = node.data.indexOf(text);
                getSelection().setBaseAndExtent(node, start, node, start + text.length);
            }""",
            text,
        )

    def selection(self):
        return self.page.evaluate("getSelection().toString()")
