/** @import { Content, Problem, Unsent } from "./types.js" */
import { Shelf } from "./shelf.js";

// Past this, a message that sent itself would come as a surprise.
const LONGEST_WAIT_SECONDS = 120;

// randomUUID() is missing on plain HTTP.
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Requests that the server has yet to accept. Each has its own key, as tabs share them. */
export class Outbox {
  #shelf;

  /** @param {string} agent */
  constructor(agent) {
    this.#shelf = new Shelf("localStorage", `${agent}:outbox`);
  }

  /** @returns {Unsent[]} */
  get requests() {
    const requests = this.#shelf.keys().flatMap((id) => this.#shelf.get(id) ?? []);
    return requests.sort((a, b) => a.order - b.order);
  }

  /** The oldest that is not left to the visitor. Sending one at a time keeps their order. */
  get next() {
    return this.requests.find(({ refusal, retryAt }) => !refusal || retryAt);
  }

  /** @param {Content} content */
  add(content) {
    const id = randomId();
    this.#shelf.set(id, { ...content, id, order: (this.requests.at(-1)?.order ?? 0) + 1 });
  }

  /** @param {Unsent} request @param {Problem} refusal */
  refuse(request, refusal) {
    const wait = refusal.retry_after ?? Infinity;
    const retryAt = wait <= LONGEST_WAIT_SECONDS ? Date.now() + wait * 1000 : undefined;
    const refused = { ...request, refusal, retryAt };
    this.#shelf.set(request.id, refused);
    return refused;
  }

  /** Queue a refused request again. @param {Unsent} request */
  release(request) {
    this.#shelf.set(request.id, { ...request, refusal: undefined, retryAt: undefined });
  }

  /** @param {Unsent} request */
  remove({ id }) {
    this.#shelf.delete(id);
  }
}
