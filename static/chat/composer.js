/** @import { Shelf } from "./shelf.js" */
import { find, show, strings } from "./dom.js";

const IME_KEY_CODE = 229;

/** The box where the visitor types. A draft outlives a visit to another page. */
export class Composer {
  #form;
  /** @type {HTMLTextAreaElement} */
  #input;
  #shelf;

  /** @param {HTMLFormElement} form @param {Shelf} shelf @param {(text: string) => void} onSend */
  constructor(form, shelf, onSend) {
    this.#form = form;
    this.#input = find("textarea", form);
    this.#shelf = shelf;
    this.#set(this.#input.value || (shelf.get("draft") ?? ""));
    find("[type=submit]", form).removeAttribute("disabled");

    this.#input.addEventListener("input", () => this.#update());
    this.#input.addEventListener("keydown", (event) => {
      // Safari ends the composition first, so there only the key code tells.
      const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
      if (event.key !== "Enter" || event.shiftKey || composing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    // Pressing Send or Stop leaves the focus, and a phone's keyboard, where they are.
    form.addEventListener("mousedown", (event) => {
      if (event.target !== this.#input) event.preventDefault();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#text || this.#excess > 0) return this.focus();
      onSend(this.#text);
      this.#set("");
    });
  }

  focus() {
    this.#input.focus();
  }

  /** Hand text back to the visitor, keeping whatever they have typed since. */
  restore(text = "") {
    this.#set([text, this.#input.value].filter(Boolean).join("\n"));
  }

  get #text() {
    return this.#input.value.trim();
  }

  // Not `maxlength`, which would cut pasted text without a word.
  get #excess() {
    return [...this.#text].length - Number(this.#form.dataset.maxLength);
  }

  /** @param {string} text */
  #set(text) {
    this.#input.value = text;
    this.#update();
  }

  #update() {
    const input = this.#input;
    const tooLong = this.#excess > 0;
    this.#shelf.set("draft", input.value);
    input.ariaInvalid = `${tooLong}`;
    show(find("#too-long"), tooLong ? strings.tooLong : "");
    find("[type=submit]", this.#form).ariaDisabled = `${tooLong || !this.#text}`;
    // A hidden copy of the text gives the box its height.
    find(".field", this.#form).dataset.text = input.value;
  }
}
