// Who is speaking: the assistant, or a member of staff.
/** @import { Message } from "./types.js" */
import { find, show, strings } from "./dom.js";

/** @param {Message[]} replies */
const standing = (replies) => replies.findLast(({ handoff }) => handoff)?.handoff;

/** Or waiting for them. @param {Message[]} replies */
export const isWithStaff = (replies) => (standing(replies)?.state ?? "assistant") !== "assistant";

/** @param {Message} message */
export const speakerOf = ({ handoff }) => handoff?.name || strings.staff;

/** @param {HTMLElement} element @param {Message} reply */
export function drawSpeaker(element, reply) {
  if (!reply.handoff) return;
  const isStaff = reply.role === "staff";
  element.hidden = !reply.html;
  element.dataset.speaker = isStaff ? "staff" : reply.question_id ? "assistant" : "none";
  if (isStaff) Object.assign(find("h2", element), { className: "", textContent: speakerOf(reply) });
}

/** The line above the message box. @param {HTMLElement} page @param {Message[]} replies */
export function drawHandoff(page, replies) {
  const { state, name } = standing(replies) ?? { state: "assistant" };
  const withStaff = `${strings.withStaff} ${name || strings.staff}`;
  if (page.dataset.handoff !== state) page.dataset.handoff = state;
  show(find("#handoff span"), state === "waiting" ? strings.awaitingStaff : withStaff);
  find("#handoff button").toggleAttribute("hidden", state !== "waiting");
  find("#handoff").toggleAttribute("hidden", state === "assistant");
}
