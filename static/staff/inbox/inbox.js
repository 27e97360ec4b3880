// The inbox asks for its changing parts every moment, which needs no socket and works on any
// number of processes.
import { CardPicker } from "./cards.js";

const PAUSE = 1500;
const PATIENCE = 10_000;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const title = document.title;
const transcript = byId("messages");
/** The HTML that each element was last given. @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
let version = "";
let turns = Promise.resolve(true);

/** Requests take turns, so that an old answer never covers a new one. @param {FormData} [body] */
function refresh(body) {
  turns = turns.then(() => ask(body));
  return turns;
}

/** Whether it went through. @param {FormData} [body] */
async function ask(body) {
  try {
    const response = await fetch(`live/?${new URLSearchParams({ version })}`, {
      method: body ? "POST" : "GET",
      body,
      redirect: "error", // to the sign-in page
      signal: AbortSignal.timeout(PATIENCE),
    });
    // The visitor has deleted the conversation.
    if (response.status === 404 && transcript) location.assign("../");
    const parts = await response.json();
    byId("outage").hidden = true;
    if (body) Object.assign(byId("problem"), { textContent: parts.problem, hidden: response.ok });
    if (response.ok) draw(parts);
    return response.ok;
  } catch {
    byId("outage").hidden = false;
    return false;
  }
}

/** @param {Record<string, any>} parts */
function draw(parts) {
  fill(byId("queue"), parts.queue);
  const calling = Number(parts.waiting) + document.querySelectorAll("[data-unanswered]").length;
  document.title = calling ? `(${calling}) ${title}` : title;
  if (!transcript) return;
  fill(byId("heading"), parts.heading);
  version = parts.version;
  if (parts.messages) drawMessages(parts.messages);
}

/** @param {Element} element @param {string} html */
function fill(element, html) {
  if (drawn.get(element) !== html) element.innerHTML = html;
  drawn.set(element, html);
}

/**
 * Only what changed is replaced, so that a selection stays and a screen reader repeats nothing.
 * @param {string[]} messages
 */
function drawMessages(messages) {
  const old = new Map([...transcript.children].map((item) => [drawn.get(item), item]));
  const wanted = messages.map((html) => old.get(html) ?? parsed(html));
  for (const item of old.values()) if (!wanted.includes(item)) item.remove();
  wanted.forEach((item, index) => {
    const there = transcript.children[index] ?? null;
    if (there !== item) transcript.insertBefore(item, there);
  });
}

/** @param {string} html */
function parsed(html) {
  const holder = document.createElement("ol");
  holder.setHTMLUnsafe(html); // `innerHTML` would not attach a reply's shadow root
  const [item] = holder.children;
  drawn.set(item, html);
  return item;
}

/** @param {HTMLFormElement} form */
function takeReplies(form) {
  const input = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const picker = new CardPicker(byId("place-search"), byId("found"), byId("cards"), input);
  const draft = `placard-inbox:${location.pathname}`;
  // One key for one content, so that sending again after a lost answer cannot say it twice.
  let attempt = { content: "", key: "" };
  let isSending = false;

  input.value = sessionStorage.getItem(draft) ?? "";
  input.addEventListener("input", () => sessionStorage.setItem(draft, input.value));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const [text, places, body] = [input.value, picker.ids.join(" "), new FormData(form)];
    if (!attempt.key || attempt.content !== text + places) {
      attempt = { content: text + places, key: crypto.getRandomValues(new Uint32Array(3)).join() };
    }
    body.set("places", places);
    body.set("key", attempt.key);
    if (await refresh(body)) {
      attempt = { content: "", key: "" };
      input.value = input.value.replace(text, ""); // staff may have typed on
      sessionStorage.setItem(draft, input.value);
      picker.clear();
    }
    isSending = false;
  });
  byId("heading").addEventListener("click", async (/** @type {Event} */ { target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const body = new FormData(form);
    body.set("action", target.value);
    await refresh(body);
    input.focus();
  });
}

if (transcript) takeReplies(byId("reply"));
while (true) {
  await refresh();
  await new Promise((resume) => setTimeout(resume, PAUSE));
}
