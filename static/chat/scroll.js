/** @typedef {{ position: number, offset: number }} Mark A message, and how far down it is. */

const SLACK = 8; // pixels from the bottom that count as the bottom

/** Follows new text while the visitor is at the bottom, and otherwise leaves them alone. */
export class Scroller {
  #box;
  #jump;
  #following = true;
  #holdsFirstCard = false;
  #top = 0;

  /** @param {HTMLElement} box @param {HTMLElement} jump The button that leads to the bottom. */
  constructor(box, jump) {
    this.#box = box;
    this.#jump = jump;
    box.addEventListener("scroll", () => this.#noticeVisitor());
    jump.addEventListener("click", () => this.follow());
    document.addEventListener("selectionchange", () => {
      const selection = getSelection();
      if (selection?.isCollapsed === false && box.contains(selection.anchorNode)) {
        this.#following = false;
      } else if (this.#atBottom) this.#following = true;
    });
    const resizes = new ResizeObserver(() => this.settle());
    for (const element of [box, ...box.children]) resizes.observe(element);
  }

  /** Go to the bottom and stay there. */
  follow() {
    this.#following = true;
    this.#holdsFirstCard = false;
    this.#top = this.#box.scrollTop;
    this.settle();
  }

  /** Follow the coming reply. Its best places come first, so those are not scrolled away. */
  followReply() {
    this.follow();
    this.#holdsFirstCard = true;
  }

  /** Call when the content has changed. */
  settle() {
    this.#noticeVisitor();
    if (this.#following) {
      const last = this.#box.querySelector(".message:last-child:has(.card-slot)");
      const question = this.#holdsFirstCard && last?.previousElementSibling;
      this.#moveBy(question ? Math.max(0, this.#offsetOf(question)) : this.#box.scrollHeight);
    }
    this.#jump.hidden = this.#atBottom;
  }

  /** Where the visitor is reading, unless that is the bottom. @returns {Mark | null} */
  mark() {
    const first = this.#messages.find((m) => this.#offsetOf(m) + m.offsetHeight > 0);
    if (!first || this.#atBottom) return null;
    return { position: Number(first.dataset.position), offset: this.#offsetOf(first) };
  }

  /** @param {Mark} mark */
  restore({ position, offset }) {
    const message = this.#messages.find((m) => Number(m.dataset.position) >= position);
    if (!message) return;
    this.#moveBy(this.#offsetOf(message) - offset);
    this.#following = this.#atBottom;
    this.settle();
  }

  #noticeVisitor() {
    const moved = this.#box.scrollTop - this.#top;
    if (!moved) return;
    this.#top = this.#box.scrollTop;
    // Moving up yet at the bottom is the browser's doing, when the content gets shorter.
    if (!this.#atBottom) this.#following = false;
    else if (moved > 0) [this.#following, this.#holdsFirstCard] = [true, false];
    this.#jump.hidden = this.#atBottom;
  }

  /** @param {number} pixels */
  #moveBy(pixels) {
    this.#box.scrollTop += pixels;
    this.#top = this.#box.scrollTop;
  }

  /** @param {Element} element */
  #offsetOf(element) {
    return element.getBoundingClientRect().top - this.#box.getBoundingClientRect().top;
  }

  get #messages() {
    return /** @type {HTMLElement[]} */ ([...this.#box.querySelectorAll("[data-position]")]);
  }

  get #atBottom() {
    return this.#box.scrollHeight - this.#box.scrollTop - this.#box.clientHeight <= SLACK;
  }
}
