/** @import { Message } from "./types.js" */
import { patch } from "./patch.js";
import { reveal } from "./reveal.js";
import { hasEnded } from "./transcript.js";

/** @type {Set<string | null>} */
const brokenImages = new Set();

/** Show the server's HTML for a reply. @param {HTMLElement} body @param {Message} reply */
export function drawReply(body, reply) {
  const { html, status } = reply;
  const template = document.createElement("template");
  template.innerHTML = html;
  const { content } = template;

  // The sentence that never came may have been the warning, so only a whole reply can be acted on.
  for (const link of content.querySelectorAll("a")) {
    if (status !== "completed") link.removeAttribute("href");
    else if (/^https?:/i.test(link.getAttribute("href") ?? "")) link.target = "_blank";
  }
  for (const button of content.querySelectorAll("button")) button.disabled = status !== "completed";
  for (const image of content.querySelectorAll("img")) {
    image.loading = "lazy";
    image.hidden = brokenImages.has(image.getAttribute("src"));
  }
  // A wide table scrolls sideways, by keyboard too.
  for (const table of content.querySelectorAll("table")) table.tabIndex = 0;
  for (const heading of content.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    heading.setAttribute("aria-level", "3");
  }
  patch(body, content);
  reveal(body, !hasEnded(reply));
}

/** Uncover the icon under a photo that fails to load. @param {Event} event */
export function hideBrokenImage({ target }) {
  if (!(target instanceof HTMLImageElement)) return;
  brokenImages.add(target.getAttribute("src"));
  target.hidden = true;
}
