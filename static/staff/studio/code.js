/** @import { Fault } from "./types.js" */
import { find } from "../../chat/dom.js";

/** Ace comes from django-ace, as a global with no types. */
const ace = Reflect.get(globalThis, "ace");
ace.config.set("useStrictCSP", true);

// Tab moves on, as it does in any other box, and Ace's own dialogs are in English only.
const LEFT_TO_THE_BROWSER = [
  "indent",
  "outdent",
  "find",
  "replace",
  "gotoline",
  "showSettingsMenu",
  "openCommandPalette",
];

/** The tabs: one code editor, and a text with its own undo history for each. */
export class CodeTabs {
  active = "";
  #box = find("#code");
  #editor;
  #onSwitch;
  #buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tab]")]);
  /** Ace's sessions, by tab. */
  #sessions = new Map();

  /**
   * @param {Record<string, string>} sources
   * @param {{ readOnly: boolean, onChange: () => void, onSwitch: (tab: string) => void }} options
   */
  constructor(sources, { readOnly, onChange, onSwitch }) {
    this.#onSwitch = onSwitch;
    this.#editor = ace.edit(this.#box, {
      readOnly,
      theme: { cssClass: "studio-code" }, // coloured in editor.css, for light and dark
      showPrintMargin: false,
      showFoldWidgets: false,
      behavioursEnabled: false, // closing brackets unasked confuses people and input methods
    });
    this.#editor.renderer.setScrollMargin(6, 6);
    this.#editor.commands.removeCommands(LEFT_TO_THE_BROWSER);
    this.#editor.textInput.getElement().ariaLabel = this.#box.dataset.label;

    for (const [index, button] of this.#buttons.entries()) {
      const tab = button.dataset.tab ?? "";
      const session = ace.createEditSession(sources[tab] ?? "");
      const options = { useWorker: false, wrap: true, tabSize: 2, newLineMode: "unix" };
      session.setOptions({ ...options, mode: "ace/mode/liquid" });
      session.on("change", onChange);
      this.#sessions.set(tab, session);
      button.onclick = () => this.open(tab);
      button.onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = step && this.#buttons.at((index + step) % this.#buttons.length);
        if (!next) return;
        next.focus();
        next.click();
      };
    }
  }

  /** @returns {Record<string, string>} */
  get sources() {
    return Object.fromEntries([...this.#sessions].map(([tab, text]) => [tab, text.getValue()]));
  }

  /** @param {string} tab @param {number} [line] */
  open(tab, line) {
    if (!this.#sessions.has(tab)) return;
    this.active = tab;
    this.#editor.setSession(this.#sessions.get(tab));
    const hint = this.#box.getAttribute(`data-empty-${tab}`) ?? this.#box.dataset.emptyOther;
    this.#editor.setOption("placeholder", hint);
    for (const button of this.#buttons) {
      button.ariaSelected = `${button.dataset.tab === tab}`;
      button.tabIndex = button.dataset.tab === tab ? 0 : -1;
    }
    find("#tab-panel").setAttribute("aria-labelledby", `tab-${tab}`);
    this.#onSwitch(tab);
    if (line === undefined) return;
    this.#box.scrollIntoView({ block: "center" });
    this.#editor.gotoLine(Math.max(line, 1), 0);
    this.#editor.focus();
  }

  /** Replace the selection. @param {string} text */
  insert(text) {
    this.#editor.session.replace(this.#editor.getSelectionRange(), text);
    this.#editor.clearSelection();
    this.#editor.focus();
  }

  /** Surround the selection, or else the cursor's line. @param {string} before @param {string} after */
  wrap(before, after) {
    const { session, selection } = this.#editor;
    const range = selection.getRange();
    if (range.isEmpty()) {
      const line = session.getLine(range.start.row);
      range.start.column = line.length - line.trimStart().length;
      range.end.column = line.length;
    }
    const end = session.replace(range, before + session.getTextRange(range));
    session.insert(end, after);
    selection.moveTo(end.row, end.column);
    this.#editor.focus();
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    for (const [tab, session] of this.#sessions) {
      const own = faults.filter((fault) => fault.tab === tab);
      find(`#tab-${tab}`).classList.toggle("has-faults", own.length > 0);
      session.setAnnotations(
        own.map(({ line, message }) => ({ row: (line || 1) - 1, text: message, type: "error" })),
      );
    }
  }
}
