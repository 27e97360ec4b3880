import { find } from "../chat/dom.js";

/**
 * Keeps what was typed in a form from being lost.
 * @param {HTMLFormElement} form @param {() => boolean} hasChanged
 */
export function guard(form, hasChanged) {
  let isSaving = false;
  form.addEventListener("submit", (event) => {
    isSaving = !event.defaultPrevented;
  });
  addEventListener("pageshow", () => {
    isSaving = false;
  });
  addEventListener("beforeunload", (event) => {
    if (!isSaving && hasChanged()) event.preventDefault();
  });
  // Signing in again in another tab changes the token.
  addEventListener("focus", () => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token) Object.assign(find("[name=csrfmiddlewaretoken]", form), { value: token });
  });
}
