// Runs in every page before its own scripts, and records what a visitor could have seen or heard.

window.watched = { states: [], announcements: [] };

document.addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
  console.error(`CSP violation: ${violatedDirective} ${blockedURI}`);
});

new MutationObserver((changes) => {
  const touched = (id) => changes.some((c) => document.getElementById(id)?.contains(c.target));
  if (touched("messages")) {
    for (const reply of document.querySelectorAll(".reply")) {
      const body = reply.querySelector(".prose");
      const { id, status } = reply.dataset;
      window.watched.states.push({ id, status, html: body.innerHTML, text: body.textContent });
    }
  }
  if (touched("announcer")) {
    const lines = [...document.getElementById("announcer").children];
    window.watched.announcements.push({
      at: Date.now(),
      lines: lines.map((line) => line.textContent.trim()),
    });
  }
}).observe(document, { attributes: true, characterData: true, childList: true, subtree: true });
