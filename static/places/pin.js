// The admin's map, which keeps a pin and the two coordinate fields in step.
import { emptyMap, newMarker } from "./map.js";

const element = /** @type {HTMLElement} */ (document.getElementById("pin-map"));
const fields = ["id_latitude", "id_longitude"].map(
  (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)),
);
const { L, map } = await emptyMap(element);
const marker = newMarker(L, [0, 0], { draggable: true, keyboard: false });

function followFields() {
  const point = fields.map((field) => field.valueAsNumber);
  const isOnEarth = Math.abs(point[0]) <= 90 && Math.abs(point[1]) <= 180;
  if (!isOnEarth) return marker.remove();
  map.setView(point, Math.max(map.getZoom(), 16), { animate: false });
  marker.setLatLng(point).addTo(map);
}

/** @param {any} point */
function moveTo(point) {
  const { lat, lng } = point.wrap();
  marker.setLatLng(point).addTo(map);
  fields[0].value = lat.toFixed(6);
  fields[1].value = lng.toFixed(6);
}

const start = JSON.parse(element.dataset.start ?? "null");
map.setView(start ?? [16, 106], start ? 12 : 4);
map.dragging.enable();
followFields();
map.on("click", (/** @type {any} */ { latlng }) => moveTo(latlng));
marker.on("dragend", () => moveTo(marker.getLatLng()));
for (const field of fields) field.addEventListener("change", followFields);
// Maps copy both numbers at once: "21.0288, 105.8525".
fields[0].addEventListener("paste", (event) => {
  const pair = event.clipboardData?.getData("text").match(/^\s*(-?\d+\.\d+),\s*(-?\d+\.\d+)\s*$/);
  if (!pair) return;
  event.preventDefault();
  [fields[0].value, fields[1].value] = pair.slice(1);
  followFields();
});
