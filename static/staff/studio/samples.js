/** @import { Row } from "./types.js" */
import { find, stamp, strings } from "../../chat/dom.js";
import { button, element, whenPaused } from "./elements.js";

/** The input that fits a field's type. It writes to `row.value`, then `input` bubbles from it. */
export function sampleEditor(/** @type {Row} */ row) {
  const { type } = row.field;
  const box = stamp(`sample-${type === "image" ? "url" : type}`);
  const input = /** @type {HTMLInputElement} */ (find("input", box));
  if (type === "list") editList(box, input, row);
  else if (type === "place") pickPlace(box, input, row);
  else if (type === "boolean") {
    input.checked = /^(true|yes)$/i.test(`${row.value}`);
    input.oninput = () => {
      row.value = input.checked;
    };
  } else {
    input.value = `${row.value ?? ""}`;
    input.oninput = () => {
      row.value = input.type === "number" && input.value ? input.valueAsNumber : input.value;
    };
  }
  return box;
}

/** The names of the parts of a list's items. @param {unknown} items */
export function partsOf(items) {
  const objects = Array.isArray(items) ? items.filter((item) => item instanceof Object) : [];
  return [...new Set(objects.flatMap(Object.keys))];
}

/** @param {HTMLElement} box */
const announce = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

/** A cell as the model would write it. "0912" and "90.000" stay text. @param {string} text */
function typed(text) {
  if (text === "true" || text === "false") return text === "true";
  return /^-?(0|[1-9]\d{0,14})(\.\d{1,2})?$/.test(text) ? Number(text) : text;
}

/** @param {HTMLElement} box @param {HTMLInputElement} partsInput @param {Row} row */
function editList(box, partsInput, row) {
  const list = find(".items", box);
  let parts = partsOf(row.value);
  /** Cells go by position, so that renaming a part keeps its values. @type {unknown[][]} */
  const items = (Array.isArray(row.value) ? row.value : [""]).map((item) =>
    item instanceof Object ? parts.map((part) => item[part]) : [item],
  );

  function store() {
    row.value = parts.length
      ? items.map((cells) => Object.fromEntries(parts.map((part, i) => [part, cells[i] ?? ""])))
      : items.map((cells) => cells[0] ?? "").filter((item) => item !== "");
  }

  /** @param {unknown[]} cells @param {number} index */
  function drawItem(cells, index) {
    const inputs = (parts.length ? parts : [strings.item]).map((part, column) => {
      const value = `${cells[column] ?? ""}`;
      const ariaLabel = `${part} ${index + 1}`;
      const input = element("input", { type: "text", value, placeholder: part, ariaLabel });
      input.oninput = () => {
        cells[column] = typed(input.value);
        store();
      };
      return input;
    });
    const remove = button("remove", () => rearrange(() => items.splice(index, 1)), "×");
    remove.ariaLabel = remove.title = strings.removeItem;
    return element("div", {}, ...inputs, remove);
  }

  const draw = () => list.replaceChildren(...items.map(drawItem));

  /** @param {() => void} change */
  function rearrange(change) {
    change();
    store();
    draw();
    announce(box);
    (list.lastElementChild?.querySelector("input") ?? partsInput).focus();
  }

  partsInput.value = parts.join(", ");
  partsInput.oninput = () => {
    const names = partsInput.value.split(",").map((name) => name.trim().replace(/\s+/g, "_"));
    parts = [...new Set(names.filter(Boolean))];
    store();
    draw();
  };
  find(":scope > button", box).onclick = () => rearrange(() => items.push([]));
  draw();
}

/**
 * @param {string} text @param {AbortSignal} [signal]
 * @returns {Promise<{ id: string, name: string, address: string }[]>}
 */
async function searchPlaces(text, signal) {
  const url = `${find("#studio").dataset.placesUrl}?${new URLSearchParams({ q: text })}`;
  try {
    return (await (await fetch(url, { signal })).json()).places;
  } catch {
    return []; // the preview reports a lost connection
  }
}

/** @param {HTMLElement} box @param {HTMLInputElement} input @param {Row} row */
function pickPlace(box, input, row) {
  const found = find(".found", box);
  let chosenName = `${row.value ?? ""}`;

  function close() {
    found.replaceChildren();
    input.value = chosenName;
  }

  /** @param {string} id @param {string} name */
  function choose(id, name) {
    row.value = id;
    chosenName = name;
    input.focus();
    close();
    announce(box);
  }

  const offer = whenPaused(async (signal) => {
    const places = await searchPlaces(input.value, signal);
    if (signal.aborted || !box.contains(document.activeElement)) return;
    const choices = places.map(({ id, name, address }) =>
      button("", () => choose(id, name), name, element("small", {}, address)),
    );
    found.replaceChildren(...(choices.length ? choices : [element("p", {}, strings.noPlaces)]));
  });

  input.oninput = () => {
    if (!input.value) row.value = chosenName = "";
    offer();
  };
  input.onclick = offer;
  found.onmousedown = (event) => event.preventDefault(); // Safari gives buttons no focus
  box.addEventListener("focusout", ({ relatedTarget }) => {
    if (!box.contains(/** @type {Node} */ (relatedTarget))) close();
  });
  box.onkeydown = (event) => {
    const stops = [input, ...found.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
    else if (event.key === "Escape") choose(`${row.value ?? ""}`, chosenName);
    else return;
    event.preventDefault();
  };

  close();
  if (!row.value) return;
  searchPlaces(chosenName).then((places) => {
    const place = places.find(({ id }) => id === row.value);
    if (!place || input.value !== place.id) return;
    input.value = chosenName = place.name;
  });
}
