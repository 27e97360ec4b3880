// The shapes of docs/protocol.md, for the type checker. No page loads this file.

/**
 * @typedef {{ id: string, token: string }} Conversation
 *
 * @typedef {{ kind: string, message: string, retry_after?: number }} Problem
 *
 * @typedef {object} Action
 * @property {string} id
 * @property {string} message_id
 * @property {string} title
 * @property {{ label: string, value: string }[]} rows
 * @property {string} status
 * @property {string | null} booking_status
 * @property {string} status_text
 * @property {string | null} expires_at
 * @property {{ decision: string, label: string }[]} choices
 *
 * @typedef {object} Message
 * @property {string} id
 * @property {"user" | "assistant" | "staff"} role
 * @property {number} position
 * @property {"accepted" | "running" | "completed" | "cancelled" | "failed"} status
 * @property {number} seq
 * @property {string} html
 * @property {string} text
 * @property {Problem | null} error
 * @property {string | null} activity
 * @property {string} language
 * @property {boolean} [asks_for_location]
 * @property {string[]} [suggestions]
 * @property {boolean} [ends_conversation]
 * @property {{ state: "waiting" | "staff" | "assistant", name: string } | null} [handoff]
 * @property {Action[]} [actions]
 * @property {boolean} [can_regenerate]
 * @property {number} [rating]
 * @property {string} [request_id]
 * @property {string} [question_id]
 *
 * @typedef {{ results: Message[], previous: string | null }} HistoryPage
 *
 * @typedef {{ message_id: string, seq: number }} Numbered
 * @typedef {Numbered & { type: "accepted", request_id: string, position: number,
 *   question: Message | null }} Accepted
 * @typedef {Numbered & { type: "delta", at?: number, html?: string,
 *   activity?: string | null }} Delta
 * @typedef {Numbered & Message & { type: "snapshot" | "completed" | "cancelled" | "failed",
 *   question?: Message | null }} Copy
 * @typedef {Accepted | Delta | Copy} ReplyEvent
 * @typedef {{ type: "error", request_id?: string, error: Problem }} Refused
 * @typedef {ReplyEvent | Refused | { type: "ready", heartbeat: number }
 *   | { type: "pong" }} ServerFrame
 *
 * @typedef {{ intent?: string, place?: string }} Button
 * @typedef {{ text?: string, button?: Button, regenerate?: string, action?: string, decision?: string,
 *   may_decide?: boolean, location?: { latitude: number, longitude: number } }} Content
 * @typedef {{ type: "send", request_id: string } & Content
 *   | { type: "cancel" | "sync", message_id: string }
 *   | { type: "ping", duplicates: number, gaps: number }} ClientFrame
 *
 * @typedef {Content & { id: string, order: number, refusal?: Problem, retryAt?: number }} Unsent
 */

export {};
