// Runs on other people's pages. /widget.js is this function, on one line and with no comments,
// called with an agent's options. It must stay under 5 kB, and a comment needs a line of its own.

/**
 * @param {{ frame: string, origins: string[], colour: string, language: string,
 *   words: Record<string, string[]>, css: string }} options
 */
export function launch({ frame: path, origins, colour, language, words, css }) {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { origin } = new URL(script.src);
  if (![origin, ...origins].includes(location.origin)) {
    return console.warn(`Placard: ${location.origin} is not an allowed website.`);
  }
  const lang = document.documentElement.lang.slice(0, 2).toLowerCase();
  if (words[lang]) language = lang;
  const [title, news, elsewhere] = words[language];
  const src = `${origin}${path}?language=${language}`;
  const openKey = `placard-open:${path}`;
  const phone = matchMedia("(max-width:30rem),(max-height:30rem)");

  /** @type {(tag: string, properties?: object) => any} */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const host = make("placard-chat", { lang: language });
  const button = make("button", { ariaLabel: title, ariaExpanded: false });
  const panel = make("dialog", { ariaLabel: title });
  const frame = make("iframe", { title, allow: "geolocation", hidden: true });
  // Until the frame answers, which the page's own policy may prevent.
  const link = make("a", { href: src, target: "_blank", textContent: elsewhere });
  const shadow = host.attachShadow({ mode: "open" });
  // Unlike a <style>, this needs nothing from the page's Content-Security-Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  shadow.adoptedStyleSheets = [sheet];
  button.style.setProperty("--colour", colour);
  const close = make("button", { ariaLabel: title, ariaExpanded: true });
  close.onclick = () => panel.close();
  panel.append(link);
  shadow.append(button, panel);

  /** Storage may be denied. @param {() => any} use */
  const safely = (use) => {
    try {
      return use();
    } catch {}
  };
  /** @param {Storage} area */
  const ours = (area) => Object.entries(area).filter(([key]) => key.startsWith("placard:"));

  /** @param {boolean} [focus] */
  const tell = (focus) =>
    frame.contentWindow?.postMessage(
      {
        focus,
        variables: script.dataset.variables,
        localStorage: safely(() => ours(localStorage)),
        sessionStorage: safely(() => ours(sessionStorage)),
      },
      origin,
    );

  const sync = () => {
    button.ariaExpanded = panel.open;
    button.ariaLabel = title;
    button.className = "";
    safely(() => sessionStorage.setItem(openKey, panel.open || ""));
  };
  let wasAsked = false;
  const open = () => {
    if (!frame.src) panel.append(Object.assign(frame, { src }));
    // Nothing outside a modal dialog can be pressed, and there is no Close in a frame that failed.
    if (phone.matches && frame.hidden) panel.append(close);
    if (phone.matches) panel.showModal();
    else if (wasAsked) panel.show();
    else panel.open = true;
    sync();
  };
  const focus = () => {
    if (frame.hidden) return;
    frame.focus();
    tell(true);
  };

  button.onclick = () => {
    if (panel.open) return panel.close();
    wasAsked = true;
    open();
    focus();
  };
  panel.onclose = sync;
  addEventListener("storage", () => frame.hidden || tell());
  addEventListener("message", ({ source, origin: from, data }) => {
    if (source !== frame.contentWindow || from !== origin) return;
    if (data.type === "ready") {
      frame.hidden = false;
      link.remove();
      close.remove();
      if (wasAsked && panel.open) focus();
      else tell();
    } else if (data.type === "close") {
      panel.close();
      button.focus();
    } else if (data.type === "news" && !panel.open) {
      button.className = "news";
      button.ariaLabel = `${title}: ${news}`;
    } else if (data.type === "store" && data.key.startsWith("placard:")) {
      safely(() => {
        const area = data.area === "localStorage" ? localStorage : sessionStorage;
        if (data.value) area.setItem(data.key, data.value);
        else area.removeItem(data.key);
      });
    }
  });

  const start = () => {
    document.body.append(host);
    // On a phone it would cover the page that the visitor has just gone to.
    if (!phone.matches && safely(() => sessionStorage.getItem(openKey))) open();
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
}
