import { Shelf } from "../../chat/shelf.js";
import { Trace } from "./trace.js";

/** @param {string} selector @returns {any} */
const find = (selector) => document.querySelector(selector);

/** @type {HTMLElement} */
const playground = find(".playground");
/** @type {HTMLIFrameElement} */
const frame = find(".playground iframe");
/** @type {HTMLFormElement} */
const startForm = find("#start");
/** @type {HTMLFormElement} */
const saveForm = find("#save");
const trialsUrl = startForm.getAttribute("action") ?? "";
const trace = new Trace(find("#trace"));
// The chat page looks here for its conversation, as it does for a visitor's.
const shelf = new Shelf("localStorage", playground.dataset.shelf ?? "");

/** The server's answer, or nothing once the form shows why not. @param {HTMLFormElement} form @param {string} url */
async function post(form, url) {
  const answer = await fetch(url, { method: "POST", body: new FormData(form) })
    .then((response) => response.json())
    .catch(() => ({ error: playground.dataset.failed }));
  find(`#${form.id} .warning`).textContent = answer.error ?? "";
  if (answer.error) form.togglePopover(true);
  return answer.error ? undefined : answer;
}

/** The fields that are remembered from one visit to the next. @returns {HTMLInputElement[]} */
function choices() {
  return /** @type {HTMLInputElement[]} */ ([...startForm.elements]).filter(
    ({ name, type }) => name && type !== "hidden" && type !== "password",
  );
}

async function start() {
  const conversation = await post(startForm, trialsUrl);
  if (!conversation) return;
  for (const key of shelf.keys()) if (key !== "conversation") shelf.delete(key);
  shelf.set("choices", Object.fromEntries(choices().map(({ name, value }) => [name, value])));
  shelf.set("conversation", conversation);
  await open();
}

/** Show the stored conversation, and say whether it is on the draft as it is now. */
async function open() {
  const conversation = shelf.get("conversation");
  if (!conversation) return false;
  shelf.delete("activeAt"); // or after a day the chat page would want a new conversation
  trace.url = `${trialsUrl}${conversation.id}/trace/`;
  const isCurrent = await trace.refresh();
  if (isCurrent) frame.contentWindow?.location.replace(conversation.chat);
  return isCurrent;
}

frame.addEventListener("load", () => {
  const messages = frame.contentDocument?.querySelector("#messages");
  const changes = { childList: true, subtree: true, characterData: true, attributes: true };
  if (messages) new MutationObserver(() => trace.refreshSoon()).observe(messages, changes);
});
startForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  await firstChat; // or it could arrive later, and take this one's place
  startForm.togglePopover(false);
  await start();
});
saveForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const saved = await post(saveForm, `${trialsUrl}${shelf.get("conversation")?.id}/save/`);
  if (saved) location.assign(saved.url);
});
// Another tab has started again, or the chat page has let go of a conversation that is over.
addEventListener("storage", ({ key, newValue }) => {
  if (!key?.endsWith(`${playground.dataset.shelf}:conversation`)) return;
  if (newValue) open();
  else if (!document.hidden) start();
});
// The draft may have been edited in another tab.
document.addEventListener("visibilitychange", () => document.hidden || trace.refreshSoon());

for (const field of choices()) field.value = shelf.get("choices")?.[field.name] ?? field.value;
const firstChat = open().then((isCurrent) => (isCurrent ? undefined : start()));
