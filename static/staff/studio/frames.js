/** Keeps a preview's frame as tall as its card. @param {HTMLIFrameElement} frame */
async function fit(frame) {
  const page = await pageOf(frame);
  new ResizeObserver(() => {
    frame.style.height = `${Math.ceil(page.body.getBoundingClientRect().height)}px`;
  }).observe(page.body);
  page.addEventListener("click", (event) => event.preventDefault()); // a preview leads nowhere
}

/** The frame's document, once it has loaded. @param {HTMLIFrameElement} frame */
export async function pageOf(frame) {
  const page = frame.contentDocument;
  if (page?.URL !== "about:srcdoc" || page.readyState !== "complete") {
    await new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }));
  }
  return /** @type {Document} */ (frame.contentDocument);
}

for (const frame of document.querySelectorAll("iframe")) fit(frame);
