// Longer than a double tap, whose second half may land on whatever has scrolled under the finger.
const PAUSE = 700;

/**
 * A button in a card sends its `data-reply`, or else its label, as the visitor's message.
 * @param {HTMLElement} messages @param {(text: string) => void} send
 */
export function sendFromButtons(messages, send) {
  let pressedAt = -PAUSE;
  messages.addEventListener("click", ({ target, timeStamp }) => {
    const button = target instanceof Element ? target.closest(".card-slot button") : null;
    const text = button?.getAttribute("data-reply")?.trim() || button?.textContent?.trim();
    if (!text || timeStamp - pressedAt < PAUSE) return;
    pressedAt = timeStamp;
    send(text);
  });
}
