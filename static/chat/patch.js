/**
 * Make `target`'s children match `source`'s, touching only what differs, so that images, focus
 * and the visitor's selection stay as they are.
 * @param {Element} target @param {DocumentFragment} source
 */
export function patch(target, source) {
  const selection = getSelection();
  const before = selection?.isCollapsed === false ? selectionEnds(selection) : [];
  const offsets = before.map((end) => (target.contains(end.node) ? offsetOf(target, end) : -1));
  patchChildren(target, source);
  if (!selection || !before.length) return;

  // Text that moves to another element, as when a list turns loose, drops out of the selection.
  const after = selectionEnds(selection);
  const [anchor, focus] = after.map((end, i) =>
    offsets[i] < 0 || offsetOf(target, end) === offsets[i]
      ? end
      : pointAt(target, offsets[i], offsets[i] < offsets[1 - i]),
  );
  if (anchor !== after[0] || focus !== after[1]) {
    selection.setBaseAndExtent(anchor.node, anchor.offset, focus.node, focus.offset);
  }
}

/** @param {Node} target @param {Node} source */
function patchChildren(target, source) {
  const old = [...target.childNodes];
  for (const wanted of [...source.childNodes]) {
    const index = old.findIndex((node, i) => isAlike(node, wanted) && (!i || !isText(node)));
    if (index < 0) {
      target.insertBefore(wanted, old[0] ?? null);
      continue;
    }
    for (const skipped of old.splice(0, index)) skipped.remove();
    const kept = old.shift();
    if (kept instanceof Text) patchText(kept, wanted.textContent ?? "");
    else if (kept instanceof Element && wanted instanceof Element) patchElement(kept, wanted);
  }
  for (const leftOver of old) leftOver.remove();
}

/** @param {Node} node */
const isText = (node) => node.nodeType === Node.TEXT_NODE;

/** @param {Node} a @param {Node} b */
const isAlike = (a, b) => a.nodeName === b.nodeName;

/** @param {Element} target @param {Element} source */
function patchElement(target, source) {
  if (target.isEqualNode(source)) return;
  for (const name of target.getAttributeNames()) {
    if (!source.hasAttribute(name)) target.removeAttribute(name);
  }
  for (const { name, value } of source.attributes) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
  patchChildren(target, source);
}

/** @param {Text} node @param {string} text */
function patchText(node, text) {
  const { data } = node;
  if (data === text) return;
  let same = 0;
  while (data[same] === text[same]) same++;
  node.replaceData(same, data.length - same, text.slice(same));
}

/** @typedef {{ node: Node, offset: number }} Point */

/** @param {Selection} selection @returns {Point[]} */
const selectionEnds = ({ anchorNode, anchorOffset, focusNode, focusOffset }) => [
  { node: anchorNode ?? document, offset: anchorOffset },
  { node: focusNode ?? document, offset: focusOffset },
];

/** White space is not counted, since it changes with the markup. @param {string} text */
export const inkLength = (text) => text.replace(/\s/g, "").length;

/** @param {Element} root @param {Point} point */
function offsetOf(root, { node, offset }) {
  const range = new Range();
  range.setStart(root, 0);
  range.setEnd(node, offset);
  return inkLength(range.toString());
}

/** @param {Element} root @param {number} offset @param {boolean} isStart @returns {Point} */
function pointAt(root, offset, isStart) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let left = isStart ? offset + 1 : offset;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { index } of (node.textContent ?? "").matchAll(/\S/g)) {
      if (--left <= 0) return { node, offset: isStart || left < 0 ? index : index + 1 };
    }
  }
  return { node: root, offset: root.childNodes.length };
}
