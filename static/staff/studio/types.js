/**
 * @typedef {{ name: string, type: string, required: boolean, description: string, currency: string }} Field
 * @typedef {{ fields: Field[], tabs: Record<string, string>, sample: Record<string, unknown> }} Design
 * @typedef {{ text: string, message?: string, tab?: string, line?: number }} Fault
 * @typedef {{ tab: string, html: string | null, uses_text_tab: boolean, caption: string, notes: string[] }} Channel
 * @typedef {{ value: unknown, field: Field }} Row A field and its sample.
 */
export {};
