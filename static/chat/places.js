// The map of a reply's places. This file is fetched when a visitor first asks for one.
/** @import { Pin } from "../places/map.js" */
import { drawMap } from "../places/map.js";
import { find, show, stamp, strings } from "./dom.js";

/** @param {string[]} ids */
export async function showOnMap(ids) {
  const dialog = /** @type {HTMLDialogElement} */ (stamp("map-dialog"));
  const [canvas, note] = [find(".map", dialog), find("[role=status]", dialog)];
  document.body.append(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  try {
    const pins = (await Promise.all(ids.map(pinOf))).flat();
    if (!dialog.open) return;
    show(note, pins.length < ids.length ? strings.notAllOnMap : "");
    if (!pins.length) return canvas.remove();
    const { map } = await drawMap(canvas, pins);
    // No page scrolls behind this map, so it may take every gesture.
    map.dragging.enable();
    map.scrollWheelZoom.enable();
    if (dialog.open) dialog.addEventListener("close", () => map.remove());
    else map.remove();
  } catch {
    show(note, strings.mapFailed);
    canvas.remove();
  }
}

/** None if the place has no coordinates, or is gone. @param {string} id @returns {Promise<Pin[]>} */
async function pinOf(id) {
  const response = await fetch(`/api/places/${id}/`);
  if (response.status === 404) return [];
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { name, names, url, latitude, longitude } = await response.json();
  const label = names[document.documentElement.lang] ?? name;
  return latitude === null ? [] : [{ name: label, url, latitude, longitude }];
}
