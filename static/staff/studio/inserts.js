/** @import { CodeTabs } from "./code.js" */
/** @import { Row } from "./types.js" */
import { find, stamp, strings } from "../../chat/dom.js";
import { button } from "./elements.js";
import { partsOf } from "./samples.js";

const BUTTONS = /** @type {Record<string, string>} */ ({
  link: `<a class="btn" href="/places/">${strings.buttonLabel}</a>`,
  call: `<a class="btn icon-phone" href="tel:+84000000000">${strings.buttonLabel}</a>`,
  reply: `<button class="btn" data-reply="${strings.replyText}">${strings.buttonLabel}</button>`,
});

/** The row of things that a click puts in the design. */
export class Inserts {
  #code;
  /** @type {HTMLSelectElement} */
  #onlyIf = find("#only-if");

  /** @param {CodeTabs} code */
  constructor(code) {
    this.#code = code;
    onPick(this.#onlyIf, (name) => code.wrap(`{% if ${name} %}`, "{% endif %}"));
    for (const [name, markup] of Object.entries(BUTTONS)) {
      find(`[data-snippet=${name}]`).onclick = () => code.insert(markup);
    }
    find("[data-snippet=languages]").onclick = () =>
      code.wrap('{% if language == "vi" %}', "{% else %}English{% endif %}");
  }

  /** @param {Row[]} rows */
  offer(rows) {
    const named = rows.filter(({ field }) => field.name);
    find("#field-chips").replaceChildren(...named.map((row) => this.#chip(row)));
    this.#onlyIf.replaceChildren(this.#onlyIf.options[0], ...named.flatMap(conditionsOn));
  }

  /** @param {Row} row */
  #chip(row) {
    const { name, type } = row.field;
    const code = this.#code;
    if (type !== "place") {
      return button("chip", () => code.insert(markupFor(row, code.active === "web")), name);
    }
    const details = placeDetails();
    details.options[0].text = details.ariaLabel = name;
    onPick(details, (detail) => code.insert(`{{ ${name}.${detail} }}`));
    return details;
  }
}

const placeDetails = () => /** @type {HTMLSelectElement} */ (stamp("place-details"));

/** @param {Row} row */
function conditionsOn({ field: { name, type } }) {
  const details = type === "place" ? [...placeDetails().options].slice(1) : [];
  const onDetails = details.map(({ text, value }) => [`${name}: ${text}`, `${name}.${value}`]);
  return [[name, name], ...onDetails].map(([text, value]) => new Option(text, value));
}

/** @param {Row} row @param {boolean} isWeb */
function markupFor({ field: { name, type }, value }, isWeb) {
  if (type === "boolean") return `{% if ${name} %}✓{% endif %}`;
  if (type !== "list") return `{{ ${name} }}`;
  const item =
    partsOf(value)
      .map((part) => `{{ item.${part} }}`)
      .join(" · ") || "{{ item }}";
  return isWeb
    ? `<ul>{% for item in ${name} %}<li>${item}</li>{% endfor %}</ul>`
    : `{% for item in ${name} %}\n- ${item}\n{% endfor %}`;
}

/**
 * A select used as a menu. Arrow keys change a closed select at each step, so they only open it.
 * @param {HTMLSelectElement} select @param {(value: string) => void} act
 */
function onPick(select, act) {
  select.onchange = () => {
    act(select.value);
    select.value = "";
  };
  select.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || !select.showPicker) return;
    event.preventDefault();
    select.showPicker();
  };
}
