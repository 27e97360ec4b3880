// A browser that holds the conversation is the visitor's own, so it sends the code by itself.
import { pathIn, request } from "../chat/api.js";
import { Shelf } from "../chat/shelf.js";

const { dataset } = /** @type {HTMLElement} */ (document.getElementById("outcome"));
const code = document.getElementById("code")?.textContent;
const conversation = new Shelf("localStorage", String(dataset.agent)).get("conversation");

if (conversation?.id === dataset.conversation) {
  const { token } = conversation;
  if (code) await request(pathIn(conversation, "account"), { token, body: { code } });
  location.replace(/** @type {HTMLAnchorElement} */ (document.getElementById("back")).href);
}
