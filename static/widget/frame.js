// The chat inside the widget's frame. The browser has already checked that the page around it is
// on an allowed website, so whatever the parent says is that website's word.
import { opening } from "../chat/chat.js";
import { find } from "../chat/dom.js";
import { spareStorage } from "../chat/shelf.js";
import { hasEnded } from "../chat/transcript.js";

/** @type {string[]} */
const openVariables = JSON.parse(find("#open-variables").textContent ?? "");
let hostOrigin = "*"; // for "ready" alone, which tells nothing
/** @type {Promise<void> | undefined} */
let started;

/** @param {object} message */
const tellHost = (message) => parent.postMessage(message, hostOrigin);

/**
 * For a browser that denies a frame any storage: the page around it keeps the items.
 * @param {string} area @param {[string, string][]} entries
 */
function lendStorage(area, entries) {
  const storage = spareStorage[area] ?? {};
  for (const key of Object.keys(storage)) delete storage[key];
  spareStorage[area] = Object.setPrototypeOf(Object.assign(storage, Object.fromEntries(entries)), {
    getItem: (/** @type {string} */ key) => storage[key] ?? null,
    setItem(/** @type {string} */ key, /** @type {string} */ value) {
      storage[key] = value;
      tellHost({ type: "store", area, key, value });
    },
    removeItem(/** @type {string} */ key) {
      delete storage[key];
      tellHost({ type: "store", area, key });
    },
  });
}

/** A mistake in the page's tag is for its developer, and does not stop the visitor's chat. */
function readVariables(json = "{}") {
  try {
    const given = Object.entries(JSON.parse(json));
    const closed = given.map(([name]) => name).filter((name) => !openVariables.includes(name));
    if (closed.length) console.warn(`Placard: not open variables: ${closed.join(", ")}`);
    return Object.fromEntries(given.filter(([name]) => !closed.includes(name)));
  } catch {
    console.warn("Placard: data-variables is not a JSON object.");
  }
}

async function start() {
  const { chat } = await import("../chat/main.js");
  let latest = "";
  // A closed frame is not drawn, so its DOM would tell nothing.
  document.addEventListener("chatchange", () => {
    const replies = chat.transcript.replies.filter((reply) => reply.html && hasEnded(reply));
    const id = replies.at(-1)?.id ?? "";
    if (id && id !== latest) tellHost({ type: "news" });
    latest = id;
  });
}

addEventListener("message", async ({ source, origin, data }) => {
  if (source !== parent) return;
  hostOrigin = origin;
  opening.variables = readVariables(data.variables);
  for (const area of ["localStorage", "sessionStorage"]) {
    if (data[area]) lendStorage(area, data[area]);
  }
  started ??= start();
  await started;
  dispatchEvent(new Event("storage")); // another tab may have written to the page's
  // On a touch screen, the keyboard would hide the greeting.
  if (data.focus) find(matchMedia("(pointer: fine)").matches ? "textarea" : "#close").focus();
});

find("#close").addEventListener("click", () => tellHost({ type: "close" }));
addEventListener("keydown", ({ key, isComposing }) => {
  const isTaken = isComposing || document.querySelector("dialog[open]");
  if (key === "Escape" && !isTaken) tellHost({ type: "close" });
});

if (parent === window) location.replace(`/chat/${find(".chat").dataset.agent}/`);
else tellHost({ type: "ready" });
