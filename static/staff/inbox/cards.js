import { button, element, whenPaused } from "../studio/elements.js";

/** @typedef {{ id: string, name: string, address: string }} Place */

/** Finds places, and keeps those whose cards go with the next reply. */
export class CardPicker {
  #search;
  #found;
  #chosen;
  #reply;

  /**
   * @param {HTMLInputElement} search @param {HTMLElement} found @param {HTMLElement} chosen
   * @param {HTMLElement} reply Where the focus goes after a choice.
   */
  constructor(search, found, chosen, reply) {
    this.#search = search;
    this.#found = found;
    this.#chosen = chosen;
    this.#reply = reply;
    search.addEventListener(
      "input",
      whenPaused(() => this.#find(search.value)),
    );
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // it would send the reply
      found.querySelector("button")?.focus();
    });
  }

  get ids() {
    return [...this.#chosen.querySelectorAll("button")].map((button) => button.value);
  }

  clear() {
    this.#chosen.replaceChildren();
  }

  /** @param {string} text */
  async #find(text) {
    if (!text.trim()) return this.#found.replaceChildren();
    const response = await fetch(`places/?${new URLSearchParams({ q: text })}`);
    /** @type {{ places: Place[] }} */
    const { places } = await response.json();
    if (text !== this.#search.value) return;
    const items = places.map((place) => item(place, place.address, () => this.#choose(place)));
    const none = element("li", { textContent: this.#found.dataset.none });
    this.#found.replaceChildren(...(items.length ? items : [none]));
  }

  /** @param {Place} place */
  #choose(place) {
    const chip = item(place, " ✕", () => {
      chip.remove();
      this.#reply.focus();
    });
    chip.firstElementChild?.setAttribute(
      "aria-label",
      `${this.#chosen.dataset.remove}: ${place.name}`,
    );
    if (!this.ids.includes(place.id)) this.#chosen.append(chip);
    this.#found.replaceChildren();
    this.#search.value = "";
    this.#reply.focus();
  }
}

/** @param {Place} place @param {string} note @param {() => void} onclick */
function item({ id, name }, note, onclick) {
  const choice = button("action", onclick, name, element("span", { className: "quiet" }, note));
  return element("li", {}, Object.assign(choice, { value: id }));
}
