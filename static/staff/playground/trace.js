const PAUSE_MILLISECONDS = 400;

/** The pane beside the chat. It is read again, at a modest pace, whenever the chat changes. */
export class Trace {
  url = "";
  #pane;
  #isReading = false;
  #isDue = false;
  /** Each part as the server last wrote it. @type {WeakMap<Element, string>} */
  #written = new WeakMap();

  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.#pane = pane;
  }

  async refreshSoon() {
    this.#isDue = true;
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.#isDue) {
      this.#isDue = false;
      await this.refresh().catch(() => {}); // the chat itself tells of an outage
      await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    }
    this.#isReading = false;
  }

  /** Whether the conversation is still there, and on the draft as it is now. */
  async refresh() {
    const { url } = this;
    const response = await fetch(url, { redirect: "manual" });
    if (!response.ok) return false;
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    if (url === this.url) this.#draw([...template.content.children]);
    return !this.#pane.querySelector("[data-stale]");
  }

  /** Parts that are unchanged stay, with what is open, selected or scrolled in them. */
  #draw(/** @type {Element[]} */ parts) {
    const pane = this.#pane;
    const wasAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 40;
    for (const old of [...pane.children]) if (!parts.some(({ id }) => id === old.id)) old.remove();
    parts.forEach((part, index) => {
      const old = pane.children[index];
      this.#written.set(part, part.outerHTML);
      if (old?.id !== part.id) pane.insertBefore(part, old ?? null);
      else if (this.#written.get(old) !== part.outerHTML) {
        const folds = old.querySelectorAll("details");
        part.querySelectorAll("details").forEach((fold, at) => {
          fold.open = folds[at]?.open ?? false;
        });
        old.replaceWith(part);
      }
    });
    if (wasAtEnd) pane.scrollTop = pane.scrollHeight;
  }
}
