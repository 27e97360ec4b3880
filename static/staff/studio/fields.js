/** @import { Design, Row } from "./types.js" */
import { find, stamp } from "../../chat/dom.js";
import { sampleEditor } from "./samples.js";

/** The card's fields, each a row of inputs with its sample. */
export class FieldRows {
  /** @type {Row[]} */
  rows = [];
  #list = find("#field-rows");
  #onChange;

  /** @param {Design} design @param {() => void} onChange */
  constructor({ fields, sample }, onChange) {
    this.#onChange = onChange;
    const samples = new Map(Object.entries(sample));
    for (const field of fields) this.#add({ field, value: samples.get(field.name) });
    find("#add-field").onclick = () => {
      const field = { name: "", type: "text", required: false, description: "", currency: "" };
      find("input", this.#add({ field, value: undefined })).focus();
    };
  }

  /** A row that was added and left alone is no field. */
  get design() {
    const rows = this.rows.filter(({ field, value }) => field.name || field.description || value);
    const filled = rows.filter(({ value }) => value !== undefined && value !== "");
    return {
      fields: rows.map(({ field }) => field),
      sample: Object.fromEntries(filled.map(({ field, value }) => [field.name, value])),
    };
  }

  /** @param {Row} row */
  #add(row) {
    const line = stamp("field-row");
    this.rows.push(row);
    this.#list.append(line);
    draw(line, row);
    line.addEventListener("input", ({ target }) => {
      edit(line, row, /** @type {HTMLInputElement} */ (target));
      this.#onChange();
    });
    find(":scope > .remove", line).onclick = () => {
      this.rows.splice(this.rows.indexOf(row), 1);
      line.remove();
      find("#add-field").focus();
      this.#onChange();
    };
    return line;
  }
}

/** @param {HTMLElement} line @param {Row} row */
function draw(line, row) {
  line.dataset.type = row.field.type;
  line.ariaLabel = row.field.name;
  find(".sample", line).replaceChildren(sampleEditor(row));
  for (const [part, value] of Object.entries(row.field)) {
    const input = line.querySelector(`[data-part=${part}]`);
    if (input) Object.assign(input, part === "required" ? { checked: value } : { value });
  }
}

/** @param {HTMLElement} line @param {Row} row @param {HTMLInputElement} input */
function edit(line, row, { dataset: { part }, value, checked }) {
  const { field } = row;
  if (part === "name") field.name = line.ariaLabel = value.trim().replace(/\s+/g, "_").normalize();
  else if (part === "description") field.description = value;
  else if (part === "required") field.required = checked;
  else if (part === "currency") field.currency = value.toUpperCase();
  else if (part === "type") {
    row.value = converted(row.value, field.type, value);
    Object.assign(field, { type: value, currency: "" });
    draw(line, row);
  }
}

/** The sample, if it still fits after a change of type. @param {unknown} value */
function converted(value, /** @type {string} */ from, /** @type {string} */ to) {
  if ([from, to].some((type) => ["boolean", "list", "place"].includes(type))) return undefined;
  if (!value || !["number", "money"].includes(to)) return value;
  return /^-?\d+$/.test(`${value}`) || typeof value === "number" ? Number(value) : undefined;
}
