/** @import { Conversation, Problem } from "./types.js" */

/** The server's "no", as opposed to a failure to reach it. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * By default GET, or POST if there is a body.
 * @param {string} path
 * @param {{ method?: string, token?: string, body?: object, headers?: object,
 *   signal?: AbortSignal }} options
 */
export async function request(path, { method, token, body, headers, signal }) {
  const response = await fetch(path, {
    method: method ?? (body ? "POST" : "GET"),
    body: JSON.stringify(body),
    cache: "no-store",
    signal,
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw error?.kind ? new Refusal(error) : new Error(`HTTP ${response.status}`);
}

/** @param {Conversation} conversation @param {string} path */
export const pathIn = ({ id }, path) => `/api/conversations/${id}/${path}/`;

/** @param {Conversation} conversation @param {string} replyId @param {AbortSignal} [signal] */
export function cancel(conversation, replyId, signal) {
  const { token } = conversation;
  return request(pathIn(conversation, `messages/${replyId}/cancel`), { token, body: {}, signal });
}
