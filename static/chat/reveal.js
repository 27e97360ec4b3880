/**
 * Lets each frame's text appear over the time until the next, so that a reply flows. Only its
 * colour waits: it is all in the page, for copying and for screen readers.
 */
import { inkLength } from "./patch.js";

const LONGEST_MS = 400; // after a pause, the next frame is not as far off
const isWanted = matchMedia("(prefers-reduced-motion: no-preference) and (forced-colors: none)");

/** @typedef {{ length: number, grewAt: number, waiting: number, ms: number }} Growth */

/** @type {Map<HTMLElement, Growth>} */
const growing = new Map();
let animation = 0;

/** Call it whenever `body` has been drawn. @param {HTMLElement} body @param {boolean} isRunning */
export function reveal(body, isRunning) {
  if (!CSS.highlights) return;
  for (const other of growing.keys()) if (!other.isConnected) growing.delete(other);
  const before = growing.get(body);
  const length = inkLength(body.textContent ?? "");
  const now = performance.now();
  if (!(isRunning && length && isWanted.matches)) growing.delete(body);
  else if (!before) growing.set(body, { length, grewAt: now, waiting: 0, ms: LONGEST_MS });
  else if (length !== before.length) {
    const waiting = stillWaiting(before, now) + length - before.length;
    const ms = Math.min(Math.max(now - before.grewAt, 1), LONGEST_MS);
    growing.set(body, { length, grewAt: now, waiting, ms });
  }
  paint();
}

/** In characters. @param {Growth} growth @param {number} now */
const stillWaiting = ({ grewAt, waiting, ms }, now) =>
  Math.floor(Math.max(waiting, 0) * Math.max(1 - (now - grewAt) / ms, 0));

function paint() {
  const unrevealed = new Highlight();
  for (const [body, growth] of growing) {
    const count = stillWaiting(growth, performance.now());
    if (count) unrevealed.add(lastCharacters(body, count));
  }
  CSS.highlights.set("unrevealed", unrevealed);
  cancelAnimationFrame(animation);
  if (unrevealed.size) animation = requestAnimationFrame(paint);
}

/**
 * A card shows whole, with all that is before it.
 * @param {HTMLElement} body @param {number} count
 */
function lastCharacters(body, count) {
  const range = new Range();
  range.selectNodeContents(body);
  range.collapse();
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  let left = count;
  for (let node = walker.lastChild(); left && node instanceof Text; node = walker.previousNode()) {
    if (node.parentElement?.closest(".card-slot")) break;
    const { data } = node;
    let at = data.length;
    while (at && left) if (data[--at].trim()) left--;
    range.setStart(node, at);
  }
  return range;
}
