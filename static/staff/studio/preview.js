/** @import { Channel, Fault } from "./types.js" */
import { find, show, strings } from "../../chat/dom.js";
import { element, whenPaused } from "./elements.js";
import { pageOf } from "./frames.js";

/** The card on every channel, as the server draws it. */
export class Preview {
  #form;
  #onFaults;
  #panel = find("#preview");
  #status = find("#preview-status");
  #page = pageOf(find("iframe", this.#panel));
  /** @type {Record<string, string>} */
  #shown = {};

  /** @param {HTMLFormElement} form @param {(faults: Fault[]) => void} onFaults */
  constructor(form, onFaults) {
    this.#form = form;
    this.#onFaults = onFaults;
    this.#page.then((page) => page.addEventListener("click", (event) => this.#explain(event)));
  }

  refresh = whenPaused(async (signal) => {
    const body = new FormData(this.#form);
    const { previewUrl = "", key = "" } = this.#form.dataset;
    body.set("key", key);
    try {
      const response = await fetch(previewUrl, { method: "POST", body, signal });
      const { faults, channels } = await response.json();
      const page = await this.#page;
      page.documentElement.lang = `${body.get("language")}`;
      for (const channel of channels) this.#draw(channel, page);
      this.#onFaults(faults);
      show(this.#status);
    } catch {
      if (!signal.aborted) show(this.#status, strings.offline);
    }
  });

  /** The channel being edited comes first. @param {string} tab */
  lead(tab) {
    this.#panel.querySelector(".leading")?.classList.remove("leading");
    find(`[data-channel=${tab}]`).classList.add("leading");
    this.#panel.scrollTop = 0;
  }

  /** @param {Channel} channel @param {Document} page */
  #draw({ tab, html, uses_text_tab, caption, notes }, page) {
    const section = find(`[data-channel=${tab}]`);
    // Half-typed Liquid is a fault too, so the last good picture stays, dimmed.
    section.classList.toggle("outdated", html === null);
    find(".fallback", section).hidden = !uses_text_tab;
    find(".caption", section).textContent = caption;
    find(".notes", section).replaceChildren(...notes.map((note) => element("li", {}, note)));
    if (html === null || html === this.#shown[tab]) return;
    this.#shown[tab] = html;
    (tab === "web" ? find(".card-slot", page) : find(".message", section)).innerHTML = html;
  }

  /** @param {Event} event */
  #explain({ target }) {
    const pressed = /** @type {Element} */ (target).closest("a[href], button");
    if (!pressed) return;
    const href = pressed.getAttribute("href");
    const reply = pressed.getAttribute("data-reply") || pressed.textContent;
    show(this.#status, href ? `${strings.opens} ${href}` : `${strings.sends} ${reply}`);
  }
}
