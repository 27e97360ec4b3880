/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/** @param {string} className @param {() => void} onclick @param {(Node | string)[]} children */
export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

/**
 * Runs `task` once calls have paused, and aborts the run before it.
 * @param {(signal: AbortSignal) => void} task
 */
export function whenPaused(task, milliseconds = 200) {
  let timer = 0;
  let controller = new AbortController();
  return () => {
    clearTimeout(timer);
    controller.abort();
    controller = new AbortController();
    timer = setTimeout(task, milliseconds, controller.signal);
  };
}
