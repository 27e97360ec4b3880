/** @import { Design, Fault } from "./types.js" */
import { find, show, strings } from "../../chat/dom.js";
import { guard } from "../unsaved.js";
import { CodeTabs } from "./code.js";
import { button, element } from "./elements.js";
import { FieldRows } from "./fields.js";
import { Inserts } from "./inserts.js";
import { Preview } from "./preview.js";

const form = /** @type {HTMLFormElement} */ (find("#studio"));
const designInput = /** @type {HTMLInputElement} */ (find("[name=design]"));
const design = /** @type {Design} */ (JSON.parse(designInput.value));

const preview = new Preview(form, showFaults);
const fields = new FieldRows(design, () => {
  inserts.offer(fields.rows);
  update();
});
const code = new CodeTabs(design.tabs, {
  readOnly: "readOnly" in form.dataset,
  onChange: update,
  onSwitch(tab) {
    find("#design").dataset.active = tab;
    preview.lead(tab);
  },
});
const inserts = new Inserts(code);

/** All that a save would store. */
function snapshot() {
  designInput.value = JSON.stringify({ ...fields.design, tabs: code.sources });
  const data = new FormData(form);
  return JSON.stringify(["name", "key", "description", "design"].map((name) => data.get(name)));
}

// A form that came back with errors holds nothing that is stored.
const saved = "unsaved" in form.dataset ? "" : snapshot();

function update() {
  find("#unsaved").hidden = snapshot() === saved;
  preview.refresh();
}

/** @param {Fault[]} faults */
function showFaults(faults) {
  const list = find("#faults");
  code.mark(faults);
  // On a laptop the list is often below the fold, so the bar names the first.
  const summary = faults.length ? `${strings.faultCount} ${faults.length} · ${faults[0].text}` : "";
  show(find("#fault-count"), summary);
  // The list is a live region, which would be read out again.
  if (list.textContent === faults.map(({ text }) => text).join("")) return;
  const links = faults.map((fault) => button("link", () => goTo(fault), fault.text));
  list.replaceChildren(...links.map((link) => element("li", {}, link)));
}

/** @param {{ tab?: string, line?: number }} fault */
function goTo({ tab, line }) {
  if (tab) return code.open(tab, line);
  find("#fields").scrollIntoView();
  find("#fields :is(input, button)").focus();
}

guard(form, () => snapshot() !== saved);
for (const part of [".about", "#preview"]) find(part).addEventListener("input", update);
find("#fault-count").onclick = () => {
  find("#faults").scrollIntoView({ block: "center" });
  find("#faults button").focus();
};
form.addEventListener("keydown", (event) => {
  // Enter in a sample or a search box does not mean "save".
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
form.addEventListener("submit", () => {
  sessionStorage.setItem("studio-tab", `${location.pathname} ${code.active}`);
});
addEventListener("focus", () => preview.refresh());

inserts.offer(fields.rows);
const [savedAt, savedTab] = sessionStorage.getItem("studio-tab")?.split(" ") ?? [];
code.open(savedAt === location.pathname ? savedTab : design.tabs.web ? "web" : "text");
// The publishing page links to a fault as #TAB:LINE.
const [tab, line] = location.hash.slice(1).split(":");
if (line) goTo({ tab, line: Number(line) });
update();
