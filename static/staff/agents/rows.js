/** Adding, moving and removing rows. The server reads their order from the order of the inputs. */
import { find } from "../../chat/dom.js";

/** @type {{ row: Element, list: Element, next: Element | null }[]} */
const removed = [];
let made = Date.now(); // so that a key differs from those of a form that was sent back

/** @param {Element} button */
const rowOf = (button) => /** @type {HTMLElement} */ (button.closest(".row"));

/** @param {HTMLElement} button */
export function addRow(button) {
  const list = find(":scope > .rows", /** @type {Element} */ (button.parentElement));
  const blank = find(`#new-${button.dataset.add}`).innerHTML;
  const key = `n${made++}`;
  const markup = blank.replaceAll("__list__", list.dataset.name ?? "").replaceAll("__key__", key);
  list.insertAdjacentHTML("beforeend", markup);
  return /** @type {Element} */ (list.lastElementChild);
}

/** @param {HTMLElement} button */
export function moveRow(button) {
  const row = rowOf(button);
  // The neighbour is what moves, so that the button keeps the focus.
  if (button.dataset.move === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  button.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} button */
export function removeRow(button) {
  const row = rowOf(button);
  const list = /** @type {Element} */ (row.parentElement);
  removed.push({ row, list, next: row.nextElementSibling });
  row.remove();
  find("#undo").hidden = false;
  /** @type {HTMLElement} */ (list.nextElementSibling).focus();
}

export function restoreRow() {
  const { row, list, next } = /** @type {(typeof removed)[0]} */ (removed.pop());
  list.insertBefore(row, next);
  find("#undo").hidden = removed.length === 0;
  return row;
}

/** A full list takes no more rows. @param {HTMLFormElement} form */
export function showLimits(form) {
  for (const button of form.querySelectorAll("[data-add]")) {
    const list = find(":scope > .rows", /** @type {Element} */ (button.parentElement));
    button.toggleAttribute("disabled", list.childElementCount >= Number(list.dataset.most));
  }
}
